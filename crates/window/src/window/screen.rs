use sprigg_grid::PixelSize;
use sprigg_render::{Backend, RenderError};

/// A backend, joined to the window or canvas that shows what it draws.
pub(crate) trait Screen {
    fn backend(&mut self) -> &mut dyn Backend;

    fn resize(&mut self, size: PixelSize);

    /// Shows what was last drawn.
    fn show(&mut self) -> Result<(), RenderError>;

    #[cfg(not(target_family = "wasm"))]
    fn window(&self) -> &std::sync::Arc<winit::window::Window>;

    /// Has `show` wait for the display or not, and says whether it can.
    #[cfg(not(target_family = "wasm"))]
    fn set_vsync(&mut self, _vsync: bool) -> bool {
        false
    }

    /// Whether the browser has taken the graphics away for now.
    #[cfg(target_family = "wasm")]
    fn is_lost(&self) -> bool {
        false
    }

    /// Makes the backend's objects again if the graphics have come back, and says whether it did.
    #[cfg(target_family = "wasm")]
    fn recover(&mut self) -> Result<bool, RenderError> {
        Ok(false)
    }
}
