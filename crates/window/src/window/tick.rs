//! The loop that calls a game each frame, as far as it is the same everywhere.

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use web_time::Instant;

use crate::{Event, Key, Window, WindowOptions, platform};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(crate) trait Game: FnMut(&mut Window, &Tick) -> Outcome + 'static {}

impl<F: FnMut(&mut Window, &Tick) -> Outcome + 'static> Game for F {}

/// What [`Window::run`] tells a game at the start of a frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// What has happened since the last frame, in order.
    pub events: Vec<Event>,
    /// The time since the last frame, but no more than [`LONGEST_DELTA`](Self::LONGEST_DELTA).
    pub delta: Duration,
    /// The sum of all deltas so far: a clock for animations, which stands still while the game is stalled.
    pub now: Duration,
}

impl Tick {
    /// A longer wait, as when a computer has slept, counts as only this long.
    pub const LONGEST_DELTA: Duration = Duration::from_millis(250);

    /// Whether a key went down since the last frame.
    pub fn was_pressed(&self, key: Key) -> bool {
        self.events.contains(&Event::KeyDown(key))
    }
}

impl Window {
    /// Opens a window, and calls a game for each frame. The same source then runs on a desktop and in a browser.
    ///
    /// `start` loads what the game needs, and gives the function to call. That draws, and
    /// [presents](Self::present) one list. The game ends when it calls [`close`](Self::close), after a frame that
    /// has [`Event::Close`], or with an error. An error is printed, and in a browser also takes the canvas's place.
    ///
    /// ```no_run
    /// use sprigg_pixels::Color;
    /// use sprigg_render::{Camera, Catalog, DrawList, Pass};
    /// use sprigg_window::{Key, Tick, Window, WindowOptions};
    ///
    /// fn main() -> std::process::ExitCode {
    ///     Window::run(&WindowOptions::new("Night"), async |_window| {
    ///         let mut list = DrawList::new(&Catalog::new());
    ///         Ok(move |window: &mut Window, tick: &Tick| {
    ///             if tick.was_pressed(Key::F) {
    ///                 window.set_fullscreen(!window.is_fullscreen());
    ///             }
    ///             list.begin();
    ///             list.pass(Pass::new(&Camera::new(window.size())).clear(Color::BLACK));
    ///             window.present(&list)?;
    ///             Ok(())
    ///         })
    ///     })
    /// }
    /// ```
    ///
    /// On a desktop it returns when the game ends. In a browser it returns at once and the game plays on, so call
    /// it last. There it also sends panics to the console.
    pub fn run<F>(
        options: &WindowOptions,
        start: impl AsyncFnOnce(&mut Self) -> Result<F, Box<dyn Error>> + 'static,
    ) -> ExitCode
    where
        F: FnMut(&mut Self, &Tick) -> Result<(), Box<dyn Error>> + 'static,
    {
        platform::run(options, start)
    }

    /// Ends [`run`](Self::run) after this frame.
    pub const fn close(&mut self) {
        self.is_closing = true;
    }

    /// Has [`run`](Self::run) go on although this frame has [`Event::Close`], as when asking whether to save.
    pub const fn keep_open(&mut self) {
        self.is_closing = false;
    }
}

pub(crate) struct Ticker {
    last: Instant,
    now: Duration,
}

impl Ticker {
    pub(crate) fn new() -> Self {
        Self { last: Instant::now(), now: Duration::ZERO }
    }

    /// Plays one frame, and says whether the game goes on.
    pub(crate) fn tick(&mut self, window: &mut Window, game: &mut dyn Game) -> Outcome<bool> {
        let (events, now) = (window.take_events(), Instant::now());
        let delta = (now - std::mem::replace(&mut self.last, now)).min(Tick::LONGEST_DELTA);
        self.now += delta;
        window.is_closing |= events.contains(&Event::Close);
        game(window, &Tick { events, delta, now: self.now })?;
        Ok(!window.is_closing && !window.input.is_destroyed)
    }
}
