use sprigg_grid::PixelSize;
use winit::dpi::LogicalSize;
use winit::window::WindowAttributes;

use crate::BackendChoice;

/// How a [`Window`](crate::Window) starts out.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct WindowOptions {
    title: String,
    size: PixelSize,
    resizable: bool,
    pub(super) vsync: bool,
    pub(super) backend: BackendChoice,
}

impl WindowOptions {
    /// A resizable window of 1280 x 720 with vsync, on [`BackendChoice::Auto`].
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: PixelSize::new(1280, 720),
            resizable: true,
            vsync: true,
            backend: BackendChoice::Auto,
        }
    }

    /// Sets the size in logical pixels, which the display's scale factor multiplies. Each side is kept
    /// from 1 to 16,384, and the window manager may choose otherwise.
    pub const fn size(mut self, size: PixelSize) -> Self {
        self.size = size;
        self
    }

    /// Sets whether the user may resize the window.
    pub const fn resizable(mut self, resizable: bool) -> Self {
        self.resizable = resizable;
        self
    }

    /// Sets whether presenting waits for the display. A driver may overrule it. The CPU backend cannot
    /// see the display's refresh, so it keeps to its rate by the clock.
    pub const fn vsync(mut self, vsync: bool) -> Self {
        self.vsync = vsync;
        self
    }

    /// Sets what draws. Ask for [`BackendChoice::Gl`] if you cannot do without custom shaders.
    pub const fn backend(mut self, backend: BackendChoice) -> Self {
        self.backend = backend;
        self
    }

    /// The window stays hidden until it has a context, so that a failed attempt never flashes up.
    pub(super) fn attributes(&self) -> WindowAttributes {
        let [width, height] = [self.size.width, self.size.height].map(|side| side.clamp(1, 16_384));
        WindowAttributes::default()
            .with_title(printable(&self.title))
            .with_inner_size(LogicalSize::new(width, height))
            .with_resizable(self.resizable)
            .with_visible(false)
    }
}

/// winit panics on a title that holds a zero byte.
pub(super) fn printable(title: &str) -> String {
    title.replace(char::is_control, " ")
}
