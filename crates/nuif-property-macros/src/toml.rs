//! Just enough of TOML 1.1 to list the values in a manifest, however it is laid out.
//!
//! A full parser would take longer to build than this whole crate. Cargo has accepted the manifest
//! before any macro runs, so nothing is checked here: the list simply ends where the text makes no sense.

/// Cargo's own parser refuses arrays and inline tables that nest more than 80 deep.
const DEEPEST: usize = 128;

/// A string, or the text of another plain value, with its keys from the top of the file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) keys: Vec<String>,
    pub(crate) value: String,
}

/// The elements of an array all have the keys of the array.
pub(crate) fn entries(text: &str) -> Vec<Entry> {
    let mut reader = Reader { rest: text.trim_start_matches('\u{feff}'), entries: Vec::new() };
    reader.document();
    reader.entries
}

struct Reader<'a> {
    rest: &'a str,
    entries: Vec<Entry>,
}

impl Reader<'_> {
    fn document(&mut self) -> Option<()> {
        let mut table = Vec::new();
        loop {
            if self.take("[[") || self.take("[") {
                table = self.keys()?;
                while self.take("]") {}
            } else {
                self.pair(&table, 0)?;
            }
        }
    }

    fn pair(&mut self, table: &[String], depth: usize) -> Option<()> {
        let keys = [table, &self.keys()?].concat();
        self.take("=").then(|| self.value(&keys, depth))?
    }

    fn value(&mut self, keys: &[String], depth: usize) -> Option<()> {
        if depth > DEEPEST {
            return None;
        } else if self.take("{") {
            while !self.take("}") {
                self.pair(keys, depth + 1)?;
                self.take(",");
            }
        } else if self.take("[") {
            while !self.take("]") {
                self.value(keys, depth + 1)?;
                self.take(",");
            }
        } else {
            let value = self.string().or_else(|| self.bare(|c| !",]}#\r\n".contains(c)))?;
            self.entries.push(Entry { keys: keys.to_vec(), value });
        }
        Some(())
    }

    fn keys(&mut self) -> Option<Vec<String>> {
        let is_in_key = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let mut keys = Vec::new();
        while keys.is_empty() || self.take(".") {
            keys.push(self.string().or_else(|| self.bare(is_in_key))?);
        }
        Some(keys)
    }

    fn bare(&mut self, belongs: impl Fn(char) -> bool) -> Option<String> {
        let text;
        (text, self.rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        (!text.is_empty()).then(|| text.trim_end().to_owned())
    }

    fn string(&mut self) -> Option<String> {
        let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| self.take(quotes))?;
        let is_multiline = quotes.len() > 1;
        self.rest = self.rest.trim_start_matches(['\r', '\n']);
        let mut text = String::new();
        // A string of several lines may end in quotes, so only the last three close it.
        while !self.rest.starts_with(quotes) || (is_multiline && self.rest[1..].starts_with(quotes))
        {
            match self.next()? {
                '\\' if quotes.starts_with('"') => text.extend(self.escaped()),
                character => text.push(character),
            }
        }
        self.rest = &self.rest[quotes.len()..];
        Some(text)
    }

    /// What follows a backslash. No name or path holds a control character, so `\n` and its like are
    /// left as their letters.
    fn escaped(&mut self) -> Option<char> {
        let length = match self.next()? {
            'x' => 2,
            'u' => 4,
            'U' => 8,
            space if space.is_whitespace() => {
                self.rest = self.rest.trim_start();
                return None;
            }
            character => return Some(character),
        };
        let digits;
        (digits, self.rest) = self.rest.split_at_checked(length)?;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Skips spaces, line ends and comments, and then takes `mark` if it comes next.
    fn take(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::entries;

    const SAMPLE: &str = r##"
        top = 1979-05-27 07:32:00.5 # [comment]
        [ a . "b.c" ]
        '' = "#\"\\\u00e9\x41"
        list = [[1, 'x\'], { d.e = true , }, # ]
        ]
        [[f]]
        g = """
[h] \
            ""i""""
        j = ''
    "##;

    #[test]
    fn each_value_has_its_keys() {
        let found =
            entries(SAMPLE).into_iter().map(|it| format!("{}={}", it.keys.join("/"), it.value));
        let expected = [
            "top=1979-05-27 07:32:00.5",
            r#"a/b.c/=#"\éA"#,
            "a/b.c/list=1",
            r"a/b.c/list=x\",
            "a/b.c/list/d/e=true",
            r#"f/g=[h] ""i""#,
            "f/j=",
        ];
        assert_eq!(Vec::from_iter(found), expected);
    }

    #[test]
    fn a_damaged_text_ends_the_list() {
        let whole = entries(SAMPLE);
        for (cut, _) in SAMPLE.char_indices() {
            let start = entries(&SAMPLE[..cut]);
            assert!(whole.starts_with(&start[..start.len().saturating_sub(1)]), "{cut}");
            assert!(entries(&SAMPLE[cut..]).len() <= whole.len(), "{cut}");
        }
        assert_eq!(entries(&format!("a = {}1", "[".repeat(100_000))), []);
    }
}
