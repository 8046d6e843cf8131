#![deny(warnings)]
#![forbid(unsafe_code)]

use inherited::prelude::*;

pub mod facade {
    pub use inherited as engine;
}

#[derive(Debug, Generate)]
pub struct Renamed(#[generate(from = ints(1..))] pub u8);

#[derive(Debug, Generate)]
#[generate(crate = facade::engine)]
pub struct Reexported(pub Renamed);

#[derive(Debug, Generate)]
pub struct Dependent {
    pub least: u8,
    #[generate(from = just(least).map(|it| it.max(least)).boxed())]
    pub same: u8,
}

#[nuif_property(seed = 1)]
fn by_its_new_name(value: Renamed) {
    assert_ne!(value.0, 0);
}

#[nuif_property(seed = 1, crate = crate::facade::engine)]
fn through_a_reexport(value: Reexported) {
    assert_ne!(value.0.0, 0);
}
