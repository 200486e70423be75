//! A native window that shows the CPU backend's pixels.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use sprigg_grid::PixelSize;
use sprigg_render::{Backend, RenderError};
use sprigg_soft::SoftBackend;
use winit::window::Window;

use super::Site;
use crate::WindowError;
use crate::error::refused;
use crate::window::Screen;

struct SoftScreen {
    backend: SoftBackend,
    surface: Surface<Arc<Window>, Arc<Window>>,
    size: PixelSize,
}

pub(crate) fn open(site: Site<'_>) -> Result<Box<dyn Screen>, WindowError> {
    let window = site.create_window()?;
    let context = Context::new(Arc::clone(&window)).map_err(refused)?;
    let surface = Surface::new(&context, window).map_err(refused)?;
    Ok(Box::new(SoftScreen { backend: SoftBackend::new(), surface, size: PixelSize::new(0, 0) }))
}

impl Screen for SoftScreen {
    fn backend(&mut self) -> &mut dyn Backend {
        &mut self.backend
    }

    fn window(&self) -> &Arc<Window> {
        self.surface.window()
    }

    fn show(&mut self) -> Result<(), RenderError> {
        self.copy().map_err(|cause| RenderError::Driver(format!("cannot show the frame: {cause}")))
    }

    fn resize(&mut self, size: PixelSize) {
        let most = self.backend.max_texture_side();
        let size = PixelSize::new(size.width.min(most), size.height.min(most));
        if self.backend.set_screen_size(size).is_ok() {
            self.size = size;
        }
    }
}

impl SoftScreen {
    fn copy(&mut self) -> Result<(), SoftBufferError> {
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
