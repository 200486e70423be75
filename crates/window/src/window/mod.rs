mod event;
mod input;
mod key;
mod options;
mod pointer_shape;
mod presenter;
mod screen;
mod soft_screen;
mod system;

use std::time::Duration;
use std::{fmt, thread};

use sprigg_grid::PixelSize;
use sprigg_render::{Backend, DrawList, FrameStats, Output, RenderError, ScreenPoint};

pub use self::event::{Button, Event};
use self::input::Input;
pub use self::key::Key;
pub use self::options::WindowOptions;
pub use self::pointer_shape::PointerShape;
use self::presenter::Presenter;
use self::system::System;
use crate::{ChosenBackend, WindowError};

/// A window with a backend. The loop is yours: poll, record a list, present it.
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
    presenter: Presenter,
    chosen: ChosenBackend,
    system: &'static System,
    input: Input,
}

impl Window {
    /// Opens a window. By default it draws with OpenGL 3.3 core, else OpenGL ES 3.0, else the CPU.
    ///
    /// # Errors
    ///
    /// If there is no display, the window system refuses, or the options demand OpenGL and there is none.
    /// [`WindowError::kind`] says which.
    pub fn open(options: &WindowOptions) -> Result<Self, WindowError> {
        let system = System::get()?;
        let (mut presenter, chosen) = system.inside_loop(|event_loop| {
            options
                .backend
                .choose(|| Presenter::gl(event_loop, options), || Presenter::soft(event_loop, options))
        })??;
        let window = presenter.window();
        system.subscribe(window.id());
        window.set_visible(true);
        let size = window.inner_size();
        let input = Input::new(PixelSize::new(size.width, size.height), window.scale_factor());
        presenter.resize(input.size);
        Ok(Self { presenter, chosen, system, input })
    }

    /// The backend, to load textures with.
    pub fn backend(&mut self) -> &mut dyn Backend {
        self.presenter.backend()
    }

    /// Which kind of backend it has, and why not OpenGL if it fell back.
    pub const fn chosen_backend(&self) -> &ChosenBackend {
        &self.chosen
    }

    /// What has happened since the last call, in order. Never waits. Call it once a frame.
    ///
    /// The size and the state of keys, buttons and pointer are brought up to date with all the events,
    /// whether or not the iterator is read. It does not borrow the window.
    pub fn poll(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), but if nothing has happened it sleeps until something does, or for `timeout`
    /// at most. It suits a tool that draws only when it must. It may also return early with no event.
    pub fn wait(&mut self, timeout: Duration) -> impl Iterator<Item = Event> + use<> {
        let before = self.input.size;
        let mut events = Vec::new();
        for event in self.system.poll(self.presenter.window().id(), timeout) {
            self.input.apply(&event, &mut events);
        }
        if self.input.size != before {
            self.presenter.resize(self.input.size);
        }
        events.into_iter()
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
        const NAP: Duration = Duration::from_millis(50);
        if self.input.size.is_empty()
            || self.input.hidden
            || self.presenter.window().is_minimized() == Some(true)
        {
            thread::sleep(NAP);
            return Ok(FrameStats::default());
        }
        let stats = self.backend().draw(list, Output::Screen)?;
        self.presenter.show().map_err(RenderError::Driver)?;
        Ok(stats)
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

    /// Changes how the pointer looks while it is over the window.
    pub fn set_pointer_shape(&mut self, shape: PointerShape) {
        self.presenter.window().set_cursor(shape.icon());
    }

    /// Changes the text in the title bar. Control characters become spaces.
    pub fn set_title(&mut self, title: &str) {
        self.presenter.window().set_title(&options::printable(title));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.system.unsubscribe(self.presenter.window().id());
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// A context on a window that is never shown: WGL has no other way to a modern one.
#[cfg(windows)]
pub(crate) fn hidden_context(api: crate::GlApi) -> Result<std::rc::Rc<crate::context::Context>, WindowError> {
    let options = WindowOptions::new("").size(PixelSize::new(1, 1));
    Ok(System::get()?.inside_loop(|event_loop| screen::Screen::open(event_loop, &options, api))??.context)
}
