//! Prints the tables of `docs/performance.md`, and those that the page only names.

mod clock;
mod markdown;
mod page;
mod tables;

use std::error::Error;
use std::path::PathBuf;

use clap::{Args, Parser};

use crate::tables::Table;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Measures nuif-property, beside its peers if built with the feature `peers`.
#[derive(Parser)]
struct Arguments {
    /// The tables to measure [default: all, or with --write those of the page]
    tables: Vec<Table>,
    #[command(flatten)]
    options: Options,
    /// Also replaces those tables in this Markdown page
    #[arg(long, value_name = "PAGE", conflicts_with_all = ["filter", "wrong", "cases"])]
    write: Option<PathBuf>,
    /// Runs one long list, so that its memory can be measured alone
    #[arg(long, hide = true, value_name = "ROW")]
    long_list: Option<usize>,
    /// Reduces documents of one size, for the same reason
    #[arg(long, hide = true, value_name = "ENTITIES")]
    reduce: Option<usize>,
    /// Runs one row of the table `editing`, for the same reason
    #[arg(long, hide = true, value_name = "ROW")]
    editing_row: Option<usize>,
}

/// What every table may take into account.
#[derive(Args)]
struct Options {
    /// Only the rows whose name contains this
    #[arg(long, short, default_value = "", hide_default_value = true)]
    filter: String,
    /// Seeds for each cell, or rounds for a timed one [default: the table's own]
    #[arg(long, short, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// Lists our results that are not the minimum, and the tasks that we did not solve
    #[arg(long, short)]
    wrong: bool,
    /// The folder of cases for the table `files` [default: the project's own]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

impl Options {
    fn seeds_or(&self, default: u64) -> u64 {
        self.seeds.unwrap_or(default)
    }

    fn wants(&self, row: &str) -> bool {
        row.contains(&self.filter)
    }
}

fn main() -> Result<()> {
    let Arguments { tables, options, write, long_list, reduce, editing_row } = Arguments::parse();
    if let Some(row) = long_list {
        return tables::print_long_list(row, &options);
    }
    if let Some(entities) = reduce {
        return tables::print_reduction(entities, &options);
    }
    if let Some(row) = editing_row {
        return tables::print_editing_row(row, &options);
    }
    let tables = match &write {
        _ if !tables.is_empty() => tables,
        Some(path) => page::tables_in(path)?,
        None => Table::all().to_vec(),
    };
    for table in &tables {
        if tables.len() > 1 {
            println!("## {table}\n");
        }
        let text = table.measure(&options)?;
        println!("{text}");
        if let Some(path) = &write {
            page::replace(path, *table, &text)?;
        }
    }
    Ok(())
}
