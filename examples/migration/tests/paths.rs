//! camino's paths. The crate ships their strategy, so that stays and only the tests move.

use camino::{Utf8Path, Utf8PathBuf};

/// A belief that is false: `Utf8Path::parent` of a path is its text up to the last slash.
fn parent_is_cut_at_the_last_slash(path: &Utf8Path) -> bool {
    match path.as_str().rsplit_once('/') {
        Some((before, _)) if !before.is_empty() => path.parent() == Some(before.into()),
        _ => true,
    }
}

mod before {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_path_is_its_components(path: Utf8PathBuf) {
            prop_assert_eq!(path.components().collect::<Utf8PathBuf>(), path);
        }

        #[test]
        fn a_joined_path_starts_with_its_base(base: Utf8PathBuf, rest: Utf8PathBuf) {
            prop_assume!(rest.is_relative());
            prop_assert!(base.join(rest).starts_with(&base));
        }
    }
}

mod after {
    use nuif_property::from_proptest;
    use nuif_property::prelude::*;

    use super::*;

    fn paths() -> impl Generator<Value = Utf8PathBuf> {
        from_proptest(proptest::prelude::any::<Utf8PathBuf>())
    }

    #[nuif_property]
    fn a_path_is_its_components(#[from(paths())] path: Utf8PathBuf) {
        assert_eq!(path.components().collect::<Utf8PathBuf>(), path);
    }

    #[nuif_property]
    fn a_joined_path_starts_with_its_base(
        #[from(paths())] base: Utf8PathBuf,
        #[from(paths())] rest: Utf8PathBuf,
    ) {
        assume(rest.is_relative());
        assert!(base.join(rest).starts_with(&base));
    }

    /// What it takes is a name and then a slash or a dot, which count as no component.
    #[test]
    fn a_failure_shrinks_through_the_strategy() {
        let fails = |path: &Utf8PathBuf| !parent_is_cut_at_the_last_slash(path);
        let found = Runner::new().seed(1).find(paths(), fails).unwrap();
        assert!(found.as_str().chars().count() <= 4, "{found:?}");
    }
}
