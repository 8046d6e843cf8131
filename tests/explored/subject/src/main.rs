fn main() {
    let word = std::env::args().nth(1).unwrap_or_default();
    println!("{}", if word == "version" { 1 } else { subject::classify(word.as_bytes()) });
}
