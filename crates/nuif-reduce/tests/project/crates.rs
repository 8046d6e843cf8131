//! A crate with one planted error, judged by the real compiler.
#![cfg(feature = "syntax")]

use std::fs;
use std::process::Command;

use nuif_reduce::project::Project;

use crate::{reduced, text};

const FOLDERS: usize = 4;
const LEAVES: usize = 25;

fn module_path(leaf: usize) -> String {
    format!("part{}::unit{leaf}", leaf % FOLDERS)
}

/// Each module but the first uses an earlier one, so the faulty one cannot stand alone.
fn leaf(number: usize, is_faulty: bool) -> String {
    let mut text = format!("//! Unit {number}.\n\n");
    text += &match number {
        0 => "fn seed(value: u64) -> u64 {\n    value\n}\n".to_owned(),
        _ => format!("use crate::{}::step0 as seed;\n", module_path(number / 2)),
    };
    for step in 0..11 {
        let limit = if is_faulty && step == 6 { "\"many\"" } else { "1_000" };
        text += &format!(
            "
/// The state of step {step}.
pub struct State{step} {{
    pub total: u64,
}}

pub fn step{step}(input: u64) -> u64 {{
    let mut state = State{step} {{ total: seed(input) }};
    let limit: u64 = {limit};
    for round in 0..{number} {{
        if state.total > limit {{
            state.total /= 2;
        }} else {{
            state.total += round;
        }}
    }}
    state.total
}}
"
        );
    }
    text
}

fn planted_crate() -> Project {
    let root = (0..FOLDERS).map(|folder| format!("pub mod part{folder};\n")).collect();
    let folders = (0..FOLDERS).map(|folder| {
        let leaves = (folder..LEAVES).step_by(FOLDERS).map(|it| format!("pub mod unit{it};\n"));
        (format!("src/part{folder}/mod.rs"), leaves.collect())
    });
    let leaves = (0..LEAVES)
        .map(|it| (format!("src/{}.rs", module_path(it).replace("::", "/")), leaf(it, it == 19)));
    [("src/lib.rs".to_owned(), root)].into_iter().chain(folders).chain(leaves).collect()
}

/// Whether mismatched types are the one error.
fn has_the_error(project: &Project) -> bool {
    let directory = tempfile::tempdir().unwrap();
    for (path, content) in project.files() {
        let path = directory.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let flags = "--edition=2021 --crate-type=lib --emit=metadata -Awarnings src/lib.rs";
    let ran =
        Command::new("rustc").args(flags.split(' ')).current_dir(&directory).output().unwrap();
    let errors = String::from_utf8_lossy(&ran.stderr);
    errors.contains("error[E0308]") && errors.contains("due to 1 previous error")
}

#[test]
#[ignore = "runs rustc some hundred times"]
fn thirty_files_and_5000_lines_end_as_one_file_in_under_600_tests() {
    let project = planted_crate();
    let lines = project.files().flat_map(|it| it.1).filter(|&&byte| byte == b'\n').count();
    assert!(project.files().len() == 30 && lines >= 5_000, "{lines} lines");
    let result = reduced(project, has_the_error, 599);
    assert_eq!(result.files().len(), 1);
    // The fault needs a function, and in it a binding with a type and a value of another.
    assert!(text(&result, "src/lib.rs").len() <= "fn a(){let a:u64=\"\";}".len(), "{result:?}");
}
