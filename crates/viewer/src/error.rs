use std::fmt;

use sprigg::assets::AssetError;
use sprigg::render::RenderError;

/// Why a [`Viewer`](crate::Viewer) could not go on. Mistakes in the art are no reason: it shows those.
#[derive(Clone)]
#[non_exhaustive]
pub enum ViewerError {
    /// The art loads, but lacks the asset that was to be [selected](crate::Viewer::select).
    #[non_exhaustive]
    UnknownAsset {
        /// The id asked for.
        id: String,
        /// The ids that there are.
        known: Vec<String>,
    },
    /// The files cannot be watched, or a [picture](crate::Viewer::picture) was asked of art that has errors.
    Load(AssetError),
    /// The backend failed.
    Render(RenderError),
}

impl fmt::Display for ViewerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownAsset { id, .. } => write!(f, "there is no asset {}", sprigg::diagnostic::quote(id)),
            Self::Load(cause) => cause.fmt(f),
            Self::Render(cause) => cause.fmt(f),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for ViewerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ViewerError {}

impl From<RenderError> for ViewerError {
    fn from(cause: RenderError) -> Self {
        Self::Render(cause)
    }
}

impl From<AssetError> for ViewerError {
    fn from(cause: AssetError) -> Self {
        Self::Load(cause)
    }
}
