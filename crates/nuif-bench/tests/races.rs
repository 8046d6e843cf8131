//! The classic races are found, shrunk and replayed.

use nuif_bench::races::{Race, Version, set_aside, tuned};
use nuif_property::Runner;

fn all() -> impl Iterator<Item = Race> {
    tuned().into_iter().chain(set_aside())
}

fn token(race: &Race, seed: u64) -> Option<String> {
    let report = race.run(&Runner::new().seed(seed), Version::Faulty);
    Some(report.failures().first()?.token()?.to_owned())
}

#[test]
fn each_is_found_and_its_case_fails_in_a_hundred_replays() {
    for race in all() {
        let token = token(&race, 0).unwrap_or_else(|| panic!("{} was not found", race.name));
        assert!((0..100).all(|_| race.replay(&token).is_some()), "{}", race.name);
    }
}

#[test]
fn correct_versions_pass() {
    for race in all() {
        let report = race.run(&Runner::new().seed(0), Version::Correct);
        assert!(report.passed(), "{}: {report}", race.name);
    }
}

#[test]
#[ignore = "shrinks 240 failures"]
fn each_is_found_in_19_of_20_seeds_and_is_least_in_18() {
    for race in all() {
        let sizes = Vec::from_iter((0..20).filter_map(|seed| race.replay(&token(&race, seed)?)));
        let least = sizes.iter().filter(|size| **size == race.least).count();
        assert!(sizes.len() >= 19 && least >= 18, "{}: {sizes:?}", race.name);
    }
}
