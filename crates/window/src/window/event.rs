use std::ops::Range;

use sprigg_grid::PixelSize;
use sprigg_render::ScreenPoint;

use crate::Key;

/// Something that happened to a [`Window`](crate::Window).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The user asked to close the window. It stays open until it is dropped, or [`run`](crate::Window::run) ends.
    Close,
    /// The drawing area has this new size in physical pixels.
    Resized(PixelSize),
    /// The window has this new [scale factor](crate::Window::scale_factor).
    Rescaled(f32),
    /// What was shown has been lost, so present again. Only a loop that rests need care.
    Exposed,
    /// The window came into view (`true`), or was minimised, covered or left on another workspace or tab.
    Visible(bool),
    /// A browser took the graphics away, and has given them back. All the art is as it was, but targets are clear,
    /// so draw again any that you do not draw each frame.
    GraphicsRestored,
    /// The window gained (`true`) or lost the keyboard.
    Focus(bool),
    /// A file or a folder was dropped on the window. Wayland and browsers do not tell of this.
    Dropped(std::path::PathBuf),
    /// A key went down. Holding it does not repeat this.
    KeyDown(Key),
    /// A held key repeated, as it does in a text field.
    KeyRepeat(Key),
    /// A key came up, or was held when the window lost focus.
    KeyUp(Key),
    /// A printable character was typed, by the user's keyboard layout. Holding its key repeats this.
    Character(char),
    /// What an input method is composing, in place of what it last was. Show it at the caret.
    /// It is empty when the composing ends, and the result then comes as characters.
    #[non_exhaustive]
    Composing {
        /// The text so far.
        text: String,
        /// The bytes of it that are selected, or the empty range at its caret. With none, hide the caret.
        caret: Option<Range<usize>>,
    },
    /// A mouse button went down.
    ButtonDown(Button),
    /// A mouse button came up, or was held when the window lost focus.
    ButtonUp(Button),
    /// The pointer moved.
    #[non_exhaustive]
    PointerMoved {
        /// Where it was. This equals `to` when it has just come into the window.
        from: ScreenPoint,
        /// Where it is.
        to: ScreenPoint,
        /// The button that has been held longest, if this movement is part of a drag.
        dragging: Option<Button>,
    },
    /// The mouse moved while the pointer is [locked](crate::PointerGrab::Locked), in the device's own units.
    #[non_exhaustive]
    PointerMotion {
        /// To the right.
        x: f32,
        /// Down.
        y: f32,
    },
    /// A finger came down. Fingers do not move the pointer.
    TouchDown(Touch),
    /// A finger moved.
    TouchMoved(Touch),
    /// A finger was lifted.
    TouchUp(Touch),
    /// The system took a touch for itself, so it should do nothing.
    TouchCancelled(Touch),
    /// The pointer left the window.
    PointerLeft,
    /// The wheel turned, in notches. A touchpad gives fractions.
    #[non_exhaustive]
    Wheel {
        /// Positive when what is shown should move right.
        x: f32,
        /// Positive when the wheel turns away from the user.
        y: f32,
    },
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Which finger.
    pub id: TouchId,
    /// Where it is.
    pub at: ScreenPoint,
    /// Where it came down.
    pub start: ScreenPoint,
}

/// Tells a finger from the others, until it is lifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TouchId(pub(super) u64);

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The main button.
    Left,
    /// The button for menus.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear thumb button.
    Back,
    /// The front thumb button.
    Forward,
}
