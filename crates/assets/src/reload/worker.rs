//! The watcher's thread: it waits for saves to settle, and has them rebuilt.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;

use super::context::Context;
use super::disk::Disk;
use super::live::Live;
use super::single::Single;
use super::subject::{Subject, Update, locate};
use super::tree::Tree;
use super::{WatchOptions, Watcher};
use crate::Loader;

/// How long a file may be absent or empty before that is believed. Editors leave it so while they save.
const GRACE: Duration = Duration::from_millis(500);

/// How long files that are never left alone can put off a rebuild.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub(super) enum Message {
    Disk(notify::Result<notify::Event>),
    /// The last update has been applied.
    Taken,
    Stop,
}

struct Worker {
    context: Context,
    subject: Box<dyn Subject>,
    inbox: Receiver<Message>,
    settle: Duration,
    /// Only one update waits at a time, so that a game that is paused piles up paths and not pixels.
    is_update_waiting: bool,
}

pub(super) fn start(path: &Path, options: WatchOptions) -> io::Result<Watcher> {
    let WatchOptions { configure, on_ready, id, sheet, settle, poll } = options;
    let ((sender, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
    let (directory, file) = locate(path);
    let events = sender.clone();
    let disk = Disk::new(directory.clone(), poll, move |event| _ = events.send(Message::Disk(event)));
    let disk = Arc::new(Mutex::new(disk.map_err(io::Error::other)?));
    let context = Context { loader: configure(Loader::new(directory.clone())), directory, disk };
    let live = Live::new(&context.loader);
    let subject: Box<dyn Subject> = match file {
        Some(file) => Box::new(Single::new(context.clone(), file, id, sheet)),
        None => Box::new(Tree::new(context.clone())),
    };
    let worker =
        Worker { context, subject, inbox, settle: settle.min(LONGEST_WAIT), is_update_waiting: false };
    thread::Builder::new().name("sprigg-watch".into()).spawn(move || worker.run(&outbox, on_ready))?;
    Ok(Watcher { worker: sender, updates, ready: None, live })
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
        let (mut changed, mut quiet) = (BTreeSet::<String>::new(), self.settle);
        let mut span: Option<(Instant, Instant)> = None;
        loop {
            let due = span.map(|(first, last)| (last + quiet).min(first + LONGEST_WAIT));
            let message = match due.filter(|_| !self.is_update_waiting) {
                Some(due) => self.inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => self.inbox.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Disk(event)) => {
                    let paths = self.context.disk.lock().interpret(event);
                    for path in paths.into_iter().filter(|path| self.subject.cares(path)) {
                        let now = Instant::now();
                        (span, quiet) = (Some((span.map_or(now, |(first, _)| first), now)), self.settle);
                        changed.insert(path);
                    }
                }
                Ok(Message::Taken) => self.is_update_waiting = false,
                Err(RecvTimeoutError::Timeout) => {
                    if quiet >= GRACE || !changed.iter().any(|path| self.is_missed(path)) {
                        return Some(changed);
                    }
                    quiet = GRACE;
                }
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
    }

    fn is_missed(&self, path: &str) -> bool {
        self.subject.knows(path)
            && self
                .context
                .directory
                .path_of(path)
                .metadata()
                .ok()
                .is_none_or(|it| it.is_file() && it.len() == 0)
    }
}
