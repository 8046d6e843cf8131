use nuif_property::prelude::*;
use vte::{Params, Parser, Perform};

pub(crate) fn chunks_do_not_change_events(src: &mut Source) {
    let text = src.draw_as("text", strings());
    let cuts = src.draw_as("cuts", subsequences(1..text.len()));
    assert_eq!(events(text.as_bytes(), &cuts), events(text.as_bytes(), &[]));
}

fn events(bytes: &[u8], cuts: &[usize]) -> Vec<String> {
    let (mut parser, mut log) = (Parser::new(), Log::default());
    let mut start = 0;
    for &end in cuts.iter().chain([&bytes.len()]) {
        parser.advance(&mut log, &bytes[start..end]);
        start = end;
    }
    log.0
}

#[derive(Default)]
struct Log(Vec<String>);

impl Perform for Log {
    fn print(&mut self, character: char) {
        self.0.push(format!("print {character:?}"));
    }

    fn execute(&mut self, byte: u8) {
        self.0.push(format!("execute {byte}"));
    }

    fn hook(&mut self, params: &Params, intermediates: &[u8], ignore: bool, action: char) {
        self.0.push(format!("hook {params:?} {intermediates:?} {ignore} {action:?}"));
    }

    fn put(&mut self, byte: u8) {
        self.0.push(format!("put {byte}"));
    }

    fn unhook(&mut self) {
        self.0.push("unhook".to_owned());
    }

    fn osc_dispatch(&mut self, params: &[&[u8]], ends_with_bell: bool) {
        self.0.push(format!("osc {params:?} {ends_with_bell}"));
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], ignore: bool, action: char) {
        self.0.push(format!("csi {params:?} {intermediates:?} {ignore} {action:?}"));
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], ignore: bool, byte: u8) {
        self.0.push(format!("esc {intermediates:?} {ignore} {byte}"));
    }
}
