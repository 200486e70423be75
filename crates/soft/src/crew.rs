//! Threads that stay between frames and help with borrowed work, which allocates nothing.
#![expect(unsafe_code, reason = "lends work to threads that outlive it, as `thread::scope` does")]

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::{fmt, mem};

type Work<'a> = &'a (dyn Fn() + Sync);

/// The caller's thread and some workers, which start when first needed and end when this is dropped.
pub(crate) struct Crew {
    size: NonZeroUsize,
    workers: Option<Vec<JoinHandle<()>>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    /// Only there while [`Crew::run`] is running.
    work: Option<Work<'static>>,
    round: u64,
    busy: usize,
    panic: Option<Box<dyn Any + Send>>,
    is_dismissed: bool,
}

impl Crew {
    pub(crate) fn new(size: NonZeroUsize) -> Self {
        Self { size, workers: None, shared: Arc::default() }
    }

    pub(crate) const fn size(&self) -> NonZeroUsize {
        self.size
    }

    /// Calls `work` here, and on each worker that is ready in time. One call alone must do it all.
    pub(crate) fn run(&mut self, work: Work<'_>) {
        let shared = &self.shared;
        self.workers.get_or_insert_with(|| {
            let spawn = |_| {
                let shared = Arc::clone(shared);
                Builder::new().name("sprigg-soft".into()).spawn(move || shared.serve()).ok()
            };
            // Where threads cannot be had, this one does the work.
            (1..self.size.get()).map_while(spawn).collect()
        });
        // SAFETY: a worker only takes the reference under the lock, and counts as busy until it is done
        // with it. Below, even after a panic, it is withdrawn and every busy worker is waited for.
        let lent = unsafe { mem::transmute::<Work<'_>, Work<'static>>(work) };
        let mut state = shared.lock();
        (state.work, state.round) = (Some(lent), state.round.wrapping_add(1));
        drop(state);
        shared.posted.notify_all();

        let outcome = catch_unwind(AssertUnwindSafe(work));
        let mut state = shared.lock();
        state.work = None;
        while state.busy > 0 {
            state = shared.finished.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        if let Some(panic) = outcome.err().or(state.panic.take()) {
            drop(state);
            resume_unwind(panic);
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        let (mut state, mut served) = (self.lock(), 0);
        while !state.is_dismissed {
            let Some(work) = state.work.filter(|_| state.round != served) else {
                state = self.posted.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            (served, state.busy) = (state.round, state.busy + 1);
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(work));
            state = self.lock();
            state.busy -= 1;
            self.finished.notify_one();
            if let Err(panic) = outcome {
                state.panic = Some(panic);
            }
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.shared.lock().is_dismissed = true;
        self.shared.posted.notify_all();
        for worker in self.workers.take().into_iter().flatten() {
            // A worker's panics have all been passed on.
            drop(worker.join());
        }
    }
}

impl fmt::Debug for Crew {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Crew({})", self.size)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn every_worker_helps_passes_on_its_panic_and_ends_with_the_crew() {
        let (mut crew, all_three) = (Crew::new(NonZeroUsize::new(3).unwrap()), Barrier::new(3));
        let work = || {
            all_three.wait();
            if std::thread::current().name() == Some("sprigg-soft") {
                resume_unwind(Box::new(7));
            }
        };
        for _ in 0..20 {
            let panic = catch_unwind(AssertUnwindSafe(|| crew.run(&work))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&7));
        }
        let shared = Arc::downgrade(&crew.shared);
        drop(crew);
        assert_eq!(shared.strong_count(), 0);
    }
}
