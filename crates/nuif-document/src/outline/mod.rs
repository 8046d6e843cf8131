//! Documents and patches as people read them: lossless, with the defaults left out.

mod document;
mod package;
mod patch;
mod show;
