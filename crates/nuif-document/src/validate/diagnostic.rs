//! What validation reports.

use std::fmt;

use serde::Serialize;

use crate::EntityId;
use crate::model::wire::words;

/// One finding of [`Document::validate`](crate::Document::validate).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The rule.
    pub code: Code,
    /// Only an error makes the document invalid.
    pub severity: Severity,
    /// The cause, for people. Its wording may change.
    pub message: String,
    /// The entity concerned.
    pub entity: Option<EntityId>,
    /// A JSON pointer to the part concerned.
    pub pointer: Option<String>,
    /// What becomes of content that is not understood.
    pub fidelity: Option<Fidelity>,
}

impl Diagnostic {
    /// Whether this finding makes the document invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.code, self.message)
    }
}

/// What becomes of content that is not understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "class", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fidelity {
    /// It is kept, but cannot be drawn.
    PreservedUnrenderable {
        /// The extension that it belongs to.
        namespace: String,
    },
}

words! {
    /// How much a [`Diagnostic`] matters.
    Severity {
        Error = "error",
        Warning = "warning",
        Information = "information",
        Hint = "hint",
    }
}

words! {
    /// The rule behind a [`Diagnostic`].
    Code {
        ModelResourceLimitExceeded = "MODEL_RESOURCE_LIMIT_EXCEEDED",
        ModelDocumentVersionUnsupported = "MODEL_DOCUMENT_VERSION_UNSUPPORTED",
        ModelDuplicateRoot = "MODEL_DUPLICATE_ROOT",
        ModelRootMissing = "MODEL_ROOT_MISSING",
        ModelEntityKeyMismatch = "MODEL_ENTITY_KEY_MISMATCH",
        ModelEntityVersionNotOpaque = "MODEL_ENTITY_VERSION_NOT_OPAQUE",
        ModelDuplicateChild = "MODEL_DUPLICATE_CHILD",
        ModelChildMissing = "MODEL_CHILD_MISSING",
        ModelMultipleParents = "MODEL_MULTIPLE_PARENTS",
        ModelResponsiveRangeInvalid = "MODEL_RESPONSIVE_RANGE_INVALID",
        ModelNonFiniteNumber = "MODEL_NON_FINITE_NUMBER",
        ModelIdentifierInvalid = "MODEL_IDENTIFIER_INVALID",
        ModelComponentMissing = "MODEL_COMPONENT_MISSING",
        ModelTokenMissing = "MODEL_TOKEN_MISSING",
        ModelRootHasParent = "MODEL_ROOT_HAS_PARENT",
        ModelContainmentCycle = "MODEL_CONTAINMENT_CYCLE",
        ModelEntityUnreachable = "MODEL_ENTITY_UNREACHABLE",
        ModelRelationTargetMissing = "MODEL_RELATION_TARGET_MISSING",
        ModelTokenKeyMismatch = "MODEL_TOKEN_KEY_MISMATCH",
        ModelAssetKeyMismatch = "MODEL_ASSET_KEY_MISMATCH",
        ModelAssetVersionNotOpaque = "MODEL_ASSET_VERSION_NOT_OPAQUE",
        GridTracksRequired = "GRID_TRACKS_REQUIRED",
        GridTrackLimitExceeded = "GRID_TRACK_LIMIT_EXCEEDED",
        GridTrackInvalid = "GRID_TRACK_INVALID",
        GridStyleWithoutGridFamily = "GRID_STYLE_WITHOUT_GRID_FAMILY",
        GridPlacementWithoutGridParent = "GRID_PLACEMENT_WITHOUT_GRID_PARENT",
        GridPlacementPartial = "GRID_PLACEMENT_PARTIAL",
        GridSpanInvalid = "GRID_SPAN_INVALID",
        GridPlacementOutOfBounds = "GRID_PLACEMENT_OUT_OF_BOUNDS",
        GridPlacementOverlap = "GRID_PLACEMENT_OVERLAP",
        GridExplicitAreaExhausted = "GRID_EXPLICIT_AREA_EXHAUSTED",
        UnknownNamespaceInvalid = "UNKNOWN_NAMESPACE_INVALID",
        UnknownNamespaceUndeclared = "UNKNOWN_NAMESPACE_UNDECLARED",
        TextFontHashInvalid = "TEXT_FONT_HASH_INVALID",
        TextMetricsInvalid = "TEXT_METRICS_INVALID",
        TextFontBindingInvalid = "TEXT_FONT_BINDING_INVALID",
        ColorChannelOutOfRange = "COLOR_CHANNEL_OUT_OF_RANGE",
        ImagePaintKindInvalid = "IMAGE_PAINT_KIND_INVALID",
        ImageAssetMissing = "IMAGE_ASSET_MISSING",
        ImageCropInvalid = "IMAGE_CROP_INVALID",
        ImagePaintInvalid = "IMAGE_PAINT_INVALID",
        ResourceDigestInvalid = "RESOURCE_DIGEST_INVALID",
        AssetResourceRequired = "ASSET_RESOURCE_REQUIRED",
        AssetUnavailableHasResource = "ASSET_UNAVAILABLE_HAS_RESOURCE",
        ImageAssetInvalid = "IMAGE_ASSET_INVALID",
        FontDecoderProfileInvalid = "FONT_DECODER_PROFILE_INVALID",
        FontAxisInvalid = "FONT_AXIS_INVALID",
        FontCoverageInvalid = "FONT_COVERAGE_INVALID",
        ExtensionNamespaceInvalid = "EXTENSION_NAMESPACE_INVALID",
        ExtensionUndeclared = "EXTENSION_UNDECLARED",
        ExtensionRequiredNotUsed = "EXTENSION_REQUIRED_NOT_USED",
        ExtensionUnsupported = "EXTENSION_UNSUPPORTED",
        ExtensionRequiredUnsupported = "EXTENSION_REQUIRED_UNSUPPORTED",
        ExtensionFallbackNotUsed = "EXTENSION_FALLBACK_NOT_USED",
        ValidationDiagnosticsTruncated = "VALIDATION_DIAGNOSTICS_TRUNCATED",
    }
}
