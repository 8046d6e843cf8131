//! One field of an entity: set by an operation, or there from the start.

use nuif_document::OperationKind::*;
use nuif_document::{Axis, Entity, EntityId, Kind, Operation, OperationKind, Point};
use nuif_property::prelude::*;

use super::scalar::{identifier, label, maybe, other_version, payload, real, word};
use super::{layout, paint, value};
use crate::settings::Kinds;
use crate::world::World;

/// The operations that change one entity.
pub(super) const KINDS: [OperationKind; 13] = [
    Rename,
    SetSize,
    SetPosition,
    SetLayout,
    SetGridPlacement,
    SetFill,
    SetText,
    SetImage,
    SetValue,
    RemoveValue,
    SetExtension,
    RemoveExtension,
    SetUnknownPayload,
];

/// The weights of the fields that no operation sets. They follow `KINDS`.
const FIXED_FIELDS: [u32; 5] = [3, 1, 1, 1, 1];
const FIELDS: usize = KINDS.len() + FIXED_FIELDS.len();

pub(super) fn update(src: &mut Source, world: &mut World, kinds: Kinds) -> Option<Operation> {
    let id = *world.entities.pick(src)?;
    let mut weights = weights(world, id);
    weights[KINDS.len()..].fill(0);
    for (weight, kind) in weights.iter_mut().zip(KINDS) {
        *weight *= u32::from(kinds.has(kind));
    }
    src.variant(&weights, |src, index| set(src, world, id, KINDS[index]))
}

/// Sets a field of an entity that is being made.
pub(super) fn initialize(src: &mut Source, world: &mut World, id: EntityId) -> Option<()> {
    src.variant(&weights(world, id), |src, index| match KINDS.get(index) {
        Some(RemoveValue | RemoveExtension) => None,
        Some(kind) => set(src, world, id, *kind).map(drop),
        None => {
            let entity = world.document_mut().entities.get_mut(&id)?;
            set_fixed(src, entity, index - KINDS.len());
            Some(())
        }
    })
}

/// Favours the fields that mean something for this entity, and those that replace a value.
fn weights(world: &World, id: EntityId) -> [u32; FIELDS] {
    let Entity { kind, authored, extensions, .. } = world.entity(id);
    let favoured = |is_apt: bool| if is_apt { 16 } else { 1 };
    let mut weights = [0; FIELDS];
    weights[KINDS.len()..].copy_from_slice(&FIXED_FIELDS);
    for (weight, field) in weights.iter_mut().zip(KINDS) {
        *weight = match field {
            SetLayout | SetValue => 7,
            SetExtension => 4,
            SetGridPlacement => 2 * favoured(world.grid(world.parent(id)).is_some()),
            SetText => favoured(*kind == Kind::Text || authored.text.is_some()),
            SetImage => favoured(*kind == Kind::Image),
            RemoveValue => favoured(!authored.values.is_empty()).min(5),
            RemoveExtension => favoured(!extensions.is_empty()).min(5),
            SetUnknownPayload => favoured(matches!(kind, Kind::Unknown(_))),
            _ => 3,
        };
    }
    weights
}

fn set(
    src: &mut Source,
    world: &mut World,
    entity: EntityId,
    field: OperationKind,
) -> Option<Operation> {
    let operation = match field {
        Rename => Operation::Rename { entity, name: maybe(src, label) },
        SetSize => {
            Operation::SetSize { entity, axis: word(src, Axis::ALL), value: layout::size(src) }
        }
        SetPosition => Operation::SetPosition { entity, value: Point::new(real(src), real(src)) },
        SetLayout => {
            let value = Some(layout::layout(src)).filter(|new| world.can_lay_out(entity, new))?;
            world.budget.spend_tracks(value.grid.columns.len() + value.grid.rows.len())?;
            Operation::SetLayout { entity, value }
        }
        SetGridPlacement => {
            let value = layout::placement(src, world.grid(world.parent(entity)));
            world.can_take_cells(entity, value).then_some(())?;
            Operation::SetGridPlacement { entity, value }
        }
        SetFill => Operation::SetFill { entity, value: maybe(src, paint::color) },
        SetText => Operation::SetText { entity, value: maybe(src, |src| paint::text(src, world)) },
        SetImage => {
            let can_show = world.entity(entity).kind == Kind::Image;
            let value = match maybe(src, |src| can_show.then(|| paint::image(src, world))?) {
                Some(image) => Some(image?),
                None => None,
            };
            Operation::SetImage { entity, value }
        }
        SetValue => {
            let key = key(src, world.entity(entity));
            Operation::SetValue { entity, key, value: value::value(src, world) }
        }
        RemoveValue => Operation::RemoveValue { entity, key: key(src, world.entity(entity)) },
        SetExtension => {
            let namespace = world.namespaces.pick(src)?.clone();
            Operation::SetExtension { entity, namespace, payload: payload(src) }
        }
        RemoveExtension => {
            let namespace = world.namespaces.pick(src).map_or("a", String::as_str).to_owned();
            Operation::RemoveExtension { entity, namespace }
        }
        _ => {
            matches!(world.entity(entity).kind, Kind::Unknown(_)).then_some(())?;
            Operation::SetUnknownPayload { entity, payload: payload(src) }
        }
    };
    Some(world.apply(operation))
}

/// Any identifier, or the key of one of the entity's values.
fn key(src: &mut Source, entity: &Entity) -> String {
    let values = &entity.authored.values;
    src.variant(&[2, u32::from(!values.is_empty())], |src, index| {
        let held = (index == 1).then(|| values.keys().nth(ints(0..values.len()).generate(src)));
        held.flatten().cloned().unwrap_or_else(|| identifier(src))
    })
}

fn set_fixed(src: &mut Source, entity: &mut Entity, index: usize) {
    let semantics = &mut entity.semantics;
    match index {
        0 => entity.authored.responsive.push(layout::responsive_override(src)),
        1 => semantics.role = Some(identifier(src)),
        2 => semantics.accessible_name = Some(label(src)),
        3 => _ = semantics.states.insert(identifier(src), bool::generate(src)),
        _ => entity.schema_version = other_version(src, matches!(entity.kind, Kind::Unknown(_))),
    }
}
