//! The loop around a window. It draws only after input or a save, or when the picture is due to change.

use std::time::{Duration, Instant};

use sprigg::window::{Event, PointerShape, Window};

use crate::bridge::{Input, pointer_shape};
use crate::session::{FRAME, Screen, Session};
use crate::{Viewer, ViewerError};

/// How long a resting viewer may take to notice a save.
const LONGEST_NAP: Duration = Duration::from_millis(40);
/// A load that is quicker than this needs no "Loading" to flash up.
const FIRST_WAIT: Duration = Duration::from_millis(200);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Rested,
    Drew,
    Closed,
}

pub(crate) struct Windowed {
    pub(crate) session: Session,
    pub(crate) window: Window,
    input: Input,
    shape: PointerShape,
    clock: Instant,
    /// When the next frame is, if nothing happens.
    due: Duration,
    /// When it is if something does. Not every driver waits for the display.
    earliest: Duration,
}

impl Windowed {
    pub(crate) fn start(viewer: Viewer, mut window: Window) -> Result<Self, ViewerError> {
        Ok(Self {
            session: Session::start(viewer, FIRST_WAIT, window.backend())?,
            window,
            input: Input::default(),
            shape: PointerShape::Arrow,
            clock: Instant::now(),
            due: Duration::ZERO,
            earliest: Duration::ZERO,
        })
    }

    pub(crate) fn turn(&mut self) -> Result<Turn, ViewerError> {
        let (window, mut dropped) = (&mut self.window, Vec::new());
        for event in window.wait(self.due.saturating_sub(self.clock.elapsed()).min(LONGEST_NAP)) {
            match event {
                Event::Close => return Ok(Turn::Closed),
                Event::Dropped(path) => dropped.push(path),
                _ => self.input.push(&event, window.scale_factor()),
            }
            self.due = self.earliest;
        }
        if let Some(opened) = self.session.take_files(&dropped, window.backend())? {
            window.set_title(&format!("{} - sprigg", opened.display()));
        }
        if self.session.reload(Duration::ZERO, window.backend())? {
            self.due = self.earliest;
        }
        let now = self.clock.elapsed();
        if now < self.due {
            return Ok(Turn::Rested);
        }
        let screen = Screen { size: window.size(), scale: window.scale_factor() };
        let frame = self.session.frame(screen, now, self.input.take_frame(), window.backend())?;
        window.present(self.session.list())?;
        let shape = pointer_shape(frame.cursor);
        if std::mem::replace(&mut self.shape, shape) != shape {
            window.set_pointer_shape(shape);
        }
        window.set_text_input(frame.text_area);
        self.earliest = now + FRAME / 2;
        self.due = if self.input.is_empty() { now.saturating_add(frame.rest.max(FRAME)) } else { now };
        Ok(if frame.quits { Turn::Closed } else { Turn::Drew })
    }
}
