//! Finding the choices of a value, where its generator can only guess at some of them.
//!
//! `just`, `select`, `permutations` and `subsequences` take values that they cannot compare. Their
//! guesses are settled here, by replaying them and comparing the text of the whole value.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::{self, Break, Continue};

use super::outline::{Likeness, Outline};
use crate::case::panics;
use crate::source::{CannotMake, Capture, Choices, Source, Stop, Written};
use crate::supply::{Random, Script};
use crate::tape::Node;

/// Climbs from random answers, and the part of the budget within which they may begin.
const RESTARTS: usize = 64;
const RESTART_SHARE: usize = 16;

/// A generator and a value, with their types erased.
pub(super) struct Given<'a> {
    pub(super) text: String,
    /// The nodes that may be replayed to settle guesses one at a time.
    pub(super) budget: usize,
    pub(super) write: &'a dyn Fn(&mut Choices) -> Written,
    /// Generates a value and gives its text.
    pub(super) show: &'a dyn Fn(&mut Source) -> String,
}

impl Given<'_> {
    /// A recorded tape that has been seen to make the value. Its root is a group.
    pub(super) fn tape(&self) -> Result<Vec<Node>, CannotMake> {
        panics::install_hook();
        let (nodes, counts) = self.write(&[])?;
        let first = match self.replay(&nodes) {
            Ok((text, tape)) if text == self.text => return Ok(tape),
            first => first,
        };
        let mut search = Search {
            given: self,
            wanted: Outline::of(&self.text),
            answers: vec![0; counts.len()],
            counts,
            best: Likeness::default(),
            replays_left: self.budget / nodes.len(),
        };
        search.run().break_value().ok_or_else(|| match first {
            _ if search.replays_left == 0 => CannotMake::new(
                "too many of its parts come from values that cannot be compared, as in `permutations`",
            ),
            Ok(_) if search.counts.is_empty() => CannotMake::new(
                "its choices give another value, so an inverse does not undo its generator",
            ),
            Err(error) if search.counts.is_empty() => error,
            _ => CannotMake::new("no choice among the values of `just`, `select` and the like gives it"),
        })
    }

    fn write(&self, answers: &[usize]) -> Result<(Vec<Node>, Vec<usize>), CannotMake> {
        let mut choices = Choices::new(0, answers.to_vec());
        choices.group(self.write)?;
        Ok(choices.finish())
    }

    fn replay(&self, nodes: &[Node]) -> Result<(String, Vec<Node>), CannotMake> {
        let parsed =
            panics::catch(Capture::Place, || Source::parse(Script::replay(nodes), self.show));
        parsed.map_err(|payload| {
            CannotMake::new(match payload.downcast_ref() {
                Some(Stop::Rejected(cause)) => format!("it is rejected by {cause}"),
                Some(Stop::Misuse(message) | Stop::Error(message)) => message.clone(),
                None => format!("it panics: {}", panics::failure_of(&*payload).message),
            })
        })
    }
}

/// A search breaks with the tape that makes the value.
type Step<T = ()> = ControlFlow<Vec<Node>, T>;

struct Search<'a> {
    given: &'a Given<'a>,
    wanted: Outline,
    /// How many answers each guess has.
    counts: Vec<usize>,
    /// The best answers so far, and how near they come.
    answers: Vec<usize>,
    best: Likeness,
    replays_left: usize,
}

impl Search<'_> {
    fn run(&mut self) -> Step {
        self.settle_together()?;
        self.settle_each(Pace::Hasty)?;
        self.climb()?;
        // A climb can end where two guesses each stand in the other's way, as the keys of a map may.
        let (mut random, floor) =
            (Random::new(0), self.replays_left - self.replays_left / RESTART_SHARE);
        for _ in 0..RESTARTS {
            if self.replays_left <= floor || self.counts.len() < 2 {
                break;
            }
            let answers =
                Vec::from_iter(self.counts.iter().map(|it| random.below(*it as u64) as usize));
            self.best = Likeness::default();
            self.attempt(&answers)?;
            self.climb()?;
        }
        Continue(())
    }

    fn climb(&mut self) -> Step {
        loop {
            let before = self.best;
            self.settle_each(Pace::Thorough)?;
            if self.best == before {
                return Continue(());
            }
        }
    }

    /// What the answers give, and how near that comes. They are kept if none have come nearer.
    fn attempt(&mut self, answers: &[usize]) -> Step<(Outline, Likeness)> {
        let replayed = self.given.write(answers).and_then(|(nodes, _)| self.given.replay(&nodes));
        let Ok((text, tape)) = replayed else { return Continue(Default::default()) };
        let outline = Outline::of(&text);
        if outline.whole == self.wanted.whole {
            return Break(tape);
        }
        let likeness = outline.likeness(&self.wanted);
        if likeness > self.best {
            (self.best, self.answers) = (likeness, answers.to_vec());
        }
        Continue((outline, likeness))
    }

    /// Most guesses decide words of their own, as those of a long list do. One replay for each bit of
    /// a guess's number shows which words those are. Then all wrong guesses can move on at once.
    fn settle_together(&mut self) -> Step {
        let mut answers = vec![0; self.counts.len()];
        let mut outline = self.attempt(&answers)?.0;
        let mut owners: HashMap<u64, usize> = HashMap::new();
        for bit in 0..usize::BITS - answers.len().leading_zeros() {
            let flipped = Vec::from_iter((1..=answers.len()).map(|number| number >> bit & 1));
            let other = self.attempt(&flipped)?.0;
            for (place, word) in &outline.words {
                if other.words.get(place) != Some(word) {
                    *owners.entry(*place).or_default() |= 1 << bit;
                }
            }
        }
        let mut fruitless = 0;
        while fruitless < self.replays_left / 2 {
            let is_wrong = |place: &u64| outline.words.get(place) != self.wanted.words.get(place);
            let wrong = owners.iter().filter(|it| is_wrong(it.0)).map(|(_, number)| number - 1);
            let has_next =
                |guess: &usize| self.counts.get(*guess).is_some_and(|it| answers[*guess] + 1 < *it);
            let wrong = BTreeSet::from_iter(wrong.filter(has_next));
            if wrong.is_empty() {
                break;
            }
            wrong.into_iter().for_each(|guess| answers[guess] += 1);
            let before = self.best;
            outline = self.attempt(&answers)?.0;
            fruitless += usize::from(self.best == before);
        }
        Continue(())
    }

    fn settle_each(&mut self, pace: Pace) -> Step {
        for guess in 0..self.counts.len() {
            let (prefix, count) = (self.best.prefix, self.counts[guess]);
            if count == 1 {
                continue;
            }
            let mut answers = self.answers.clone();
            for _ in 1..count {
                let Some(left) = self.replays_left.checked_sub(1) else { return Continue(()) };
                self.replays_left = left;
                answers[guess] = (answers[guess] + 1) % count;
                if self.attempt(&answers)?.1.prefix != prefix && pace == Pace::Hasty {
                    break;
                }
            }
        }
        Continue(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// Leaves a guess once an answer moves the first wrong word. If it moves on, that answer is likely
    /// right, and if it moves back, the earlier one was.
    Hasty,
    Thorough,
}
