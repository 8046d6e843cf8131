//! Rust source as a tree of tokens, with just enough care that no bracket in a comment or a literal
//! is taken for code.

/// Brackets within more brackets than this are left flat, so that no file can overflow the stack.
const DEEPEST: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// An identifier, a keyword or a number.
    Word(&'a str),
    /// What stands between the quotes of a string.
    Text(&'a str),
    /// A documentation comment.
    Doc(&'a str),
    Mark(char),
    /// An opening bracket, and what lies between it and its partner.
    Group(char, Vec<Token<'a>>),
}

pub(super) fn tokens(mut source: &str) -> Vec<Token<'_>> {
    group(&mut source, 0)
}

/// The tokens at every depth, without the groups.
pub(super) fn leaves<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<&'b Token<'a>> {
    let of_token = |token: &'b Token<'a>| match token {
        Token::Group(_, inner) => leaves(inner),
        leaf => vec![leaf],
    };
    tokens.iter().flat_map(of_token).collect()
}

/// Reads up to the next closing bracket that has no partner.
fn group<'a>(rest: &mut &'a str, depth: usize) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if rest.starts_with("//") || rest.starts_with("/*") {
            let comment = take(rest, comment_length(rest));
            let is_doc = comment[2..].starts_with(['/', '*', '!']);
            tokens.extend(is_doc.then_some(Token::Doc(comment)));
        } else if let Some(text) = string(rest) {
            tokens.push(Token::Text(text));
        } else if is_in_word(first) {
            *rest = rest.strip_prefix("r#").unwrap_or(rest);
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            tokens.push(Token::Word(take(rest, length)));
        } else {
            take(rest, character_length(rest).unwrap_or(first.len_utf8()));
            match first {
                '(' | '[' | '{' if depth < DEEPEST => {
                    tokens.push(Token::Group(first, group(rest, depth + 1)));
                }
                ')' | ']' | '}' if depth > 0 => break,
                _ if first.is_whitespace() => {}
                _ => tokens.push(Token::Mark(first)),
            }
        }
    }
    tokens
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn take<'a>(rest: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}

fn comment_length(source: &str) -> usize {
    if source.starts_with("//") {
        return source.find('\n').unwrap_or(source.len());
    }
    let (mut length, mut depth) = (2, 1);
    while depth > 0 && length < source.len() {
        (length, depth) = match source.as_bytes()[length..] {
            [b'/', b'*', ..] => (length + 2, depth + 1),
            [b'*', b'/', ..] => (length + 2, depth - 1),
            _ => (length + 1, depth),
        };
    }
    length
}

/// Takes a string literal, if one comes next.
fn string<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let unprefixed = rest.strip_prefix(['b', 'c']).unwrap_or(rest);
    if let Some(raw) = unprefixed.strip_prefix('r') {
        let hashes = &raw[..raw.len() - raw.trim_start_matches('#').len()];
        let text;
        (text, *rest) =
            raw[hashes.len()..].strip_prefix('"')?.split_once(&format!("\"{hashes}"))?;
        return Some(text);
    }
    let (body, mut is_escaped) = (unprefixed.strip_prefix('"')?, false);
    let length = body.find(|character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    })?;
    *rest = &body[length + 1..];
    Some(&body[..length])
}

/// The length of a literal such as `'}'` or `'\''`. A lifetime has none.
fn character_length(source: &str) -> Option<usize> {
    let body = source.strip_prefix('\'')?;
    let length = match body.chars().next()? {
        '\\' => 2 + body.get(2..)?.find('\'')?,
        character => character.len_utf8(),
    };
    body[length..].starts_with('\'').then_some(length + 2)
}

#[cfg(test)]
mod tests {
    use super::Token::{Group, Word};
    use super::*;

    #[test]
    fn brackets_in_comments_and_literals_are_no_code() {
        let source = r###"{ '}' '\'' '"' &'a "\"}\\" br#""}"# /* /* } */ } */ // }
            } r#after"###;
        assert!(matches!(tokens(source)[..], [Group('{', _), Word("after")]));
    }

    #[test]
    fn any_text_has_tokens() {
        let source = r##"é /* é */ '\u{e9}' r#"é"# "é\" ((( '"##.to_owned() + &"(".repeat(100_000);
        for (start, _) in source.char_indices().take(40) {
            assert!(!tokens(&source[start..]).is_empty());
            assert!(tokens(&source[..start]).len() <= start);
        }
    }
}
