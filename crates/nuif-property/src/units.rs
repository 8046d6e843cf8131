//! Times and sizes as people write them: `500ms`, `30s`, `1.5m`, `2h`, `512MiB`, `2GiB`.

use std::time::Duration;

/// A time in an attribute. It is evaluated as a constant, so the panic is a compile error.
#[track_caller]
pub const fn time(text: &str) -> Duration {
    parse_time(text).expect("expected a time such as \"500ms\", \"30s\" or \"10m\"")
}

/// Reads a time, in one of the units `ms`, `s`, `m` and `h`.
pub const fn parse_time(text: &str) -> Option<Duration> {
    const SECOND: u128 = 1_000_000_000;
    let Some((whole, _, rest)) = digits(text.as_bytes()) else { return None };
    let fraction = if let [b'.', rest @ ..] = rest { digits(rest) } else { Some((0, 1, rest)) };
    let Some((fraction, scale, unit)) = fraction else { return None };
    let unit = match unit.trim_ascii_start() {
        b"ms" => SECOND / 1000,
        b"s" => SECOND,
        b"m" => 60 * SECOND,
        b"h" => 3600 * SECOND,
        _ => return None,
    };
    let nanos = whole * unit + fraction * unit / scale;
    Some(Duration::new((nanos / SECOND) as u64, (nanos % SECOND) as u32))
}

/// The same for a size, in bytes.
#[track_caller]
pub const fn size(text: &str) -> u64 {
    parse_size(text).expect("expected a size such as \"512MiB\" or \"2GiB\"")
}

/// Reads a size in bytes, given in whole `MiB` or `GiB`. `M`, `MB`, `G` and `GB` mean the same.
pub const fn parse_size(text: &str) -> Option<u64> {
    let Some((number, _, unit)) = digits(text.as_bytes()) else { return None };
    let unit = match unit.trim_ascii_start() {
        b"M" | b"MB" | b"MiB" => 1 << 20,
        b"G" | b"GB" | b"GiB" => 1 << 30,
        _ => return None,
    };
    if number == 0 { None } else { (number as u64).checked_mul(unit) }
}

pub(crate) fn size_text(bytes: u64) -> String {
    if bytes.is_multiple_of(1 << 30) {
        format!("{}GiB", bytes >> 30)
    } else {
        format!("{}MiB", bytes >> 20)
    }
}

/// Rounded up to a millisecond.
pub(crate) fn time_text(time: Duration) -> String {
    match time.as_nanos().div_ceil(1_000_000) {
        millis if millis.is_multiple_of(1000) => format!("{}s", millis / 1000),
        millis => format!("{millis}ms"),
    }
}

/// The number at the start, ten to the power of its length, and the rest. It takes at most 15
/// digits, so that hours fit in a `Duration`.
const fn digits(mut text: &[u8]) -> Option<(u128, u128, &[u8])> {
    let (mut number, mut scale) = (0, 1);
    while let [digit @ b'0'..=b'9', rest @ ..] = text
        && scale < 10u128.pow(15)
    {
        (number, scale, text) = (10 * number + (*digit - b'0') as u128, 10 * scale, rest);
    }
    if scale == 1 { None } else { Some((number, scale, text)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_unit_and_fractions() {
        for (text, millis) in
            [("500ms", 500), ("0s", 0), ("30 s", 30_000), ("1.5m", 90_000), ("0.025h", 90_000)]
        {
            assert_eq!(parse_time(text), Some(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn limits_read_back_as_they_are_written() {
        for text in ["1ms", "1500ms", "10s"] {
            assert_eq!(time_text(time(text)), text);
        }
        for text in ["1MiB", "1536MiB", "2GiB"] {
            assert_eq!(size_text(size(text)), text);
        }
        assert_eq!(["0M", "12", "1.5G", "999999999999999G"].map(parse_size), [None; 4]);
    }

    #[test]
    fn refuses_anything_else() {
        for text in ["", "30", "s", "-1s", "1.s", "1e3s", "1 day", "1m30s", "9999999999999999h"] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }
}
