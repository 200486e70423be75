//! What a game may ask of its window. The system has the last word on all of it.

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_pixels::Image;
use winit::event::WindowEvent;
use winit::window::Fullscreen;

use super::Mail;
use super::options::{icon, logical, printable};
use crate::Window;

impl Window {
    /// Changes the text in the title bar, or a browser's tab. Control characters become spaces.
    pub fn set_title(&mut self, title: &str) {
        self.presenter.set_title(&printable(title));
    }

    /// Changes the icon on Windows and X11. Elsewhere it comes from the application's bundle, its desktop file or
    /// its web page.
    pub fn set_icon(&mut self, image: &Image) {
        self.native().set_window_icon(icon(image));
    }

    /// Fills the window's display, or goes back. The display keeps its resolution, and [`Event::Resized`](crate::Event::Resized)
    /// gives the new size.
    ///
    /// A browser allows it only just after a key, click or touch. In an iframe, the page must allow it too.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.native().set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Whether it fills its display. The user can change that too, as with Escape in a browser.
    pub fn is_fullscreen(&self) -> bool {
        self.native().fullscreen().is_some()
    }

    /// Asks for a size in logical pixels. [`Event::Resized`](crate::Event::Resized) says what was granted.
    pub fn set_size(&mut self, size: PixelSize) {
        // Where it is granted at once, the system sends no event.
        if let Some(granted) = self.native().request_inner_size(logical(size)) {
            self.system.post.send(self.native().id(), Mail::System(WindowEvent::Resized(granted)));
        }
    }

    /// Changes how small the user may make the window, in logical pixels.
    pub fn set_min_size(&mut self, size: Option<PixelSize>) {
        self.native().set_min_inner_size(size.map(logical));
    }

    /// Says that the player is typing into this area of the window, in physical pixels, or with `None` has stopped.
    ///
    /// While they are, input methods and dead keys compose, and a phone shows its keyboard. What is being composed
    /// comes as [`Event::Composing`](crate::Event::Composing), and the result as characters. Turn it off for play,
    /// since an input method takes the keys that it uses.
    pub fn set_text_input(&mut self, area: Option<PixelRect>) {
        if std::mem::replace(&mut self.text_area, area) != area {
            self.presenter.set_text_input(area);
        }
    }
}
