//! Bridged values among our own choices.

use nuif_property::prelude::*;
use nuif_property::{from_proptest, from_quickcheck};

#[test]
fn a_list_of_bridged_values_loses_elements_and_shrinks_the_rest() {
    for seed in 0..5 {
        let pairs = vecs((from_proptest(0..1000u32), from_quickcheck::<u8>(), ints(0..1000)));
        let fails =
            |list: &Vec<(u32, u8, i32)>| list.iter().any(|it| it.0 > 99 && it.1 > 9 && it.2 > 0);
        assert_eq!(Runner::new().seed(seed).find(pairs, fails), Some(vec![(100, 10, 1)]));
    }
}

#[test]
fn a_strategy_may_depend_on_an_earlier_draw_and_a_later_draw_on_it() {
    for seed in 0..5 {
        let report = Runner::new().seed(seed).run(|src| {
            let least = src.draw(ints(0..100usize));
            let length = src.draw(from_proptest(least..least + 50));
            let list = src.draw(vecs(any::<u8>()).len(length..=length));
            assert!(list.len() < 3);
        });
        assert_eq!(Vec::from_iter(report.failures()[0].inputs()), ["0", "3", "[0, 0, 0]"]);
    }
}

#[test]
fn our_filter_holds_while_the_tool_shrinks() {
    let even = from_quickcheck::<u16>().filter(|n| *n >= 300);
    assert_eq!(Runner::new().seed(1).find(even, |_| true), Some(300));
}

#[derive(Debug, Generate)]
struct Order {
    #[generate(from = from_proptest("[A-Z]{3}"))]
    currency: String,
    #[generate(from = from_quickcheck())]
    cents: u32,
}

#[cfg(unix)]
#[nuif_property(isolate)]
#[should_panic(expected = "1000 AAA")]
fn a_derived_type_of_bridged_fields_shrinks_in_a_worker(order: Order) {
    assert!(order.cents < 1000, "{} {}", order.cents, order.currency);
}
