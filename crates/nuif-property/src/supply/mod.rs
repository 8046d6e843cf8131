//! Where a choice comes from: the sampler, a tape, a shuffle or a fuzzer's bytes.
//!
//! Whatever the origin, a choice that leaves the supply lies within the bounds that were asked for.

mod by_name;
mod bytes;
mod guide;
mod history;
mod odds;
mod options;
mod replay;
mod sampler;
mod script;
mod seen;
mod shuffle;

pub(crate) use self::by_name::Changes;
use self::bytes::Bytes;
pub(crate) use self::guide::{Detour, Guide, Recall, Waypoint};
pub(crate) use self::history::{History, SharedHistory};
pub(crate) use self::odds::Odds;
use self::options::Options;
pub(crate) use self::replay::Fit;
use self::replay::Replay;
use self::sampler::Sampler;
pub(crate) use self::sampler::{CaseSeed, Nesting, Random, Sort, longest, mix};
use self::script::Gaps;
pub(crate) use self::script::{Course, Repair, Script};
pub(crate) use self::seen::{Domain, Trail};
use self::shuffle::Shuffle;
use crate::tape::{Alphabet, Kind, NO_TARGET, Precision, Role};

/// Random probes of a pool before it is searched from end to end.
const PROBES: usize = 8;

/// What a script says about the next node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Offer {
    Value(i128),
    /// It has nothing that fits, so the choice is the simplest.
    Missing,
    /// It is left to the sampler.
    Random,
}

/// Whether the elements of a list may hold lists themselves.
#[derive(Clone, Copy)]
pub(crate) enum Elements {
    Flat,
    Nested,
}

/// An addition to a pool.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    /// Its number among the additions of the case.
    pub(crate) name: i128,
    /// What the replayed tape calls it. Thanks to this, no edit of a tape has to renumber references.
    pub(crate) alias: Option<i128>,
}

#[derive(Debug, Default)]
pub(crate) struct Supply {
    pub(crate) sampler: Sampler,
    pub(crate) guide: Guide,
    pub(crate) filter_attempts: u32,
    /// `None` in a fresh case, whose choices are all sampled.
    script: Option<Box<Playing>>,
}

/// A script under way.
#[derive(Debug)]
struct Playing {
    replay: Replay,
    filler: Filler,
    repair: Repair,
    has_strayed: bool,
}

#[derive(Debug)]
enum Filler {
    Sampler,
    Shuffle(Shuffle),
    Bytes(Bytes),
}

impl Playing {
    fn offer(
        &mut self,
        kind: Kind,
        depth: u16,
        min: i128,
        max: i128,
        random: &mut Random,
    ) -> Offer {
        match (self.replay.take(kind, depth), &mut self.filler) {
            (Offer::Random, Filler::Shuffle(shuffle)) => {
                // Counted as replayed, so that no filter asks twice.
                self.replay.replayed += 1;
                shuffle.take(kind, max, random).map_or(Offer::Missing, Offer::Value)
            }
            (Offer::Random, Filler::Bytes(bytes)) => bytes.take(kind, min, max),
            (offer, _) => {
                self.has_strayed = match self.repair {
                    Repair::ValuesOnly => offer == Offer::Missing || self.replay.is_reshaped(),
                    Repair::UpTo(limit) => self.replay.invented > limit,
                    _ if offer == Offer::Missing => return Offer::Random,
                    Repair::Sampling | Repair::Resampling => false,
                };
                offer
            }
        }
    }
}

/// A method that gives a choice takes the depth at which it is made.
impl Supply {
    #[inline(always)]
    pub(crate) fn start(&mut self, seed: CaseSeed, course: Course) {
        self.sampler.start(seed);
        self.filter_attempts = course.filter_attempts;
    }

