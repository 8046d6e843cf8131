//! Counts references, so that whether something can go is known without a scan.

use std::collections::BTreeMap;

use nuif_document::{AssetId, Document, Entity, EntityId, Kind, Operation, Token, TokenId, Value};

/// Something that must stay while anything refers to it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Resource {
    Component(EntityId),
    Token(TokenId),
    Asset(AssetId),
    Namespace(String),
}

/// The references that entities and tokens hold.
#[derive(Clone, Default)]
pub(super) struct Uses(BTreeMap<Resource, usize>);

type Visit<'a> = &'a mut dyn FnMut(Resource);

impl Uses {
    pub(super) fn of(document: &Document) -> Self {
        let mut uses = Self::default();
        let mut add = |resource| *uses.0.entry(resource).or_default() += 1;
        document.entities.values().for_each(|entity| in_entity(entity, &mut add));
        document.tokens.values().for_each(|token| in_token(token, &mut add));
        uses
    }

    pub(super) fn count(&self, resource: &Resource) -> usize {
        self.0.get(resource).copied().unwrap_or(0)
    }

    /// An operation carries what it puts into the document, and its inverse what it took out.
    pub(super) fn exchange(&mut self, inverse: &Operation, operation: &Operation) {
        in_operation(operation, &mut |resource| *self.0.entry(resource).or_default() += 1);
        in_operation(inverse, &mut |resource| *self.0.entry(resource).or_default() -= 1);
    }
}

fn in_operation(operation: &Operation, visit: Visit<'_>) {
    match operation {
        Operation::Insert { entity, .. } => in_entity(entity, visit),
        Operation::RestoreSubtree { entities, .. } => {
            entities.iter().for_each(|entity| in_entity(entity, visit));
        }
        Operation::SetText { value: Some(text), .. } => {
            text.font_asset.into_iter().map(Resource::Asset).for_each(visit);
        }
        Operation::SetImage { value: Some(image), .. } => visit(Resource::Asset(image.asset)),
        Operation::SetValue { value, .. } => in_value(value, visit),
        Operation::SetExtension { namespace, .. } => visit(Resource::Namespace(namespace.clone())),
        Operation::SetToken { token } => in_token(token, visit),
        _ => {}
    }
}

pub(crate) fn in_entity(entity: &Entity, visit: Visit<'_>) {
    match &entity.kind {
        Kind::Instance { component } => visit(Resource::Component(*component)),
        Kind::Unknown(unknown) => visit(Resource::Namespace(unknown.namespace.clone())),
        _ => {}
    }
    let authored = &entity.authored;
    let font = authored.text.as_ref().and_then(|text| text.font_asset);
    let image = authored.image.as_ref().map(|image| image.asset);
    font.into_iter().chain(image).for_each(|asset| visit(Resource::Asset(asset)));
    authored.values.values().for_each(|value| in_value(value, visit));
    entity.extensions.keys().cloned().map(Resource::Namespace).for_each(visit);
}

/// A token's references to itself go when it does.
pub(crate) fn in_token(token: &Token, visit: Visit<'_>) {
    in_value(&token.value, &mut |resource| {
        if resource != Resource::Token(token.id) {
            visit(resource);
        }
    });
}

fn in_value(value: &Value, visit: Visit<'_>) {
    match value {
        Value::Token(token) => visit(Resource::Token(*token)),
        Value::Array(items) => items.iter().for_each(|item| in_value(item, visit)),
        Value::Object(members) => members.values().for_each(|member| in_value(member, visit)),
        _ => {}
    }
}
