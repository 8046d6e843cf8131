//! The text that each property leaves in its test binary, so that it can be found without being run.
//!
//! A marker is two lines: the name that pins the property's folder, which may be empty, and then
//! the property's path. `__test!` writes it.

use std::io::{self, BufRead};
use std::iter;

use super::folder::property_folder;

const PIN: &str = "nuif-property name ";
const PATH: &str = "nuif-property test ";

/// A property, as its marker describes it.
#[derive(Debug, PartialEq, Eq)]
pub struct Marker {
    /// As `cargo test` shows it.
    pub name: String,
    /// The name of its folder in the store.
    pub folder: String,
}

/// The pinned name, if any, and the path with its crate.
pub(super) fn parts(marker: &str) -> (Option<&str>, &str) {
    let line = |start| marker.lines().find_map(|line| line.strip_prefix(start)).unwrap_or_default();
    (Some(line(PIN)).filter(|pin| !pin.is_empty()), line(PATH))
}

/// The properties of one crate in a test binary, which is read only as far as they are asked for.
pub fn markers(
    mut binary: impl BufRead,
    crate_name: &str,
) -> impl Iterator<Item = io::Result<Marker>> {
    let start = format!("{PATH}{crate_name}::");
    let (mut line, mut previous) = (Vec::new(), Vec::new());
    let mut next = move || loop {
        std::mem::swap(&mut line, &mut previous);
        line.clear();
        // The standard library searches for the line feed, so this is quick without optimisation.
        if binary.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > start.len()
            && let Some(name) = after(&start, &line)
        {
            let pin = after(PIN, &previous).filter(|pin| !pin.is_empty());
            let folder = property_folder(pin.unwrap_or(name));
            return Ok(Some(Marker { name: name.to_owned(), folder }));
        }
    };
    iter::from_fn(move || next().transpose())
}

/// The rest of a whole line that has this start.
fn after<'a>(start: &str, line: &'a [u8]) -> Option<&'a str> {
    str::from_utf8(line.strip_prefix(start.as_bytes())?).ok()?.strip_suffix('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_markers_of_the_crate_count() {
        let binary =
            [("", "own::a::b\n"), ("x", "other::c\n"), ("e::f", "own::d\n"), ("", "own::cut")]
                .map(|(pin, rest)| format!("\0\n{PIN}{pin}\n{PATH}{rest}"))
                .concat();
        let found = markers(binary.as_bytes(), "own").map(Result::unwrap);
        let found: Vec<_> = found.map(|it| format!("{} in {}", it.name, it.folder)).collect();
        assert_eq!(found, ["a::b in a.b", "d in e.f"]);
    }

    #[test]
    fn a_marker_of_an_earlier_release_has_no_pin() {
        let binary = format!("other text\n{PATH}own::a\n");
        assert_eq!(markers(binary.as_bytes(), "own").next().unwrap().unwrap().folder, "a");
    }
}
