//! What sprigg's own tests share: skipping aloud, and comparing pictures. Never makes a GL context.
//!
//! ```
//! let context: Result<&str, String> = Ok("a context");
//! let Some(context) = sprigg_testing::gl(context) else { return };
//! assert_eq!(context, "a context");
//! ```

#[path = "../../conformance/src/compare.rs"]
mod compare;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs, io, thread};

pub use compare::assert_same_picture;
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
/// With `#[macro_use] extern crate sprigg_testing`, this makes every `#[test]` one for a browser.
#[cfg(target_family = "wasm")]
pub use wasm_bindgen_test::wasm_bindgen_test as test;

/// The folder of other people's files that `SPRIGG_CORPUS` names. If it is not set, says that the test is
/// skipped.
///
/// # Panics
///
/// If the variable names something that is not a folder.
pub fn corpus() -> Option<PathBuf> {
    let Some(folder) = variable("SPRIGG_CORPUS") else {
        skip("SPRIGG_CORPUS is not set");
        return None;
    };
    assert!(folder.is_dir(), "SPRIGG_CORPUS is {}, which is not a folder", folder.display());
    Some(folder)
}

/// Passes on something that needed OpenGL. If it could not be had, says that the test is skipped.
///
/// # Panics
///
/// Instead of skipping, if `SPRIGG_REQUIRE_GL` is set, or in a browser.
#[track_caller]
pub fn gl<T, E: Display>(attempt: Result<T, E>) -> Option<T> {
    match attempt {
        Ok(value) => Some(value),
        Err(cause) => {
            let is_required = variable("SPRIGG_REQUIRE_GL").is_some() || cfg!(target_family = "wasm");
            assert!(!is_required, "OpenGL is required, but: {cause}");
            skip(cause);
            None
        }
    }
}

/// Says that the running test is skipped, where the test harness cannot hide it.
///
/// The line is also added to the file that `SPRIGG_SKIP_LOG` names, from which `cargo xtask test` makes its
/// closing summary.
pub fn skip(reason: impl Display) {
    let reason = reason.to_string().replace('\n', " ");
    let line = format!("skipped {}: {reason}\n", thread::current().name().unwrap_or("a test"));
    // The harness captures `eprintln!`, but not the stream itself. A lost notice is no reason to fail.
    let _ = io::stderr().write_all(line.as_bytes());
    if let Some(log) = variable("SPRIGG_SKIP_LOG") {
        let log = fs::File::options().create(true).append(true).open(log);
        let _ = log.and_then(|mut log| log.write_all(line.as_bytes()));
    }
}

/// A PNG file with the colour that `paint` gives for each x and y.
///
/// # Panics
///
/// If it would have no pixels.
pub fn png(width: u32, height: u32, paint: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let (image, mut file) =
        (Image::from_fn(PixelSize::new(width, height), |at| paint(at.x, at.y)), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .and_then(|mut it| it.write_image_data(image.bytes()))
        .expect("the image has pixels");
    file
}

/// Runs a program to its end. Wine now and then fails to start one, and is asked again.
///
/// # Panics
///
/// If it cannot be started.
pub fn output(command: &mut Command) -> Output {
    const INTERNAL_ERROR: i32 = 1359;
    let is_hiccup = |cause: &io::Error| cfg!(windows) && cause.raw_os_error() == Some(INTERNAL_ERROR);
    let first = command.output();
    let outcome = if first.as_ref().is_err_and(is_hiccup) { command.output() } else { first };
    outcome.expect("the program starts")
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(red: u8, alpha: u8) -> Image {
        Image::filled(PixelSize::new(1, 1), Color::rgba(red, 0, 0, alpha))
    }

    #[test]
    fn only_visible_differences_beyond_the_tolerance_count() {
        assert_same_picture(&dot(255, 0), &dot(0, 0), 0);
        assert_same_picture(&dot(10, 255), &dot(11, 255), 1);
    }

    #[test]
    #[should_panic(expected = "1 pixels differ by over 1")]
    fn a_larger_difference_fails() {
        assert_same_picture(&dot(10, 255), &dot(12, 255), 1);
    }
}
