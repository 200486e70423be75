//! A native window that shows the CPU backend's pixels.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, SoftBufferError, Surface};
use sprigg_grid::PixelSize;
use sprigg_render::Backend;
use sprigg_soft::SoftBackend;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::error::refused;
use crate::{WindowError, WindowOptions};

pub(super) struct SoftScreen {
    pub(super) backend: SoftBackend,
    surface: Surface<Rc<Window>, Rc<Window>>,
    size: PixelSize,
}

impl SoftScreen {
    pub(super) fn open(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        let window = Rc::new(event_loop.create_window(options.attributes()).map_err(refused)?);
        let context = Context::new(Rc::clone(&window)).map_err(refused)?;
        let surface = Surface::new(&context, window).map_err(refused)?;
        Ok(Self { backend: SoftBackend::new(), surface, size: PixelSize::new(0, 0) })
    }

    pub(super) fn window(&self) -> &Rc<Window> {
        self.surface.window()
    }

    pub(super) fn resize(&mut self, size: PixelSize) {
        let most = self.backend.max_texture_side();
        let size = PixelSize::new(size.width.min(most), size.height.min(most));
        if self.backend.set_screen_size(size).is_ok() {
            self.size = size;
        }
    }

    pub(super) fn show(&mut self) -> Result<(), SoftBufferError> {
        let (Some(width), Some(height)) =
            (NonZeroU32::new(self.size.width), NonZeroU32::new(self.size.height))
        else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        self.backend.copy_screen(&mut buffer);
        buffer.present()
    }
}
