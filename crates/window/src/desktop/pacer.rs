//! Keeps frames to the display's pace where the driver's own wait cannot be used.

use std::thread;
use std::time::{Duration, Instant};

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::System;

/// A compositor that wants no frame for this long has hidden the window.
const PATIENCE: Duration = Duration::from_millis(250);

pub(super) enum Pacer {
    /// The driver waits, or nothing does.
    Driver,
    /// The CPU backend cannot see the display's refresh, so it keeps to its rate by the clock.
    Clock { interval: Duration, due: Instant },
    /// Wayland asks for each frame, and never says that a window is hidden: it only stops asking. The driver would
    /// then wait for ever, so we wait in its place.
    Compositor { vsync: bool, waiting_since: Option<Instant>, is_hidden: bool },
}

impl Pacer {
    pub(super) fn new(window: &Window, vsync: bool, driver_waits: bool) -> Self {
        if window.window_handle().is_ok_and(|it| matches!(it.as_raw(), RawWindowHandle::Wayland(_))) {
            Self::Compositor { vsync, waiting_since: None, is_hidden: false }
        } else if vsync && !driver_waits {
            let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            let millihertz = millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
            Self::Clock { interval: Duration::from_secs(1000) / millihertz, due: Instant::now() }
        } else {
            Self::Driver
        }
    }

    pub(super) const fn is_hidden(&self) -> bool {
        matches!(self, Self::Compositor { is_hidden: true, .. })
    }

    /// Says whether a request to redraw is only the compositor's answer to our last frame.
    pub(super) const fn takes_redraw(&mut self) -> bool {
        let Self::Compositor { waiting_since, is_hidden, .. } = self else { return false };
        let was_hidden = std::mem::replace(is_hidden, false);
        waiting_since.take().is_some() && !was_hidden
    }

    /// Waits until the next frame is wanted, or the window proves to be hidden.
    pub(super) fn wait(&mut self, window: &Window, system: &System) {
        match self {
            Self::Driver | Self::Compositor { waiting_since: None, .. } => {}
            Self::Clock { interval, due } => {
                // A late frame starts the count again, rather than hurrying the next ones.
                let now = Instant::now();
                *due = (*due + *interval).max(now);
                thread::sleep(*due - now);
            }
            Self::Compositor { vsync, waiting_since: Some(since), is_hidden } => loop {
                let left = PATIENCE.saturating_sub(since.elapsed());
                system.turn(if *vsync { left } else { Duration::ZERO }, &mut |_| {});
                if system.post.take_redraw(window.id()) {
                    self.takes_redraw();
                    return;
                }
                *is_hidden = left.is_zero();
                if *is_hidden || !*vsync {
                    return;
                }
            },
        }
    }

    /// Call this just before a frame is shown.
    pub(super) fn announce(&mut self, window: &Window) {
        if let Self::Compositor { waiting_since: waiting @ None, .. } = self {
            window.pre_present_notify();
            window.request_redraw();
            *waiting = Some(Instant::now());
        }
    }
}
