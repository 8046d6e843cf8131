//! Deleting files, and the order in which the rest are reduced.

use nuif_reduce::project::{self, Project, Role};
use nuif_reduce::{Candidate, Oracle, Outcome, Test, file};

use crate::{reduced, text};

fn prose(lines: usize, word: &str) -> String {
    let line = |number| match number == lines / 3 {
        true => format!("a line with {word} in it\n"),
        false => format!("line {number} says nothing\n"),
    };
    (0..lines).map(line).collect()
}

#[test]
fn three_files_of_two_thousand_are_found_in_under_300_tests() {
    let layouts: [fn(usize) -> String; 2] =
        [|it| format!("{it}.txt"), |it| format!("{}/{}/{it}.txt", it / 200, it / 20)];
    for path in layouts {
        let needed = [(path(17), "alpha"), (path(1_003), "beta"), (path(1_871), "gamma")];
        let word = |path: &str| needed.iter().find(|it| it.0 == path).map_or("none", |it| it.1);
        let all = (0..2_000).map(path).map(|path| (path.clone(), prose(20, word(&path))));
        let fails = |it: &Project| needed.iter().all(|(path, word)| text(it, path).contains(word));
        assert_eq!(reduced(all.collect(), fails, 299), Project::from_iter(needed.clone()));
    }
}

#[test]
fn files_that_can_only_go_together_go_with_their_folder() {
    let project = Project::from_iter([("a/1", ""), ("b/1", ""), ("b/2", ""), ("c/1", "")]);
    let has = |project: &Project, path| project.get(path).is_some();
    let fails = |it: &Project| has(it, "a/1") && has(it, "c/1") && has(it, "b/1") == has(it, "b/2");
    assert_eq!(reduced(project, fails, 12), Project::from_iter([("a/1", ""), ("c/1", "")]));
}

#[test]
fn all_large_files_are_cut_down_before_any_is_polished() {
    let project = Project::from_iter([("a", prose(900, "alpha")), ("b", prose(300, "beta"))]);
    let mut sizes = Vec::new();
    let fails =
        |it: &Project| text(it, "a").contains("with alpha") && text(it, "b").contains("beta");
    let oracle = Oracle::new(fails)
        .on_step(|_, it: &Project| sizes.push([text(it, "a").len(), text(it, "b").len()]));
    project::reduce(project, oracle, file::reducer).unwrap();
    assert_eq!(sizes.last(), Some(&["with alpha".len(), "beta".len()]));
    assert!(sizes[0][0] < 900 * 20, "the largest file goes first: {sizes:?}");
}

#[test]
fn what_one_file_kept_for_another_goes_in_the_end() {
    let project =
        Project::from_iter([("defines", "first\nsecond\nthird\n"), ("uses", "second\nbug\n")]);
    let fails = |it: &Project| {
        let (defines, uses) = (text(it, "defines"), text(it, "uses"));
        let is_defined = |word| word == "bug" || defines.lines().any(|line| line == word);
        defines.contains("first") && uses.contains("bug") && uses.lines().all(is_defined)
    };
    let minimum = Project::from_iter([("defines", "first"), ("uses", "bug")]);
    assert_eq!(reduced(project, fails, 300), minimum);
}

#[test]
fn required_files_stay_and_change_one_at_a_time() {
    let mut project = Project::default();
    project.insert("main.c", "#include \"a.h\"\nint x;\n", Role::Required);
    project.insert("a.h", "int bug;\n", Role::Required);
    project.insert("other.c", "int y;\n", Role::Required);
    project.insert("fixed.h", "int z;\n", Role::Companion);
    let mut last = project.clone();
    let fails = |it: &Project| {
        text(it, "main.c").replace("#include \"a.h\"", &text(it, "a.h")).contains("bug")
    };
    let oracle = Oracle::new(fails).on_step(|_, it: &Project| {
        assert_eq!(it.files().zip(last.files()).filter(|(new, old)| new != old).count(), 1);
        last = it.clone();
    });
    let result = project::reduce(project, oracle, file::reducer).unwrap().value;
    let texts = ["main.c", "a.h", "other.c", "fixed.h"].map(|path| text(&result, path));
    assert_eq!((texts, result.files().len()), (["bug", "", "", "int z;\n"].map(String::from), 4));
}

/// Looks ahead, and notes each input that it is asked about.
struct Farsighted(usize, Vec<Project>);

impl Test<Project> for Farsighted {
    fn run(&mut self, input: &Candidate<Project>, next: &[Candidate<Project>]) -> Outcome {
        assert!(next.len() <= self.0);
        self.1.push(Project::clone(input));
        (text(input, "a").contains("alpha") && text(input, "b").contains("beta")).into()
    }

    fn lookahead(&self) -> usize {
        self.0
    }
}

#[test]
fn looking_ahead_changes_nothing() {
    let files = [("a", prose(90, "alpha")), ("b", prose(70, "beta")), ("c", prose(5, "none"))];
    let [alone, ahead] = [0, 5].map(|lookahead| {
        let mut test = Farsighted(lookahead, Vec::new());
        let project = Project::from_iter(files.clone());
        project::reduce(project, Oracle::of(&mut test), file::reducer).unwrap();
        test.1
    });
    assert_eq!(alone, ahead);
}
