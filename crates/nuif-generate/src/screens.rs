//! Documents that look like user interfaces.

use std::ops::RangeBounds;

use nuif_document::{Document, Family};
use nuif_property::{Generator, Source, from_fn, usage_error};

use crate::documents::DocumentFormat;
use crate::draw::{self, EntityKind, Supported};
use crate::settings::Counts;

/// Plausible user interfaces: a surface with stacks and grids of text, shapes, images and instances.
/// They have breakpoints, tokens and roles, and sizes that a designer would write. They shrink towards
/// a surface with nothing in it.
///
/// ```
/// use nuif_generate::nuif_document::{Family, Kind};
/// use nuif_generate::{EntityKind, screens};
/// use nuif_property::Runner;
///
/// let supported = screens()
///     .kinds([EntityKind::Container, EntityKind::Text])
///     .families([Family::Stack]);
/// Runner::new().cases(20).check_with(supported, |screen| {
///     for entity in screen.entities.values() {
///         assert!(matches!(entity.kind, Kind::Container | Kind::Text));
///         assert!(entity.children.is_empty() || entity.authored.layout.family == Family::Stack);
///     }
/// });
/// ```
pub fn screens() -> Screens {
    Screens { entities: Counts { min: 1, ..Counts::ENTITIES }, supported: Supported::ALL }
}

/// See [`screens`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Screens {
    entities: Counts,
    supported: Supported,
}

impl Screens {
    /// How many entities a screen has. The default is `1..=30`, a range without an end reaches 30
    /// past its start, and the format allows 8,192. A large document has several surfaces.
    #[track_caller]
    pub fn entities(self, count: impl RangeBounds<usize>) -> Self {
        Self { entities: Counts::entities(count), ..self }
    }

    /// Allows no other kinds of entity than these. One of them must be a surface, a container or a
    /// component, and instances need components.
    #[track_caller]
    pub fn kinds(mut self, kinds: impl IntoIterator<Item = EntityKind>) -> Self {
        use EntityKind::{Component, Container, Instance, Surface};

        let kinds = Vec::from_iter(kinds);
        if ![Surface, Container, Component].iter().any(|kind| kinds.contains(kind)) {
            usage_error("kinds", "a screen needs a surface, a container or a component");
        } else if kinds.contains(&Instance) && !kinds.contains(&Component) {
            usage_error("kinds", "an instance needs a component");
        }
        self.supported.keep_kinds(&kinds);
        self
    }

    /// Lays out children in no other families than these. An entity that cannot have children keeps
    /// the default layout.
    #[track_caller]
    pub fn families(mut self, families: impl IntoIterator<Item = Family>) -> Self {
        let families = Vec::from_iter(families);
        if families.is_empty() {
            usage_error("families", "no family is left");
        }
        self.supported.keep_families(&families);
        self
    }
}

impl Generator for Screens {
    type Value = Document;

    fn generate(&self, src: &mut Source) -> Document {
        let screens = from_fn(|src| draw::screen(src, self.entities, self.supported));
        screens.stored_as(DocumentFormat).generate(src)
    }
}
