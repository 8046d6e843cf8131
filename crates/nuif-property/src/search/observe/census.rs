//! The statistics that need no labels: distinct cases, discarded values, sizes and what never ran.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::case::{Run, Verdict};
use crate::source::{Alternative, Attempts, InputName, Meaning, Sieve};
use crate::tape::{Fingerprint, Kind, Node, choice_count, subtree_end};
use crate::text::{counted, printable};

/// How many cases are remembered to tell repeats from new ones. They take about 4 MiB.
const REMEMBERED: usize = 200_000;

/// Discarded attempts are counted in every case, and all else in those that passed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Census {
    distinct: Distinct,
    attempts: BTreeMap<Sieve, Attempts>,
    choices: Sizes,
    lengths: BTreeMap<InputName, Sizes>,
    alternatives: BTreeMap<Alternative, Reach>,
}

/// How close an alternative has come to being tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Reach {
    Barred,
    Possible,
    Ran,
}

impl Census {
    pub(super) fn add(&mut self, Run { verdict, tape, journal, .. }: &Run) {
        let Some(tally) = &journal.tally else { return };
        for (sieve, attempts) in &tally.attempts {
            let total = self.attempts.entry(sieve.clone()).or_default();
            total.kept += attempts.kept;
            total.discarded += attempts.discarded;
        }
        for offer in tally.offers.iter().flatten() {
            let reach = if offer.was_possible { Reach::Possible } else { Reach::Barred };
            self.raise(&offer.alternative, reach);
        }
        if !matches!(verdict, Verdict::Pass) {
            return;
        }
        self.distinct.add(Fingerprint::of(tape));
        self.choices.add(choice_count(tape));
        for (node, meaning) in &tally.meanings {
            match meaning {
                Meaning::Input(name) => {
                    if let Some(length) = length(&tape[*node..subtree_end(tape, *node)]) {
                        self.lengths.entry(name.clone()).or_default().add(length);
                    }
                }
                Meaning::Branch(offers) => {
                    // The choice is missing if making it unwound, and the test caught that.
                    let choice = tape.get(*node).filter(|it| it.kind == Kind::Branch);
                    if let Some(chosen) =
                        choice.and_then(|it| tally.offers[*offers].get(it.value as usize))
                    {
                        self.raise(&chosen.alternative, Reach::Ran);
                    }
                }
            }
        }
    }

    /// Frees the memory that only further cases would need.
    pub(super) fn close(&mut self) {
        self.distinct.seen = HashSet::new();
    }

    fn raise(&mut self, alternative: &Alternative, reach: Reach) {
        let known = self.alternatives.entry(alternative.clone()).or_insert(reach);
        *known = reach.max(*known);
    }

    fn discards(&self) -> impl Iterator<Item = String> {
        self.attempts.iter().filter(|(_, it)| it.discarded > 0).map(|(sieve, attempts)| {
            let (discarded, all) = (attempts.discarded, attempts.discarded + attempts.kept);
            let (noun, by) = match sieve {
                Sieve::Filter(place) => ("value", format!("the filter at {place}")),
                Sieve::Rule { place, name } => ("step", format!("the rule `{name}` at {place}")),
            };
            let percent = 100.0 * discarded as f64 / all as f64;
            format!("{discarded} of {} ({percent:.1}%) by {by}", counted(all, noun))
        })
    }

    fn sizes(&self) -> impl Iterator<Item = String> {
        let lengths = self.lengths.iter().map(|(name, sizes)| match name {
            InputName::Given(name) => format!("{sizes}  length of `{name}`"),
            InputName::DrawnAt(place) => format!("{sizes}  length of the draw at {place}"),
            InputName::Step(step) => format!("{sizes}  length of step {step}"),
        });
        let heading = format!("{:>8} {:>8} {:>8}", "least", "median", "greatest");
        [heading, format!("{}  choices in a case", self.choices)].into_iter().chain(lengths)
    }

