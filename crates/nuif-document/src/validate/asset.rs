//! The rules for assets.

use super::{Code, Subject, Validator, digest_hex, is_identifier};
use crate::{Asset, AssetKind, CoverageRange, FontAsset, Portability, SCHEMA_VERSION};

impl Validator<'_> {
    pub(super) fn assets(&mut self) {
        for (&key, asset) in &self.document.assets {
            self.subject = Subject::Asset(key);
            if key != asset.id {
                self.report(Code::ModelAssetKeyMismatch, format!("its id field says {}", asset.id));
            }
            if asset.schema_version > SCHEMA_VERSION && !matches!(asset.kind, AssetKind::Unknown(_))
            {
                let cause =
                    format!("schema version {} needs the kind unknown", asset.schema_version);
                self.report(Code::ModelAssetVersionNotOpaque, cause);
            }
            self.resource(asset);
            self.asset_kind(&asset.kind);
        }
    }

    fn resource(&mut self, asset: &Asset) {
        if let Some(digest) = &asset.resource
            && digest_hex(digest).is_none()
        {
            let cause = format!("resource {digest:?} is not sha256: and 64 lowercase hex digits");
            self.report(Code::ResourceDigestInvalid, cause);
        }
        match (asset.portability, &asset.resource) {
            (Portability::Portable | Portability::Substituted, None) => {
                let cause = format!("is {} but has no resource", asset.portability);
                self.report(Code::AssetResourceRequired, cause);
            }
            (Portability::Unavailable, Some(_)) => {
                self.report(Code::AssetUnavailableHasResource, "is unavailable but has a resource");
            }
            _ => {}
        }
    }

    fn asset_kind(&mut self, kind: &AssetKind) {
        match kind {
            AssetKind::Image(image) if image.width == 0 || image.height == 0 => {
                self.report(Code::ImageAssetInvalid, "its width or height is zero");
            }
            AssetKind::Image(image) => {
                self.identifier(Code::ImageAssetInvalid, "decoder_profile", &image.decoder_profile);
            }
            AssetKind::Font(font) => self.font(font),
            AssetKind::Unknown(unknown) if is_identifier(&unknown.namespace) => {
                self.identifier(Code::ModelIdentifierInvalid, "kind", &unknown.kind);
            }
            AssetKind::Unknown(unknown) => {
                self.identifier(Code::ModelIdentifierInvalid, "namespace", &unknown.namespace);
            }
        }
    }

    fn font(&mut self, font: &FontAsset) {
        self.identifier(Code::FontDecoderProfileInvalid, "decoder_profile", &font.decoder_profile);
        if let Some((axis, value)) = font.axes.iter().find(|(_, value)| !value.is_finite()) {
            self.report(Code::FontAxisInvalid, format!("axis {axis:?} holds {value}"));
        }
        let is_broken =
            |range: &&CoverageRange| range.start > range.end || range.end > u32::from(char::MAX);
        if let Some(CoverageRange { start, end }) = font.coverage.iter().find(is_broken) {
            let cause = format!("coverage {start} to {end} is not a range of code points");
            self.report(Code::FontCoverageInvalid, cause);
        }
    }
}
