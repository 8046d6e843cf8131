//! The values of serde_json.

use std::ops::RangeInclusive;

use serde_json::{Map, Number, Value};

use crate::generators::derived::derived_enum;
use crate::generators::system::generate;
use crate::generators::{Generate, any, floats, ints, one_of, strings, vecs};
use crate::source::{Choices, Written};
use crate::{Generator, Source};

impl Generate for Value {
    fn generate(src: &mut Source) -> Self {
        let names = ["Null", "Bool", "Number", "String", "Array", "Object"];
        let build = |src: &mut Source, index| match index {
            0 => Self::Null,
            1 => Self::Bool(Generate::generate(src)),
            2 => Self::Number(Generate::generate(src)),
            3 => Self::String(Generate::generate(src)),
            4 => Self::Array(Generate::generate(src)),
            _ => Self::Object(Generate::generate(src)),
        };
        derived_enum(src, &names, &[1, 1, 3, 2, 3, 3], || 0, build)
    }

    fn write_choices(value: &Self, choices: &mut Choices) -> Written {
        fn write<T: Generate>(index: usize, content: &T, choices: &mut Choices) -> Written {
            choices.variant(index, |choices| T::write_choices(content, choices))
        }
        match value {
            Self::Null => write(0, &(), choices),
            Self::Bool(flag) => write(1, flag, choices),
            Self::Number(number) => write(2, number, choices),
            Self::String(text) => write(3, text, choices),
            Self::Array(items) => write(4, items, choices),
            Self::Object(members) => write(5, members, choices),
        }
    }
}

generate! {
    Number => one_of((
        integers(i64::MIN.into()..=u64::MAX.into()),
        integers(-1000..=1000),
        // Beyond these, a reader that keeps numbers in an `f64` or in an `i64` goes wrong.
        integers(around(1 << 53)),
        integers(around(1 << 63)),
        floats(f64::MIN..=f64::MAX).map_with_inverse(
            |float| Self::from_f64(float).expect("the float is finite"),
            |number| number.as_f64().filter(|_| number.is_f64()),
        ),
    ))
    .weights([5, 3, 1, 1, 6]);
    // Keys of one letter let two objects have some in common.
    Map<String, Value> => vecs((one_of([strings(), strings().alphabet("abc").len(1..=1)]), any()))
        .unique_by(|(key, _): &(String, Value)| key.clone())
        .map_with_inverse(Self::from_iter, |map| Some(map.clone().into_iter().collect()));
}

fn around(limit: i128) -> RangeInclusive<i128> {
    limit - 1..=limit + 1
}

fn integers(range: RangeInclusive<i128>) -> impl Generator<Value = Number> {
    ints(range).map_with_inverse(
        |integer| u64::try_from(integer).map_or((integer as i64).into(), Number::from),
        |number| number.as_u64().map(i128::from).or(number.as_i64().map(i128::from)),
    )
}
