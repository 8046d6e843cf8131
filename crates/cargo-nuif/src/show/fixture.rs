//! A fixture directory: its case, and each value that is stored as itself.

use std::path::Path;

use nuif_document::fixture::{Fixture, Reduction};
use nuif_property::__command::{Stored, load};
use nuif_property::fixture::{Files, Format as _, Serde};

use super::{Shown, case, cbor, nuif, section};

const CASE: &str = "inputs.case";
const MANIFEST: &str = "fixture.json";
const REDUCTION: &str = "reduction.json";
const SERDE_VALUE: &str = "value.cbor";

pub(super) fn describe(path: &Path) -> Shown {
    let is_fixture = path.extension().is_some_and(|extension| extension == "fixture")
        || [CASE, MANIFEST, REDUCTION, SERDE_VALUE].iter().any(|name| path.join(name).exists());
    if !is_fixture {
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

fn edit(Fixture { predicate, seed, document, patch, reduction, .. }: &Fixture) -> Vec<String> {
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
    paragraphs.extend((!patch.transactions.is_empty()).then(|| patch.to_string()));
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
