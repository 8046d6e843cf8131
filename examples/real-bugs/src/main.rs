//! Hunts each bug, and prints its minimal case. `NUIF_SEED` fixes the seed.

use std::process::ExitCode;

use nuif_property::Runner;
use real_bugs::HUNTS;

fn main() -> ExitCode {
    let mut found = 0;
    for hunt in HUNTS {
        let report = hunt.run(Runner::new().env());
        println!("{report}\n\n");
        found += usize::from(!report.failures().is_empty());
    }
    println!("found {found} of {} bugs", HUNTS.len());
    if found == HUNTS.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
