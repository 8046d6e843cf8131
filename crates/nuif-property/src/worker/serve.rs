//! The worker's side: it answers requests until the test that started it is gone.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read as _, Write as _};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{env, process, thread};

use serde::de::DeserializeOwned;

use super::message::{Message, frame};
use super::process::BOARD_VARIABLE;
use super::sys::{self, Socket};
use crate::board::{Board, Slot};
use crate::case::{Executor, Request};
use crate::source::{Cutoff, Tried};

pub(crate) fn serve(executor: &mut Executor) -> ! {
    let Err(error) = answer_messages(executor);
    eprintln!("the worker cannot go on: {error}");
    process::exit(2)
}

fn answer_messages(executor: &mut Executor) -> io::Result<Infallible> {
    let mut socket = sys::adopt_socket()?;
    let messages = listen(socket.try_clone()?);
    let memory_cap: u64 = receive(&messages)?;
    let board = env::var_os(BOARD_VARIABLE).unwrap_or_default();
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
            Message::Record { case, news, last_checkpoint } => {
                let (part, script, journal) = *case;
                let known = news.map(|news| news.add_to(&mut tried));
                board.set(Slot::Begun, 1);
                frame(&Board::timed(Some(board), || {
                    let cutoff = Cutoff::new(known.clone()).in_worker(board, last_checkpoint);
                    executor.record(Request {
                        part,
                        script: script.clone(),
                        journal: journal.clone(),
                        cutoff,
                    })
                }))
            }
            Message::Search(search) => frame(&search.run(executor, Some(board))),
            #[cfg(any(nuif_explore, test))]
            Message::Explore(round) => {
                let explorer = explorer
                    .get_or_insert_with(|| crate::explore::Explorer::new(&round, executor.draws()));
                frame(&explorer.explore(&round, executor, board))
            }
            // The socket stays open until the exit is complete, or the test would kill this process.
            Message::Quit => {
                board.set(Slot::Begun, 1);
                process::exit(0)
            }
        };
    }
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
