#[cfg(not(all(users_flag, users_wrapper)))]
compile_error!("the user's RUSTFLAGS or compiler wrapper was lost");

/// No blind search guesses it.
pub const SECRET: u64 = macros::doubled!(617_283_945_061_728);

pub fn open(code: u64) {
    if code == SECRET {
        panic!("the safe is open");
    }
}

/// Each kind of byte takes a branch of its own.
pub fn classify(bytes: &[u8]) -> usize {
    let weight = |byte: &u8| match byte {
        b'0'..=b'9' => std::hint::black_box(1),
        b'a'..=b'z' => std::hint::black_box(2),
        _ => 3,
    };
    bytes.iter().map(weight).sum()
}

#[cfg(test)]
mod tests {
    use nuif_property::prelude::*;

    #[nuif_property]
    fn holds_for_bytes(bytes: Vec<u8>) {
        assert!(super::classify(&bytes) >= bytes.len());
    }
}
