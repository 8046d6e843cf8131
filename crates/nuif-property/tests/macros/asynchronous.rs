//! `async` properties.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use nuif_property::nuif_property;
use nuif_property::prelude::*;
use tokio::runtime::{Builder, Runtime};

#[nuif_property(seed = 1, runtime = pollster::block_on)]
#[should_panic(expected = "10 is too big")]
async fn the_body_is_awaited_and_shrunk(text: &str, src: &mut Source) -> Result<(), String> {
    let number = async { src.draw(any::<u32>()) }.await;
    if number < 10 { Ok(()) } else { Err(format!("{text}{number} is too big")) }
}

#[nuif_property(seed = 1, runtime = |body| Builder::new_current_thread().build().unwrap().block_on(body))]
async fn a_closure_may_be_the_runtime(number: u8) {
    assert_eq!(tokio::spawn(async move { number }).await.unwrap(), number);
}

/// Failing cases leave by unwinding, and must take their tasks along too.
#[nuif_property(seed = 1, runtime = Runtime::new().unwrap().block_on)]
#[should_panic(expected = "200 with 0 tasks left over")]
async fn tasks_and_timers_end_with_their_case(number: u8) {
    static HELD_BY_TASKS: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
    let left_over = Arc::strong_count(&HELD_BY_TASKS) - 1;
    let held = Arc::clone(&HELD_BY_TASKS);
    tokio::spawn(async move {
        tokio::time::sleep(Duration::from_secs(3600)).await;
        drop(held);
    });
    tokio::task::yield_now().await;
    assert!(number < 200, "{number} with {left_over} tasks left over");
}

#[test]
#[should_panic(expected = "outside a property, a case was rejected by the assumption at")]
fn an_assumption_that_outlives_its_case_says_so() {
    assume(false);
}
