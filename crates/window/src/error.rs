use std::fmt;

/// Why a window or a context could not be had.
#[derive(Clone, PartialEq, Eq)]
pub struct WindowError {
    kind: WindowErrorKind,
    cause: String,
}

/// What was lacking, for a caller that has something to fall back on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WindowErrorKind {
    /// There is no display server, or it cannot be reached. A [`headless`](crate::headless()) backend needs none.
    NoDisplay,
    /// No driver offers OpenGL 3.3 core or OpenGL ES 3.0, or the browser has no WebGL 2.
    NoGl,
    /// No driver gives wgpu a device, or the browser has no WebGPU.
    NoDevice,
    /// The window system refused, or one of its libraries is missing.
    System,
    /// This system cannot do what was asked of an open window.
    Unsupported,
}

impl WindowError {
    /// What was lacking.
    pub const fn kind(&self) -> WindowErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: WindowErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, cause: cause.to_string() }
    }

    pub(crate) fn no_gl(cause: impl fmt::Display) -> Self {
        Self::new(WindowErrorKind::NoGl, cause)
    }
}

impl fmt::Display for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            WindowErrorKind::NoDisplay => "there is no display",
            WindowErrorKind::NoGl => "cannot get an OpenGL context",
            WindowErrorKind::NoDevice => "cannot get a wgpu device",
            WindowErrorKind::System => "cannot open a window",
            WindowErrorKind::Unsupported => "the window system refuses",
        };
        write!(f, "{what}: {}", self.cause)
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for WindowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for WindowError {}

/// The first attempt that succeeds, or else the first failure, since earlier choices are the likelier ones.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn first_success<T>(
    attempts: impl IntoIterator<Item = Result<T, WindowError>>,
) -> Result<T, WindowError> {
    let mut first_failure = None;
    for attempt in attempts {
        match attempt {
            Ok(value) => return Ok(value),
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or_else(|| WindowError::no_gl("no graphics driver is installed")))
}

#[cfg(feature = "window")]
pub(crate) fn refused(cause: impl fmt::Display) -> WindowError {
    WindowError::new(WindowErrorKind::System, cause)
}