    /// Follows a script in the case that has just been started with its seed.
    pub(crate) fn play(&mut self, script: Script) {
        let Script { tape, gaps, repair, stored, course, detours, .. } = script;
        self.guide.retrace(course.recall, detours);
        let filler = match gaps {
            Gaps::Sampled => Filler::Sampler,
            Gaps::Shuffled(all) => Filler::Shuffle(Shuffle::new(all, &mut self.sampler.random)),
            Gaps::Parsed(bytes) => Filler::Bytes(Bytes::new(bytes)),
        };
        let replay = Replay::new(tape, stored);
        self.script = Some(Box::new(Playing { replay, filler, repair, has_strayed: false }));
    }

    pub(crate) fn finish_script(&mut self) -> (Fit, Changes) {
        self.script.take().map(|script| script.replay.finish()).unwrap_or_default()
    }

    #[inline(always)]
    fn offer(&mut self, kind: Kind, depth: u16, min: i128, max: i128) -> Offer {
        match &mut self.script {
            None => Offer::Random,
            Some(script) => script.offer(kind, depth, min, max, &mut self.sampler.random),
        }
    }

    /// Gives `value`, or another that is sampled if that one would make the case a repeat.
    #[inline(always)]
    fn steer(
        &mut self,
        options: Options,
        value: i128,
        mut sample: impl FnMut(&mut Sampler) -> i128,
    ) -> i128 {
        let Self { guide, sampler, .. } = self;
        if guide.is_on() { guide.steer(options, value, || sample(sampler)) } else { value }
    }

    /// Gives `fitted`, and notes if that is not what the script offered.
    fn instead_of(&mut self, offered: i128, fitted: i128) -> i128 {
        if fitted != offered {
            self.note_adjustment();
        }
        fitted
    }

    pub(crate) fn note_adjustment(&mut self) {
        if let Some(script) = &mut self.script {
            script.replay.lower_fit(Fit::Adjusted);
        }
    }

    /// Passes the start of a span, which has no value.
    pub(crate) fn span(&mut self, kind: Kind, depth: u16) {
        self.offer(kind, depth, 0, 0);
    }

    pub(crate) fn flag(&mut self, depth: u16, probability: f64, min: i128, max: i128) -> i128 {
        let sample = |sampler: &mut Sampler| i128::from(sampler.chance(probability));
        let value = match self.offer(Kind::Flag, depth, min, max) {
            Offer::Random => sample(&mut self.sampler),
            Offer::Value(value) => self.instead_of(value, value.clamp(min, max)),
            Offer::Missing => min,
        };
        self.steer(Options::Between(min, max), value, sample)
    }

    /// `way_out` names an alternative that does not recur, for when the choices or the budget of a
    /// recursive value run out.
    pub(crate) fn branch(
        &mut self,
        depth: u16,
        odds: Odds,
        way_out: Option<fn() -> usize>,
    ) -> usize {
        let sample = |sampler: &mut Sampler| sampler.branch(odds, way_out) as i128;
        let simplest = || way_out.map_or_else(|| odds.first(), |way_out| way_out());
        let index = match self.offer(Kind::Branch, depth, 0, odds.len() as i128 - 1) {
            Offer::Random => sample(&mut self.sampler),
            Offer::Value(value) => {
                let index = if value < 0 { simplest() } else { odds.nearest(value) };
                self.instead_of(value, index as i128)
            }
            Offer::Missing => simplest() as i128,
        };
        // A replay may ask for a rule that no longer applies. Its step is skipped, and is no option.
        if self.guide.is_on() && !odds.allows(index as usize) {
            self.guide.let_go();
            return index as usize;
        }
        self.steer(Options::Odds(odds), index, sample) as usize
    }

    #[inline]
    pub(crate) fn integer(
        &mut self,
        depth: u16,
        kind: Kind,
        origin: i128,
        min: i128,
        max: i128,
    ) -> i128 {
        let value = match self.offer(kind, depth, min, max) {
            Offer::Random => self.sampler.integer(origin, min, max),
            Offer::Value(value) => self.instead_of(value, value.clamp(min, max)),
            Offer::Missing => origin,
        };
        // The sampler's favourites are the first to be spent, and it would only offer them again.
        self.steer(Options::Between(min, max), value, |sampler| sampler.random.between(min, max))
    }

