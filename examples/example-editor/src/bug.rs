//! The eleven ways in which the editor can be made to fail, as predicates on an edit.

use nuif_document::{Document, EntityId};
use nuif_generate::Edit;

use crate::{Editor, Error, Fault, Undo};

/// A way in which NUIF's inverse of a patch does not undo it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDefect {
    /// Siblings come back in another order.
    SiblingOrder,
    /// Relations come back in another order.
    RelationOrder,
    /// The inverse does not apply, since one of its anchors is gone.
    AnchorMissing,
}

/// Something for a property to find.
///
/// ```
/// use example_editor::{Bug, Fault};
/// use nuif_property::Runner;
///
/// let bug = Bug::Planted(Fault::RemovalSparesGrandchildren);
/// let found = Runner::new().seed(1).find(nuif_generate::edits(), |edit| bug.shows_in(edit));
/// assert!(bug.is_minimal(&found.unwrap()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// A defect of the format, which [`Undo::InversePatches`] inherits.
    Undo(UndoDefect),
    /// A fault of the editor's own.
    Planted(Fault),
}

impl Bug {
    /// The three undo defects, and then the eight faults.
    pub fn all() -> impl Iterator<Item = Self> {
        use UndoDefect::*;

        let defects = [SiblingOrder, RelationOrder, AnchorMissing].map(Self::Undo);
        defects.into_iter().chain(Fault::ALL.map(Self::Planted))
    }

    /// Whether a valid edit exposes this bug.
    pub fn shows_in(self, edit: &Edit) -> bool {
        match self {
            Self::Undo(defect) => undo_shows(defect, edit),
            Self::Planted(fault) => {
                let sound = Editor::open(&edit.document, Undo::Snapshots);
                let result =
                    |mut editor: Editor| editor.apply(&edit.patch).map(|()| editor.export());
                result(sound.clone().with_fault(fault)) != result(sound)
            }
        }
    }

    /// Whether `edit` is as small as the [`minimum`](Self::minimum), which may have mirror images.
    ///
    /// A report has a line for each entity, field and operation, and leaves out defaults. So
    /// anything irrelevant, even a needless level of nesting, makes it longer.
    pub fn is_minimal(self, edit: &Edit) -> bool {
        let (found, minimum) = (format!("{edit:?}"), self.minimum());
        found.lines().count() <= minimum.lines().count() && found.len() <= minimum.len()
    }

    /// The smallest edit that exposes this bug, as a report shows it. Each [`Fault`] gives the
    /// reasons for its own.
    pub fn minimum(self) -> &'static str {
        match self {
            // An order takes two siblings. One operation is always undone, so it takes two that
            // leave the same place.
            Self::Undo(UndoDefect::SiblingOrder) => include_str!("minima/sibling-order.txt"),
            // It takes a relation that goes and a later one that stays, so two entities.
            Self::Undo(UndoDefect::RelationOrder) => include_str!("minima/relation-order.txt"),
            // One entity leaves the same place twice, and the second way back is after itself.
            Self::Undo(UndoDefect::AnchorMissing) => include_str!("minima/anchor-missing.txt"),
            Self::Planted(Fault::RemovalSparesGrandchildren) => include_str!("minima/nesting.txt"),
            Self::Planted(Fault::ForwardMoveOvershoots) => include_str!("minima/moves.txt"),
            Self::Planted(Fault::InnerInstanceBlocksRemoval) => {
                include_str!("minima/instances.txt")
            }
            Self::Planted(Fault::RedefinedTokenLosesBindings) => include_str!("minima/tokens.txt"),
            Self::Planted(Fault::RemovalReflowsGrid) => include_str!("minima/grids.txt"),
            Self::Planted(Fault::ReplacedImageFreesAsset) => include_str!("minima/assets.txt"),
            Self::Planted(Fault::ShorterTextKeepsTail) => include_str!("minima/text.txt"),
            Self::Planted(Fault::ExtensionLeaksAcrossLayers) => {
                include_str!("minima/extensions.txt")
            }
        }
        .trim_end()
    }
}

fn undo_shows(defect: UndoDefect, Edit { document, patch, .. }: &Edit) -> bool {
    let mut editor = Editor::open(document, Undo::InversePatches);
    match (defect, editor.apply(patch).and_then(|()| editor.undo())) {
        (UndoDefect::SiblingOrder, Ok(())) => !stacks(&editor.export()).eq(stacks(document)),
        (UndoDefect::RelationOrder, Ok(())) => editor.export().relations != document.relations,
        (UndoDefect::AnchorMissing, Err(Error::NoPlace(_))) => true,
        _ => false,
    }
}

fn stacks(document: &Document) -> impl Iterator<Item = &Vec<EntityId>> {
    document.entities.values().map(|entity| &entity.children).chain([&document.roots])
}
