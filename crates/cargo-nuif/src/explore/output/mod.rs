//! What a campaign shows: progress on standard error, then a summary on standard output and
//! perhaps a page.

mod chart;
mod json;
mod page;
mod progress;
mod table;
mod text;

pub(crate) use json::json;
pub(crate) use page::Page;
pub(crate) use progress::Progress;
pub(crate) use text::text;
