//! What a package's resources must obey, both when it is read and when it is written.

use super::{BLOBS, Descriptor, Locator, Mode, Package, Role};
use crate::codec::malformed;
use crate::hash::sha256;
use crate::limits::{self, Exceeded};
use crate::validate::digest_hex;
use crate::{Asset, AssetKind, CodecError, Portability, is_identifier};

const MAX_URI_BYTES: usize = 2_048;
const SECRET_PARAMETERS: [&str; 5] =
    ["token=", "password=", "passwd=", "authorization=", "api_key="];

/// Holds, or gives the cause.
type Rule = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Rule {
    holds.then_some(()).ok_or(otherwise)
}

impl Package {
    pub(super) fn check(&self) -> Result<(), CodecError> {
        self.check_limits()?;
        if let Some(name) = self.required_capabilities.iter().find(|name| !is_identifier(name)) {
            return Err(malformed(format!("capability {name:?} is not an identifier")));
        }
        for (digest, descriptor) in &self.resources {
            self.check_resource(digest, descriptor)
                .map_err(|cause| malformed(format!("resource {digest}: {cause}")))?;
        }
        if let Some(digest) = self.blobs.keys().find(|&digest| !self.resources.contains_key(digest))
        {
            return Err(malformed(format!("blob {digest} has no descriptor")));
        }
        self.document.assets.values().try_for_each(|asset| {
            self.check_asset(asset)
                .map_err(|cause| malformed(format!("asset {}: {cause}", asset.id)))
        })
    }

    fn check_limits(&self) -> Result<(), Exceeded> {
        let (names, sizes) = (&self.required_capabilities, self.blobs.values().map(Vec::len));
        let longest_name = names.iter().map(String::len).max().unwrap_or(0);
        let declared = self.resources.values().map(|resource| resource.size).max().unwrap_or(0);
        limits::check("capabilities", names.len(), limits::CAPABILITIES)?;
        limits::check("capability bytes", longest_name, limits::CAPABILITY_BYTES)?;
        limits::check("resources", self.resources.len(), limits::RESOURCES)?;
        limits::check(
            "resource bytes",
            declared.try_into().unwrap_or(usize::MAX),
            limits::RESOURCE_BYTES,
        )?;
        limits::check("embedded bytes", sizes.sum(), limits::EMBEDDED_BYTES)
    }

    fn check_resource(&self, digest: &str, descriptor: &Descriptor) -> Rule {
        let hex = digest_hex(digest).ok_or("its key is not a digest")?;
        require(descriptor.digest == digest, "its descriptor has another digest")?;
        require(is_media_type(&descriptor.media_type), "its media type is not well formed")?;
        match (descriptor.role, &descriptor.derivation) {
            (Role::Derived, Some(derivation)) => {
                let inputs = &derivation.inputs;
                let are_digests = inputs.iter().all(|input| digest_hex(input).is_some());
                require(is_identifier(&derivation.profile), "its profile is not an identifier")?;
                require(
                    !inputs.is_empty() && are_digests,
                    "its inputs must be one or more digests",
                )?;
            }
            (Role::Derived, None) => return Err("it is derived but has no derivation"),
            (_, Some(_)) => return Err("it has a derivation but is not derived"),
            (_, None) => {}
        }
        match (&descriptor.locator, self.blobs.get(digest)) {
            (Locator::Embedded { path }, Some(blob)) => {
                require(path.strip_prefix(BLOBS) == Some(hex), "its path is not that of its blob")?;
                require(blob.len() as u64 == descriptor.size, "its blob has another size")?;
                require(sha256("", blob) == hex, "its blob has another hash")
            }
            (Locator::Embedded { .. }, None) => Err("it is embedded but has no blob"),
            (Locator::Linked { uri }, None) => check_uri(uri),
            (Locator::Linked { .. }, Some(_)) => Err("it is linked but has a blob"),
        }
    }

    fn check_asset(&self, asset: &Asset) -> Rule {
        let mut embedded = false;
        if let Some(digest) = &asset.resource {
            let descriptor =
                self.resources.get(digest).ok_or("its resource is not in the package")?;
            embedded = self.blobs.contains_key(digest);
            if embedded && matches!(asset.kind, AssetKind::Font(_)) {
                require(descriptor.media_type == "font/ttf", "an embedded font must be font/ttf")?;
            }
        }
        let travels = match asset.portability {
            Portability::Unavailable => true,
            Portability::Portable | Portability::Substituted => embedded,
            Portability::PrivateAuthoring | Portability::Linked => false,
        };
        require(
            travels || self.mode != Mode::Portable,
            "a portable package needs it unavailable, or embedded and portable or substituted",
        )
    }
}

fn is_media_type(text: &str) -> bool {
    let is_allowed =
        |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9') || b"!#$&^_.+-".contains(&byte);
    let is_name = |name: &str| !name.is_empty() && name.bytes().all(is_allowed);
    text.split_once('/').is_some_and(|(kind, subtype)| is_name(kind) && is_name(subtype))
}

/// The cause never quotes the address, which may hold a secret.
fn check_uri(uri: &str) -> Rule {
    let is_printable = uri.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    require(
        is_printable && (1..=MAX_URI_BYTES).contains(&uri.len()),
        "its uri must be 1 to 2048 printable ASCII characters",
    )?;
    let authority = uri.split_once("://").and_then(|(_, rest)| rest.split('/').next());
    let lowercase = uri.to_ascii_lowercase();
    let has_secret = authority.is_some_and(|authority| authority.contains('@'))
        || SECRET_PARAMETERS.iter().any(|name| lowercase.contains(name));
    require(!has_secret, "its uri carries credentials")
}
