//! Shader sources and drivers' logs. The backend reads a log only with a driver, so that module is built in here.

#[path = "../../../crates/gl/src/shader/log.rs"]
mod log;

use sprigg::diagnostic::Report;
use sprigg::material::ShaderSource;
use sprigg_shader::{BuiltIn, Stage};

use crate::exercise;

/// The input is a vertex stage, a fragment stage and a log, parted by lines of `===`.
pub(crate) fn read(input: &[u8]) -> bool {
    let input = String::from_utf8_lossy(input);
    let [vertex, fragment, log] = input.splitn(3, "\n===\n").collect::<Vec<_>>()[..] else { return false };
    let (is_embedded, is_effect) = (input.len() & 1 == 0, input.len() & 2 == 0);
    let vertex = Stage::new(is_embedded, "", &ShaderSource::new("main.vert", vertex));
    let fragment = ShaderSource::new("main.frag", fragment);
    let fragment = if is_effect {
        BuiltIn::effect(is_embedded, &fragment)
    } else {
        Stage::new(is_embedded, "", &fragment)
    };
    let problems = [
        fragment.unfed_inputs(&vertex),
        log::compile_errors(log, &fragment),
        log::link_errors(log, &vertex, &fragment),
        fragment.mistakes,
    ];
    exercise::report(&problems.into_iter().flatten().collect::<Report>());
    true
}
