//! Extension namespaces: their declarations, and the kinds that they define.

use nuif_document::{Declarations, Operation, Unknown};
use nuif_property::{Generate, Source};

use super::scalar::{changes, identifier, payload};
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
        world.namespaces.share(src, name);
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

/// The kind of an entity or asset that an extension defines.
pub(super) fn unknown(src: &mut Source, namespace: &str) -> Unknown {
    let mut unknown = Unknown::new(namespace, identifier(src));
    changes(src, 2, &[3, 1], |src, index| match index {
        0 => unknown.payload = payload(src),
        _ => unknown.schema_version = u32::generate(src),
    });
    unknown
}
