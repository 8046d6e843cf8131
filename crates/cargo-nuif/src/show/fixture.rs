//! A fixture directory: its case, and each value that is stored as itself.

use std::path::Path;

use nuif_document::fixture::{Fixture, Reduction};
use nuif_property::__command::{Stored, load};
use nuif_property::fixture::{Files, Format as _, Serde};

use super::{Shown, case, cbor, nuif, section};
use crate::input::{CASE, MANIFEST, REDUCTION};

const SERDE_VALUE: &str = "value.cbor";
/// The files that we write in a fixture and that are neither a case, a document nor a patch.
const RECORDS: [&str; 6] =
    [MANIFEST, REDUCTION, "transactions.json", "refusal.json", "viewport.json", SERDE_VALUE];

pub(super) fn describe(path: &Path) -> Shown {
    let is_later_value = path.file_name().and_then(|it| it.to_str()?.parse::<u32>().ok()).is_some()
        && is_fixture(&path.join(".."));
    if !is_fixture(path) && !is_later_value {
        return Err(format!("not a fixture: it has no {CASE}, {MANIFEST} or {SERDE_VALUE}").into());
    }
    let Stored { case, values } = load(path)?;
    let mut paragraphs = Vec::new();
    for (number, files) in (1..).zip(&values) {
        if values.len() > 1 {
            paragraphs.push(format!("==== value {number} of {} ====", values.len()));
        }
        let directory = if number > 1 { format!("{number}/") } else { String::new() };
        paragraphs.extend(value(files).map_err(|cause| format!("{directory}{cause}"))?);
    }
    let of_case = case.map(|case| case::describe(&case, &paragraphs));
    Ok([of_case.unwrap_or_default(), paragraphs].concat())
}

/// One of a fixture's records by itself, if `path` has the name of one.
pub(super) fn describe_record(path: &Path, content: &[u8]) -> Option<Shown> {
    let name = RECORDS.into_iter().find(|name| path.ends_with(name))?;
    Some(match name {
        SERDE_VALUE => value(&Files::new().with(name, content)),
        _ => Ok(vec![file(name, content)]),
    })
}

fn is_fixture(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "fixture")
        || [CASE].iter().chain(&RECORDS).any(|name| path.join(name).exists())
}

fn value(files: &Files) -> Shown {
    if files.get(MANIFEST).or(files.get(REDUCTION)).is_some() {
        Ok(edit(&Fixture::from_files(|name| files.get(name))?))
    } else if files.get(SERDE_VALUE).is_some() {
        Ok(vec![section(SERDE_VALUE, &cbor::text(&Serde.load(files)?))])
    } else if files.iter().next().is_some() {
        Ok(files.iter().map(|(name, content)| file(name, content)).collect())
    } else {
        Ok(vec!["(no files)".to_owned()])
    }
}

fn edit(fixture: &Fixture) -> Vec<String> {
    let Fixture { predicate, seed, document, patch, theirs, packaging, reduction, .. } = fixture;
    let Reduction { original_entities, minimized_entities, predicate_evaluations, steps, .. } =
        reduction;
    let mut facts = vec![format!("test: {}", predicate.replace('\n', " "))];
    facts.extend(seed.map(|seed| format!("seed: {seed}")));
    facts.push(format!(
        "reduced: entities {original_entities} -> {minimized_entities}, steps {}, \
         evaluations {predicate_evaluations}",
        steps.len()
    ));
    let mut paragraphs = nuif::document(document);
    paragraphs.extend(packaging.as_ref().map(nuif::packaging));
    let refusal = document.clone().apply(patch).err();
    let says_something = !patch.transactions.is_empty() || refusal.is_some() || theirs.is_some();
    paragraphs.extend(says_something.then(|| patch.to_string()));
    paragraphs.extend(refusal.map(|error| section("refused, as expected", &error.to_string())));
    paragraphs.extend(theirs.as_ref().map(|theirs| format!("their {theirs}")));
    paragraphs.push(facts.join("\n"));
    paragraphs
}

/// A file of a format that only the test knows.
fn file(name: &str, content: &[u8]) -> String {
    const SHOWN_BYTES: usize = 256;
    let name = name.replace('\n', r"\n");
    match str::from_utf8(content) {
        Ok(text) if !text.is_empty() && !text.contains('\0') => section(&name, text),
        _ => {
            let row = |row: &[u8]| row.iter().map(|byte| format!("{byte:02x} ")).collect();
            let mut rows: Vec<String> =
                content.chunks(16).take(SHOWN_BYTES / 16).map(row).collect();
            rows.extend((content.len() > SHOWN_BYTES).then(|| "...".to_owned()));
            section(&format!("{name}, of length {}", content.len()), &rows.join("\n"))
        }
    }
}
