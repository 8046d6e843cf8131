//! The text of a stored case.

use std::fmt::Write as _;
use std::iter::Peekable;
use std::mem;

use super::files;
use crate::case::Limits;
use crate::tape::{Named, Token};
use crate::text::{indented, printable};
use crate::units::{parse_size, parse_time, size_text, time_text};

const MAGIC: &str = "nuif-property case";
const VERSION: u32 = 2;
const CHOICES: &str = "choices";
/// Every line of users' text starts with this, so none can pass for a field.
const MARGIN: &str = "  | ";

/// Whether shrinking has finished with a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// As it was found. The only kind of file that the engine ever removes.
    Unshrunk,
    /// As simple as it gets.
    Final,
}

/// A stored case. Its choices decide what runs, and its inputs show what they should give.
#[derive(Clone, Debug)]
pub struct CaseFile {
    /// The name of the test.
    pub property: String,
    /// How far shrinking got.
    pub stage: Stage,
    /// The first line of the message.
    pub failure: String,
    /// Names and values.
    pub inputs: Vec<(String, String)>,
    /// What the test noted.
    pub notes: Vec<String>,
    /// The limits under which it crashed. Such a case replays in a worker.
    pub(crate) limits: Option<Limits>,
    pub(crate) choices: Named,
    /// The lines that people have added, each with its `#`.
    pub(crate) comments: Vec<String>,
}

impl CaseFile {
    /// Whether `bytes` start as a case file of any version does.
    pub fn is_one(bytes: &[u8]) -> bool {
        content(&files::text(bytes)).next().is_some_and(|(_, header)| header.starts_with(MAGIC))
    }

    /// What `NUIF_REPLAY` takes.
    pub fn token(&self) -> String {
        Token::of(&self.choices).to_string()
    }

    /// What [`read`](Self::read) takes.
    pub fn to_text(&self) -> String {
        let one_line = |text: &str| printable(text).replace('\n', " ");
        let mut text = format!("{MAGIC} {}\n", self.choices.version());
        text.extend(self.comments.iter().flat_map(|comment| [comment, "\n"]));
        let _ = writeln!(text, "property: {}", one_line(&self.property));
        if self.stage == Stage::Unshrunk {
            text.push_str("stage: unshrunk\n");
        }
        if let Some(Limits { timeout, memory }) = self.limits {
            let _ =
                writeln!(text, "timeout: {}\nmemory: {}", time_text(timeout), size_text(memory));
        }
        let _ = write!(text, "failure:\n{}", indented(&self.failure, MARGIN));
        for (name, value) in &self.inputs {
            let _ = write!(text, "input: {}\n{}", one_line(name), indented(value, MARGIN));
        }
        for note in &self.notes {
            let _ = write!(text, "note:\n{}", indented(note, MARGIN));
        }
        let _ = writeln!(text, "choices: {}", self.token());
        text
    }

    /// The error gives the line and the cause.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = files::text(bytes);
        let mut lines = content(&text).peekable();
        let (first, header) = lines.next().ok_or("line 1: the file is empty")?;
        check_header(header).map_err(|cause| format!("line {first}: {cause}"))?;

        let mut case = Self {
            property: String::new(),
            stage: Stage::Final,
            failure: String::new(),
            inputs: Vec::new(),
            notes: Vec::new(),
            limits: None,
            choices: Named::default(),
            comments: text
                .lines()
                .map(str::trim)
                .filter(|line| line.starts_with('#'))
                .map(str::to_owned)
                .collect(),
        };
        let mut has_choices = false;
        while let Some((number, line)) = lines.next() {
            let at_line = |cause: String| format!("line {number}: {cause}");
            let field = Field::read(line, &mut lines).map_err(at_line)?;
            if field.key == CHOICES && mem::replace(&mut has_choices, true) {
                return Err(at_line("a second `choices` field".to_owned()));
            }
            case.set(field).map_err(at_line)?;
        }
        if has_choices { Ok(case) } else { Err("the `choices` line is missing".to_owned()) }
    }

    fn set(&mut self, Field { key, value, block }: Field<'_>) -> Result<(), String> {
        match (key, value) {
            ("property", name) => self.property = name.to_owned(),
            ("stage", "unshrunk") => self.stage = Stage::Unshrunk,
            ("timeout", time) => {
                self.limits.get_or_insert_default().timeout =
                    parse_time(time).ok_or("expected a time such as 10s")?;
            }
            ("memory", size) => {
                self.limits.get_or_insert_default().memory =
                    parse_size(size).ok_or("expected a size such as 2GiB")?;
            }
            ("failure", _) => self.failure = block,
            ("input", name) => self.inputs.push((name.to_owned(), block)),
            ("note", _) => self.notes.push(block),
            (CHOICES, start) => {
                self.choices =
                    Token::read(&(start.to_owned() + &block)).map_err(|it| it.to_string())?;
            }
            _ => return Err(format!("unknown field `{key:.40}: {value:.40}`")),
        }
        Ok(())
    }
}

/// `key: value`, and the lines of text under it.
struct Field<'a> {
    key: &'a str,
    value: &'a str,
    block: String,
}

impl<'a> Field<'a> {
    fn read(
        line: &'a str,
        later: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> Result<Self, String> {
        let parts = line.split_once(':').filter(|_| !line.starts_with('|'));
        let (key, value) = parts.ok_or("expected `field: value` or `| text`")?;
        let key = key.trim();
        // An editor may have wrapped the long line of the choices.
        let continues =
            |line: &str| line.starts_with('|') || (key == CHOICES && !line.contains(':'));
        let mut block = String::new();
        while let Some((_, line)) = later.next_if(|(_, line)| continues(line)) {
            block.push_str(line.strip_prefix("| ").or(line.strip_prefix('|')).unwrap_or(line));
            block.push('\n');
        }
        block.pop();
        Ok(Self { key, value: value.trim(), block })
    }
}

/// The lines that are neither blank nor comments, with their numbers.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn check_header(line: &str) -> Result<(), String> {
    match line.strip_prefix(MAGIC).map(|version| version.trim().parse::<u32>()) {
        Some(Ok(1..=VERSION)) => Ok(()),
        Some(Ok(version)) if version > VERSION => Err(format!(
            "version {version} is from a newer nuif-property; this one reads up to version {VERSION}"
        )),
        _ => Err(format!("expected `{MAGIC} {VERSION}`")),
    }
}

#[cfg(test)]
mod tests;