    fn never_ran(&self) -> impl Iterator<Item = String> {
        self.alternatives.iter().filter_map(|(alternative, reach)| match (alternative, reach) {
            (_, Reach::Ran) => None,
            (Alternative::Rule { place, name }, Reach::Possible) => {
                Some(format!("the rule `{name}` at {place}"))
            }
            (Alternative::Rule { place, name }, Reach::Barred) => Some(format!(
                "the rule `{name}` at {place}, which its precondition or weight always barred"
            )),
            // Any other weight is fixed, so the user meant to leave this one out.
            (_, Reach::Barred) => None,
            (Alternative::Variant { of, name }, _) => {
                Some(format!("the variant `{}::{name}`", without_paths(of)))
            }
            (Alternative::OneOf { place, index }, _) => {
                Some(format!("alternative {} of the `one_of` at {place}", index + 1))
            }
        })
    }
}

/// Each line starts with a line feed, so that the whole can follow the rows of the labels.
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passed = self.choices.count();
        if passed > 0 {
            write!(f, "\n  distinct: {} of {}", self.distinct, counted(passed, "case"))?;
        }
        write_section(f, "discarded", self.discards())?;
        if passed > 0 {
            write_section(f, "sizes", self.sizes())?;
            write_section(f, "never ran in a passing case", self.never_ran())?;
        }
        Ok(())
    }
}

fn write_section(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    rows: impl Iterator<Item = String>,
) -> fmt::Result {
    let mut rows = rows.peekable();
    if rows.peek().is_some() {
        write!(f, "\n  {heading}:")?;
    }
    rows.try_for_each(|row| write!(f, "\n    {}", printable(&row).replace('\n', " ")))
}

/// The length of the list that a span consists of, if it holds no other choice.
fn length(span: &[Node]) -> Option<usize> {
    let first = span.iter().position(|node| node.kind.is_choice())?;
    let is_list = span[first].kind == Kind::Sequence && subtree_end(span, first) == span.len();
    is_list.then_some(span[first].value as usize)
}

/// `Tree<String>` for `shapes::Tree<alloc::string::String>`.
fn without_paths(type_name: &str) -> String {
    let paths = type_name.split_inclusive(['<', '(', '[', '&', ' ', '>', ')', ']', ',', ';']);
    paths.filter_map(|path| path.rsplit("::").next()).collect()
}

/// Counts the cases whose choices differ.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Distinct {
    #[serde(skip)]
    seen: HashSet<Fingerprint>,
    count: usize,
    is_lower_bound: bool,
}

impl Distinct {
    fn add(&mut self, case: Fingerprint) {
        if self.count < REMEMBERED {
            self.count += usize::from(self.seen.insert(case));
        } else {
            self.is_lower_bound |= !self.seen.contains(&case);
        }
    }
}

impl fmt::Display for Distinct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_lower_bound { "more than " } else { "" }, self.count)
    }
}

/// How often each size has occurred.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Sizes(BTreeMap<usize, u64>);

impl Sizes {
    fn add(&mut self, size: usize) {
        *self.0.entry(size).or_default() += 1;
    }

    fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// The size at this rank, counted from 1 and from the least.
    fn at_rank(&self, rank: u64) -> usize {
        let mut passed = 0;
        let reaches = |(size, count): (&usize, &u64)| {
            passed += count;
            (passed >= rank).then_some(*size)
        };
        self.0.iter().find_map(reaches).unwrap_or(0)
    }
}

/// The least, the median and the greatest.
impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = [1, self.count().div_ceil(2), self.count()];
        let [least, median, greatest] = ranks.map(|rank| self.at_rank(rank));
        write!(f, "{least:>8} {median:>8} {greatest:>8}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_of_distinct_cases_is_exact_until_one_cannot_be_remembered() {
        let case = |number: usize| Fingerprint::of(&[Node::new(Kind::Integer, 0, number as i128)]);
        let mut distinct = Distinct::default();
        (0..REMEMBERED).chain(0..9).for_each(|number| distinct.add(case(number)));
        assert_eq!(distinct.to_string(), "200000");
        distinct.add(case(REMEMBERED));
        assert_eq!(distinct.to_string(), "more than 200000");
        assert_eq!(distinct.seen.len(), REMEMBERED);
    }
}
