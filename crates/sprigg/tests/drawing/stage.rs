//! Each backend in turn, for the conformance suite's stage.

#[path = "../../../conformance/src/stage.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod shared;

use sprigg::window::Headless;

pub(crate) use self::shared::*;

/// Runs `test` on every backend that this machine has.
#[allow(dead_code, reason = "not every program that shares this file needs it")]
pub(crate) fn on_each_backend(test: impl Fn(&mut Stage<'_>)) {
    println!("on soft");
    on_soft(&test);
    on_each_gpu(test);
}

/// Runs `test` on those that have shaders.
pub(crate) fn on_each_gpu(test: impl Fn(&mut Stage<'_>)) {
    on_each_gl(&test);
    #[cfg(all(feature = "wgpu", not(target_family = "wasm")))]
    if let Some((mut backend, _)) =
        sprigg_testing::gl(sprigg::window::headless(sprigg::window::BackendChoice::Wgpu))
    {
        println!("on wgpu");
        test(&mut Stage::new(&mut *backend));
        // A validation error comes out of the next draw.
        Stage::new(&mut *backend).paint(1, 1, |_| Ok(()));
    }
}

/// Runs `test` on every kind of OpenGL that this machine has.
pub(crate) fn on_each_gl(test: impl Fn(&mut Stage<'_>)) {
    on_each_context(|context| test(&mut Stage::new(context.backend())));
}

/// The same, for a test that makes GL calls of its own. [`Stage::new`] takes the context's backend.
pub(crate) fn on_each_context(test: impl Fn(&mut Headless)) {
    on_each_watched(|context, _| test(context));
}

/// The same, with the context's functions. Every test fails on an OpenGL error or a leaked object.
pub(crate) fn on_each_watched(test: impl Fn(&mut Headless, &crate::watch::Functions)) {
    for &api in crate::watch::APIS {
        if let Some(mut context) = sprigg_testing::gl(Headless::with_api(api)) {
            println!("on {api:?}");
            crate::watch::watched(&mut context, &test);
        }
    }
}
