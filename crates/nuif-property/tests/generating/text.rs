use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr};
use std::path::{Component, PathBuf};

use nuif_property::prelude::*;

use crate::{assert_met, assert_minimum, assert_misuse, sample};

#[test]
fn the_default_has_awkward_text() {
    let texts = sample(strings(), 256);
    assert!(texts.iter().any(String::is_empty));
    for class in
        ['\0'..='\0', '\n'..='\n', '\x01'..='\x08', '\u{300}'..='\u{36f}', '\u{10000}'..=char::MAX]
    {
        assert!(texts.concat().contains(|c| class.contains(&c)), "{class:?}");
    }
}

#[test]
fn text_holds_the_sequences_that_break_parsers() {
    assert_met(
        256,
        strings(),
        &[
            |text| text.contains("\r\n"),
            |text| text.contains("../"),
            |text| text.contains("e\u{301}"),
            |text| text.contains("\\u"),
        ],
    );
    let escapes: &[crate::Wanted<String>] =
        &[|text| text.contains("%00"), |text| text.contains("&amp;"), |text| text.contains("\\\"")];
    assert_met(1000, strings(), escapes);
    assert_met(1000, strings().chars([' '..='~']), escapes);
    assert_met(256, regex("[a-zA-Z0-9_./-]{0,40}"), &[|path| path.contains("/../")]);
}

#[test]
fn shrinking_keeps_alphabet_and_length_in_chars() {
    let is_long = |text: &String| {
        assert!(
            (3..=6).contains(&text.chars().count()) && text.chars().all(|c| "é7😀".contains(c))
        );
        text.len() > 8
    };
    // Nine bytes in three characters need two emoji.
    assert_minimum(strings().alphabet("é7😀").len(3..=6), is_long, "7😀😀".to_owned());
}

#[test]
fn characters_shrink_to_the_first_of_their_class() {
    assert_minimum(any::<char>(), |_| true, 'a');
    assert_minimum(any::<char>(), |c| c.is_uppercase(), 'A');
    assert_minimum(any::<char>(), |c| c.is_whitespace(), ' ');
    assert_minimum(any::<char>(), |c| c.len_utf8() == 4, '\u{10000}');
    assert_minimum(strings(), |text| text.contains('\n'), "\n".to_owned());
}

#[test]
fn a_large_minimum_varies_and_a_huge_maximum_ends() {
    let lengths: BTreeSet<_> =
        sample(strings().len(2000..), 60).iter().map(|text| text.chars().count()).collect();
    assert!(lengths.len() > 5 && lengths.first() == Some(&2000));
    assert!(sample(strings().len(..=usize::MAX / 2), 256).iter().all(|text| text.len() <= 400));
}

#[test]
fn every_string_of_a_regex_matches_it_also_while_shrinking() {
    for pattern in [
        r"^\w+@[a-z]{2,5}\.(com|org)$",
        r"(?i)ab*c?|\d{3}",
        r"[^a-z\s]+(\.\p{Greek}*)*",
        "(?-u:\\w).",
        "",
        "x+[a&&b]*|[^\\s\\S]y|(z[a&&b])?w",
        r"(^a|b)+c$|d",
        r"^*a(b$)?c?",
        r"(?m)(^[a-z]*$\n?){1,3}",
        r"(?mR)a$\s^b",
        r"\b\w+\b.\B.?",
        r"(?-u:\b)[aé ]{2}\<[b-]+\>",
        r"a^b|c",
    ] {
        let whole = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
        for seed in 0..5 {
            Runner::new().seed(seed).find(regex(pattern), |text| {
                assert!(whole.is_match(text), "{text:?} does not match {pattern}");
                text.len() > 12
            });
        }
    }
    assert_minimum(regex(r"v\d+(\.\d+){2}"), |text| text.contains("7."), "v0.7.0".to_owned());
}

#[test]
fn what_cannot_be_generated_is_a_usage_error() {
    assert_misuse("regex", |src| src.draw(regex("(")));
    assert_misuse("regex", |src| src.draw(regex(r"a\bb")));
    assert_misuse("regex", |src| src.draw(regex("a^b")));
    for pattern in ["[a&&b]", "x[a&&b]+|[a&&b]y", r"\w\b\w", r"(?m)a$[^\n]", "(^a){2}", r"é\B-"] {
        assert_misuse("regex", |src| src.draw(regex(pattern)));
    }
    assert_misuse("strings().alphabet", |src| src.draw(strings().alphabet("")));
}

#[test]
fn paths_and_addresses_have_their_special_forms() {
    let climbs = |path: &PathBuf| path.components().any(|part| part == Component::ParentDir);
    assert_minimum(any::<PathBuf>(), climbs, "..".into());
    assert_minimum(any::<PathBuf>(), |path| path.has_root(), "/".into());
    assert_minimum(any::<Ipv4Addr>(), Ipv4Addr::is_link_local, Ipv4Addr::new(169, 254, 0, 0));
    assert_minimum(any::<IpAddr>(), IpAddr::is_ipv6, "::".parse().unwrap());
}
