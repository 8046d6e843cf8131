//! `cargo nuif cases`: the state of every stored case, and the upkeep of the store.
//!
//! The [`inventory`] says who owns each folder. Each property's test then replays its own cases in
//! an [`audit`]. [`prune`] and [`rename`] change the store.

mod audit;
mod case;
mod inventory;
mod prune;
mod rename;
mod summary;

use audit::Task;
use case::{Case, State};
use inventory::Inventory;
use summary::Summary;

use super::build::{CargoOptions, Workspace};
use super::error::Error;
use crate::{Status, print};

const EXIT_CODES: &str = "Exit code: 0 if all went well; 1 if --check finds a case that fails or is \
                          drifted, unshrunk, damaged or orphaned; 2 for any error.";

/// List the stored cases with their states, and look after them
#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub(crate) struct Cases {
    /// Only the properties and folders whose names contain this
    filter: Option<String>,
    /// Fail unless every case is fixed
    #[arg(long, group = "action")]
    check: bool,
    /// Remove the cases that are drifted or orphaned
    #[arg(long, group = "action")]
    prune: bool,
    /// Rewrite cases of version 1 with names
    #[arg(long, group = "action")]
    upgrade: bool,
    /// Give the cases of the test or folder OLD to the property NEW
    #[arg(long = "move", group = "action", conflicts_with = "filter")]
    #[arg(num_args = 2, action = clap::ArgAction::Set, value_names = ["OLD", "NEW"])]
    rename: Vec<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cargo: CargoOptions,
}

impl Cases {
    pub(crate) fn run(&self) -> Status {
        self.cases().unwrap_or_else(if self.json { print::json_error } else { print::error })
    }

    fn cases(&self) -> Result<Status, Error> {
        let workspace = Workspace::open(&self.cargo)?;
        let inventory = Inventory::take(&workspace, &self.cargo)?;
        let mut summary = Summary::new(workspace.root());
        if let [old, new] = &self.rename[..] {
            rename::rename(&inventory, old, new, &mut summary)?;
        } else {
            let task = if self.upgrade { Task::Upgrade } else { Task::List };
            inventory.survey(self.filter.as_deref(), task, &mut summary)?;
        }
        if self.prune && summary.errors.is_empty() {
            prune::prune(&mut summary);
        } else if self.prune {
            print::remark("Nothing is pruned, since not every property could be asked.");
        }

        match self.json {
            true => print::json(&summary.json())?,
            false => print::line(summary.text())?,
        }
        summary.errors.iter().for_each(|error| _ = print::error(error));
        let is_settled = |case: &Case| matches!(case.state, State::Fixed | State::NotRun);
        Ok(if !summary.errors.is_empty() {
            Status::Unusable
        } else if self.check && !summary.cases.iter().all(is_settled) {
            Status::Finding
        } else {
            Status::Done
        })
    }
}
