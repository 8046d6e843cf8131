//! How often shrinking ends at the minimum, and at what cost.
//!
//! A cell is the share of failing runs that ended at the minimum, the distinct results, and the mean
//! evaluations. A candidate that is dropped while its input is being generated is no evaluation. Our
//! passes were tuned on the problems of every table, and some were written to see
//! whether a pass is needed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use nuif_bench::libraries::{Peer, ours, peers};
use nuif_bench::problems::{bugs, challenges, set_aside, shapes, varied};
use nuif_bench::{Problem, Tally};

use crate::Options;
use crate::markdown::{Grid, figure, percent};

const SEEDS: u64 = 100;

pub(super) fn challenges(options: &Options) -> Grid {
    let (mut grid, tallies) = compare(&challenges::all(), &peers(), options);
    always_minimal(&mut grid, &tallies);
    let sum: f64 = tallies.values().map(Tally::mean_evaluations).sum();
    grid.target("a sum of at most 900", (sum > 900.0).then_some(ours::NAME));
    grid
}

/// These draw in the body of the property, or use a function or a loop in place of a combinator.
pub(super) fn restyled(options: &Options) -> Grid {
    alone(&challenges::restyled(), options)
}

/// In `shared handles` any order of the six steps is minimal, so that row has several results.
pub(super) fn shapes(options: &Options) -> Grid {
    alone(&shapes::all(), options)
}

pub(super) fn varied(options: &Options) -> Grid {
    let (mut grid, tallies) = compare(&varied::all(), &[], options);
    grid.note(mostly_minimal(&tallies));
    grid
}

pub(super) fn set_aside(options: &Options) -> Grid {
    let (mut grid, tallies) = compare(&set_aside::all(), &[], options);
    grid.note(mostly_minimal(&tallies));
    let misses = named(&tallies, is_often_wrong);
    grid.target("at least 13 of 15", if misses.len() > 2 { misses } else { Vec::new() });
    grid
}

/// Each is found from the default `edits()`. A result is minimal if its report is no longer than that
/// of the known minimum. Mirror images pass that test, so there can be several results.
pub(super) fn bugs(options: &Options) -> Grid {
    let (mut grid, tallies) = compare(&bugs::all(), &[], options);
    grid.target("the minimum in 95% of runs", named(&tallies, is_often_wrong));
    grid.target(
        "a mean of at most 150 evaluations",
        named(&tallies, |it| it.mean_evaluations() > 150.0),
    );
    grid
}

/// The table of problems that should reach their minimum in every run, with no peers.
pub(super) fn alone(problems: &[Problem], options: &Options) -> Grid {
    let (mut grid, tallies) = compare(problems, &[], options);
    always_minimal(&mut grid, &tallies);
    grid
}

type Tallies = BTreeMap<String, Tally>;

fn always_minimal(grid: &mut Grid, tallies: &Tallies) {
    grid.target("the minimum in every run", named(tallies, |it| it.minimal < it.runs));
}

fn is_often_wrong(tally: &Tally) -> bool {
    tally.minimal * 100 < tally.runs * 95
}

fn mostly_minimal(tallies: &Tallies) -> String {
    let count = tallies.values().filter(|tally| !is_often_wrong(tally)).count();
    format!("{count} of {} problems end at the minimum in 95% of seeds.", tallies.len())
}

fn named(tallies: &Tallies, misses: fn(&Tally) -> bool) -> Vec<String> {
    tallies.iter().filter(|(_, tally)| misses(tally)).map(|(name, _)| name.clone()).collect()
}

/// The table, and our own column of it.
fn compare(problems: &[Problem], peers: &[Peer], options: &Options) -> (Grid, Tallies) {
    let names = peers.iter().map(|peer| peer.library.name());
    let mut grid = Grid::new(["Problem", ours::NAME].into_iter().chain(names));
    let mut sums = vec![0.0; 1 + peers.len()];
    let mut tallies = Tallies::new();
    for problem in problems.iter().filter(|problem| options.wants(&problem.name)) {
        let tally = problem.tally(options.seeds_or(SEEDS));
        let mut row = vec![Some(tally.clone())];
        row.extend(peers.iter().map(|peer| tally_of(peer, &problem.name, options)));
        for (sum, tally) in sums.iter_mut().zip(&row) {
            *sum += tally.as_ref().map_or(0.0, Tally::mean_evaluations);
        }
        grid.row(&problem.name, row.iter().map(|tally| tally.as_ref().map_or("n/a".into(), cell)));
        if options.wrong && !tally.wrong.is_empty() {
            grid.note(wrong_results(&problem.name, &tally));
        }
        tallies.insert(problem.name.clone(), tally);
    }
    grid.row("Sum of the means", sums.into_iter().map(figure));
    (grid, tallies)
}

fn tally_of(peer: &Peer, name: &str, options: &Options) -> Option<Tally> {
    let challenge = peer.challenges.iter().find(|challenge| challenge.name == name)?;
    Some((0..options.seeds_or(SEEDS)).map(&challenge.trial).collect())
}

fn cell(tally: &Tally) -> String {
    if tally.found == 0 {
        return "never found".into();
    }
    let share = percent(tally.minimal as f64 / tally.found as f64);
    let cell = format!("{share} / {} / {}", tally.results.len(), figure(tally.mean_evaluations()));
    if tally.found == tally.runs {
        return cell;
    }
    format!("{cell} (found {})", percent(tally.found as f64 / tally.runs as f64))
}

fn wrong_results(name: &str, tally: &Tally) -> String {
    let mut results: Vec<&String> = tally.wrong.keys().collect();
    results.sort_by_key(|result| Reverse(tally.results[*result]));
    let entry = |result: &&String| {
        format!(
            "{} times, first with seed {}:\n{result}\n",
            tally.results[*result], tally.wrong[*result]
        )
    };
    format!(
        "Wrong results of {name}:\n```text\n{}```",
        results.iter().map(entry).collect::<String>()
    )
}
