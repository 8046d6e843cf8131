//! Telling errors apart by what they say, without the values that they mention.

use serde::{Deserialize, Serialize};

/// Only the start of a message is compared, since that takes quadratic time.
const MOST_WORDS: usize = 256;
/// So many other messages with the same start or end are one error, and not so many errors.
const TELLING_VARIETY: usize = 5;
/// Values that are words.
const LITERALS: [&str; 8] = ["true", "false", "None", "Some", "Ok", "Err", "NaN", "inf"];

/// The gist of an error's `Debug` text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wording {
    /// The name of the error's type or variant, if it shows one.
    name: Option<String>,
    words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Word {
    /// If it is empty, it stands for any number of any words.
    text: String,
    /// Such a word may be missing from another message of the same error.
    may_be_value: bool,
}

impl Wording {
    pub(super) fn of(message: &str) -> Self {
        let (name, rest) =
            message.split_at(message.find(|c| !is_letter(c)).unwrap_or(message.len()));
        let has_fields = (rest.starts_with('(') && rest.ends_with(')'))
            || (rest.starts_with(" {") && rest.ends_with('}'));
        if name.starts_with(char::is_uppercase) && (rest.is_empty() || has_fields) {
            // The fields of a typed error are values, but for an inner error and for sentences.
            // `Custom` is an `io::Error`, whose text is a message however short it is.
            let sentences = strings(rest).filter(|text| text.contains(' ') || name == "Custom");
            let inner = words(message).into_iter().skip(1).filter(|word| !word.may_be_value);
            let words =
                inner.chain(sentences.flat_map(|text| words(&text))).take(MOST_WORDS).collect();
            return Self { name: Some(name.to_owned()), words };
        }
        let unquoted =
            strings(message).next().filter(|_| message.starts_with('"') && message.ends_with('"'));
        Self { name: None, words: words(unquoted.as_deref().unwrap_or(message)) }
    }

    /// A message may hold a value that is computed, and so is in no input. It gives itself away by
    /// differing in case after case. This gives a wording with a blank in its place.
    pub(crate) fn with_blank<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let shared = |ours: &mut dyn Iterator<Item = &Word>,
                      theirs: &mut dyn Iterator<Item = &Word>| {
            ours.zip(theirs).take_while(|(ours, theirs)| ours.text == theirs.text).count()
        };
        let ends = others.filter(|other| other.name == self.name).map(|other| {
            let start = shared(&mut self.words.iter(), &mut other.words.iter());
            (
                start,
                shared(
                    &mut self.words[start..].iter().rev(),
                    &mut other.words[start..].iter().rev(),
                ),
            )
        });
        let ends: Vec<_> =
            ends.filter(|(start, end)| start + end > 0 || self.name.is_some()).collect();
        let (start, end) = ends.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let mut words = self.words.clone();
        words.splice(start..words.len() - end, [Word { text: String::new(), may_be_value: true }]);
        let general = Self { name: self.name.clone(), words };
        (ends.len() >= TELLING_VARIETY && (general.has_prose() || self.name.is_some()))
            .then_some(general)
    }

    /// Whether the inputs of the case could tell more.
    pub(super) fn has_prose(&self) -> bool {
        self.words.iter().any(|word| !word.may_be_value)
    }

    /// A word that occurs in the inputs may have been copied from there. The names of fields and
    /// rules are no values, though.
    pub(super) fn allow_for<'a>(&mut self, inputs: impl Iterator<Item = &'a str>) {
        let pieces = inputs.flat_map(|text| text.split_inclusive(|c| !is_letter(c) && c != '_'));
        let is_name =
            |piece: &&str| piece.starts_with(char::is_lowercase) && piece.ends_with([':', '(']);
        let (mut values, mut strings, mut is_in_string) = (String::new(), String::new(), false);
        for piece in pieces {
            if is_in_string {
                strings += &piece.to_lowercase();
            } else if !is_name(&piece) {
                values += piece;
            }
            is_in_string ^= piece.ends_with('"');
        }
        for Word { text, may_be_value } in &mut self.words {
            *may_be_value |= values.contains(&*text) || strings.contains(&text.to_lowercase());
        }
    }

    /// Whether leaving out words that may be values can make the two the same.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        // Whether the words of `self` so far are like the first so many of `other`.
        let mut alike: Vec<bool> = vec![self.name == other.name];
        for theirs in &other.words {
            alike.push(alike[alike.len() - 1] && theirs.may_be_value);
        }
        for ours in &self.words {
            let before = alike.clone();
            alike[0] &= ours.may_be_value;
            for (at, theirs) in other.words.iter().enumerate() {
                alike[at + 1] = (before[at] && ours.text == theirs.text)
                    || (before[at + 1] && (ours.may_be_value || theirs.text.is_empty()))
                    || (alike[at] && (theirs.may_be_value || ours.text.is_empty()));
            }
        }
        alike[other.words.len()]
    }

    #[cfg(any(nuif_explore, test))]
    pub(crate) fn gist(&self) -> Vec<&str> {
        let prose = self.words.iter().filter(|word| !word.may_be_value);
        self.name.iter().chain(prose.map(|word| &word.text)).map(String::as_str).collect()
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric()
}

/// The content of each string literal in a `Debug` text. An escape only has to part words.
fn strings(text: &str) -> impl Iterator<Item = String> {
    let mut characters = text.chars();
    std::iter::from_fn(move || {
        characters.find(|character| *character == '"')?;
        let mut content = String::new();
        loop {
            content.push(match characters.next()? {
                '"' => return Some(content),
                '\\' => match characters.next()? {
                    'u' => characters.find(|character| *character == '}').map(|_| ' ')?,
                    'n' | 'r' | 't' | '0' => ' ',
                    escaped => escaped,
                },
                plain => plain,
            });
        }
    })
}

