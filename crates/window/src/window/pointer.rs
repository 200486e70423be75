//! How the pointer looks, and where it may go.

use std::rc::Rc;
use std::sync::Arc;

use sprigg_grid::PixelPoint;
use sprigg_pixels::Image;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor};

use crate::{Window, WindowError, WindowErrorKind};

impl Window {
    /// Changes how the pointer looks while it is over the window.
    pub fn set_pointer_shape(&mut self, shape: PointerShape) {
        self.pointer_looks.update(|count| count + 1);
        self.native().set_cursor(shape.icon());
    }

    /// Has the pointer look like an image, whose pixel `tip` does the pointing. Browsers show none over 128 x 128.
    ///
    /// # Errors
    /// If the image has a side over 2048, or `tip` lies outside it.
    pub fn set_pointer_image(&mut self, image: &Image, tip: PixelPoint) -> Result<(), WindowError> {
        let short = |number| u16::try_from(number).unwrap_or(u16::MAX);
        let [width, height, x, y] = [image.size().width, image.size().height, tip.x, tip.y].map(short);
        let source = CustomCursor::from_rgba(image.bytes(), width, height, x, y).map_err(unsupported)?;
        self.pointer_looks.update(|count| count + 1);
        let (native, looks) = (Arc::downgrade(&self.presenter.window), Rc::clone(&self.pointer_looks));
        let look = looks.get();
        self.system.post.later(move |event_loop| {
            if let Some(native) = native.upgrade().filter(|_| looks.get() == look) {
                native.set_cursor(event_loop.create_custom_cursor(source));
            }
        });
        Ok(())
    }

    /// Hides the pointer while it is over the window, or shows it again.
    pub fn set_pointer_visible(&mut self, is_visible: bool) {
        self.native().set_cursor_visible(is_visible);
    }

    /// Keeps the pointer in the window, or lets it go. If the user breaks free, as by switching windows, it is taken
    /// again when they come back.
    ///
    /// # Errors
    /// If the system has no such grab: macOS and browsers cannot confine the pointer.
    pub fn set_pointer_grab(&mut self, grab: PointerGrab) -> Result<(), WindowError> {
        let set = |mode| self.native().set_cursor_grab(mode);
        match grab {
            PointerGrab::Free => set(CursorGrabMode::None),
            PointerGrab::Confined => set(CursorGrabMode::Confined),
            // X11 cannot lock it, but the mouse's own motion comes all the same.
            PointerGrab::Locked => set(CursorGrabMode::Locked).or_else(|_| set(CursorGrabMode::Confined)),
        }
        .map_err(unsupported)?;
        self.grab = grab;
        Ok(())
    }
}

fn unsupported(cause: impl std::fmt::Display) -> WindowError {
    WindowError::new(WindowErrorKind::Unsupported, cause)
}

/// Where the pointer may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerGrab {
    /// Anywhere.
    #[default]
    Free,
    /// Only within the window.
    Confined,
    /// Nowhere that matters: the mouse's movement comes as [`Event::PointerMotion`](crate::Event::PointerMotion).
    /// You will usually [hide](Window::set_pointer_visible) it too.
    Locked,
}

/// How the pointer looks over a [`Window`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerShape {
    /// The usual one.
    #[default]
    Arrow,
    /// A pointing hand, for a link.
    Hand,
    /// A bar, for text that can be edited.
    Text,
    /// A cross, for picking one pixel or cell.
    Crosshair,
    /// A closed hand, for dragging.
    Grabbing,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
}

impl PointerShape {
    const fn icon(self) -> CursorIcon {
        match self {
            Self::Arrow => CursorIcon::Default,
            Self::Hand => CursorIcon::Pointer,
            Self::Text => CursorIcon::Text,
            Self::Crosshair => CursorIcon::Crosshair,
            Self::Grabbing => CursorIcon::Grabbing,
            Self::ResizeHorizontal => CursorIcon::EwResize,
            Self::ResizeVertical => CursorIcon::NsResize,
        }
    }
}
