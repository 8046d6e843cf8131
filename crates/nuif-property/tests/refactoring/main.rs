//! A stored case either replays to its values after the code has changed, or is reported.

mod drift;
mod names;
mod random;

use nuif_property::prelude::*;
use nuif_property::{Outcome, Report};
use tempfile::{TempDir, tempdir};

/// A store with the minimal failure of one version of a property.
struct Store(TempDir);

impl Store {
    fn runner(&self) -> Runner {
        Runner::new().seed(1).name("subject").store(self.0.path())
    }

    #[track_caller]
    fn of<R: Outcome>(property: impl FnMut(&mut Source) -> R) -> Self {
        let store = Self(tempdir().unwrap());
        assert_eq!(store.runner().cases(5_000).run(property).failures().len(), 1);
        store
    }

    /// Runs only what is stored.
    fn replay<R: Outcome>(&self, property: impl FnMut(&mut Source) -> R) -> Report {
        self.runner().cases(0).run(property)
    }

    /// The inputs that a later version gets. It passes, so that no doubt goes unreported.
    #[track_caller]
    fn gives<T: std::fmt::Debug>(&self, mut draw: impl FnMut(&mut Source) -> T) -> String {
        let mut value = String::new();
        let report = self.replay(|src| value = format!("{:?}", draw(src)));
        assert!(report.passed() && report.warnings().is_empty(), "{value}: {report}");
        value
    }

    #[track_caller]
    fn drifts<T>(&self, cause: &str, mut draw: impl FnMut(&mut Source) -> T) {
        let report = self.replay(|src| drop(draw(src)));
        let [warning] = report.warnings() else { panic!("{report}") };
        assert!(warning.contains(" has drifted: ") && warning.contains(cause), "{warning}");
    }
}

fn number(src: &mut Source, name: &'static str) -> u32 {
    src.draw_as(name, any())
}
