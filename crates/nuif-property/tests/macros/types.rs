//! One property for several types, and bodies that other tests call.

use std::any::type_name;
use std::collections::{BTreeSet, VecDeque};
use std::fmt::{Debug, Display};
use std::num::ParseIntError;
use std::str::FromStr;
use std::{panic, thread};

use nuif_property::prelude::*;

#[nuif_property(seed = 1, types(u8, i64, std::string::String))]
#[example(T::default())]
fn round_trip<T: Display + FromStr + PartialEq + Debug>(value: &T) -> Result<(), T::Err> {
    assert_eq!(value.to_string().parse::<T>()?, *value);
    Ok(())
}

#[nuif_property(seed = 1, types(u8, std::vec::Vec<i8>, [bool; 4], unit = ()))]
#[expect(unused_variables)]
fn each_type_is_a_test<T>(value: &T) {
    let name = match type_name::<T>() {
        "u8" => "u8",
        "[bool; 4]" => "bool_4",
        "()" => "unit",
        _ => "vec_i8",
    };
    // libtest runs a test on the main thread if it is told to use only one.
    let test = thread::current().name().unwrap().replace("types::each_type_is_a_test::", "");
    assert!(test == name || test == "main", "{test}");
}

#[nuif_property(seed = 1, types((u8, u16), (i8, i64)))]
fn takes_several_parameters<A: Copy, B: Copy + From<A> + PartialOrd>(
    #[from(ints(1..A::MAX))] small: A,
    #[from(ints(B::from(small) + 1..))] large: B,
) {
    assert!(B::from(small) < large);
}

#[nuif_property(seed = 1, types(VecDeque<u8>, BTreeSet<char>))]
fn takes_associated_types<C>(mut collection: C, first: C::Item, rest: Vec<C::Item>, _: &[C::Item])
where
    C: IntoIterator + Extend<C::Item>,
{
    collection.extend([first].into_iter().chain(rest));
    assert!(collection.into_iter().next().is_some());
}

#[nuif_property(seed = 1, types(u16, u64), runtime = pollster::block_on)]
#[should_panic(expected = "256 is no byte")]
async fn each_type_fails_by_itself<T: Copy + Display + TryInto<u8>>(src: &mut Source, number: T) {
    src.note("a source goes with types");
    assert!(async { number }.await.try_into().is_ok(), "{number} is no byte");
}

#[nuif_property(seed = 1, body = check_parses)]
fn parses(#[from(regex("[0-9]{1,2}"))] text: &str) -> Result<(), ParseIntError> {
    text.parse::<u8>().map(drop)
}

#[test]
fn a_body_can_be_called() {
    assert!(check_parses("255").is_ok() && check_parses("256").is_err());
    assert!(round_trip(&'x').is_ok());
    assert!(panic::catch_unwind(|| round_trip(&f32::NAN)).is_err());
}

mod parses {
    //! Only `types` makes a module, so any other property may share its name with one.
}
