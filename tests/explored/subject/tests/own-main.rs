//! It ignores its arguments, so even asking it for a list would run it.

fn main() {
    std::fs::write(std::env::var("TRACES").unwrap() + "/own-main", "").unwrap();
}
