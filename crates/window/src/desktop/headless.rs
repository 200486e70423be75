#![expect(unsafe_code, reason = "this module opens displays and makes contexts")]

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::Display;
use glutin::prelude::*;
use sprigg_gl::GlBackend;

use super::context::Context;
use crate::error::first_success;
use crate::{GlApi, WindowError};

/// An OpenGL backend with no window, for pictures and tests. It draws only to targets.
///
/// Any number may exist at once, on one thread or many, each staying on the thread that made it.
///
/// | System | Uses |
/// |---|---|
/// | Linux and BSD | The first EGL device that works, which may be Mesa's software driver. No display server |
/// | Windows | An EGL device if there is one. Else a hidden window, which needs the `window` feature and the thread that all windows share |
/// | macOS | A context with no view, on the main thread only |
#[derive(Debug)]
pub struct Headless {
    backend: GlBackend,
    context: Rc<Context>,
    api: GlApi,
}

impl Headless {
    /// Makes an OpenGL 3.3 core context, or failing that an OpenGL ES 3.0 one.
    ///
    /// # Errors
    ///
    /// If no driver gives either.
    pub fn new() -> Result<Self, WindowError> {
        first_success(GlApi::PREFERRED.into_iter().map(Self::with_api))
    }

    /// Makes a context of exactly this kind.
    ///
    /// # Errors
    ///
    /// If no driver gives one.
    pub fn with_api(api: GlApi) -> Result<Self, WindowError> {
        let finish = |context: Rc<Context>| Ok(Self { backend: context.backend()?, context, api });
        let made = displays()
            .and_then(|displays| first_success(displays.map(|display| finish(surfaceless(&display?, api)?))));
        #[cfg(all(windows, feature = "window"))]
        let made = made.or_else(|_| finish(super::gl_screen::hidden_context(api)?));
        made
    }

    /// The kind of context that this is.
    pub const fn api(&self) -> GlApi {
        self.api
    }

    /// The backend, to load and draw with.
    pub const fn backend(&mut self) -> &mut GlBackend {
        &mut self.backend
    }

    /// The backend alone. It keeps the context alive.
    pub fn into_backend(self) -> GlBackend {
        self.backend
    }

    /// The address of an OpenGL function, or null, for making GL calls of your own.
    pub fn function(&self, name: &CStr) -> *const c_void {
        self.context.function(name)
    }

    /// Makes this the thread's current context, for GL calls of your own. The backend does so by itself.
    ///
    /// # Errors
    ///
    /// If the driver refuses.
    pub fn make_current(&self) -> Result<(), WindowError> {
        self.context.activate().map_err(WindowError::no_gl)
    }
}

fn surfaceless(display: &Display, api: GlApi) -> Result<Rc<Context>, WindowError> {
    // The default asks for window surfaces, which a device does not have.
    let wanted = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
    let config = api.config(display, wanted)?;
    // SAFETY: the config is this display's, and the attributes name no window.
    let context = unsafe { display.create_context(&config, &api.attributes().build(None)) };
    let context = context.map_err(|cause| api.refused(cause))?.treat_as_possibly_current();
    Ok(Context::new(context, |context| match context {
        #[cfg(not(target_os = "macos"))]
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        #[cfg(target_os = "macos")]
        PossiblyCurrentContext::Cgl(context) => context.make_current_surfaceless(),
        #[allow(unreachable_patterns, reason = "which kinds exist depends on glutin's features")]
        _ => Err(glutin::error::ErrorKind::NotSupported("this kind of context needs a surface").into()),
    }))
}

/// A display for each device, opened when first reached.
///
/// EGL gives every caller the same display for a device, and terminating it would break the contexts of
/// other threads. So each is opened once and never dropped.
#[cfg(not(target_os = "macos"))]
fn displays() -> Result<impl Iterator<Item = Result<Display, WindowError>>, WindowError> {
    use std::sync::{LazyLock, OnceLock};

    use glutin::api::egl::{self, device::Device};
    use glutin::error::ErrorKind;

    type Slot = (Device, OnceLock<Result<egl::display::Display, WindowError>>);
    static DEVICES: LazyLock<Result<Vec<Slot>, WindowError>> = LazyLock::new(|| {
        let devices = Device::query_devices().map_err(|cause| match cause.error_kind() {
            ErrorKind::NotFound => WindowError::no_gl("the EGL library is not installed"),
            _ => WindowError::no_gl(format_args!("EGL finds no driver, such as Mesa ({cause})")),
        })?;
        Ok(devices.map(|device| (device, OnceLock::new())).collect())
    });

    Ok(DEVICES.as_ref().map_err(Clone::clone)?.iter().map(|(device, display)| {
        // SAFETY: no native display is passed, so there is no handle that could dangle.
        let open = || unsafe { egl::display::Display::with_device(device, None) };
        display.get_or_init(|| open().map_err(WindowError::no_gl)).clone().map(Display::Egl)
    }))
}

#[cfg(target_os = "macos")]
fn displays() -> Result<impl Iterator<Item = Result<Display, WindowError>>, WindowError> {
    use glutin::display::DisplayApiPreference;
    use raw_window_handle::AppKitDisplayHandle;

    // glutin would wait for the main thread's run loop, which may never turn.
    if std::thread::current().name() != Some("main") {
        return Err(WindowError::no_gl("macOS makes contexts on the main thread only"));
    }
    // SAFETY: this kind of handle holds no pointer.
    let display = unsafe { Display::new(AppKitDisplayHandle::new().into(), DisplayApiPreference::Cgl) };
    Ok(std::iter::once(display.map_err(WindowError::no_gl)))
}
