use super::*;
use crate::prelude::*;
use crate::supply::{CaseSeed, Script};

fn parse<G: Generator>(generator: &G, script: Script) -> (G::Value, Tree) {
    let (value, tape) = Source::parse(script, |src| generator.generate(src));
    (value, Tree::new(tape))
}

/// Whether some substitution in a random value meets `goal`.
fn reaches<G: Generator>(
    generator: G,
    compare: impl Fn(&G::Value) -> Compared,
    goal: impl Fn(&G::Value) -> bool,
) {
    for bits in 0..40 {
        let seed = CaseSeed { bits, index: u64::MAX };
        let (value, tree) = parse(&generator, Script::fresh(seed));
        let drafts =
            substitutions(&mut Mutator::new(Random::new(bits)), &tree, vec![compare(&value)], 99);
        let mut values =
            drafts.into_iter().map(|it| parse(&generator, Script::replay(&it.build())).0);
        assert!(goal(&value) || values.any(|value| goal(&value)), "seed {bits}");
    }
}

fn numbers(found: u64, wanted: u64, width: usize) -> Compared {
    Compared::Numbers(Operands { found, wanted, width })
}

#[test]
fn a_number_becomes_what_it_was_compared_with() {
    let compare = |(_, n): &(bool, i32)| numbers(*n as u32 as u64, -77_777i32 as u32 as u64, 4);
    reaches(any(), compare, |(_, n)| *n == -77_777);
    reaches(any(), |x: &f64| numbers(x.to_bits(), (-1.25f64).to_bits(), 8), |x| *x == -1.25);
    reaches(any(), |c: &char| numbers(*c as u64, '§' as u64, 4), |c| *c == '§');
}

#[test]
fn a_number_is_followed_through_a_sum_or_a_mask() {
    reaches(any(), |n: &u64| numbers(n ^ 0xabcd_ef01, 5 << 40, 8), |n| n ^ 0xabcd_ef01 == 5 << 40);
    reaches(any(), |n: &u32| numbers(n.wrapping_add(999).into(), 123_456, 4), |n| *n == 122_457);
}

#[test]
fn a_list_gets_the_length_that_it_was_compared_with() {
    reaches(vecs(just(())), |list| numbers(list.len() as u64, 37, 8), |list| list.len() == 37);
}

#[test]
fn bytes_that_were_read_as_a_number_are_rewritten() {
    let read = |bytes: &[u8; 4]| u32::from_be_bytes(*bytes);
    reaches(any(), |it| numbers(read(it).into(), 0x8950_4e47, 4), |it| read(it) == 0x8950_4e47);
}

#[test]
fn a_string_becomes_a_keyword_of_as_many_bytes_whatever_its_characters() {
    let words = strings().len(2..=12).filter(|text| text.len() == 6);
    for keyword in ["return", "größ"] {
        let compare =
            |text: &String| Compared::Bytes { found: text.clone().into(), wanted: keyword.into() };
        reaches(&words, compare, |text| text == keyword);
    }
}