    /// The key of a float, between two keys.
    pub(crate) fn float(&mut self, depth: u16, precision: Precision, min: i128, max: i128) -> i128 {
        let sample = |sampler: &mut Sampler| sampler.float(precision, min, max);
        let key = match self.offer(precision.kind(), depth, min, max) {
            Offer::Random => sample(&mut self.sampler),
            Offer::Value(key) if (min..=max).contains(&key) => key,
            Offer::Value(key) => self.instead_of(key, precision.origin(min, max)),
            Offer::Missing => precision.origin(min, max),
        };
        self.steer(Options::Between(min, max), key, sample)
    }

    /// The position of a character. `min` and `max` are the bounds of the alphabet.
    pub(crate) fn character(
        &mut self,
        depth: u16,
        alphabet: Option<&Alphabet>,
        min: u32,
        max: u32,
    ) -> u32 {
        let sample = |sampler: &mut Sampler| i128::from(sampler.character(alphabet));
        let (min, max) = (i128::from(min), i128::from(max));
        let position = match self.offer(Kind::Char, depth, min, max) {
            Offer::Random => sample(&mut self.sampler),
            Offer::Value(value) => {
                let position = value.clamp(min, max) as u32;
                let member = alphabet.map_or(position, |alphabet| alphabet.snap(position));
                self.instead_of(value, member.into())
            }
            Offer::Missing => min,
        };
        self.steer(Options::Characters(alphabet), position, sample) as u32
    }

    /// The length of a list, or `None` if it is as long as [`Supply::has_element`] says.
    #[inline(always)]
    pub(crate) fn length(
        &mut self,
        depth: u16,
        min: usize,
        max: usize,
        elements: Elements,
    ) -> Option<usize> {
        let offer = self.offer(Kind::Sequence, depth, min as i128, max as i128);
        match offer {
            Offer::Random => Some(self.sampler.length(min, max, elements)),
            Offer::Value(length) if self.is_filling(depth) => {
                Some(length.clamp(min as i128, max as i128) as usize)
            }
            _ => None,
        }
    }

    /// Whether the replayed tape has another element in the open list.
    pub(crate) fn has_element(&mut self, depth: u16) -> bool {
        self.script.as_mut().is_some_and(|script| script.replay.has_element(depth))
    }

    pub(crate) fn target(&mut self, depth: u16, name: i128) -> Target {
        Target { name, alias: self.mark(Kind::Target, depth) }
    }

    /// What the replayed tape has for a node that is no choice.
    pub(crate) fn mark(&mut self, kind: Kind, depth: u16) -> Option<i128> {
        self.script.as_mut()?.replay.take_mark(kind, depth)
    }

    /// Any 64 bits. Unlike a number, a seed has no edges that are worth favouring.
    #[cfg(any(feature = "proptest", feature = "quickcheck"))]
    pub(crate) fn seed(&mut self, depth: u16) -> u64 {
        self.guide.let_go();
        match self.offer(Kind::Integer, depth, 0, u64::MAX.into()) {
            Offer::Random => self.sampler.random.bits(),
            Offer::Value(seed) => seed as u64,
            Offer::Missing => 0,
        }
    }

    /// The index of an eligible one among `targets`.
    pub(crate) fn reference(
        &mut self,
        depth: u16,
        targets: &[Target],
        mut is_eligible: impl FnMut(&usize) -> bool,
    ) -> Option<usize> {
        let chosen = self.propose_reference(depth, targets, &mut is_eligible)?;
        if !self.guide.is_on() {
            return Some(chosen);
        }
        let eligible: Vec<usize> = (0..targets.len()).filter(is_eligible).collect();
        let sample = |sampler: &mut Sampler| sampler.random.one_of(&eligible) as i128;
        Some(self.steer(Options::Among(&eligible), chosen as i128, sample) as usize)
    }

