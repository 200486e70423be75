//! The wgpu backend beyond the conformance suite: as a guest, with effects and materials, and what it allocates.
#![cfg(test)]

mod allocation;
mod effects;
mod guest;
#[path = "../../examples/bench_scene/heap.rs"]
mod heap;
mod materials;
#[path = "../opengl/rig.rs"]
#[expect(dead_code, unused_imports, reason = "the OpenGL tests use the rest")]
mod rig;
#[path = "../drawing/stage.rs"]
mod stage;
#[path = "../opengl/watch.rs"]
mod watch;

use sprigg::wgpu::WgpuBackend;

fn backend() -> Option<WgpuBackend> {
    sprigg_testing::gl(pollster::block_on(WgpuBackend::request()))
}

fn on_wgpu(test: impl FnOnce(&mut stage::Stage<'_>)) {
    backend().iter_mut().next().map(|backend| stage::Stage::new(backend)).as_mut().map(test);
}

/// The code, the line from 1 and the marked text of a problem.
fn place<'a>(problem: &rig::Diagnostic, source: &'a str) -> (&'static str, usize, &'a str) {
    let span = problem.span().unwrap_or_else(|| panic!("{problem} has no place"));
    (problem.code().name(), source[..span.start].matches('\n').count() + 1, &source[span])
}
