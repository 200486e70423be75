//! Proof, from the browser itself, that a test caused no WebGL error and leaked no object.

use std::ffi::CStr;

use js_sys::{Array, eval};
use sprigg::window::{GlApi, Headless};

/// No test in a browser makes calls of its own.
pub(crate) struct Functions;

pub(crate) const APIS: &[GlApi] = &[GlApi::Es];

/// The backend clears the error flag at times, so whoever reads that is overheard.
const SPY: &str = "
    globalThis.spy ??= (() => {
        const spy = {}, all = WebGL2RenderingContext.prototype, getError = all.getError;
        all.getError = function () {
            const error = getError.call(this);
            if (error) spy.errors.push(`0x${error.toString(16)}`);
            return error;
        };
        for (const kind of ['Buffer', 'Framebuffer', 'Program', 'Renderbuffer', 'Sampler', 'Shader', 'Texture', 'VertexArray']) {
            const create = all['create' + kind];
            all['create' + kind] = function (...given) {
                const made = create.apply(this, given);
                if (spy.gl !== this) Object.assign(spy, { gl: this, made: [], errors: [] });
                spy.made.push([kind, made]);
                return made;
            };
        }
        spy.live = wanted => spy.made.filter(([kind, it]) => kind.endsWith(wanted) && spy.gl['is' + kind](it)).map(it => it[0]);
        return spy;
    })()";

fn ask(question: &str) -> Vec<String> {
    Array::from(&eval(question).unwrap()).iter().filter_map(|answer| answer.as_string()).collect()
}

/// Runs `test` on a context that is watched from its start, and fails on any error or surviving object.
pub(crate) fn watched(context: &mut Headless, test: impl FnOnce(&mut Headless, &Functions)) {
    eval(SPY).unwrap();
    *context = Headless::new().unwrap();
    assert!(!live(context, c"glIsProgram").is_empty(), "the spy does not see the built-in programs");
    test(context, &Functions);
    context.backend().shut_down();
    assert_eq!(ask("spy.gl.getError(), spy.errors"), [""; 0], "WebGL errors");
    assert_eq!(ask("spy.live('')"), [""; 0], "objects that survive");
    assert_eq!(
        ask("spy.gl.enable(0), spy.gl.getError(), spy.errors"),
        ["0x500"],
        "a deliberate error went unheard"
    );
}

/// A word for each object that a function such as `glIsTexture` knows.
pub(crate) fn live(_: &Headless, is_kind: &CStr) -> Vec<String> {
    ask(&format!("spy.live('{}')", &is_kind.to_string_lossy()[4..]))
}
