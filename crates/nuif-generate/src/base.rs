//! The document that a generator starts from: one of ours, or one of the user's choosing.

use nuif_document::Document;
use nuif_property::{Generator, Source, usage_error};

use crate::draw;
use crate::settings::Counts;
use crate::world::{Budget, World};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Base<G> {
    /// As `documents()` draws it, with so many entities.
    Drawn(Counts),
    Given(G),
}

impl<G> Base<G> {
    pub(crate) const DEFAULT: Self = Self::Drawn(Counts::ENTITIES);

    #[track_caller]
    pub(crate) fn replaced_by<H>(self, documents: H) -> Base<H> {
        if matches!(self, Self::Drawn(counts) if counts != Counts::ENTITIES) {
            usage_error(
                "on",
                "`entities` would have no effect: set the size on the generator given",
            );
        }
        Base::Given(documents)
    }
}

impl<G: Generator<Value = Document>> Base<G> {
    pub(crate) fn world(&self, src: &mut Source) -> World {
        match self {
            Self::Drawn(entities) => draw::world(src, *entities),
            Self::Given(documents) => {
                let document = documents.generate(src);
                let budget = Budget::of("on", &document);
                World::adopting(src, document, budget)
            }
        }
    }
}

/// The methods of a generator that has a `Base` in its field `base`, and these other fields.
macro_rules! base_methods {
    ($generator:ident { $($field:ident),* }) => {
        /// How many entities the document has to begin with. The default is `0..=30`, a range
        /// without an end reaches 30 past its start, and the format allows 8,192.
        #[track_caller]
        pub fn entities(mut self, count: impl std::ops::RangeBounds<usize>) -> Self {
            self.base = Base::Drawn($crate::settings::Counts::entities(count));
            self
        }

        /// Starts from these documents, such as [`screens`](crate::screens) or
        /// [`parts_of`](crate::parts_of), which shrink with the rest. An invalid one is a usage error.
        #[track_caller]
        pub fn on<G: Generator<Value = Document>>(self, documents: G) -> $generator<G> {
            $generator { base: self.base.replaced_by(documents), $($field: self.$field),* }
        }
    };
}
pub(crate) use base_methods;
