//! Which property gets a free core, and for how long.

use std::time::Duration;

/// A turn is this many times as long as it takes to start one.
const TURN_PER_START_UP: u32 = 8;
const SHORTEST_TURN: Duration = Duration::from_secs(1);
/// A property that never stops gaining gets at most about this many times the share of another.
const MOST_FAVOUR: u32 = 8;

/// The time that a property has had, summed over its workers, and what it did with it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub(crate) workers: usize,
    pub(super) starts: usize,
    pub(super) start_up: Duration,
    spent: Duration,
    since_gain: Duration,
}

impl Effort {
    pub(super) fn pass(&mut self, time: Duration) {
        let time = time * self.workers as u32;
        self.spent += time;
        self.since_gain += time;
    }

    pub(super) fn gain(&mut self) {
        self.since_gain = Duration::ZERO;
    }

    /// Turns grow as gains get rare, since a new process forgets which mutations have been tried.
    pub(super) fn turn(&self) -> Duration {
        SHORTEST_TURN.max(self.start_up * TURN_PER_START_UP).max(self.since_gain / 4)
    }

    /// The lowest goes next. The wait for the next gain is likely as long as the wait so far.
    pub(super) fn rank(&self) -> Duration {
        if self.starts == 0 {
            return Duration::ZERO;
        }
        // Workers on one property repeat some of each other's work.
        (SHORTEST_TURN + self.since_gain + self.spent / MOST_FAVOUR) * (1 + self.workers as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that each property gets of ten minutes on one core.
    fn shares<const N: usize>(is_gaining: [bool; N]) -> [u64; N] {
        let mut efforts = [Effort::default(); N];
        while efforts.iter().map(|it| it.spent).sum::<Duration>().as_secs() < 600 {
            let next = (0..N).min_by_key(|index| efforts[*index].rank()).unwrap();
            let effort = &mut efforts[next];
            (effort.starts, effort.workers) = (effort.starts + 1, 1);
            effort.pass(effort.turn());
            effort.workers = 0;
            if is_gaining[next] {
                effort.gain();
            }
        }
        efforts.map(|effort| effort.spent.as_secs())
    }

    #[test]
    fn time_goes_to_gains_but_none_starves() {
        let [stale, gaining, other] = shares([false, true, false]);
        assert!(gaining > 5 * stale && stale > 30 && other > 30, "{stale} {gaining} {other}");
    }

    #[test]
    fn a_first_turn_comes_before_any_second() {
        assert!(Effort::default().rank() < Effort { starts: 1, ..Effort::default() }.rank());
    }

    #[test]
    fn an_idle_property_comes_before_its_busy_equal() {
        let idle = Effort { starts: 1, ..Effort::default() };
        assert!(idle.rank() < Effort { workers: 1, ..idle }.rank());
    }

    #[test]
    fn a_slow_start_earns_a_long_turn() {
        let start_up = Duration::from_secs(10);
        assert!(Effort { start_up, ..Effort::default() }.turn() > 5 * start_up);
    }
}
