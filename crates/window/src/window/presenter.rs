use sprigg_gl::GlBackend;
use sprigg_grid::PixelSize;
use sprigg_render::Backend;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::screen::Screen;
use super::soft_screen::SoftScreen;
use crate::error::first_success;
use crate::{GlApi, WindowError, WindowOptions};

/// A backend, and the native window that shows what it draws.
pub(super) enum Presenter {
    Gl(Box<GlBackend>, Screen),
    Soft(Box<SoftScreen>),
}

impl Presenter {
    pub(super) fn gl(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        first_success(GlApi::PREFERRED.into_iter().map(|api| {
            let screen = Screen::open(event_loop, options, api)?;
            let backend = screen.context.backend()?;
            screen.set_vsync(options.vsync);
            Ok(Self::Gl(Box::new(backend), screen))
        }))
    }

    pub(super) fn soft(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        Ok(Self::Soft(Box::new(SoftScreen::open(event_loop, options)?)))
    }

    pub(super) fn window(&self) -> &Window {
        match self {
            Self::Gl(_, screen) => &screen.window,
            Self::Soft(screen) => screen.window(),
        }
    }

    pub(super) fn backend(&mut self) -> &mut dyn Backend {
        match self {
            Self::Gl(backend, _) => &mut **backend,
            Self::Soft(screen) => &mut screen.backend,
        }
    }

    pub(super) fn resize(&mut self, size: PixelSize) {
        match self {
            Self::Gl(backend, screen) => {
                screen.resize(size);
                backend.set_screen_size(size);
            }
            Self::Soft(screen) => screen.resize(size),
        }
    }

    pub(super) fn show(&mut self) -> Result<(), String> {
        match self {
            Self::Gl(_, screen) => screen.swap(),
            Self::Soft(screen) => screen.show().map_err(|cause| format!("cannot show the frame: {cause}")),
        }
    }
}
