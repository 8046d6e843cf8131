//! The worker's side: it answers requests until the test that started it is gone.

use std::fs::File;
use std::io::{self, Read as _, Write as _};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::{env, process, thread};

use super::process::frame;
use super::{Request, WORKER_VARIABLE};
use crate::board::{Board, Slot};
use crate::execute::{Execute as _, Executor};
use crate::explore::Explorer;
use crate::source::Watcher;
use crate::sys::{self, Socket};
use crate::wire::Wire;

pub(crate) fn is_worker_of(test: &str) -> bool {
    env::var_os(WORKER_VARIABLE).is_some_and(|name| name == test)
}

pub(crate) fn serve(executor: &mut Executor<'_>) -> ! {
    let Err(error) = answer_requests(executor);
    eprintln!("the worker cannot go on: {error}");
    process::exit(2)
}

fn answer_requests(executor: &mut Executor<'_>) -> io::Result<std::convert::Infallible> {
    let mut socket = sys::adopt_socket()?;
    let messages = listen(socket.try_clone()?);
    let (path, memory_cap): (PathBuf, u64) = receive(&messages)?;
    let memory =
        sys::share_memory(&File::options().read(true).write(true).open(path)?, Board::WORDS)?;
    let board = Board((*Box::leak(Box::new(memory))).as_ref());
    sys::confine(memory_cap)?;
    let mut explorer = None;
    let mut answer = frame(&true);
    loop {
        io::stdout().flush()?;
        socket.write_all(&answer)?;
        answer = match receive(&messages)? {
            Request::Search(search) => frame(&search.run(executor, Some(board))),
            Request::Explore(stint) => {
                let explorer = explorer.get_or_insert_with(|| Explorer::new(&stint));
                frame(&explorer.explore(&stint, executor, board))
            }
            Request::Run(part, case, fuse) => {
                let (script, journal) = *case;
                executor.watch_next(count_events(board, fuse));
                frame(&executor.record(part, script, journal))
            }
        };
    }
}

fn count_events(board: Board<'static>, fuse: Option<u64>) -> Watcher {
    let mut events = 0;
    Watcher::new(move |tape, entries| {
        events += 1;
        board.set(Slot::Events, events);
        let blows = fuse == Some(events);
        if blows {
            board.post(&(tape.to_vec(), entries.to_vec()), &mut Vec::new());
        }
        !blows
    })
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

fn receive<T: Wire>(messages: &Receiver<Vec<u8>>) -> io::Result<T> {
    let message = messages.recv().map_err(io::Error::other)?;
    T::take(&mut &message[..]).ok_or_else(|| io::Error::other("a request is malformed"))
}
