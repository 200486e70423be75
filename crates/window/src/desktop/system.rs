//! The program's one connection to the window system.
//!
//! winit allows a single event loop for the life of a process. It is kept here, so that windows can be
//! opened side by side or one after another, and each is handed its own events.

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};

use crate::window::{Moment, Post, Sorter};
use crate::{WindowError, WindowErrorKind};

/// Adding `Duration::MAX` to a clock would overflow it.
const LONGEST_WAIT: Duration = Duration::from_hours(1);

pub(crate) struct System {
    event_loop: RefCell<EventLoop<()>>,
    pub(crate) post: Post,
}

impl System {
    pub(super) fn get() -> Result<&'static Self, WindowError> {
        thread_local! {
            static SYSTEM: OnceCell<Result<&'static System, WindowError>> = const { OnceCell::new() };
        }
        SYSTEM.with(|system| system.get_or_init(|| Ok(Box::leak(Box::new(Self::connect()?)))).clone())
    }

    fn connect() -> Result<Self, WindowError> {
        let mut builder = EventLoop::builder();
        prepare(&mut builder)?;
        let event_loop = builder.build().map_err(|cause| match cause {
            EventLoopError::RecreationAttempt => WindowError::new(
                WindowErrorKind::System,
                "another thread or library of this program already has the event loop",
            ),
            _ => WindowError::new(WindowErrorKind::NoDisplay, without_source_place(&cause.to_string())),
        })?;
        Ok(Self { event_loop: RefCell::new(event_loop), post: Post::default() })
    }

    /// Runs `job` while the loop is turning, which is when macOS allows windows to be made.
    pub(super) fn inside_loop<T>(&self, job: impl FnOnce(&ActiveEventLoop) -> T) -> Result<T, WindowError> {
        // One turn is enough everywhere but on macOS, whose first only launches the application.
        const TURNS: usize = 16;
        if self.event_loop.try_borrow_mut().is_err() {
            let cause = "it must be opened in the start of `Window::run`, and not in a frame";
            return Err(WindowError::new(WindowErrorKind::System, cause));
        }
        let (mut job, mut outcome) = (Some(job), None);
        for _ in 0..TURNS {
            self.turn(Duration::ZERO, &mut |moment| {
                if let Moment::Idle(event_loop) = moment
                    && let Some(job) = job.take()
                {
                    outcome = Some(job(event_loop));
                }
            });
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
        Err(WindowError::new(WindowErrorKind::System, "the window system does not answer"))
    }

    /// Sorts what has happened into the windows' inboxes, waiting for `timeout` at most if nothing has.
    /// Within a turn, it does nothing: that turn is already bringing the events.
    pub(crate) fn turn(&self, timeout: Duration, listener: &mut dyn FnMut(Moment<'_>)) {
        let Ok(mut event_loop) = self.event_loop.try_borrow_mut() else { return };
        event_loop.set_control_flow(if timeout.is_zero() { ControlFlow::Poll } else { ControlFlow::Wait });
        let mut sorter = Sorter { post: &self.post, listener };
        if let PumpStatus::Exit(_) = event_loop.pump_app_events(Some(timeout.min(LONGEST_WAIT)), &mut sorter)
        {
            self.post.announce_the_end();
        }
    }
}

/// winit starts its messages with `os error at FILE:LINE: `, which means nothing to a player.
fn without_source_place(message: &str) -> &str {
    message
        .strip_prefix("os error at ")
        .and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, cause)| cause)
}

/// Turns what winit would panic on, or not name, into an error.
#[cfg(all(unix, not(target_os = "macos")))]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !wayland && !is_set("DISPLAY") {
        return Err(WindowError::new(
            WindowErrorKind::NoDisplay,
            "neither DISPLAY nor WAYLAND_DISPLAY is set",
        ));
    }
    let libraries = [
        ("libxkbcommon", xkbcommon_dl::xkbcommon_option().is_some()),
        ("libxkbcommon-x11", wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        ("libX11", wayland || x11_dl::xlib::Xlib::open().is_ok()),
        ("libX11-xcb", wayland || x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libXcursor", wayland || x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libXi", wayland || x11_dl::xinput2::XInput2::open().is_ok()),
    ];
    let missing: Vec<_> = libraries.into_iter().filter(|(_, found)| !found).map(|(name, _)| name).collect();
    if !missing.is_empty() {
        return Err(WindowError::new(
            WindowErrorKind::System,
            format_args!("cannot load {}", missing.join(", ")),
        ));
    }
    winit::platform::x11::register_xlib_error_hook(Box::new(is_about_a_lost_window));
    // The setting is shared with Wayland.
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(builder, true);
    Ok(())
}

/// Another program may destroy our window in mid-frame. The driver's last requests then fail, and winit
/// would panic on finding those errors before it got to the event that says the window is gone.
#[cfg(all(unix, not(target_os = "macos")))]
#[expect(unsafe_code, reason = "Xlib passes its error by pointer")]
fn is_about_a_lost_window(_display: *mut std::ffi::c_void, error: *mut std::ffi::c_void) -> bool {
    use x11_dl::xlib::{BadDrawable, BadWindow, XErrorEvent};

    // SAFETY: winit documents this argument as the `XErrorEvent` being handled.
    let error = unsafe { &*error.cast::<XErrorEvent>() };
    [BadDrawable, BadWindow].contains(&error.error_code)
}

#[cfg(windows)]
#[expect(clippy::unnecessary_wraps, reason = "other systems can fail")]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), WindowError> {
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    Ok(())
}

#[cfg(target_os = "macos")]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), WindowError> {
    // Its Quit would end the process with no word to the game. `Input` takes Cmd-Q as a request to close.
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
    if std::thread::current().name() == Some("main") {
        return Ok(());
    }
    Err(WindowError::new(WindowErrorKind::System, "macOS opens windows on the main thread only"))
}
