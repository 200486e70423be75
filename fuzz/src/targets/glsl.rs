//! Shader sources and drivers' logs. The backend reads them only with a driver, so its modules are built in here.
#![allow(dead_code, reason = "some of their results go only to the driver")]

#[path = "../../../crates/gl/src/shader/glsl.rs"]
#[expect(clippy::module_inception, reason = "the other modules know it by this name")]
mod glsl;
#[path = "../../../crates/gl/src/shader/log.rs"]
mod log;
#[path = "../../../crates/gl/src/shader/stage.rs"]
mod stage;

use sprigg::diagnostic::Report;
use sprigg::material::ShaderSource;

use self::stage::Stage;
use crate::exercise;

/// The input is a vertex stage, a fragment stage and a log, parted by lines of `===`.
pub(crate) fn read(input: &[u8]) -> bool {
    let input = String::from_utf8_lossy(input);
    let [vertex, fragment, log] = input.splitn(3, "\n===\n").collect::<Vec<_>>()[..] else { return false };
    let (is_embedded, is_effect) = (input.len() & 1 == 0, input.len() & 2 == 0);
    let vertex = Stage::new(is_embedded, "", &ShaderSource::new("main.vert", vertex));
    let stage = if is_effect { Stage::effect } else { Stage::new };
    let fragment = stage(is_embedded, "void main() {}", &ShaderSource::new("main.frag", fragment));
    let problems = [
        fragment.unfed_inputs(&vertex),
        log::compile_errors(log, &fragment),
        log::link_errors(log, &vertex, &fragment),
        fragment.mistakes,
    ];
    exercise::report(&problems.into_iter().flatten().collect::<Report>());
    true
}
