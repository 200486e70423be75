//! The ways that a desktop has to open a window and keep it going.

use std::process::ExitCode;
use std::time::Duration;

use super::{Presenter, System};
use crate::window::{Game, Moment, Outcome, Ticker};
use crate::{Event, Window, WindowError, WindowOptions};

impl Window {
    /// Opens a window for a loop of your own. By default it draws with OpenGL 3.3 core, else OpenGL ES 3.0, else
    /// the CPU. A browser allows no such loop: see [`run`](Self::run).
    ///
    /// # Errors
    ///
    /// If there is no display, the window system refuses, or the options demand OpenGL and there is none.
    /// [`WindowError::kind`] says which.
    pub fn open(options: &WindowOptions) -> Result<Self, WindowError> {
        let system = System::get()?;
        let (presenter, chosen) =
            system.inside_loop(|event_loop| Presenter::open(system, event_loop, options))??;
        Ok(Self::new(system, presenter, chosen, options))
    }

    /// What has happened since the last call, in order. Call it once a frame. It does not wait, except that
    /// Windows and macOS keep it while the user drags or resizes the window; [`run`](Self::run) plays on then.
    ///
    /// The size and the state of keys, buttons and pointer are brought up to date with all the events,
    /// whether or not the iterator is read. It does not borrow the window.
    pub fn poll(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), but if nothing has happened it sleeps until something does, or for `timeout`
    /// at most. It suits a tool that draws only when it must. It may also return early with no event.
    pub fn wait(&mut self, timeout: Duration) -> impl Iterator<Item = Event> + use<> {
        // Another window's turn may have brought this one's events already.
        let has_mail = self.system.post.has_mail(self.native().id());
        self.system.turn(if has_mail { Duration::ZERO } else { timeout }, &mut |_| {});
        self.take_events().into_iter()
    }
}

pub(crate) fn run<G: Game>(
    options: &WindowOptions,
    start: impl AsyncFnOnce(&mut Window) -> Outcome<G>,
) -> ExitCode {
    let played = Window::open(options).map_err(Into::into).and_then(|mut window| {
        let mut game = pollster::block_on(start(&mut window))?;
        play(&mut window, &mut game)
    });
    played.inspect_err(|error| crate::log(error)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// While the user drags or resizes a window, Windows and macOS keep the turn to themselves, but still pass on
/// requests to redraw. So there each frame asks for the next, and is played inside the turn.
fn play(window: &mut Window, game: &mut dyn Game) -> Outcome {
    const TURNS_CAN_STALL: bool = cfg!(any(windows, target_os = "macos"));
    let (system, id, mut ticker) = (window.system, window.native().id(), Ticker::new());
    let mut goes_on = Ok(true);
    while matches!(goes_on, Ok(true)) {
        let mut has_played = false;
        system.turn(Duration::ZERO, &mut |moment| {
            if TURNS_CAN_STALL
                && matches!(moment, Moment::Redraw(it) if it == id)
                && matches!(goes_on, Ok(true))
            {
                system.post.take_redraw(id);
                (goes_on, has_played) = (ticker.tick(window, game), true);
                window.native().request_redraw();
            }
        });
        if !has_played {
            goes_on = ticker.tick(window, game);
            if TURNS_CAN_STALL {
                window.native().request_redraw();
            }
        }
    }
    goes_on.map(drop)
}
