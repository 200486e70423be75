//! The drawing tests that every backend must pass. Each draws through a backend of yours, and compares the picture with
//! one that was worked out by hand, or with the CPU backend's. The backend needs targets and reading back.
//!
//! ```
//! use sprigg::soft::SoftBackend;
//! use sprigg_conformance::{CASES, Outcome};
//!
//! for case in CASES.iter().filter(|case| case.name().starts_with("shapes")) {
//!     assert_eq!(case.run(&mut SoftBackend::new()), Outcome::Passed);
//! }
//! ```
//!
//! [`check`] runs them all in turn, and [`tests!`] makes a `#[test]` of each.

#![expect(clippy::unwrap_used, reason = "a case fails by panicking")]

mod agreement;
mod batching;
mod blocks;
mod cameras;
mod compare;
mod drivers;
mod layers;
mod lettering;
mod lights;
mod list;
mod live_pages;
mod looks;
mod maps;
mod order;
mod particles;
mod paths;
mod pieces;
mod shapes;
mod silhouettes;
mod sprites;
mod stage;
mod text;
mod text_pages;
mod textures;
mod virtual_screen;
mod wild;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use sprigg::prelude::*;
use sprigg::render::device::Ability;

pub use self::list::CASES;
use self::stage::{FIRST, Stage, art};

/// One test.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    name: &'static str,
    body: fn(&mut Stage<'_>),
}

/// How a [`Case`] went, if it did not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Every check held.
    Passed,
    /// It stopped at a draw that needs something which the device declares that it lacks.
    Lacked(Ability),
}

impl Case {
    /// Its group and what it checks, as in `shapes::a_line_…`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Runs it on a backend that has drawn nothing yet.
    ///
    /// # Panics
    /// If the backend fails it.
    pub fn run(&self, backend: &mut dyn Backend) -> Outcome {
        match catch_unwind(AssertUnwindSafe(|| (self.body)(&mut Stage::new(backend))))
            .map_err(Box::<dyn std::any::Any + Send>::downcast)
        {
            Ok(()) => Outcome::Passed,
            Err(Ok(ability)) => Outcome::Lacked(*ability),
            Err(Err(failure)) => resume_unwind(failure),
        }
    }
}

/// Runs every case on a new backend, prints how each went, and says whether none failed.
pub fn check<B: Backend>(mut new_backend: impl FnMut() -> B) -> bool {
    let [mut passed, mut left_out, mut failed] = [0; 3];
    for case in CASES {
        let (count, verdict) = match catch_unwind(AssertUnwindSafe(|| case.run(&mut new_backend()))) {
            Ok(Outcome::Passed) => (&mut passed, "passed".into()),
            Ok(Outcome::Lacked(ability)) => {
                (&mut left_out, format!("left out, as the device cannot {ability}"))
            }
            Err(_) => (&mut failed, "FAILED".into()),
        };
        *count += 1;
        println!("{}: {verdict}", case.name);
    }
    println!("{passed} passed, {left_out} left out, {failed} failed");
    failed == 0
}

impl Stage<'_> {
    /// Whether the backend counts what it is sent, as sprigg's GPU backends do.
    fn counts_uploads(&mut self) -> bool {
        let texture = self.backend.create_texture(&art("w"), Sampling::CRISP).unwrap();
        let sprite = self.catalog.add_image(texture, Anchor::Center, None).unwrap();
        let camera = Camera::new(PixelSize::new(1, 1));
        self.paint_through(&camera, |p| p.sprite(sprite.id(), FIRST, WorldPoint::ZERO)).1.uploaded_bytes > 0
    }
}
