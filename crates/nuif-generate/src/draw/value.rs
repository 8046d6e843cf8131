//! Free-form values and tokens.

use nuif_document::{Operation, Token, TokenId, Value, limits};
use nuif_property::{Generate, Source};

use super::scalar::{bytes, free_id, identifier, label, prose, real};
use crate::world::{Resource, World};

const MEMBERS: usize = 3;

pub(super) fn value(src: &mut Source, world: &mut World) -> Value {
    value_at(src, world, 1)
}

fn value_at(src: &mut Source, world: &mut World, depth: usize) -> Value {
    let nests = u32::from(depth < limits::PROPERTY_DEPTH);
    src.variant(&[1, 1, 2, 2, 2, 1, 5, nests, nests], |src, index| match index {
        0 => Value::Null,
        1 => Value::Boolean(bool::generate(src)),
        2 => Value::Integer(i64::generate(src)),
        3 => Value::Real(real(src)),
        4 => Value::String(prose(src)),
        5 => Value::Bytes(bytes(src)),
        6 => world.tokens.pick(src).copied().map_or(Value::Null, Value::Token),
        7 => Value::Array(
            world.details(src, MEMBERS, |src, world| Some(value_at(src, world, depth + 1))),
        ),
        _ => {
            let members = world.details(src, MEMBERS, |src, world| {
                Some((identifier(src), value_at(src, world, depth + 1)))
            });
            Value::Object(members.into_iter().collect())
        }
    })
}

pub(super) fn set_token(src: &mut Source, world: &mut World) -> Option<Operation> {
    src.variant(&[2, 3], |src, index| match index {
        0 => new_token(src, world),
        _ => {
            let id = *world.tokens.pick(src)?;
            Some(define(src, world, id))
        }
    })
}

pub(super) fn new_token(src: &mut Source, world: &mut World) -> Option<Operation> {
    world.has_room_for_token().then(|| {
        src.group(|src| {
            let id = free_token_id(src, world);
            world.made.tokens += 1;
            // Added first, so that the token can refer to itself.
            world.tokens.share(src, id);
            define(src, world, id)
        })
    })
}

fn define(src: &mut Source, world: &mut World, id: TokenId) -> Operation {
    let token = Token::new(id, label(src), value(src, world));
    world.apply(Operation::SetToken { token })
}

/// Removes a token that nothing uses, or one that is not there.
pub(super) fn remove_token(src: &mut Source, world: &mut World) -> Option<Operation> {
    let is_unused = |id: &TokenId| !world.is_used(&Resource::Token(*id));
    let token = src.variant(&[5, 1], |src, index| match index {
        0 => world.tokens.pick_where(src, is_unused).copied(),
        _ => Some(free_token_id(src, world)),
    })?;
    Some(world.apply(Operation::RemoveToken { token }))
}

pub(super) fn free_token_id(src: &mut Source, world: &World) -> TokenId {
    let is_taken = |id| world.document().tokens.contains_key(&TokenId(id));
    TokenId(free_id(src, world.made.tokens, is_taken))
}
