//! Reloading leaves nothing behind. This is a program of its own, since it counts the heap of every thread.
#![cfg(test)]
#![expect(unsafe_code, reason = "it has its own allocator, and asks OpenGL itself")]

#[expect(dead_code, reason = "the rest is for the other tests")]
#[path = "reloading/rig.rs"]
mod rig;

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use sprigg::window::Headless;

use crate::rig::*;

static HEAP: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.fetch_add(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are those that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HEAP.fetch_sub(layout.size(), Ordering::Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

type IsName = unsafe extern "system" fn(u32) -> u8;

/// A function such as `glIsTexture` for each kind of object.
fn probes(context: &Headless) -> [IsName; 8] {
    let kinds = [
        c"glIsTexture",
        c"glIsProgram",
        c"glIsShader",
        c"glIsBuffer",
        c"glIsFramebuffer",
        c"glIsRenderbuffer",
        c"glIsSampler",
        c"glIsVertexArray",
    ];
    // SAFETY: every `glIs` function has this signature.
    kinds.map(|kind| unsafe { std::mem::transmute::<*const c_void, IsName>(context.function(kind)) })
}

/// Ten reloads of every sort, which leave the files as they were.
fn round(project: &Project, game: &mut Game<&mut sprigg::gl::GlBackend>) {
    let mut shorter = cast();
    shorter["hero"] = strip("art/hero.png", 1, 1);
    for (path, bytes) in [
        ("art/hero.png", png("bw")),
        ("art/hero.png", png("rg")[..40].to_vec()),
        ("art/hero.png", png("rg")),
        ("cast.json", document(&shorter).into_bytes()),
        ("cast.json", document(&json!({ "hero": cast()["hero"] })).into_bytes()),
        ("cast.json", document(&cast()).into_bytes()),
        ("a.frag", fragment("grba").into_bytes()),
        ("a.frag", fragment("oops").into_bytes()),
        ("a.frag", fragment("rgba").into_bytes()),
        ("art/ghost.png", png("r")),
    ] {
        project.save(path, bytes);
        assert_eq!(game.next().files(), [path]);
        game.frames("game:ghost");
    }
    assert_eq!([game.frames("game:hero"), game.frames("game:ghost")], ["rg", "r"]);
}

#[test]
fn after_500_reloads_the_heap_and_the_drivers_objects_are_where_they_were() {
    /// The watcher's channels free their messages in blocks, and its thread may still be tidying up. A leak of
    /// the smallest thing that a reload makes would pass this several times over.
    const SLACK: usize = 8 << 10;
    /// Far more than the test uses, even if the driver reuses none.
    const NAMES: u32 = 20_000;

    let Some(mut context) = sprigg_testing::gl(Headless::new()) else { return };
    let (probes, project) = (probes(&context), Project::new().with_ghost());
    let mut game = Game::on(context.backend(), project.root(), WatchOptions::new().settle(Duration::ZERO));
    let mut measure_after = |rounds| {
        (0..rounds).for_each(|_| round(&project, &mut game));
        // SAFETY: the backend has just drawn, so its context is current. Any number may be asked about.
        let objects = probes.map(|is_kind| (1..NAMES).filter(|&name| unsafe { is_kind(name) } != 0).count());
        (HEAP.load(Ordering::Relaxed), objects)
    };
    // The first rounds move sprites to pages of their own, and grow every list to its working size.
    let (before, after) = (measure_after(3), measure_after(50));
    println!("bytes and objects: {before:?}, then {after:?}");
    assert!(before.1[0] > 0 && before.1[1] > 0, "the scan sees no textures or programs");
    assert_eq!(after.1, before.1);
    assert!(after.0 <= before.0 + SLACK, "the heap grew from {} to {} bytes", before.0, after.0);
}
