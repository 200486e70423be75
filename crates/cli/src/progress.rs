//! A line on a terminal that says what is being done, once work has taken long enough for anyone to wonder.

use std::fmt::{self, Display};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use sprigg::assets::Loader;

/// When the command's first task began, so that many short ones count as one long one.
static START: LazyLock<Instant> = LazyLock::new(Instant::now);
const QUIET_START: Duration = Duration::from_millis(500);

/// Shows nothing unless standard error is a terminal, and leaves no trace when dropped.
#[derive(Clone)]
pub(crate) struct Line(ProgressBar);

impl Line {
    pub(crate) fn new() -> Self {
        LazyLock::force(&START);
        let bar =
            ProgressBar::no_length().with_style(style(String::new())).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            // One step, such as compressing a picture, may be all of the wait.
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    pub(crate) fn show(&self, task: impl Display, done: usize, total: usize) {
        if !self.0.is_hidden() {
            self.0.set_style(style(if total > 1 {
                format!("{task}: {done} of {total}")
            } else {
                task.to_string()
            }));
        }
    }
}

fn style(text: String) -> ProgressStyle {
    let write = move |_: &ProgressState, out: &mut dyn fmt::Write| {
        _ = out.write_str(if START.elapsed() < QUIET_START { "" } else { &text });
    };
    ProgressStyle::with_template("{text}").expect("the template is one key").with_key("text", write)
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
    let line = Line::new();
    line.show("reading", 0, 1);
    let shared = line.clone();
    let outcome = work(&loader.on_progress(move |it| shared.show(it.stage, it.done, it.total)));
    line.0.finish_and_clear();
    outcome
}
