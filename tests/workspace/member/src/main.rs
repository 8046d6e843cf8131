fn main() {}

#[cfg(test)]
#[nuif_property::nuif_property]
fn namesake(in_bin: u16) {
    assert!(in_bin < 200);
}
