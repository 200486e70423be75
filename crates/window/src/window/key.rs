use winit::keyboard::KeyCode;

macro_rules! keys {
    ($($ours:ident $(= $theirs:ident)?),* $(,)?) => {
        /// A key by its place on the keyboard, named as on a US layout.
        ///
        /// `W`, `A`, `S` and `D` are therefore the same cluster on every layout. For what a key types, see
        /// [`Event::Character`](crate::Event::Character).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($ours), "` key.")] $ours,)*
        }

        impl Key {
            pub(super) const fn from_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(keys!(@code $ours $($theirs)?) => Some(Self::$ours),)*
                    _ => None,
                }
            }
        }
    };
    (@code $same:ident) => { KeyCode::$same };
    (@code $ours:ident $theirs:ident) => { KeyCode::$theirs };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Escape, Enter, Space, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
    CapsLock, NumLock, ScrollLock, PrintScreen, Pause, ContextMenu,
    Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
}
