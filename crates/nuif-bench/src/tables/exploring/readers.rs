//! Ten minutes of exploring each of our own readers, and the memory that this takes.

use std::time::Duration;
use std::{fs, thread};

use super::{Exploration, number, on_all_cores};
use crate::markdown::{Grid, figure, rate};
use crate::tables::cargo_nuif;
use crate::{Options, Result};

const READERS: [&str; 4] = ["text", "cbor", "package", "stored_case"];
const MINUTES: u64 = 10;

/// Each reader gets valid files with a few edits. Checksums are repaired, so that the edits get past
/// them. The memory is the worker's resident size.
pub(in crate::tables) fn readers(options: &Options) -> Result<Grid> {
    let binary = cargo_nuif()?;
    let readers: Vec<&str> = READERS.into_iter().filter(|name| options.wants(name)).collect();
    let runs = on_all_cores(&readers, |property| {
        let run =
            Exploration { package: "readers", property, seconds: 60 * MINUTES, jobs: 1, seed: 1 };
        thread::scope(|scope| {
            let explorer = scope.spawn(|| run.run(&binary).map_err(|error| error.to_string()));
            let mut megabytes = Vec::new();
            while !explorer.is_finished() {
                megabytes.extend(megabytes_of_worker(property));
                thread::sleep(Duration::from_secs(1));
            }
            Ok((explorer.join().map_err(|_| "a panic")??, megabytes))
        })
    })?;

    let headings =
        ["Reader", "Cases", "Edges covered", "Corpus", "Findings", "MB at 2 min", "At 5", "At 10"];
    let mut grid = Grid::new(headings);
    let (mut findings, mut growing) = (Vec::new(), Vec::new());
    for (reader, (json, megabytes)) in readers.into_iter().zip(runs) {
        let found = json["findings"].as_array().map_or(&[][..], Vec::as_slice);
        found
            .iter()
            .filter_map(|it| it["report"].as_str())
            .for_each(|report| eprintln!("{report}"));
        let at =
            |minute: u64| megabytes[(megabytes.len() - 1) * minute as usize / MINUTES as usize];
        let memory = if megabytes.is_empty() { [f64::NAN; 3] } else { [2, 5, 10].map(at) };
        let (cases, covered, corpus) = (number(&json, "cases")?, &json["covered"], &json["corpus"]);
        let cells = [rate(cases), covered.to_string(), corpus.to_string(), found.len().to_string()];
        grid.row(&format!("`{reader}`"), cells.into_iter().chain(memory.map(figure)));
        findings.extend((!found.is_empty()).then_some(reader));
        growing.extend((memory[2] > 1.1 * memory[1]).then_some(reader));
    }
    grid.target("no finding", findings);
    grid.target("at most 10% more memory at ten minutes than at five", growing);
    Ok(grid)
}

/// The resident size of the worker of this property, while there is one.
fn megabytes_of_worker(property: &str) -> Option<f64> {
    let mark = format!("NUIF_WORKER={property}");
    let is_worker =
        |variables: Vec<u8>| variables.split(|byte| *byte == 0).any(|it| it == mark.as_bytes());
    let mut processes = fs::read_dir("/proc").ok()?.flatten().map(|entry| entry.path());
    let worker =
        processes.find(|process| fs::read(process.join("environ")).is_ok_and(is_worker))?;
    let status = fs::read_to_string(worker.join("status")).ok()?;
    let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
