//! Proof, from the driver itself, that a test caused no OpenGL error and leaked no object.
#![allow(unsafe_code, reason = "this module asks OpenGL itself")]

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use glow::HasContext;
use sprigg::window::{GlApi, Headless};

pub(crate) type Functions = glow::Context;

pub(crate) const APIS: &[GlApi] = &[GlApi::Core, GlApi::Es];

type IsName = unsafe extern "system" fn(u32) -> u8;

const KINDS: [&CStr; 8] = [
    c"glIsBuffer",
    c"glIsFramebuffer",
    c"glIsProgram",
    c"glIsRenderbuffer",
    c"glIsSampler",
    c"glIsShader",
    c"glIsTexture",
    c"glIsVertexArray",
];

/// Far more names than any test uses.
const LAST_NAME: u32 = 4096;

/// Runs `test`, shuts the backend down, and fails on any OpenGL error or surviving object.
pub(crate) fn watched(context: &mut Headless, test: impl FnOnce(&mut Headless, &glow::Context)) {
    let (gl, errors) = listen(context);
    assert!(!live(context, c"glIsProgram").is_empty(), "the scan does not see the built-in programs");
    test(context, &gl);
    context.backend().shut_down();
    context.make_current().unwrap();
    assert_eq!(*errors.lock().unwrap(), [""; 0], "OpenGL errors");
    // SAFETY: the context is current.
    assert_eq!(unsafe { gl.get_error() }, glow::NO_ERROR);
    for kind in KINDS {
        assert_eq!(live(context, kind), [], "names that {kind:?} still knows");
    }
}

/// The names that a function such as `glIsTexture` knows.
pub(crate) fn live(context: &Headless, is_kind: &CStr) -> Vec<NonZeroU32> {
    context.make_current().unwrap();
    // SAFETY: every `glIs` function has this signature, and both dialects have all of them.
    let is_kind = unsafe { std::mem::transmute::<*const c_void, IsName>(context.function(is_kind)) };
    // SAFETY: the context is current, and any number may be asked about.
    (1..=LAST_NAME).filter(|&name| unsafe { is_kind(name) } != 0).filter_map(NonZeroU32::new).collect()
}

/// The backend clears the error flag at times, so errors are taken from the debug output.
fn listen(context: &Headless) -> (glow::Context, Arc<Mutex<Vec<String>>>) {
    context.make_current().unwrap();
    let errors = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&errors);
    // SAFETY: the context is current, and the functions are its own.
    unsafe {
        let mut gl = glow::Context::from_loader_function_cstr(|name| context.function(name));
        println!("{}", gl.get_parameter_string(glow::VERSION));
        assert_eq!(gl.get_error(), glow::NO_ERROR, "starting the backend caused an error");
        if !gl.supports_debug() {
            sprigg_testing::skip("with no debug output, only the last OpenGL error is seen");
            return (gl, errors);
        }
        gl.enable(glow::DEBUG_OUTPUT);
        gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
        gl.debug_message_callback(move |source, kind, _, _, message| {
            if (source, kind) == (glow::DEBUG_SOURCE_API, glow::DEBUG_TYPE_ERROR) {
                heard.lock().unwrap().push(message.to_owned());
            }
        });
        gl.enable(glow::TEXTURE0);
        assert_eq!(gl.get_error(), glow::INVALID_ENUM);
        assert_eq!(errors.lock().unwrap().drain(..).count(), 1, "a deliberate error went unheard");
        (gl, errors)
    }
}
