//! Shrinking large values that no run generated, as those of a bug report are.

use std::fmt::Debug;

use nuif_bench::cpu_seconds;
use nuif_property::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore as _, SeedableRng as _};

use crate::Options;
use crate::markdown::{Grid, figure, percent};

const SEEDS: u64 = 10;
const METHODS: [&str; 4] = ["GET", "PUT", "POST", "DELETE"];

#[derive(Debug, PartialEq, Generate)]
enum Json {
    Null,
    Bool(bool),
    Number(i64),
    Text(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    fn with_nodes(nodes: usize, random: &mut ChaCha8Rng) -> Self {
        if nodes == 1 {
            return match below(4, random) {
                0 => Self::Null,
                1 => Self::Bool(below(2, random) == 0),
                2 => Self::Number(random.next_u64() as i64),
                _ => Self::Text(word(random)),
            };
        }
        let (mut children, mut left) = (Vec::new(), nodes - 1);
        while left > 0 {
            let size = 1 + below(left.min(nodes.div_ceil(3)), random);
            children.push(Self::with_nodes(size, random));
            left -= size;
        }
        match below(2, random) {
            0 => Self::Array(children),
            _ => Self::Object(children.into_iter().map(|child| (word(random), child)).collect()),
        }
    }

    fn has_negative_item(&self) -> bool {
        match self {
            Self::Array(items) => {
                items.iter().any(|it| matches!(it, Self::Number(..0)) || it.has_negative_item())
            }
            Self::Object(members) => members.iter().any(|(_, it)| it.has_negative_item()),
            _ => false,
        }
    }
}

fn below(bound: usize, random: &mut ChaCha8Rng) -> usize {
    random.next_u32() as usize % bound
}

fn word(random: &mut ChaCha8Rng) -> String {
    (0..=below(8, random)).map(|_| char::from(b'a' + below(26, random) as u8)).collect()
}

/// Lines such as `key=123`, and one whose number begins with two zeros.
fn settings(bytes: usize, random: &mut ChaCha8Rng) -> String {
    let mut lines = Vec::from_iter(
        (0..bytes / 10).map(|_| format!("{}={}\n", word(random), 100 + below(900, random))),
    );
    lines.insert(below(lines.len(), random), "agent=007\n".to_owned());
    lines.concat()
}

/// Each minimum has the fewest choices that can fail, and then the simplest of them. The time includes
/// turning the value into choices.
pub(super) fn values(options: &Options) -> Grid {
    let headings = ["Given value", "At the minimum", "Mean evaluations", "Most", "CPU ms a run"];
    let mut table =
        Table { grid: Grid::new(headings), misses: Vec::new(), seeds: options.seeds_or(SEEDS) };
    // Disorder takes two elements, and the first must be above 0.
    table.row(
        "10,000 numbers, not sorted",
        any::<Vec<u32>>(),
        |random| (0..10_000).map(|_| random.next_u32()).collect(),
        |list| !list.is_sorted(),
        &vec![1, 0],
    );
    // The two methods that the test names, and nothing else.
    table.row(
        "10,000 words of a `select`, with POST after DELETE",
        vecs(select(METHODS)),
        |random| (0..10_000).map(|_| METHODS[below(4, random)]).collect(),
        |list| list.windows(2).any(|pair| pair == ["DELETE", "POST"]),
        &vec!["DELETE", "POST"],
    );
    // One array, and in it the negative number nearest zero.
    table.row(
        "Derived JSON of 5,000 nodes, with a negative number in an array",
        any::<Json>(),
        |random| Json::with_nodes(5_000, random),
        Json::has_negative_item,
        &Json::Array(vec![Json::Number(-1)]),
    );
    // The text that the test looks for is a string by itself.
    table.row(
        "A string of 20 KB that holds `=00`",
        strings(),
        |random| settings(20_000, random),
        |text| text.contains("=00"),
        &"=00".to_owned(),
    );
    // Under the pattern, that text needs a key and the end of its line.
    table.row(
        "The same, from a `regex` of lines",
        regex("([a-z]+=[0-9]+\n)*"),
        |random| settings(20_000, random),
        |text| text.contains("=00"),
        &"a=00\n".to_owned(),
    );
    table.grid.target("the minimum in every run", table.misses);
    table.grid
}

struct Table {
    grid: Grid,
    misses: Vec<&'static str>,
    seeds: u64,
}

impl Table {
    fn row<G: Generator<Value: Debug + PartialEq>>(
        &mut self,
        name: &'static str,
        generator: G,
        given: impl Fn(&mut ChaCha8Rng) -> G::Value,
        fails: impl Fn(&G::Value) -> bool,
        minimum: &G::Value,
    ) {
        let (started, mut minimal, mut total, mut most) = (cpu_seconds(), 0, 0, 0);
        for seed in 0..self.seeds {
            let (value, mut evaluations) = (given(&mut ChaCha8Rng::seed_from_u64(seed)), 0);
            let shrunk = Runner::new().shrink(&generator, value, |value| {
                evaluations += 1;
                fails(value)
            });
            minimal += u64::from(shrunk.as_ref() == Some(minimum));
            (total, most) = (total + evaluations, most.max(evaluations));
        }
        self.misses.extend((minimal < self.seeds).then_some(name));
        let mean = |sum: f64| sum / self.seeds as f64;
        let costs = [mean(f64::from(total)), f64::from(most), mean(cpu_seconds() - started) * 1e3];
        self.grid.row(name, [percent(mean(minimal as f64))].into_iter().chain(costs.map(figure)));
    }
}
