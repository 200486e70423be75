//! Counts what a thread allocates, and can tell sprigg's allocations from wgpu's.

#![expect(unsafe_code, reason = "an allocator is unsafe to implement")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heap {
    pub(crate) allocations: u64,
    /// Those made while wgpu was on the stack, if that was traced.
    pub(crate) in_wgpu: u64,
    /// How much more is held than before.
    pub(crate) bytes: i64,
}

thread_local! {
    /// The count so far, and whether to trace. It is taken out while tracing, which allocates too.
    static COUNTING: Cell<Option<(Heap, bool)>> = const { Cell::new(None) };
}

/// Tracing reads the stack at each allocation, which is slow.
pub(crate) fn measure<T>(traces: bool, work: impl FnOnce() -> T) -> (T, Heap) {
    COUNTING.set(Some((Heap::default(), traces)));
    let result = work();
    (result, COUNTING.take().unwrap_or_default().0)
}

fn count(allocations: u64, bytes: i64) {
    let Some((mut heap, traces)) = COUNTING.take() else { return };
    heap.in_wgpu += u64::from(traces && allocations > 0 && is_in_wgpu());
    (heap.allocations, heap.bytes) = (heap.allocations + allocations, heap.bytes + bytes);
    COUNTING.set(Some((heap, traces)));
}

/// `std::backtrace` would deadlock here: with `RUST_BACKTRACE` set, a debug build of wgpu takes backtraces of
/// its own, which allocate while they hold the standard library's lock.
fn is_in_wgpu() -> bool {
    let mut is_found = false;
    backtrace::trace(|frame| {
        backtrace::resolve_frame(frame, |symbol| {
            let name = symbol.name().map(|it| it.to_string()).unwrap_or_default();
            let name = name.trim_start_matches('<');
            is_found |=
                ["wgpu::api::", "wgpu::backend::", "wgpu_core::"].iter().any(|it| name.starts_with(it));
        });
        !is_found
    });
    is_found
}

struct Counter;

#[global_allocator]
static COUNTER: Counter = Counter;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as i64);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, -(layout.size() as i64));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}