/// Numbers, paths, words in quotes of their own, and whatever stands in brackets are taken for values.
fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut closers, mut before) = (Vec::new(), None);
    // In `Decode(Corrupted)` and `{ kind: Empty }`, the name that follows is that of an error.
    let (mut is_in_string, mut is_cause_next) = (false, false);
    for piece in text.split_inclusive(|character| !is_letter(character)) {
        let word = piece.trim_end_matches(|character| !is_letter(character));
        let after = piece[word.len()..].chars().next();
        if !word.is_empty() && words.len() < MOST_WORDS {
            let is_name = word.starts_with(char::is_uppercase);
            let is_bracketed = !(closers.is_empty() || (is_cause_next && is_name));
            let is_quoted = is_in_string || (before == after && matches!(after, Some('`' | '\'')));
            let is_in_path = before == Some('/') || after == Some('/');
            // The digits at the end of `node7` are a value, and its letters are not.
            let stem = word.trim_end_matches(char::is_numeric);
            let is_literal = stem.contains(char::is_numeric)
                || stem.chars().all(|it| it.is_ascii_hexdigit())
                || LITERALS.contains(&word);
            let may_be_value = is_bracketed || is_quoted || is_in_path || is_literal;
            let is_key = after == Some(':') && ["kind", "source", "error", "cause"].contains(&word);
            is_cause_next = closers.last() != Some(&']')
                && (is_key || (is_name && !may_be_value && after == Some('(')));
            words.push(Word {
                text: if may_be_value { word } else { stem }.to_owned(),
                may_be_value,
            });
        }
        match after {
            Some('"') if !(word.is_empty() && before == Some('\\')) => is_in_string = !is_in_string,
            _ if is_in_string => {}
            Some('[') => closers.push(']'),
            Some('{') => closers.push('}'),
            // A remark in parentheses is prose, and the arguments of `Name(..)` are not.
            Some('(') if !word.is_empty() || !closers.is_empty() => closers.push(')'),
            // Any one will do, as in the range `[0, 9)`.
            Some(')' | ']' | '}') => drop(closers.pop()),
            _ => {}
        }
        is_cause_next &= !matches!(after, Some('[' | ',' | '"'));
        // A dot after a slash starts a hidden file, and is part of the path.
        before = if (before, piece) == (Some('/'), ".") { before } else { after };
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_alike([left, right]: [(&str, &str); 2]) -> bool {
        let [left, right] = [left, right].map(|(message, input)| {
            let mut wording = Wording::of(message);
            wording.allow_for([input].into_iter());
            wording
        });
        assert_eq!(left.is_like(&right), right.is_like(&left));
        left.is_like(&right)
    }

    #[test]
    fn messages_that_differ_only_in_their_values_are_alike() {
        for pair in [
            [(r#""-1.5e3 is too big""#, ""), (r#""7 is too big""#, "")],
            [("bad list [Add(1), Stop] at 0xfe", ""), ("bad list [] at 0x0", "")],
            [(r#""no key \"b c\" in `xy`""#, ""), (r#""no key \"\" in `z`""#, "")],
            [("not a number: zebra", r#""zebra""#), ("not a number: a", r#""a""#)],
            [
                ("cannot read /tmp/.tmpAbCdEf/db: node7", ""),
                ("cannot read /tmp/.tmpXyz/db: node12", ""),
            ],
            [("bad checksum cf", ""), ("bad checksum 1b", "")],
            [("Illegal(Push(3))", "[Push(3)]"), ("Illegal(Pop)", "[Pop]")],
            [("cannot paint it Red", "[Red]"), ("cannot paint it Blue", "Wall { colour: Blue }")],
            [(r#"Missing { key: "ab", at: Left }"#, ""), (r#"Missing { key: "", at: Top }"#, "")],
        ] {
            assert!(are_alike(pair), "{pair:?}");
        }
    }

    #[test]
    fn other_messages_are_kept_apart() {
        const RECT: &str = "Rect { width: -1, height: -1 }";
        for pair in [
            [(r#""data corrupted""#, "[1]"), (r#""zero unsupported""#, "[0]")],
            [("cannot read 3 (the header)", ""), ("cannot read 3 (the body)", "")],
            [("width is negative", RECT), ("height is negative", RECT)],
            [("lost\n\nCaused by:\n    full", ""), ("lost\n\nCaused by:\n    locked", "")],
            [(r#"Custom { error: "data lost" }"#, ""), (r#"Custom { error: "no room" }"#, "")],
            [("Empty", ""), ("Full(1)", "")],
            [("Kind(InvalidData)", ""), ("Kind(UnexpectedEof)", "")],
            [("ParseIntError { kind: Empty }", ""), ("ParseIntError { kind: PosOverflow }", "")],
            [(r#"Custom { error: "corrupted" }"#, ""), (r#"Custom { error: "unsupported" }"#, "")],
            [("load failed: Decode(Corrupted)", ""), ("load failed: Decode(Empty)", "")],
            [("sha256 mismatch", ""), ("utf8 mismatch", "")],
            [("in [0, 9): data lost", ""), ("in [0, 5): not supported", "")],
            [("body is corrupt", "(Body, Header)"), ("header is corrupt", "(Body, Header)")],
        ] {
            assert!(!are_alike(pair), "{pair:?}");
        }
    }
}
