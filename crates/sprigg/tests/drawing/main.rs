//! The conformance suite on each backend, and the drawing tests that need more than a backend.
#![cfg(test)]

#[cfg(target_family = "wasm")]
#[macro_use]
extern crate sprigg_testing;

mod imported;
mod screens;
mod stage;
#[cfg_attr(not(target_family = "wasm"), path = "../opengl/watch.rs")]
#[cfg_attr(target_family = "wasm", path = "../opengl/watch_web.rs")]
mod watch;

use sprigg_conformance::{Case, Outcome};

sprigg_conformance::tests!(on_each_backend);

fn on_each_backend(case: &Case) {
    stage::on_each_backend(|stage| assert_eq!(case.run(stage.backend), Outcome::Passed));
}
