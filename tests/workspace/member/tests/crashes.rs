use std::hint::black_box;
use std::time::Duration;
use std::{env, fs, process, thread};

use nuif_property::prelude::*;

#[nuif_property]
fn aborts(numbers: Vec<u32>) {
    println!("looking at {numbers:?}");
    if numbers.iter().any(|number| *number >= 1000) && env::var_os("FIXED").is_none() {
        process::abort();
    }
}

#[nuif_property(isolate)]
fn overflows(src: &mut Source) {
    fn descend(depth: u64) -> u64 {
        if black_box(true) { descend(depth + 1) + black_box(depth) } else { 0 }
    }
    let first = src.draw(ints(0..100u8));
    src.note(format_args!("half way with {first}"));
    let second = src.draw(ints(0..100u8));
    if first >= 10 && second >= 20 {
        descend(0);
    }
    src.draw(any::<bool>());
}

fn sleep_forever() {
    loop {
        thread::sleep(Duration::from_secs(1));
    }
}

#[nuif_property(timeout = "1s")]
fn hangs(#[from(ints(0..8u8))] number: u8) {
    if number >= 5 {
        sleep_forever();
    }
}

#[nuif_property(memory = "128MiB")]
fn hoards(#[from(select(vec![0usize, 1, 1024, 4096]))] mebibytes: usize) {
    black_box(Vec::<u8>::with_capacity(mebibytes << 20));
}

#[nuif_property(isolate)]
fn exits_in_a_rule(src: &mut Source) {
    let mut machine = Machine::new();
    machine.rule("add", |count: &mut u8, src| *count = count.saturating_add(src.draw(ints(0..=9))));
    machine.rule("leave", |count, _| {
        if *count >= 3 {
            process::exit(0);
        }
    });
    machine.run(src, &mut 0);
}

#[derive(Debug, Generate)]
struct Brittle(#[generate(from = ints(0..50))] u8);

impl Drop for Brittle {
    fn drop(&mut self) {
        assert!(self.0 < 7, "too brittle");
    }
}

#[nuif_property(isolate)]
fn panics_twice(_value: Brittle) {
    assert!(_value.0 < 7, "the first panic");
}

#[derive(Debug, Generate)]
struct Explosive(#[generate(from = ints(0..50))] u8);

impl Drop for Explosive {
    fn drop(&mut self) {
        if self.0 >= 7 {
            process::abort();
        }
    }
}

#[nuif_property(isolate)]
fn crashes_when_dropped(_value: Explosive) {}

#[nuif_property(isolate)]
fn panics(number: u32) {
    println!("trying {number}");
    assert!(number < 10);
}

#[nuif_property(isolate, statistics, seed = 3, cases = 500)]
fn passes(src: &mut Source) {
    let number = src.draw(any::<u8>());
    src.assume(number % 5 != 0);
    src.label(if number < 100 { "small" } else { "large" });
    src.target(number.into());
}

#[nuif_property(isolate)]
#[example(3)]
fn example_aborts(#[from(ints(10..20u8))] number: u8) {
    if number == 3 {
        process::abort();
    }
}

#[nuif_property(timeout = "1h")]
fn waits(_: bool) {
    fs::write(env::var_os("PID_FILE").unwrap(), format!("{}\n", process::id())).unwrap();
    sleep_forever();
}

#[nuif_property]
fn parses_a_header(magic: u32, name: String, body: Vec<u8>) {
    assert!(magic != 0xDEAD_BEEF || !name.contains("ok") || body.is_empty());
}

/// Removes its own binary while a crash shrinks, as a build does that has begun meanwhile.
#[nuif_property(isolate, seed = 1)]
fn is_rebuilt(numbers: Vec<u32>) {
    if numbers.iter().any(|number| *number >= 1000) {
        let (binary, mark) = (env::current_exe().unwrap(), env::var_os("MARK").unwrap());
        if fs::read(&mark).is_ok_and(|crashes| crashes.len() == 3) {
            let copy = fs::read(&binary).unwrap();
            fs::remove_file(&binary).unwrap();
            fs::write(binary, copy).unwrap();
        }
        fs::write(&mark, [fs::read(&mark).unwrap_or_default(), vec![0]].concat()).unwrap();
        process::abort();
    }
}

#[nuif_property(isolate)]
fn reads_null(number: u8) {
    let pointer: *const u8 = if number > 5 { std::ptr::null() } else { &number };
    black_box(unsafe { *pointer });
}

#[nuif_property(isolate)]
fn r#match(_: bool) {}

#[nuif_property(isolate)]
fn r#plain(_: bool) {}

/// Stands in for the attribute of serial_test.
#[nuif_property(isolate)]
#[rustfmt::file_serial]
fn takes_a_file_lock(_: bool) {}

#[nuif_property(isolate)]
fn leaves_a_profile(_: bool) {
    unsafe extern "C" {
        fn atexit(handler: extern "C" fn()) -> i32;
    }
    extern "C" fn write_profile() {
        fs::write(env::var_os("PROFILE").unwrap(), "counts").unwrap();
    }
    static REGISTER: std::sync::Once = std::sync::Once::new();
    REGISTER.call_once(|| assert_eq!(unsafe { atexit(write_profile) }, 0));
}

/// Chance would hardly give this value in 256 cases. It is reached by refusing all the others.
#[nuif_property(isolate)]
fn aborts_at_the_end_of_a_detour(#[from(one_of((ints(0..200), just(-1))).weights([1_000_000, 1]))] number: i32) {
    if number < 0 {
        process::abort();
    }
}
