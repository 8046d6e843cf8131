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

#[nuif_property]
fn bare_range(#[from(0..10u8)] a: u8) {}

#[nuif_property]
fn bare_range_of_floats(#[from(-1.0..=1.0)] a: f64) {}

#[nuif_property]
fn bare_range_of_unknown_type(#[from(LOW..)] a: u8) {}

#[nuif_property]
fn bare_pattern(#[from("[a-z]+")] a: String) {}

#[nuif_property(types())]
fn no_types<T>(a: T) {}

#[nuif_property(types(u8))]
fn no_type_parameter(a: u8) {}

#[nuif_property(types(u8))]
fn constant<T, const N: usize>(a: [T; N]) {}

#[nuif_property(types((u8, u8), u16))]
fn too_few_types<A, B>(a: A, b: B) {}

#[nuif_property(types(old::Id, new::Id))]
fn types_of_one_name<T>(a: T) {}

#[nuif_property(types(()))]
fn type_without_a_name<T>(a: T) {}

#[nuif_property(body = taken)]
fn taken(a: u8) {}

fn main() {}
