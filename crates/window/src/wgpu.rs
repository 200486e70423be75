//! wgpu, with a window or without.

use sprigg_render::Backend;

use crate::choice::Kind;
use crate::{WindowError, WindowErrorKind};
#[cfg(feature = "window")]
use crate::{platform::Site, window::Screen};

pub(crate) struct Wgpu;

fn no_device(cause: impl std::fmt::Display) -> WindowError {
    WindowError::new(WindowErrorKind::NoDevice, cause)
}

impl Kind for Wgpu {
    fn headless() -> Result<Box<dyn Backend>, WindowError> {
        #[cfg(target_family = "wasm")]
        return Err(no_device("a browser makes you wait for one, so await `WgpuBackend::request`"));
        #[cfg(not(target_family = "wasm"))]
        Ok(Box::new(pollster::block_on(sprigg_wgpu::WgpuBackend::request()).map_err(no_device)?))
    }

    #[cfg(feature = "window")]
    async fn open(site: Site<'_>) -> Result<Box<dyn Screen>, WindowError> {
        #[cfg(target_family = "wasm")]
        let target = sprigg_wgpu::wgpu::SurfaceTarget::Canvas(site.canvas.clone());
        #[cfg(not(target_family = "wasm"))]
        let target = site.create_window()?;
        Ok(Box::new(screen::WgpuScreen {
            #[cfg(not(target_family = "wasm"))]
            window: target.clone(),
            surface: sprigg_wgpu::WgpuSurface::new(target).await.map_err(no_device)?,
            failure: None,
        }))
    }
}

#[cfg(feature = "window")]
mod screen {
    use sprigg_grid::PixelSize;
    use sprigg_render::{Backend, RenderError};
    use sprigg_wgpu::WgpuSurface;

    pub(super) struct WgpuScreen {
        pub(super) surface: WgpuSurface,
        #[cfg(not(target_family = "wasm"))]
        pub(super) window: std::sync::Arc<winit::window::Window>,
        /// Of the last change of size.
        pub(super) failure: Option<RenderError>,
    }

    impl crate::window::Screen for WgpuScreen {
        fn backend(&mut self) -> &mut dyn Backend {
            self.surface.backend()
        }

        fn resize(&mut self, size: PixelSize) {
            self.failure = self.surface.resize(size).err();
        }

        fn show(&mut self) -> Result<(), RenderError> {
            self.failure.take().map_or_else(|| self.surface.present(), Err)
        }

        #[cfg(not(target_family = "wasm"))]
        fn window(&self) -> &std::sync::Arc<winit::window::Window> {
            &self.window
        }

        #[cfg(not(target_family = "wasm"))]
        fn set_vsync(&mut self, vsync: bool) -> bool {
            self.surface.set_vsync(vsync);
            true
        }
    }
}
