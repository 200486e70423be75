use std::rc::Rc;
use std::thread;
use std::time::Duration;

use sprigg_gl::GlBackend;
use sprigg_grid::{PixelRect, PixelSize};
use sprigg_render::{Backend, DrawList, FrameStats, Output, RenderError};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::System;
use super::pacer::Pacer;
use super::screen::Screen;
use super::soft_screen::SoftScreen;
use crate::error::first_success;
use crate::window::Mail;
use crate::{ChosenBackend, GlApi, WindowError, WindowOptions};

/// How long a hidden window rests in place of a frame.
const NAP: Duration = Duration::from_millis(50);

/// A backend, and the native window that shows what it draws.
pub(crate) struct Presenter {
    surface: Surface,
    pacer: Pacer,
    system: &'static System,
    pub(crate) window: Rc<Window>,
}

enum Surface {
    Gl(Box<GlBackend>, Screen),
    Soft(Box<SoftScreen>),
}

impl Presenter {
    pub(super) fn open(
        system: &'static System,
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
    ) -> Result<(Self, ChosenBackend), WindowError> {
        let gl = |api| {
            let screen = Screen::open(event_loop, options, api)?;
            Ok(Surface::Gl(Box::new(screen.context.backend()?), screen))
        };
        let (surface, chosen) = options.backend.choose(
            || first_success(GlApi::PREFERRED.into_iter().map(gl)),
            || Ok(Surface::Soft(Box::new(SoftScreen::open(event_loop, options)?))),
        )?;
        let window = Rc::clone(match &surface {
            Surface::Gl(_, screen) => &screen.window,
            Surface::Soft(screen) => screen.window(),
        });
        let pacer = Pacer::new(&window, options.vsync, chosen.is_gl());
        if let Surface::Gl(_, screen) = &surface {
            screen.set_vsync(options.vsync && matches!(pacer, Pacer::Driver));
        }
        Ok((Self { surface, pacer, system, window }, chosen))
    }

    pub(crate) fn backend(&mut self) -> &mut dyn Backend {
        match &mut self.surface {
            Surface::Gl(backend, _) => &mut **backend,
            Surface::Soft(screen) => &mut screen.backend,
        }
    }

    pub(crate) fn resize(&mut self, size: PixelSize) {
        match &mut self.surface {
            Surface::Gl(backend, screen) => {
                screen.resize(size);
                backend.set_screen_size(size);
            }
            Surface::Soft(screen) => screen.resize(size),
        }
    }

    /// Takes out what is not the game's business.
    pub(crate) fn sort(&mut self, mail: &mut Vec<Mail>) {
        mail.retain(|it| !(it.is_redraw() && self.pacer.takes_redraw()));
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.pacer.is_hidden() || self.window.is_minimized() == Some(true)
    }

    /// `is_covered` says that an event has already shown the window to be hidden.
    pub(crate) fn present(&mut self, list: &DrawList, is_covered: bool) -> Result<FrameStats, RenderError> {
        self.pacer.wait(&self.window, self.system);
        if is_covered || self.is_hidden() {
            thread::sleep(NAP);
            return Ok(FrameStats::default());
        }
        let stats = self.backend().draw(list, Output::Screen)?;
        self.pacer.announce(&self.window);
        let shown = match &mut self.surface {
            Surface::Gl(_, screen) => screen.swap(),
            Surface::Soft(screen) => screen.show().map_err(|cause| format!("cannot show the frame: {cause}")),
        };
        shown.map(|()| stats).map_err(RenderError::Driver)
    }

    pub(crate) fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    pub(crate) fn set_text_input(&mut self, area: Option<PixelRect>) {
        self.window.set_ime_allowed(area.is_some());
        if let Some(PixelRect { x, y, width, height }) = area {
            self.window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
    }
}
