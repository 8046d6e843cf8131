//! A command that fails only because its run lacks a file.

use std::path::{Path, PathBuf};

use crate::output_file::parent;

/// How the usual compilers and interpreters put it, in lower case.
const COMPLAINTS: [&str; 4] =
    ["no such file", "file not found", "no module named", "cannot find module"];

/// The file that the output says is missing, if the user has it beside `input` or where they are.
pub(super) fn file(output: &str, input: &Path) -> Option<PathBuf> {
    let folders = [if input.is_dir() { input } else { parent(input) }, Path::new("")];
    let is_separator = |sign: char| sign.is_whitespace() || "'\"`‘’:,()".contains(sign);
    let words = output.lines().filter(|line| complains(line)).flat_map(|it| it.split(is_separator));
    let names = words.map(Path::new).filter(|name| name.is_relative());
    // A module goes by its name alone, and has the extension of the file that imports it.
    let extension = input.extension().unwrap_or_default();
    let names = names.flat_map(|name| [name.to_owned(), name.with_extension(extension)]);
    let others = names.filter(|name| name.file_name() != input.file_name());
    others.flat_map(|name| folders.map(|folder| folder.join(&name))).find(|path| path.is_file())
}

pub(super) fn complains(output: &str) -> bool {
    let output = output.to_lowercase();
    COMPLAINTS.iter().any(|complaint| output.contains(complaint))
}
