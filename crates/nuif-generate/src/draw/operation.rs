//! One operation that applies to the document as it is.

use nuif_document::{Operation, OperationKind as Kind};
use nuif_property::Source;

use super::{asset, field, namespace, structure, value};
use crate::settings::Kinds;
use crate::world::World;

struct Alternative {
    kinds: &'static [Kind],
    weight: u32,
    draw: Draw,
}

type Draw = fn(&mut Source, &mut World, Kinds) -> Option<Operation>;

const fn alternative(kinds: &'static [Kind], weight: u32, draw: Draw) -> Alternative {
    Alternative { kinds, weight, draw }
}

static ALTERNATIVES: [Alternative; 11] = [
    alternative(&[Kind::Insert], 10, |src, world, _| structure::insert(src, world)),
    alternative(&[Kind::Remove], 12, |src, world, _| structure::remove(src, world)),
    alternative(&[Kind::Move], 16, |src, world, _| structure::relocate(src, world)),
    alternative(&field::KINDS, 44, field::update),
    alternative(&[Kind::SetToken], 5, |src, world, _| value::set_token(src, world)),
    alternative(&[Kind::RemoveToken], 2, |src, world, _| value::remove_token(src, world)),
    alternative(&[Kind::SetAsset], 3, |src, world, _| asset::set_asset(src, world)),
    alternative(&[Kind::RemoveAsset], 2, |src, world, _| asset::remove_asset(src, world)),
    alternative(&[Kind::BindAssetResource], 2, |src, world, _| asset::bind_resource(src, world)),
    alternative(&[Kind::SetExtensionDeclarations], 2, |src, world, _| {
        namespace::change(src, world)
    }),
    alternative(&[Kind::RestoreSubtree], 2, |src, world, _| structure::restore(src, world)),
];

/// Draws an operation and applies it.
pub(super) fn operation(src: &mut Source, world: &mut World, kinds: Kinds) -> Option<Operation> {
    let weights = ALTERNATIVES.each_ref().map(|alternative| {
        let is_allowed = alternative.kinds.iter().any(|kind| kinds.has(*kind));
        if is_allowed { alternative.weight } else { 0 }
    });
    src.variant(&weights, |src, index| {
        let alternative = &ALTERNATIVES[index];
        let adds_nothing = matches!(
            alternative.kinds,
            [Kind::Remove | Kind::Move | Kind::RemoveToken | Kind::RemoveAsset]
        );
        (adds_nothing || world.budget.has_detail())
            .then(|| (alternative.draw)(src, world, kinds))?
    })
}
