//! What must hold of merging, rollback, saving and layout.
//!
//! Each property takes the fault to plant, if any. The tests here plant none, and `feature_minima`
//! plants each in turn.

use example_editor::{Editor, FeatureFault, Undo};
use nuif_document::{Direction, Entity, Family, Package, Size};
use nuif_generate::{
    Document, Edit, Merge, Patch, RefusedEdit, Screens, Viewport, edits, packages, screens,
};
use nuif_property::{Tolerance, prelude::*};

pub(crate) type Planted = Option<FeatureFault>;

/// Less than anyone can see, and far more than rounding adds up to.
const HUNDREDTH_OF_A_PIXEL: Tolerance = Tolerance::new(0.01);

fn open(document: &Document, fault: Planted) -> Editor {
    Editor::open(document, Undo::Snapshots).with_feature_fault(fault)
}

fn applied(document: &Document, patch: &Patch) -> Document {
    let mut document = document.clone();
    document.apply(patch).unwrap();
    document
}

/// A merge may be refused. If not, a layer is gone only if one side removed it and the other left it
/// alone, and an edit stands unless both sides edited that layer.
pub(crate) fn a_merge_loses_no_work(Merge { base, ours, theirs }: Merge, fault: Planted) {
    let mut editor = open(&base, fault);
    if editor.merge(&ours, &theirs).is_err() {
        return assert_eq!(editor.export(), base);
    }
    let (merged, ours, theirs) = (editor.export(), applied(&base, &ours), applied(&base, &theirs));
    for id in ours.entities.keys().chain(theirs.entities.keys()) {
        let [base, ours, theirs, merged] =
            [&base, &ours, &theirs, &merged].map(|it| it.entities.get(id).map(without_children));
        let is_kept = match (ours == base, theirs == base) {
            (true, _) => merged == theirs,
            (_, true) => merged == ours,
            _ => merged.is_some(),
        };
        assert!(is_kept, "the merge lost work on layer {id}");
    }
}

fn without_children(entity: &Entity) -> Entity {
    let mut entity = entity.clone();
    entity.children.clear();
    entity
}

pub(crate) fn a_refused_patch_leaves_no_trace(edit: RefusedEdit, fault: Planted) {
    let mut editor = open(&edit.document, fault);
    assert!(editor.apply(&edit.patch).is_err(), "the patch was accepted");
    assert_eq!(editor.export(), edit.document);
    assert!(editor.undo().is_err(), "the patch is in the history");
}

pub(crate) fn a_saved_package_opens_as_it_was(package: Package, fault: Planted) {
    let editor = Editor::open_package(&package, Undo::Snapshots).with_feature_fault(fault);
    let saved = Package::read(&editor.save().unwrap()).unwrap();
    assert_eq!(saved.document, package.document);
    for digest in package.document.assets.values().flat_map(|asset| &asset.resource) {
        assert_eq!(saved.resources.get(digest), package.resources.get(digest));
        assert_eq!(saved.blobs.get(digest), package.blobs.get(digest));
    }
}

/// Screens of the families that the editor can lay out.
pub(crate) fn supported_screens() -> Screens {
    screens().families([Family::Freeform, Family::Stack, Family::Grid])
}

pub(crate) fn overrides_act_as_if_authored(
    (screen, viewport): (Document, Viewport),
    fault: Planted,
) {
    let frames = |screen| Vec::from_iter(open(screen, fault).lay_out(&viewport).into_values());
    HUNDREDTH_OF_A_PIXEL.assert_close(&frames(&frozen(&screen, &viewport)), &frames(&screen));
}

/// Where a child that fills gets any room, the stack's last child ends at the padding.
pub(crate) fn filling_uses_up_a_stack((screen, viewport): (Document, Viewport), fault: Planted) {
    let frames = open(&screen, fault).lay_out(&viewport);
    let screen = frozen(&screen, &viewport);
    for stack in screen.entities.values().filter(|it| it.authored.layout.family == Family::Stack) {
        let layout = &stack.authored.layout;
        let axis = usize::from(layout.direction == Direction::Column);
        let has_filled = |child| {
            let (style, [start, end]) = (&screen.entities[child].authored, frames[child][axis]);
            [style.width, style.height][axis] == Size::Fill && start < end
        };
        if let Some(last) = stack.children.last()
            && stack.children.iter().any(has_filled)
        {
            let edge =
                frames[&stack.id][axis][1] - [layout.padding.right, layout.padding.bottom][axis];
            HUNDREDTH_OF_A_PIXEL.assert_close(&edge, &frames[last][axis][1]);
        }
    }
}

/// The screen as someone would author it for this viewport alone, with no overrides.
fn frozen(screen: &Document, viewport: &Viewport) -> Document {
    let mut screen = screen.clone();
    for style in screen.entities.values_mut().map(|entity| &mut entity.authored) {
        for rule in std::mem::take(&mut style.responsive) {
            let widths =
                rule.when.min_width.unwrap_or(0.0)..=rule.when.max_width.unwrap_or(f64::MAX);
            let has_theme = rule.when.theme.is_none() || rule.when.theme == viewport.theme;
            if widths.contains(&viewport.width) && has_theme {
                style.layout.direction = rule.direction.unwrap_or(style.layout.direction);
                style.layout.gap = rule.gap.unwrap_or(style.layout.gap);
                style.width = rule.width.unwrap_or(style.width);
                style.height = rule.height.unwrap_or(style.height);
            }
        }
    }
    screen
}

#[nuif_property]
fn merging(merge: Merge) {
    a_merge_loses_no_work(merge, None);
}

/// Without this, an editor could pass by refusing every merge.
#[nuif_property]
fn a_patch_merges_with_itself_and_with_no_change(Edit { document, patch, .. }: Edit) {
    let nothing = Patch::default();
    for (ours, theirs) in [(&patch, &patch), (&patch, &nothing), (&nothing, &patch)] {
        let mut editor = open(&document, None);
        editor.merge(ours, theirs).unwrap();
        assert_eq!(editor.export(), applied(&document, &patch));
    }
}

#[nuif_property]
fn rollback(edit: RefusedEdit) {
    a_refused_patch_leaves_no_trace(edit, None);
}

#[nuif_property]
fn only_the_end_of_a_patch_must_be_valid(#[from(edits().invalid_halfway())] edit: Edit) {
    let mut editor = open(&edit.document, None);
    editor.apply(&edit.patch).unwrap();
    assert_eq!(editor.export(), applied(&edit.document, &edit.patch));
}

#[nuif_property]
fn saving(#[from(packages())] package: Package) {
    a_saved_package_opens_as_it_was(package, None);
}

#[nuif_property]
fn overrides(#[from(supported_screens())] screen: Document, viewport: Viewport) {
    overrides_act_as_if_authored((screen, viewport), None);
}

#[nuif_property]
fn filling(#[from(supported_screens())] screen: Document, viewport: Viewport) {
    filling_uses_up_a_stack((screen, viewport), None);
}
