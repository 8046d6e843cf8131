//! Drives the built binary's `show --svg`, and reads its pictures with an XML parser.

mod build;
mod drawing;
mod extremes;
mod inputs;
mod layout;
mod manual;
mod patches;
