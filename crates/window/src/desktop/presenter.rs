use std::sync::Arc;
use std::thread;
use std::time::Duration;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_render::{Backend, DrawList, FrameStats, Output, RenderError};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::System;
use super::pacer::Pacer;
use crate::error::refused;
use crate::window::{Mail, Screen};
use crate::{ChosenBackend, WindowError, WindowOptions};

/// How long a hidden window rests in place of a frame.
const NAP: Duration = Duration::from_millis(50);

/// A backend, and the native window that shows what it draws.
pub(crate) struct Presenter {
    screen: Box<dyn Screen>,
    pacer: Pacer,
    system: &'static System,
    pub(crate) window: Arc<Window>,
}

/// Where a backend makes its window.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(super) event_loop: &'a ActiveEventLoop,
    pub(super) options: &'a WindowOptions,
}

impl Site<'_> {
    pub(crate) fn create_window(self) -> Result<Arc<Window>, WindowError> {
        self.event_loop.create_window(self.options.attributes()).map(Arc::new).map_err(refused)
    }
}

impl Presenter {
    pub(super) fn open(
        system: &'static System,
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
    ) -> Result<(Self, ChosenBackend), WindowError> {
        let (mut screen, chosen) = pollster::block_on(options.backend.open(Site { event_loop, options }))?;
        let window = Arc::clone(screen.window());
        let pacer = Pacer::new(&window, options.vsync, screen.set_vsync(false));
        screen.set_vsync(options.vsync && matches!(pacer, Pacer::Driver));
        Ok((Self { screen, pacer, system, window }, chosen))
    }

    pub(crate) fn backend(&mut self) -> &mut dyn Backend {
        self.screen.backend()
    }

    pub(crate) fn resize(&mut self, size: PixelSize) {
        self.screen.resize(size);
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
        self.screen.show().map(|()| stats)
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
