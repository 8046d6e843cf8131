//! The summary as one HTML page, which loads nothing and runs no script.

use std::fmt::{self, Display};
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt as _;
use std::path::Path;

use nuif_property::__command::printable;

use super::chart::Chart;
use super::table::{HEADINGS, figures};
use super::text::{UNSHRUNK, counted, label, origin, verdict};
use crate::explore::campaign::{Finding, Outcome, Record};
use crate::explore::error::Error;
use crate::explore::property::Property;
use crate::output_file::OutputFile;
use crate::picture::{Picture, Subject};

const HEAD: &str = concat!(
    r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>cargo nuif explore</title>
<style>
"#,
    include_str!("page.css"),
    "</style>"
);

/// Where the page will be.
pub(crate) struct Page(OutputFile);

impl Page {
    pub(crate) fn reserve(path: &Path) -> Result<Self, Error> {
        let file = OutputFile::reserve(path, Permissions::from_mode(0o644));
        file.map(Self).map_err(Error::write(path))
    }

    pub(crate) fn write(&self, outcome: &Outcome) -> Result<(), Error> {
        let staged = self.0.stage(Html(outcome).to_string().as_bytes());
        staged.and_then(|staged| self.0.replace(staged)).map_err(Error::write(&self.0.path))
    }
}

struct Html<'a>(&'a Outcome<'a>);

impl Display for Html<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(outcome) = self;
        let workers = counted(outcome.plan.jobs, "worker", "workers");
        let ending = if outcome.is_interrupted { ", interrupted" } else { "" };
        writeln!(f, "{HEAD}\n<h1>{}</h1>", verdict(outcome))?;
        writeln!(f, "<p class=aside>{workers}, seed {}{ending}</p>", outcome.plan.seed)?;
        write_table(f, &outcome.records)?;
        for record in &outcome.records {
            for remark in &record.remarks {
                let (label, property) = (label(remark.level), text(record.property));
                writeln!(
                    f,
                    "<p class=remark><b>{label}:</b> {property}: {}</p>",
                    text(&remark.text)
                )?;
            }
        }
        if outcome.findings().next().is_some() {
            writeln!(f, "<h2>Findings</h2>")?;
        }
        outcome
            .findings()
            .try_for_each(|(property, finding)| write_finding(f, property, finding))?;
        writeln!(f, "<h2>Coverage over time</h2>")?;
        writeln!(f, "<p class=aside>Edges that have run. A dashed line marks a new finding.</p>")?;
        writeln!(f, "<div class=charts>")?;
        for record in outcome.records.iter().filter(|record| !record.history.is_empty()) {
            let (name, chart) = (text(record.property), Chart { record, time: outcome.time });
            writeln!(f, "<figure><figcaption>{name}</figcaption>{chart}</figure>")?;
        }
        writeln!(f, "</div>")
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, records: &[Record]) -> fmt::Result {
    writeln!(f, "<div class=wide><table>\n<tr><th>property<th>{}", HEADINGS.join("<th>"))?;
    for record in records {
        let class = if record.findings.is_empty() { "" } else { " class=failing" };
        writeln!(
            f,
            "<tr{class}><td>{}<td>{}",
            text(record.property),
            figures(record).join("<td>")
        )?;
    }
    writeln!(f, "</table></div>")
}

fn write_finding(
    f: &mut fmt::Formatter<'_>,
    property: &Property,
    finding: &Finding,
) -> fmt::Result {
    let failure = &finding.failure;
    writeln!(f, "<article>\n<h3>{}: {}</h3>", text(property), text(&failure.cause))?;
    writeln!(f, "<p class=aside>{}</p>\n<dl>", origin(finding))?;
    let inputs = failure.inputs.iter().map(|input| (input.name.as_str(), &input.text));
    let entries = [("Message", &failure.message)].into_iter().chain(inputs);
    let paths = failure.paths.iter().map(|path| ("Stored in", path));
    for (term, value) in entries.chain(paths).chain([("Replay", &failure.replay)]) {
        if !value.is_empty() {
            writeln!(f, "<dt>{}<dd><pre>{}</pre>", text(term), text(value))?;
        }
    }
    writeln!(f, "</dl>")?;
    if let Some(picture) = picture(&property.binary.directory, &failure.paths) {
        writeln!(f, "<div class=picture>{picture}</div>")?;
    }
    if finding.is_shrunk {
        let report = text(&failure.report);
        writeln!(f, "<details><summary>The whole report</summary><pre>{report}</pre></details>")?;
    } else {
        writeln!(f, "<p>{UNSHRUNK}</p>")?;
    }
    writeln!(f, "</article>")
}

/// None unless the failure is stored as a NUIF fixture. Paths start from the test's `directory`.
fn picture(directory: &Path, paths: &[String]) -> Option<String> {
    let subject = paths.iter().find_map(|path| Subject::read(&directory.join(path)).ok())?;
    Some(Picture::of(&subject).to_string())
}

/// Users' text as the content of an element. None goes into an attribute.
fn text(value: impl Display) -> String {
    printable(&value.to_string()).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_nuif_fixture_has_a_picture() {
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let other = "nuif-property/tests/version-1/fixture/1c58c4ea3845d648.fixture".to_owned();
        let edit = "nuif-generate/tests/version-1/edit.fixture".to_owned();
        let paths = ["gone.case".to_owned(), other, edit];
        assert_eq!(picture(crates, &paths[..2]), None);
        assert!(picture(crates, &paths).is_some_and(|svg| svg.contains(">after</text>")));
    }
}
