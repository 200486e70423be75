//! A line on a terminal that counts what is done, once work has taken long enough for anyone to wonder.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use sprigg::assets::Loader;

const QUIET_START: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// Shows nothing unless standard error is a terminal, and leaves no trace when dropped.
pub(crate) struct Line {
    due: Option<Instant>,
    task: String,
    width: usize,
}

impl Line {
    pub(crate) fn new() -> Self {
        Self {
            due: io::stderr().is_terminal().then(|| Instant::now() + QUIET_START),
            task: String::new(),
            width: 0,
        }
    }

    pub(crate) fn show(&mut self, task: impl Display, done: usize, total: usize) {
        let Some(due) = self.due else { return };
        let (now, task) = (Instant::now(), task.to_string());
        // A new task may say nothing more for a long time, so the last one's count must not stand for it.
        let is_news = self.width > 0 && task != self.task;
        if is_news || now >= due {
            let text = if total > 1 { format!("{task}: {done} of {total}") } else { task.clone() };
            (self.due, self.task, self.width) = (Some(now + INTERVAL), task, self.width.max(text.len()));
            let _ = write!(io::stderr(), "\r{text:0$}", self.width);
        }
    }

    /// Makes way for other output.
    pub(crate) fn clear(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", std::mem::take(&mut self.width));
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Runs `work` on the loader, and leaves no trace of the line afterwards.
pub(crate) fn shown<T>(loader: Loader, work: impl FnOnce(&Loader) -> T) -> T {
    let line = Arc::new(Mutex::new(Line::new()));
    let shared = Arc::clone(&line);
    let outcome = work(&loader.on_progress(move |progress| {
        let mut line = shared.lock().unwrap_or_else(PoisonError::into_inner);
        line.show(progress.stage, progress.done, progress.total);
    }));
    line.lock().unwrap_or_else(PoisonError::into_inner).clear();
    outcome
}
