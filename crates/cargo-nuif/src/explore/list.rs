//! `cargo nuif list`: the properties of a workspace.

use serde_json::{Value, json};

use super::build::{CargoOptions, Workspace};
use super::error::Error;
use super::property::{self, Property};
use super::selection::Selection;
use crate::{Status, print};

/// List the properties of a workspace
#[derive(clap::Args)]
#[command(
    after_help = "Exit code: 0 if there is a list; 2 if it is empty, or for any other error."
)]
pub(crate) struct List {
    #[command(flatten)]
    selection: Selection,
    /// Print the list as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cargo: CargoOptions,
}

impl List {
    pub(crate) fn run(&self) -> Status {
        self.list().unwrap_or_else(if self.json { print::json_error } else { print::error })
    }

    fn list(&self) -> Result<Status, Error> {
        let found = property::find(&Workspace::open(&self.cargo)?.build()?)?;
        let properties = self.selection.listed(found)?;
        match self.json {
            true => print::json(&as_json(&properties))?,
            false => print::line(as_lines(&properties))?,
        }
        Ok(Status::Done)
    }
}

/// Each name, and the flags that choose its target.
pub(super) fn as_lines(properties: &[Property]) -> String {
    let width = properties.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
    let line = |Property { name, binary, is_ignored, .. }: &Property| {
        let remark = if *is_ignored { "  (ignored)" } else { "" };
        format!("{name:width$}  {}{remark}", binary.target)
    };
    properties.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn as_json(properties: &[Property]) -> Value {
    json!({ "properties": properties.iter().map(identity).collect::<Value>() })
}

fn identity(Property { name, binary, is_ignored, .. }: &Property) -> Value {
    json!({ "name": name, "target": binary.target, "is_ignored": is_ignored })
}
