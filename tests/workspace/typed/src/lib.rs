#![deny(warnings)]

#[cfg(test)]
mod tests {
    use nuif_property::prelude::*;

    fn check(number: impl TryInto<u8>) {
        assert!(number.try_into().is_ok() || std::env::var_os("FIXED").is_some());
    }

    #[cfg_attr(not(feature = "next"), nuif_property(types(u8, i8, u16)))]
    #[cfg_attr(feature = "next", nuif_property(types(u8, i8)))]
    fn fits<T: TryInto<u8>>(number: T) {
        check(number);
    }

    #[cfg(feature = "next")]
    #[nuif_property(types(u32), name = "pin", isolate)]
    fn isolated<T: TryInto<u8>>(number: T) {
        check(number);
    }
}
