//! The generators, used through the public API.

mod fixtures;
mod reach;
mod settings;
mod validity;
mod version_1;

use nuif_generate::Edit;
use nuif_generate::nuif_document::Stepper;

/// Asserts that the patch applies, and that the document is valid before and after each operation.
fn assert_valid(edit: &Edit) {
    let (mut document, mut stepper) = (edit.document.clone(), Stepper::new());
    assert!(document.is_valid(), "{:?}\n{edit:?}", document.validate());
    for operation in edit.patch.operations() {
        stepper.apply(&mut document, operation).unwrap();
        assert!(document.is_valid(), "after `{operation}`: {:?}\n{edit:?}", document.validate());
    }
    edit.document.clone().apply(&edit.patch).unwrap();
}
