use sprigg_grid::PixelSize;
use sprigg_render::ScreenPoint;

use crate::Key;

/// Something that happened to a [`Window`](crate::Window).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The user asked to close the window. It stays open until it is dropped.
    Close,
    /// The drawing area has this new size in physical pixels.
    Resized(PixelSize),
    /// The window has this new [scale factor](crate::Window::scale_factor).
    Rescaled(f32),
    /// What was shown has been lost, so present again. Only a loop that [rests](crate::Window::wait) need care.
    Exposed,
    /// The window gained (`true`) or lost the keyboard.
    Focus(bool),
    /// A key went down. Holding it does not repeat this.
    KeyDown(Key),
    /// A held key repeated, as it does in a text field.
    KeyRepeat(Key),
    /// A key came up, or was held when the window lost focus.
    KeyUp(Key),
    /// A printable character was typed, by the user's keyboard layout. Holding its key repeats this.
    Character(char),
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
