//! One walk over everything in a case, on which the order and most passes are built.
//!
//! The walk shows each thing as a [`Slot`] and writes back whatever the visitor did to it. So only
//! this module knows NUIF's fields, and a pass says what it does to all numbers or all references.

mod containers;
mod document;
mod entity;
mod name;
mod numbers;
mod patch;

use std::mem::replace;

pub(super) use name::{Name, Space};

/// Something that a visitor may read or change.
pub(super) enum Slot<'a> {
    /// An item of a list, or a field that is not at its default, inside `depth` other parts.
    Part {
        depth: usize,
        stays: &'a mut bool,
    },
    /// The rank of a value among its alternatives. Any lower rank may be picked.
    Choice(&'a mut usize),
    /// The magnitude of a number.
    Number(&'a mut u128),
    Text(&'a mut String),
    Bytes(&'a mut Vec<u8>),
    /// The name of a thing, or its place in the forest. Without the name, the thing goes.
    Definition(&'a mut Option<Name>),
    /// A use of a name. Without the name, the nearest part or operation around it goes.
    Reference(&'a mut Option<Name>),
}

pub(super) trait Walk {
    fn walk(&mut self, walker: &mut Walker<'_>);

    /// Shows every slot to `visit`, outer ones first.
    fn visit(&mut self, mut visit: impl FnMut(Slot<'_>)) {
        self.walk(&mut Walker { visit: &mut visit, depth: 0, is_cut: false });
    }
}

pub(super) struct Walker<'a> {
    visit: &'a mut dyn FnMut(Slot<'_>),
    depth: usize,
    /// Whether a name in the innermost scope has been taken away.
    is_cut: bool,
}

impl Walker<'_> {
    /// Walks something that goes if it loses a name, and says whether it stays.
    fn scope(&mut self, content: impl FnOnce(&mut Self)) -> bool {
        let outer = replace(&mut self.is_cut, false);
        content(self);
        !replace(&mut self.is_cut, outer)
    }

    /// Walks something that may also go by itself, and says whether it stays.
    fn part(&mut self, content: impl FnOnce(&mut Self)) -> bool {
        let mut stays = true;
        (self.visit)(Slot::Part { depth: self.depth, stays: &mut stays });
        self.depth += 1;
        stays = stays && self.scope(content);
        self.depth -= 1;
        stays
    }

    fn field<T: Walk + PartialEq + Default>(&mut self, value: &mut T) {
        self.field_or(value, T::default());
    }

    fn field_or<T: Walk + PartialEq>(&mut self, value: &mut T, default: T) {
        self.field_with(value, default, T::walk);
    }

    fn field_with<T: PartialEq>(
        &mut self,
        value: &mut T,
        default: T,
        content: impl FnOnce(&mut T, &mut Self),
    ) {
        if *value != default && !self.part(|walker| content(value, walker)) {
            *value = default;
        }
    }

    /// The lower rank that the visitor picks, if any.
    fn pick(&mut self, rank: usize) -> Option<usize> {
        let mut picked = rank;
        if rank > 0 {
            (self.visit)(Slot::Choice(&mut picked));
        }
        (picked < rank).then_some(picked)
    }

    /// Offers the alternatives that come before `value`, or all if it is none of them.
    fn choose<T: Clone + PartialEq>(&mut self, value: &mut T, simplest_first: &[T]) {
        let rank = simplest_first.iter().take_while(|other| *other != value).count();
        if let Some(picked) = self.pick(rank) {
            value.clone_from(&simplest_first[picked]);
        }
    }

    fn id(&mut self, role: Role, space: Space, id: &mut u128) {
        if let Some(Name::Id(_, new)) = self.name(role, Name::Id(space, *id)) {
            *id = new;
        }
    }

    fn namespace(&mut self, role: Role, namespace: &mut String) {
        self.name(role, Name::Namespace(namespace.clone()));
        namespace.walk(self);
    }

    fn name(&mut self, role: Role, name: Name) -> Option<Name> {
        let mut name = Some(name);
        (self.visit)(match role {
            Role::Defines => Slot::Definition(&mut name),
            Role::Refers => Slot::Reference(&mut name),
        });
        self.is_cut |= name.is_none();
        name
    }
}

#[derive(Clone, Copy)]
enum Role {
    Defines,
    Refers,
}

/// Implements [`Walk`] for records whose listed fields default to those of a given record.
macro_rules! records {
    ($($record:ty = $default:expr => $($field:ident),+;)+) => {$(
        impl Walk for $record {
            fn walk(&mut self, walker: &mut Walker<'_>) {
                let default = $default;
                $(walker.field_or(&mut self.$field, default.$field);)+
            }
        }
    )+};
}
use records;

/// Implements [`Walk`] for enums of words, of which the earlier are the simpler.
macro_rules! words {
    ($($word:ty),+) => {$(
        impl Walk for $word {
            fn walk(&mut self, walker: &mut Walker<'_>) {
                walker.choose(self, Self::ALL);
            }
        }
    )+};
}
use words;
