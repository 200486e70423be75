//! A line on a terminal that says what is being done, once work has taken long enough for anyone to wonder.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use sprigg::assets::Loader;

const QUIET_START: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// When the command's first task began, so that many short ones count as one long one.
static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Shows nothing unless standard error is a terminal, and leaves no trace when dropped.
pub(crate) struct Line(Option<Arc<Mutex<State>>>);

#[derive(Default)]
struct State {
    /// Empty while there is nothing to say.
    text: String,
    /// How much of the terminal's line has been written on.
    width: usize,
}

impl Line {
    pub(crate) fn new() -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let (state, start) = (Arc::<Mutex<State>>::default(), *START);
        let shared = Arc::downgrade(&state);
        // A thread draws it, since one step, such as compressing a picture, may be all of the wait.
        let drawing = thread::Builder::new().spawn(move || {
            thread::sleep(QUIET_START.saturating_sub(start.elapsed()).max(INTERVAL));
            while shared.upgrade().map(|state| lock(&state).draw()).is_some() {
                thread::sleep(INTERVAL);
            }
        });
        Self(drawing.ok().map(|_| state))
    }

    pub(crate) fn show(&self, task: impl Display, done: usize, total: usize) {
        if let Some(state) = &self.0 {
            lock(state).text =
                if total > 1 { format!("{task}: {done} of {total}") } else { task.to_string() };
        }
    }

    /// Makes way for other output, until the next `show`.
    pub(crate) fn clear(&self) {
        let Some(state) = &self.0 else { return };
        let mut state = lock(state);
        if state.width > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", state.width);
        }
        *state = State::default();
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.clear();
    }
}

impl State {
    fn draw(&mut self) {
        if !self.text.is_empty() {
            self.width = self.width.max(self.text.len());
            let _ = write!(io::stderr(), "\r{:1$}", self.text, self.width);
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names work that cannot count its steps. It must print nothing.
pub(crate) fn during<T>(task: &str, work: impl FnOnce() -> T) -> T {
    let line = Line::new();
    line.show(task, 0, 1);
    work()
}

/// Counts items as they are taken. Nothing may be printed until the iterator is dropped.
pub(crate) fn counted<I: ExactSizeIterator>(task: &str, items: I) -> impl Iterator<Item = I::Item> {
    let (line, total) = (Line::new(), items.len());
    items.enumerate().map(move |(done, item)| {
        line.show(task, done, total);
        item
    })
}

/// Runs `work` on the loader, and leaves no trace of the line afterwards.
pub(crate) fn shown<T>(loader: Loader, work: impl FnOnce(&Loader) -> T) -> T {
    let line = Arc::new(Line::new());
    let shared = Arc::clone(&line);
    line.show("reading", 0, 1);
    let outcome = work(&loader.on_progress(move |it| shared.show(it.stage, it.done, it.total)));
    line.clear();
    outcome
}
