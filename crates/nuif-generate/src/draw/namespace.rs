//! The declarations of extension namespaces.

use nuif_document::{Declarations, Operation};
use nuif_property::Source;

use super::scalar::{changes, identifier};
use crate::world::{Resource, World};

/// Declares a namespace, declares one anew, or drops one that nothing uses.
pub(super) fn change(src: &mut Source, world: &mut World) -> Option<Operation> {
    src.variant(&[2, 1, 1], |src, index| {
        let value = match index {
            0 => return declare(src, world),
            1 => {
                let name = world.namespaces.pick(src)?;
                with(src, world, name)
            }
            _ => {
                let is_unused = |name: &String| !world.is_used(&Resource::Namespace(name.clone()));
                without(world, world.namespaces.pick_where(src, is_unused)?)
            }
        };
        Some(world.apply(Operation::SetExtensionDeclarations { value }))
    })
}

pub(super) fn declare(src: &mut Source, world: &mut World) -> Option<Operation> {
    src.group(|src| {
        let name = identifier(src);
        if world.document().extension_declarations.used.contains(&name) {
            return None;
        }
        let value = with(src, world, &name);
        world.namespaces.add(src, name);
        Some(world.apply(Operation::SetExtensionDeclarations { value }))
    })
}

fn with(src: &mut Source, world: &World, name: &str) -> Declarations {
    let mut declarations = without(world, name);
    declarations.used.insert(name.to_owned());
    changes(src, 2, &[1, 1], |src, index| match index {
        0 => _ = declarations.required.insert(name.to_owned()),
        _ => _ = declarations.fallback_kind.insert(name.to_owned(), identifier(src)),
    });
    declarations
}

fn without(world: &World, name: &str) -> Declarations {
    let mut declarations = world.document().extension_declarations.clone();
    declarations.used.remove(name);
    declarations.required.remove(name);
    declarations.fallback_kind.remove(name);
    declarations
}
