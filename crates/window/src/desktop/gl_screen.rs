//! A native window joined to a GL context.
#![expect(unsafe_code, reason = "this module gives native handles to the GL driver")]

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use glutin::config::ConfigTemplateBuilder;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use sprigg_gl::GlBackend;
use sprigg_grid::PixelSize;
use sprigg_render::{Backend, RenderError};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::Site;
use super::context::Context;
use crate::error::{first_success, refused};
use crate::window::Screen;
use crate::{GlApi, WindowError};

pub(super) struct GlScreen {
    backend: GlBackend,
    context: Rc<Context>,
    canvas: Rc<Canvas>,
}

/// The order of the fields keeps the window alive for as long as its surface.
struct Canvas {
    surface: Surface<WindowSurface>,
    window: Arc<Window>,
}

/// One of the system's ways to OpenGL. WGL needs the window first.
type Driver = fn(Option<RawWindowHandle>) -> DisplayApiPreference;

const DRIVERS: &[Driver] = &[
    #[cfg(windows)]
    DisplayApiPreference::Wgl,
    #[cfg(not(target_os = "macos"))]
    |_| DisplayApiPreference::Egl,
    #[cfg(all(unix, not(target_os = "macos")))]
    |_| DisplayApiPreference::Glx(Box::new(winit::platform::x11::register_xlib_error_hook)),
    #[cfg(target_os = "macos")]
    |_| DisplayApiPreference::Cgl,
];

impl GlScreen {
    pub(super) fn open(site: Site<'_>) -> Result<Self, WindowError> {
        first_success(GlApi::PREFERRED.into_iter().map(|api| Self::with_api(site, api)))
    }

    fn with_api(site: Site<'_>, api: GlApi) -> Result<Self, WindowError> {
        first_success(DRIVERS.iter().map(|&driver| Self::open_with(site, api, driver)))
    }

    // glutin-winit's `DisplayBuilder` does much of this, but leaves no way to say that no format suits.
    fn open_with(
        Site { event_loop, options }: Site<'_>,
        api: GlApi,
        driver: Driver,
    ) -> Result<Self, WindowError> {
        // Windows picks a format for a window, while X11 makes a window for a format.
        let early = cfg!(windows).then(|| event_loop.create_window(options.attributes())).transpose();
        let early = early.map_err(refused)?;
        let early_handle = early.as_ref().map(handle).transpose()?;
        let connection = event_loop.display_handle().map_err(refused)?.as_raw();
        // SAFETY: the event loop, and so its connection, is never dropped, and the window is alive.
        let display = unsafe { Display::new(connection, driver(early_handle)) }.map_err(|cause| {
            WindowError::no_gl(format_args!("the display has no driver for it ({cause})"))
        })?;

        // Materials may test depth.
        let wanted = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(16).with_stencil_size(0);
        let config = api.config(
            &display,
            early_handle.into_iter().fold(wanted, ConfigTemplateBuilder::compatible_with_native_window),
        )?;
        let window = Arc::new(match early {
            Some(window) => window,
            None => {
                glutin_winit::finalize_window(event_loop, options.attributes(), &config).map_err(refused)?
            }
        });

        // SAFETY: the config is this display's, and the context keeps the window alive through `canvas`.
        let context =
            unsafe { display.create_context(&config, &api.attributes().build(Some(handle(&window)?))) };
        let context = context.map_err(|cause| api.refused(cause))?.treat_as_possibly_current();
        let linear = SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false));
        let attributes = window.build_surface_attributes(linear).map_err(refused)?;
        // SAFETY: `Canvas` drops the surface before the window.
        let surface = unsafe { display.create_window_surface(&config, &attributes) };
        let surface = surface.map_err(|cause| api.refused(cause))?;

        let canvas = Rc::new(Canvas { surface, window });
        let bound = Rc::clone(&canvas);
        let context = Context::new(context, move |context| context.make_current(&bound.surface));
        Ok(Self { backend: context.backend()?, context, canvas })
    }
}

impl Screen for GlScreen {
    fn backend(&mut self) -> &mut dyn Backend {
        &mut self.backend
    }

    fn resize(&mut self, size: PixelSize) {
        if let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) {
            self.canvas.surface.resize(&self.context.raw, width, height);
        }
        self.backend.set_screen_size(size);
    }

    fn show(&mut self) -> Result<(), RenderError> {
        self.context.activate().map_err(RenderError::Driver)?;
        let swapped = self.canvas.surface.swap_buffers(&self.context.raw);
        swapped.map_err(|cause| RenderError::Driver(format!("cannot show the frame: {cause}")))
    }

    fn window(&self) -> &Arc<Window> {
        &self.canvas.window
    }

    fn set_vsync(&mut self, vsync: bool) -> bool {
        let interval = if vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if self.context.activate().is_ok() {
            // A driver that offers no choice still draws.
            let _ = self.canvas.surface.set_swap_interval(&self.context.raw, interval);
        }
        true
    }
}

fn handle(window: &Window) -> Result<RawWindowHandle, WindowError> {
    Ok(window.window_handle().map_err(refused)?.as_raw())
}

/// A context on a window that is never shown: WGL has no other way to a modern one.
#[cfg(windows)]
pub(super) fn hidden_context(api: GlApi) -> Result<Rc<Context>, WindowError> {
    let options = &crate::WindowOptions::new("").size(PixelSize::new(1, 1));
    Ok(super::System::get()?
        .inside_loop(|event_loop| GlScreen::with_api(Site { event_loop, options }, api))??
        .context)
}
