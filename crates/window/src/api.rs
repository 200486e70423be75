use std::fmt;

/// A kind of OpenGL that sprigg draws with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlApi {
    /// OpenGL 3.3 or later, core profile.
    Core,
    /// OpenGL ES 3.0 or later. A browser's WebGL 2 is of this kind.
    Es,
}

impl fmt::Display for GlApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Core => "OpenGL 3.3 core",
            Self::Es => "OpenGL ES 3.0",
        })
    }
}
