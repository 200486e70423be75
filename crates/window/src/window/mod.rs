mod controls;
mod event;
mod input;
mod key;
mod options;
mod pointer;
mod post;
mod screen;
mod tick;

use std::fmt;

use sprigg_grid::{PixelRect, PixelSize};
use sprigg_render::{Backend, DrawList, FrameStats, RenderError, ScreenPoint};

pub use self::event::{Button, Event, Touch, TouchId};
use self::input::Input;
pub use self::key::Key;
pub use self::options::WindowOptions;
pub use self::pointer::{PointerGrab, PointerShape};
pub(crate) use self::post::{Mail, Moment, Post, Sorter};
pub(crate) use self::screen::Screen;
pub use self::tick::Tick;
pub(crate) use self::tick::{Game, Outcome, Ticker};
use crate::ChosenBackend;
use crate::platform::{Presenter, System};

/// A window with a backend, or a canvas in a browser.
///
/// [`run`](Self::run) calls your game each frame, everywhere. On a desktop the loop can instead be yours: poll,
/// record a list, present it.
///
/// ```no_run
/// use sprigg_pixels::Color;
/// use sprigg_render::{Camera, Catalog, DrawList, Pass};
/// use sprigg_window::{Event, Key, Window, WindowOptions};
///
/// let mut window = Window::open(&WindowOptions::new("Night"))?;
/// let mut list = DrawList::new(&Catalog::new());
/// while !window.poll().any(|event| matches!(event, Event::Close | Event::KeyDown(Key::Escape))) {
///     list.begin();
///     list.pass(Pass::new(&Camera::new(window.size())).clear(Color::BLACK));
///     window.present(&list)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// All of a program's windows live on one thread, which on macOS must be the main one. They cannot share
/// a program with another winit event loop: there, make a [`GlBackend`](sprigg_gl::GlBackend) on your own context.
pub struct Window {
    pub(crate) presenter: Presenter,
    chosen: ChosenBackend,
    pub(crate) system: &'static System,
    input: Input,
    grab: PointerGrab,
    /// How many times the pointer's look has been set, so that an image that is made late replaces nothing newer.
    pointer_looks: std::rc::Rc<std::cell::Cell<u64>>,
    text_area: Option<PixelRect>,
    /// What the last [`Event::Visible`] said.
    was_visible: bool,
    is_closing: bool,
}

impl Window {
    pub(crate) fn new(
        system: &'static System,
        mut presenter: Presenter,
        chosen: ChosenBackend,
        options: &WindowOptions,
    ) -> Self {
        let native = &presenter.window;
        system.post.subscribe(native.id());
        native.set_visible(true);
        let size = native.inner_size();
        let input = Input::new(PixelSize::new(size.width, size.height), native.scale_factor());
        presenter.resize(input.size);
        let (grab, pointer_looks, text_area, is_closing) = Default::default();
        let mut window = Self {
            presenter,
            chosen,
            system,
            input,
            grab,
            pointer_looks,
            text_area,
            was_visible: true,
            is_closing,
        };
        if options.fullscreen {
            window.set_fullscreen(true);
        }
        window
    }

    pub(crate) fn native(&self) -> &winit::window::Window {
        &self.presenter.window
    }

    /// Brings the window's state up to date with its inbox.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        let (mut mail, mut events, size) =
            (self.system.post.take(self.native().id()), Vec::new(), self.size());
        self.presenter.sort(&mut mail);
        for mail in mail {
            match mail {
                Mail::System(event) => self.input.apply(&event, &mut events),
                Mail::Ready(Event::PointerMotion { .. }) if self.grab != PointerGrab::Locked => {}
                Mail::Ready(event) => events.push(event),
            }
        }
        if self.size() != size {
            self.presenter.resize(self.size());
        }
        // A system lets the pointer go when the user turns to something else.
        let is_back = |event: &Event| matches!(event, Event::Focus(true) | Event::ButtonDown(_));
        if self.grab != PointerGrab::Free && events.iter().any(is_back) {
            _ = self.set_pointer_grab(self.grab);
        }
        let is_visible = !self.input.is_covered() && !self.presenter.is_hidden();
        if std::mem::replace(&mut self.was_visible, is_visible) != is_visible {
            events.push(Event::Visible(is_visible));
        }
        events
    }

    /// The backend, to load textures with.
    pub fn backend(&mut self) -> &mut dyn Backend {
        self.presenter.backend()
    }

    /// Which kind of backend it has, and why not OpenGL if it fell back.
    pub const fn chosen_backend(&self) -> &ChosenBackend {
        &self.chosen
    }

    /// Draws a list and shows it, waiting for the display if vsync is on.
    ///
    /// While the window is minimised, hidden or of no size, this draws nothing and sleeps briefly, so that
    /// a loop paced by it does not spin.
    ///
    /// # Errors
    ///
    /// As for [`Backend::draw`], or if the driver cannot show the frame.
    pub fn present(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        self.presenter.present(list, self.input.is_covered())
    }

    /// The size of the drawing area in physical pixels. It may be empty while the window is minimised.
    pub const fn size(&self) -> PixelSize {
        self.input.size
    }

    /// Physical pixels for each logical one: 1 on an ordinary display, often 2 on a dense one.
    pub const fn scale_factor(&self) -> f32 {
        self.input.scale_factor
    }

    /// Whether a key is held. All keys count as released when the window loses focus.
    pub fn is_key_down(&self, key: Key) -> bool {
        self.input.keys.contains(&key)
    }

    /// Whether a mouse button is held.
    pub fn is_button_down(&self, button: Button) -> bool {
        self.input.buttons.contains(&button)
    }

    /// Where the pointer is, or `None` if it is outside the window. A drag may take it beyond the edges.
    pub fn pointer(&self) -> Option<ScreenPoint> {
        self.input.pointer()
    }

    /// The fingers that are on the screen, from the first that came down.
    pub fn touches(&self) -> &[Touch] {
        &self.input.touches
    }

    /// Whether anything of the window may be seen, as the last [`Event::Visible`] said.
    pub const fn is_visible(&self) -> bool {
        self.was_visible
    }

    /// How many times a second the window's display is refreshed, if the system says. A browser does not.
    pub fn refresh_rate(&self) -> Option<f32> {
        let millihertz = self.native().current_monitor()?.refresh_rate_millihertz();
        millihertz.filter(|&rate| rate > 0).map(|rate| rate as f32 / 1000.0)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.system.post.unsubscribe(self.native().id());
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("size", &self.size()).finish_non_exhaustive()
    }
}

#[cfg(feature = "raw-window-handle-0_6")]
mod raw {
    use winit::raw_window_handle::{
        DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
    };

    impl HasWindowHandle for super::Window {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            self.native().window_handle()
        }
    }

    impl HasDisplayHandle for super::Window {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            self.native().display_handle()
        }
    }
}
