//! The worker's side: it answers requests until the test that started it is gone.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read as _, Write as _};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use serde::de::DeserializeOwned;

use super::message::{Case, Greeting, Message, frame};
use super::sys::{self, Socket};
use crate::board::{Board, Slot};
use crate::case::{Executor, Request};
use crate::source::{Cutoff, Known, Tried};

pub(crate) fn serve(executor: &mut Executor<'_>) -> ! {
    let Err(error) = answer_messages(executor);
    eprintln!("the worker cannot go on: {error}");
    process::exit(2)
}

fn answer_messages(executor: &mut Executor<'_>) -> io::Result<Infallible> {
    let mut socket = sys::adopt_socket()?;
    let messages = listen(socket.try_clone()?);
    let Greeting { board, memory_cap } = receive(&messages)?;
    let board = Board::open(File::options().read(true).write(true).open(board)?)?;
    let board: &'static Board = Box::leak(Box::new(board));
    sys::limit_resources(memory_cap)?;
    let mut tried = Arc::new(Tried::new());
    #[cfg(any(nuif_explore, test))]
    let mut explorer = None;
    let mut answer = frame(&());
    loop {
        // If the disk is full, the test finds that out for itself.
        let _ = io::stdout().flush();
        socket.write_all(&answer)?;
        answer = match receive(&messages)? {
            Message::Record(case) => {
                let request = request(*case, &mut tried, board);
                board.set(Slot::Begun, 1);
                frame(&executor.record(request))
            }
            Message::Search(search) => frame(&search.run(executor, Some(board))),
            #[cfg(any(nuif_explore, test))]
            Message::Explore(round) => {
                let explorer =
                    explorer.get_or_insert_with(|| crate::explore::Explorer::new(&round));
                frame(&explorer.explore(&round, executor, board))
            }
            // The socket stays open until the exit is complete, or the test would kill this process.
            Message::Quit => process::exit(0),
        };
    }
}

fn request(case: Case, tried: &mut Arc<Tried>, board: &'static Board) -> Request {
    let Case { part, script, journal, best, tried_before, newly_tried, last_checkpoint } = case;
    let known = best.map(|best| {
        if tried_before == 0 {
            *tried = Arc::new(Tried::new());
        }
        newly_tried.into_iter().for_each(|tape| Arc::make_mut(tried).insert(tape));
        Known::new(best.0, Arc::clone(tried))
    });
    Request { part, script, journal, cutoff: Cutoff::new(known).in_worker(board, last_checkpoint) }
}

/// Reads on a thread of its own, so that even a worker that hangs ends with its test.
fn listen(mut socket: Socket) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    let mut read = move || -> io::Result<Vec<u8>> {
        let mut len = [0; 8];
        socket.read_exact(&mut len)?;
        let mut message = vec![0; u64::from_ne_bytes(len) as usize];
        socket.read_exact(&mut message).map(|()| message)
    };
    thread::spawn(move || {
        while read().is_ok_and(|message| sender.send(message).is_ok()) {}
        sys::kill_group(process::id());
    });
    receiver
}

fn receive<T: DeserializeOwned>(messages: &Receiver<Vec<u8>>) -> io::Result<T> {
    let message = messages.recv().map_err(io::Error::other)?;
    ciborium::from_reader(&message[..]).map_err(io::Error::other)
}
