//! The program's one connection to the window system.
//!
//! winit allows a single event loop for the life of a process. It is kept here, so that windows can be
//! opened side by side or one after another, and each is handed its own events.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use crate::{WindowError, WindowErrorKind};

/// Adding `Duration::MAX` to a clock would overflow it.
const LONGEST_WAIT: Duration = Duration::from_hours(1);

pub(super) struct System {
    event_loop: RefCell<EventLoop<()>>,
    inboxes: RefCell<Inboxes>,
}

type Inboxes = HashMap<WindowId, Vec<WindowEvent>>;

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
        Ok(Self { event_loop: RefCell::new(event_loop), inboxes: RefCell::default() })
    }

    /// Runs `job` while the loop is turning, which is when macOS allows windows to be made.
    pub(super) fn inside_loop<T>(&self, job: impl FnOnce(&ActiveEventLoop) -> T) -> Result<T, WindowError> {
        // One turn is enough everywhere but on macOS, whose first only launches the application.
        const TURNS: usize = 16;
        let (mut job, mut outcome) = (Some(job), None);
        for _ in 0..TURNS {
            self.turn(Duration::ZERO, &mut |event_loop| {
                if let Some(job) = job.take() {
                    outcome = Some(job(event_loop));
                }
            });
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
        Err(WindowError::new(WindowErrorKind::System, "the window system does not answer"))
    }

    pub(super) fn subscribe(&self, window: WindowId) {
        self.inboxes.borrow_mut().insert(window, Vec::new());
    }

    pub(super) fn unsubscribe(&self, window: WindowId) {
        self.inboxes.borrow_mut().remove(&window);
    }

    pub(super) fn poll(&self, window: WindowId, timeout: Duration) -> Vec<WindowEvent> {
        // Another window's turn may have brought this one's events already.
        let has_mail = self.inboxes.borrow().get(&window).is_some_and(|inbox| !inbox.is_empty());
        let status =
            self.turn(if has_mail { Duration::ZERO } else { timeout.min(LONGEST_WAIT) }, &mut |_| {});
        let mut events = self.inboxes.borrow_mut().get_mut(&window).map(std::mem::take).unwrap_or_default();
        if let PumpStatus::Exit(_) = status {
            events.push(WindowEvent::Destroyed);
        }
        events
    }

    fn turn(&self, timeout: Duration, when_idle: &mut dyn FnMut(&ActiveEventLoop)) -> PumpStatus {
        let mut sorter = Sorter { inboxes: &mut self.inboxes.borrow_mut(), when_idle };
        let mut event_loop = self.event_loop.borrow_mut();
        event_loop.set_control_flow(if timeout.is_zero() { ControlFlow::Poll } else { ControlFlow::Wait });
        event_loop.pump_app_events(Some(timeout), &mut sorter)
    }
}

struct Sorter<'a> {
    inboxes: &'a mut Inboxes,
    when_idle: &'a mut dyn FnMut(&ActiveEventLoop),
}

impl ApplicationHandler for Sorter<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(inbox) = self.inboxes.get_mut(&window) {
            inbox.push(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        (self.when_idle)(event_loop);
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
fn prepare(_: &mut EventLoopBuilder<()>) -> Result<(), WindowError> {
    if std::thread::current().name() == Some("main") {
        return Ok(());
    }
    Err(WindowError::new(WindowErrorKind::System, "macOS opens windows on the main thread only"))
}
