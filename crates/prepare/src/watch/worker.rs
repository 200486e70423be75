//! The watcher's thread: it waits for saves to settle, and has them rebuilt.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;
use sprigg_source::Directory;

use super::WatchOptions;
use super::context::Context;
use super::disk::Disk;
use super::pending::Pending;
use super::single::Single;
use super::subject::{Subject, Update};
use super::tree::Tree;
use crate::sources::path_kind::locate;
use crate::{AssetError, Loader, Prepared};

/// How often to look whether the watched paths still lead where they did.
const ROUND: Duration = Duration::from_millis(250);

/// The most messages to take before looking at the time, so that a flood of them puts off nothing.
const MESSAGES_AT_ONCE: usize = 4096;

enum Message {
    Disk(notify::Result<notify::Event>),
    /// The last update has been applied.
    Taken,
    Stop,
}

struct Worker {
    context: Context,
    subject: Box<dyn Subject>,
    inbox: Receiver<Message>,
    pending: Pending,
    next_round: Instant,
    /// Only one update waits at a time, so that a game that is paused piles up paths and not pixels.
    is_update_waiting: bool,
}

/// The game's end of the thread. Dropping it stops that.
#[derive(Debug)]
pub struct Rebuilder {
    worker: Sender<Message>,
    updates: Receiver<Update>,
    ready: Option<Update>,
    /// `None` unless it watches a tree.
    #[doc(hidden)]
    pub tree: Option<Directory>,
}

#[doc(hidden)]
impl Rebuilder {
    /// Gives also the empty tree that its updates build on.
    pub fn start(path: &Path, options: WatchOptions) -> Result<(Self, Prepared), AssetError> {
        start(path, options).map_err(|cause| Self::failure(path, cause))
    }

    pub fn failure(path: &Path, cause: io::Error) -> AssetError {
        AssetError::Watch { path: path.into(), cause: cause.into() }
    }

    /// Gives whether there is an update to take.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let next = || {
            if timeout.is_zero() {
                self.updates.try_recv().ok()
            } else {
                self.updates.recv_timeout(timeout).ok()
            }
        };
        self.ready = self.ready.take().or_else(next);
        self.ready.is_some()
    }

    pub fn take(&mut self) -> Option<Update> {
        // If the thread has gone, there is nobody to tell.
        self.ready.take().inspect(|_| _ = self.worker.send(Message::Taken))
    }
}

impl Drop for Rebuilder {
    fn drop(&mut self) {
        let _ = self.worker.send(Message::Stop);
    }
}

fn start(path: &Path, options: WatchOptions) -> io::Result<(Rebuilder, Prepared)> {
    let WatchOptions { configure, on_ready, id, sheet, settle, poll, allowed, is_confined, is_loose } =
        options;
    let ((sender, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
    let (directory, file) = locate(path);
    let directory = if is_confined { directory.confined() } else { directory };
    let directory = allowed.iter().fold(directory, Directory::allow);
    let events = sender.clone();
    let disk = Disk::new(directory.clone(), poll, move |event| _ = events.send(Message::Disk(event)));
    let disk = Arc::new(Mutex::new(disk.map_err(io::Error::other)?));
    let context = Context { loader: configure(Loader::new(directory.clone())), directory, disk };
    let nothing = context.loader.nothing();
    let tree = (file.is_none() && !is_loose).then(|| context.directory.clone());
    let subject: Box<dyn Subject> = match file.or(is_loose.then(String::new)) {
        Some(file) => Box::new(Single::new(context.clone(), file, id, sheet)),
        None => Box::new(Tree::new(context.clone())),
    };
    let (pending, next_round) = (Pending::new(settle), Instant::now() + ROUND);
    let worker = Worker { context, subject, inbox, pending, next_round, is_update_waiting: false };
    thread::Builder::new().name("sprigg-watch".into()).spawn(move || worker.run(&outbox, on_ready))?;
    Ok((Rebuilder { worker: sender, updates, ready: None, tree }, nothing))
}

impl Worker {
    fn run(mut self, outbox: &Sender<Update>, mut on_ready: impl FnMut()) {
        let mut next = Some(BTreeSet::new());
        while let Some(changed) = next {
            if let Some(mut update) = self.subject.build(&changed) {
                update.report.extend(self.context.disk.lock().problem.clone());
                if outbox.send(update).is_err() {
                    return;
                }
                self.is_update_waiting = true;
                on_ready();
            }
            next = self.gather();
        }
    }

    /// Gives the paths that have changed once they have settled, or `None` if it is time to stop.
    fn gather(&mut self) -> Option<BTreeSet<String>> {
        loop {
            self.listen()?;
            if self.is_update_waiting {
                continue;
            }
            if self.next_round <= Instant::now() {
                let strays = self.context.disk.lock().strays();
                self.note(strays);
                self.next_round = Instant::now() + ROUND;
            }
            let is_missed =
                |path: &str| self.subject.knows(path) && is_blank(&self.context.directory.path_of(path));
            if let Some(changed) = self.pending.take(Instant::now(), is_missed) {
                return Some(changed);
            }
        }
    }

    /// Waits for a message or until there is something to do, and takes all that have come.
    fn listen(&mut self) -> Option<()> {
        let due = self.pending.next().map_or(self.next_round, |next| next.min(self.next_round));
        let mut patience = if self.is_update_waiting {
            Duration::MAX
        } else {
            due.saturating_duration_since(Instant::now())
        };
        for _ in 0..MESSAGES_AT_ONCE {
            match self.inbox.recv_timeout(std::mem::take(&mut patience)) {
                Ok(Message::Disk(event)) => {
                    let paths = self.context.disk.lock().interpret(event);
                    self.note(paths);
                }
                Ok(Message::Taken) => self.is_update_waiting = false,
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(())
    }

    fn note(&mut self, paths: Vec<String>) {
        for path in paths.into_iter().filter(|path| self.subject.cares(path)) {
            let is_input = self.subject.is_input(&path);
            self.pending.note(path, is_input, Instant::now());
        }
    }
}

/// Whether a file is absent or empty.
fn is_blank(file: &Path) -> bool {
    file.metadata().ok().is_none_or(|it| it.is_file() && it.len() == 0)
}
