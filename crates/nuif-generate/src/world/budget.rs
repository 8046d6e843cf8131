//! Keeps large cases within the format's limits, without measuring the document again.

use nuif_document::Document;
use nuif_document::limits::{self, Usage};
use nuif_property::usage_error;

/// The most that one detail adds to the strings, the payloads and the encoding of a document.
const STRING_BYTES: usize = 512;
const BINARY_BYTES: usize = 16;
const ENCODED_BYTES: usize = 1024;
/// A detail is paid for when it is complete, so this many can be open inside one another.
const UNPAID: usize = limits::PROPERTY_DEPTH + 8;

/// What may still be added. Removals give nothing back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// A detail is an operation, or one field, value, relation, token or asset.
    details: usize,
    tracks: usize,
}

impl Budget {
    /// What a user's document leaves. An invalid one is a mistake in `call`.
    #[track_caller]
    pub(crate) fn of(call: &str, document: &Document) -> Self {
        match document.to_cbor() {
            Ok(encoded) => Self::left_by(document.usage(), encoded.len()),
            Err(error) => usage_error(call, format_args!("the document is not valid: {error}")),
        }
    }

    pub(crate) fn left_by(usage: Usage, encoded_bytes: usize) -> Self {
        let details = (limits::RESPONSIVE_OVERRIDES - usage.responsive_overrides)
            .min(limits::PROPERTY_VALUES - usage.property_values)
            .min(limits::RELATIONS - usage.relations)
            .min((limits::STRING_BYTES - usage.string_bytes) / STRING_BYTES)
            .min((limits::BINARY_BYTES - usage.binary_bytes) / BINARY_BYTES)
            .min((limits::INPUT_BYTES - encoded_bytes) / ENCODED_BYTES);
        Self {
            details: details.saturating_sub(UNPAID),
            tracks: limits::GRID_TRACKS - usage.grid_tracks,
        }
    }

    pub(crate) fn has_detail(self) -> bool {
        self.details > 0
    }

    pub(crate) fn spend_detail(&mut self) {
        self.details = self.details.saturating_sub(1);
    }

    /// Gives `None`, and spends nothing, if there are too few.
    pub(crate) fn spend_tracks(&mut self, count: usize) -> Option<()> {
        self.tracks = self.tracks.checked_sub(count)?;
        Some(())
    }
}
