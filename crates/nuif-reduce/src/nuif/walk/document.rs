//! The walk over a document and what it holds beside its entities.

use nuif_document::{
    Asset, AssetId, AssetKind, CoverageRange, Declarations, Document, EntityId, FontAsset,
    ImageAsset, Payload, PayloadEncoding, Portability, Relation, SCHEMA_VERSION, Token, TokenId,
    Unknown, Value,
};

use super::containers::retain_by_id;
use super::name::Space;
use super::{Role, Walk, Walker, records, words};

impl Walk for Document {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.children(&mut self.roots);
        retain_by_id(&mut self.entities, |it| it.id, |it| walker.scope(|walker| it.walk(walker)));
        self.relations.walk(walker);
        retain_by_id(&mut self.tokens, |it| it.id, |it| walker.part(|walker| it.walk(walker)));
        retain_by_id(&mut self.assets, |it| it.id, |it| walker.part(|walker| it.walk(walker)));
        walker.by_namespace(&mut self.extensions);
        self.extension_declarations.walk(walker);
        walker.field(&mut self.id.0);
        walker.field_or(&mut self.schema_version, SCHEMA_VERSION);
    }
}

impl Walker<'_> {
    pub(super) fn children(&mut self, children: &mut Vec<EntityId>) {
        children.retain_mut(|child| {
            self.scope(|walker| walker.id(Role::Defines, Space::Entity, &mut child.0))
        });
    }

    /// Walks all of an unknown kind but its namespace and its payload. The payload is not ours to change.
    pub(super) fn unknown(&mut self, unknown: &mut Unknown) {
        unknown.kind.walk(self);
        self.field_or(&mut unknown.schema_version, SCHEMA_VERSION);
    }

    /// Walks the digest of a resource. It has one valid length, so it is no text to shorten.
    pub(super) fn digest(&mut self, digest: &mut Option<String>) {
        self.field_with(digest, None, |digest, walker| {
            walker.choose(digest, &[Some(format!("sha256:{:064}", 0))]);
        });
    }
}

impl Walk for EntityId {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Refers, Space::Entity, &mut self.0);
    }
}

impl Walk for TokenId {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Refers, Space::Token, &mut self.0);
    }
}

impl Walk for AssetId {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Refers, Space::Asset, &mut self.0);
    }
}

impl Walk for Relation {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        self.kind.walk(walker);
        self.source.walk(walker);
        self.target.walk(walker);
    }
}

impl Walk for Token {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Defines, Space::Token, &mut self.id.0);
        walker.field(&mut self.name);
        self.value.walk(walker);
    }
}

impl Walk for Value {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.field_with(self, Self::Null, |value, walker| {
            if let Some(inner) = pick_inner(value, walker) {
                *value = inner;
            }
            match value {
                Self::Boolean(flag) => flag.walk(walker),
                Self::Integer(number) => number.walk(walker),
                Self::Real(number) => number.walk(walker),
                Self::String(text) => text.walk(walker),
                Self::Bytes(bytes) => walker.bytes(bytes),
                Self::Array(items) => items.walk(walker),
                Self::Object(entries) => entries.walk(walker),
                Self::Token(token) => token.walk(walker),
                _ => {}
            }
        });
    }
}

/// Offers each item of an array or object in place of the whole.
fn pick_inner(value: &Value, walker: &mut Walker<'_>) -> Option<Value> {
    match value {
        Value::Array(items) => items.get(walker.pick(items.len())?).cloned(),
        Value::Object(entries) => entries.values().nth(walker.pick(entries.len())?).cloned(),
        _ => None,
    }
}

impl Walk for Asset {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.id(Role::Defines, Space::Asset, &mut self.id.0);
        walker.field(&mut self.name);
        walker.field_or(&mut self.kind, AssetKind::Image(ImageAsset::new(1, 1, "a")));
        walker.field_or(&mut self.schema_version, SCHEMA_VERSION);
        // Most portabilities need a resource, and the default forbids one.
        let mut source = (self.portability, self.resource.take());
        walker.field_with(&mut source, Default::default(), |(portability, resource), walker| {
            portability.walk(walker);
            walker.digest(resource);
        });
        (self.portability, self.resource) = source;
    }
}

impl Walk for AssetKind {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        match self {
            Self::Image(image) => image.walk(walker),
            Self::Font(font) => font.walk(walker),
            Self::Unknown(unknown) => {
                // Unlike that of an entity, this namespace need not be declared.
                unknown.namespace.walk(walker);
                walker.unknown(unknown);
            }
            _ => {}
        }
    }
}

impl Walk for Declarations {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.namespaces(Role::Defines, &mut self.used);
        walker.namespaces(Role::Refers, &mut self.required);
        walker.by_namespace(&mut self.fallback_kind);
    }
}

/// The payload of an extension.
impl Walk for Payload {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        // Two payloads that only have to differ can both be empty.
        walker.choose(self, &[Self::default(), Self::new(PayloadEncoding::Octets, [])]);
        self.encoding.walk(walker);
        walker.bytes(&mut self.bytes);
    }
}

words!(PayloadEncoding, Portability);

records! {
    ImageAsset = Self::new(1, 1, "a") => width, height, decoder_profile;
    FontAsset = Self::new("a")
        => face_index, decoder_profile, names, axes, features, coverage, policy_evidence;
    CoverageRange = Self::default() => start, end;
}
