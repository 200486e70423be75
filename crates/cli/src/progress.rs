//! A line on a terminal that counts images, once a load has taken long enough for anyone to wonder.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use sprigg::assets::Loader;

const QUIET_START: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

struct Line {
    due: Instant,
    width: usize,
}

/// Runs `work` on the loader, and leaves no trace of the line afterwards.
pub(crate) fn shown<T>(loader: Loader, work: impl FnOnce(&Loader) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&loader);
    }
    let line = Arc::new(Mutex::new(Line { due: Instant::now() + QUIET_START, width: 0 }));
    let shared = Arc::clone(&line);
    let outcome = work(&loader.on_progress(move |progress| {
        let (mut line, now) = (shared.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        if now >= line.due {
            let text = format!("reading images: {} of {}", progress.done, progress.total);
            *line = Line { due: now + INTERVAL, width: text.len() };
            let _ = write!(io::stderr(), "\r{text}");
        }
    }));
    let width = line.lock().unwrap_or_else(PoisonError::into_inner).width;
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
    outcome
}
