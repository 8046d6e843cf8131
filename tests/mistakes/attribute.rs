use nuif_property::nuif_property;

#[nuif_property(case = 10)]
fn unknown_argument() {}

#[nuif_property(seed = 1, seed = 2)]
fn repeated_argument() {}

#[nuif_property(cover("label"))]
fn cover_without_a_share() {}

#[nuif_property]
async fn no_runtime() {}

#[nuif_property(runtime = block_on)]
fn needless_runtime() {}

#[nuif_property]
#[tokio::test]
async fn foreign_test_attribute() {}

#[nuif_property]
#[example(1)]
fn short_example(a: u8, b: u8) {}

#[nuif_property]
fn two_generators(#[from(just(1))] #[from(just(2))] a: u8) {}

#[nuif_property]
fn two_sources(a: &mut Source, b: &mut Source) {}

#[nuif_property]
fn generic<T>(a: T) {}

#[nuif_property]
fn method(&self) {}

#[nuif_property]
struct NoFunction;

#[nuif_property(name = "")]
fn empty_name() {}

fn main() {}