    /// A replay takes the target that its tape names, or else the nearest older one, or else the oldest.
    fn propose_reference(
        &mut self,
        depth: u16,
        targets: &[Target],
        is_eligible: impl FnMut(&usize) -> bool,
    ) -> Option<usize> {
        let offer = self.offer(Kind::Reference, depth, 0, 0);
        let wanted = match offer {
            Offer::Random => return self.sample_index(targets.len(), is_eligible),
            Offer::Value(alias) => alias,
            Offer::Missing => NO_TARGET,
        };
        let distance = |index: &usize| match targets[*index].alias {
            Some(alias) if alias <= wanted => wanted.abs_diff(alias),
            _ => u128::MAX,
        };
        let chosen = (0..targets.len()).filter(is_eligible).min_by_key(distance);
        let alias = chosen.map_or(Some(NO_TARGET), |index| targets[index].alias);
        if offer != Offer::Missing && alias != Some(wanted) {
            self.note_adjustment();
        }
        chosen
    }

    fn sample_index(
        &mut self,
        len: usize,
        mut is_eligible: impl FnMut(&usize) -> bool,
    ) -> Option<usize> {
        let start = match self.script.as_mut().map(|script| &mut script.filler) {
            _ if len == 0 => return None,
            Some(Filler::Bytes(bytes)) => bytes.index(len),
            _ => {
                let mut probes = (0..PROBES).map(|_| self.sampler.pool_index(len));
                probes.find(&mut is_eligible).unwrap_or_else(|| self.sampler.pool_index(len))
            }
        };
        (start..len).chain(0..start).find(is_eligible)
    }

    /// Tells a stored case what comes next. Returns false if it chose an alternative that is gone.
    pub(crate) fn follow(&mut self, depth: u16, role: Role, names: &[&str]) -> bool {
        self.script.as_mut().is_none_or(|script| script.replay.follow(role, names, depth))
    }

    /// Which value of a fixture belongs in the span that was just opened. Its choices are passed over.
    pub(crate) fn take_value(&mut self, depth: u16) -> Option<usize> {
        self.script.as_mut()?.replay.take_value(depth)
    }

    /// Whether a shuffle or a fuzzer's bytes give the children of the node at this depth.
    pub(crate) fn is_filling(&self, depth: u16) -> bool {
        self.script.as_ref().is_some_and(|script| {
            !matches!(script.filler, Filler::Sampler)
                && script.replay.gap.is_some_and(|from| from <= depth + 1)
        })
    }

    /// How many nodes have come from the tape.
    #[inline(always)]
    pub(crate) fn replayed(&self) -> usize {
        match &self.script {
            None => 0,
            Some(script) => script.replay.replayed,
        }
    }

    /// Whether a filter may sample a value in place of one from the tape.
    pub(crate) fn may_resample(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.repair == Repair::Resampling)
    }

    /// Whether the last choice needed more repair than the script allows.
    pub(crate) fn has_strayed(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.has_strayed)
    }

    /// Whether the tape had to keep its shape, and part of it is unread.
    pub(crate) fn has_leftovers(&self) -> bool {
        self.script.as_ref().is_some_and(|script| {
            script.repair == Repair::ValuesOnly && script.replay.fit() == Fit::Reshaped
        })
    }

    /// Opens a gap for a second attempt at a value, since the simplest choices would only fail
    /// again. Returns what [`Supply::end_retry`] takes.
    pub(crate) fn start_retry(&mut self, depth: u16) -> Option<u16> {
        self.sampler.swarm.start_retry();
        let replay = &mut self.script.as_mut()?.replay;
        if replay.is_in_gap(depth) { replay.gap } else { replay.gap.replace(depth) }
    }

    pub(crate) fn end_retry(&mut self, outer_gap: Option<u16>) {
        if let Some(script) = &mut self.script {
            script.replay.gap = outer_gap;
        }
    }
}
