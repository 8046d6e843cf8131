use nuif_property::prelude::*;

#[nuif_property(types(u8, i8))]
fn fits<T: TryInto<u8>>(number: T) {
    assert!(number.try_into().is_ok());
}

fn main() {
    nuif_property::harness::main()
}
