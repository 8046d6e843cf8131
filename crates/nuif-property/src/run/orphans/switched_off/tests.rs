use super::*;

/// Those of `names` that are spared in a library with the feature `on`. The first file is its root.
fn spared<'a>(files: &[(&str, &str)], names: &[&'a str]) -> Vec<&'a str> {
    let package = tempfile::tempdir().unwrap();
    for (file, source) in files {
        let path = package.path().join(file);
        fs::create_dir_all(parent(&path)).unwrap();
        fs::write(path, source).unwrap();
    }
    let switched_off = SwitchedOff::read(&package.path().join(files[0].0), &["on"]);
    let target = TargetFolder::new("package", Kind::Lib, "");
    names
        .iter()
        .copied()
        .filter(|name| switched_off.may_own(&target, &property_folder(name)))
        .collect()
}

#[test]
fn a_condition_spares_only_if_more_features_or_another_platform_could_meet_it() {
    for (predicate, is_spared) in [
        (r#"feature = "off""#, true),
        ("windows", true),
        ("not(unix)", true),
        (r#"all(test, feature = "on", feature = "off",)"#, true),
        (r#"any(not(feature = "on"), target_os = "ios")"#, true),
        ("test", false),
        ("any()", false),
        (r#"feature = "on""#, false),
        (r#"not(feature = "on")"#, false),
        (r#"not(feature = "off")"#, false),
        (r#"all(windows, not(feature = "on"))"#, false),
        (r#"not(any(unix, feature = "on"))"#, false),
    ] {
        let source =
            format!("#[cfg({predicate})] #[nuif_property] fn a() {{}} #[test] fn b() {{}}");
        let expected = Vec::from_iter(is_spared.then_some("a"));
        assert_eq!(spared(&[("lib.rs", &source)], &["a", "b"]), expected, "{predicate}");
    }
}

#[test]
fn a_name_counts_only_in_its_own_module() {
    let files = [
        (
            "lib.rs",
            r#"#[cfg(windows)] mod win; mod b { mod c; } #[path = "x/y.rs"] mod d; mod lost; include!("z.rs");"#,
        ),
        ("z.rs", r#"#[cfg_attr(unix, path = "win.rs")] mod sys; #[cfg(a)] #[test] fn z() {}"#),
        ("win.rs", "mod e; #[nuif_property] fn r#one() { two() } // fn two() {}"),
        ("win/e/mod.rs", "#[nuif_property] pub(crate) async fn one() {}"),
        ("b/c.rs", "#![cfg(windows)] #[nuif_property] fn one() {}"),
        (
            "x/y.rs",
            r#"#[cfg_attr(windows, nuif_property)] fn one() {} #[path = "y.rs"] mod again;"#,
        ),
    ];
    let there = ["win::one", "win::e::one", "b::c::one", "d::one", "lost::one", "sys::three", "z"];
    assert_eq!(spared(&files, &there), there);
    assert_eq!(spared(&files, &["one", "win::two", "b::one", "win::one::two"]), [""; 0]);
}

#[test]
fn a_pin_takes_the_place_of_the_path() {
    let source = r#"#[nuif_property(cases = 1, name = "tests::old")] #[cfg(windows)] fn new() {}"#;
    assert_eq!(spared(&[("lib.rs", source)], &["tests.old", "new"]), ["tests.old"]);
}

#[test]
fn a_macro_with_a_condition_spares_the_names_that_it_is_given() {
    let source = "macro_rules! gated { ($name:ident) => { #[cfg(windows)] fn $name(_: u8) {} } }
                  gated!(a); #[cfg(windows)] suite!(b); suite!(c);";
    assert_eq!(spared(&[("lib.rs", source)], &["a", "b::one", "c::one", "d"]), ["a", "b::one"]);
}

#[test]
fn doctests_own_folders_of_the_library() {
    let files = [
        (
            "src/lib.rs",
            "#![doc = include_str!(\"../README.md\")]\n/// #[nuif_property]\n/// fn a() {}\n/// fn b() {}",
        ),
        ("README.md", "#[nuif_property(name = \"pin\")]\nfn c() {}"),
    ];
    assert_eq!(spared(&files, &["a", "b", "pin"]), ["a", "pin"]);
}

#[test]
fn a_property_with_types_owns_a_folder_for_each() {
    let source = r#"#[cfg(windows)] #[nuif_property(types(u8))] fn a<T>() {}
                    #[cfg(windows)] #[nuif_property(types(u8), name = "pin")] fn b<T>() {}
                    #[nuif_property(types(u8))] fn built<T>() {}
                    /// #[nuif_property(types(u8))] fn documented<T>() {}"#;
    let names = ["a::u8", "pin::u8", "documented::u8", "b::u8", "built::gone", "other::u8"];
    assert_eq!(spared(&[("lib.rs", source)], &names), names[..3]);
}
