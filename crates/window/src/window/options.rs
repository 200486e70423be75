use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use winit::dpi::LogicalSize;
use winit::window::{Icon, WindowAttributes};

use crate::BackendChoice;

/// How a [`Window`](crate::Window) starts out.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct WindowOptions {
    pub(crate) title: String,
    pub(crate) size: PixelSize,
    min_size: Option<PixelSize>,
    icon: Option<Image>,
    resizable: bool,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) backend: BackendChoice,
}

impl WindowOptions {
    /// A resizable window of 1280 x 720 with vsync, on [`BackendChoice::Auto`].
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: PixelSize::new(1280, 720),
            min_size: None,
            icon: None,
            resizable: true,
            fullscreen: false,
            vsync: true,
            backend: BackendChoice::Auto,
        }
    }

    /// Sets the size in logical pixels, which the display's scale factor multiplies. Each side is kept
    /// from 1 to 16,384, and the window manager may choose otherwise. In a browser, the page's style comes first.
    pub const fn size(mut self, size: PixelSize) -> Self {
        self.size = size;
        self
    }

    /// Sets how small the user may make the window, in logical pixels.
    pub const fn min_size(mut self, size: PixelSize) -> Self {
        self.min_size = Some(size);
        self
    }

    /// Sets [the icon](crate::Window::set_icon).
    pub fn icon(mut self, image: Image) -> Self {
        self.icon = Some(image);
        self
    }

    /// Sets whether it starts [filling its display](crate::Window::set_fullscreen).
    pub const fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.fullscreen = fullscreen;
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

    /// Sets what draws. Name a backend if you cannot do without custom shaders.
    pub const fn backend(mut self, backend: BackendChoice) -> Self {
        self.backend = backend;
        self
    }

    /// The window stays hidden until it has a context, so that a failed attempt never flashes up.
    pub(crate) fn attributes(&self) -> WindowAttributes {
        let mut attributes = WindowAttributes::default()
            .with_title(printable(&self.title))
            .with_inner_size(logical(self.size))
            .with_window_icon(self.icon.as_ref().and_then(icon))
            .with_resizable(self.resizable)
            .with_visible(false);
        attributes.min_inner_size = self.min_size.map(|size| logical(size).into());
        attributes
    }
}

pub(super) fn logical(size: PixelSize) -> LogicalSize<u32> {
    [size.width, size.height].map(|side| side.clamp(1, 16_384)).into()
}

pub(super) fn icon(image: &Image) -> Option<Icon> {
    let size = Some(image.size()).filter(|size| !size.is_empty())?;
    Icon::from_rgba(image.bytes().into(), size.width, size.height).ok()
}

/// winit panics on a title that holds a zero byte.
pub(crate) fn printable(title: &str) -> String {
    title.replace(char::is_control, " ")
}
