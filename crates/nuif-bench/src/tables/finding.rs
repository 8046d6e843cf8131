//! How many bugs behind a precondition are found, and at what cost.

use nuif_bench::finding::trees::{self, Regime};
use nuif_bench::finding::{Find, Task, Tester, held_out};

use crate::Options;
use crate::markdown::{Grid, figure, times};

const SEEDS: u64 = 5;

pub(super) fn trees(options: &Options) -> Grid {
    let mut grid = new_grid("Regime");
    let (mut few, mut behind, mut slow) = (Vec::new(), Vec::new(), Vec::new());
    for regime in [Regime::Assumed, Regime::Filtered, Regime::SmallKeys] {
        let name = regime.name();
        let scores = compare(&mut grid, name, |tester| trees::tasks(tester, regime), options);
        let Some(ours) = scores.first() else { continue };
        let solved = ours.solved().count();
        few.extend((regime != Regime::SmallKeys && solved < 100).then_some(name));
        let Some(theirs) = scores.get(1) else { continue };
        if regime == Regime::SmallKeys {
            behind.extend((solved <= theirs.solved().count()).then_some("tasks"));
            behind.extend((ours.found_by_default() <= theirs.found_by_default()).then_some("runs"));
        }
        slow.extend(
            (ours.seconds_beside(&scores) >= theirs.seconds_beside(&scores)).then_some(name),
        );
    }
    // The targets are for the whole set of tasks.
    if options.filter.is_empty() {
        grid.target("at least 100 tasks with any `i32`", few);
        if cfg!(feature = "peers") {
            let target = "with small keys, more tasks than proptest and more runs within 256 cases";
            grid.target(target, behind);
            grid.target("less CPU time to a failure than proptest", slow);
        }
    }
    grid
}

pub(super) fn held_out(options: &Options) -> Grid {
    let mut grid = new_grid("Workload");
    let mut misses = Vec::new();
    for (name, tasks) in held_out::WORKLOADS {
        if let [ours, theirs] = &compare(&mut grid, name, tasks, options)[..] {
            misses.extend((ours.solved().count() < theirs.solved().count()).then_some(name));
        }
    }
    if cfg!(feature = "peers") {
        grid.target("no fewer tasks than proptest", misses);
    }
    grid
}

fn new_grid(heading: &str) -> Grid {
    Grid::new([
        heading,
        "Library",
        "Tasks solved",
        "Runs within 256 cases",
        "Median executions",
        "CPU µs to a failure",
        "Ratio",
    ])
}

/// Adds a row for each library, and gives their scores, ours first. `--filter` picks tasks by the
/// name of the row followed by their own.
fn compare(
    grid: &mut Grid,
    row: &str,
    tasks: impl Fn(Tester) -> Vec<Task>,
    options: &Options,
) -> Vec<Score> {
    let score = |tester: &Tester| {
        let mut tasks = tasks(*tester);
        tasks.retain(|task| options.wants(&format!("{row} {}", task.name)));
        (!tasks.is_empty()).then(|| Score::measure(*tester, tasks, options.seeds_or(SEEDS)))
    };
    let scores: Vec<Score> = Tester::ALL.iter().filter_map(score).collect();
    for score in &scores {
        let seconds = score.seconds_beside(&scores);
        let ratio = seconds.zip(scores[0].seconds_beside(&scores)).map(|(own, ours)| own / ours);
        let cells = [
            score.tester.name().to_owned(),
            format!("{} of {}", score.solved().count(), score.tasks.len()),
            format!("{} of {}", score.found_by_default(), score.runs().count()),
            score.median_executions().map_or(String::new(), |it| it.to_string()),
            seconds.map_or(String::new(), |seconds| figure(1e6 * seconds)),
            ratio.filter(|_| score.tester != Tester::Ours).map_or(String::new(), times),
        ];
        grid.row(row, cells);
    }
    if let (true, Some(ours)) = (options.wrong, scores.first()) {
        for (name, runs) in ours.tasks.iter().filter(|(_, runs)| !runs.iter().all(Option::is_some))
        {
            let found = runs.iter().flatten().count();
            grid.note(format!("{row} {name}: found in {found} of {} seeds", runs.len()));
        }
    }
    scores
}

/// The searches of one library: for each task its name, and what each seed found.
struct Score {
    tester: Tester,
    tasks: Vec<(String, Vec<Option<Find>>)>,
}

impl Score {
    fn measure(tester: Tester, tasks: Vec<Task>, seeds: u64) -> Self {
        let search = |task: Task| {
            let runs = (0..seeds).map(|seed| task.search(seed)).collect();
            (task.name, runs)
        };
        Self { tester, tasks: tasks.into_iter().map(search).collect() }
    }

    fn runs(&self) -> impl Iterator<Item = Option<Find>> {
        self.tasks.iter().flat_map(|(_, runs)| runs).copied()
    }

    /// The finds of each task that every seed solved.
    fn solved(&self) -> impl Iterator<Item = Vec<Find>> {
        self.tasks.iter().filter_map(|(_, runs)| runs.iter().copied().collect())
    }

    fn found_by_default(&self) -> usize {
        self.runs().flatten().filter(|find| self.tester.finds_by_default(find)).count()
    }

    /// The median over the solved tasks, of the median over the seeds.
    fn median_executions(&self) -> Option<u64> {
        median(self.solved().filter_map(|finds| median(finds.iter().map(|it| it.executions))))
    }

    /// The geometric mean over the runs in which every library found the bug.
    fn seconds_beside(&self, all: &[Self]) -> Option<f64> {
        let mut runs: Vec<_> = self.runs().collect();
        for other in all {
            runs = runs.into_iter().zip(other.runs()).map(|(own, other)| other.and(own)).collect();
        }
        let logs: Vec<f64> = runs.iter().flatten().map(|find| find.seconds.ln()).collect();
        (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
    }
}

fn median(values: impl Iterator<Item = u64>) -> Option<u64> {
    let mut values: Vec<u64> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
