use nuif_property::Generate;

#[derive(Generate)]
enum Empty {}

#[derive(Generate)]
enum Weightless {
    #[generate(weight = 0)]
    Only,
}

#[derive(Generate)]
union Union {
    a: u8,
}

#[derive(Generate)]
struct WeightOnField(#[generate(weight = 2)] u8);

#[derive(Generate)]
enum FromOnVariant {
    #[generate(from = just(1))]
    Only(u8),
}

#[derive(Generate)]
#[generate(weight = 2)]
struct WeightOnType;

#[derive(Generate)]
struct Repeated(#[generate(from = just(1), from = just(2))] u8);

#[derive(Generate)]
struct BareRange(#[generate(from = 'a'..='z')] char);

#[derive(Generate)]
struct BarePattern(#[generate(from = "[a-z]+")] String);

fn main() {}
