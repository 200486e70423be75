use std::fmt;

use sprigg_grid::{PixelRect, PixelSize};

use crate::options::MAX_SIDE;

/// Why pictures could not be packed. Items have no names here, so the message says "the picture"
/// and [`item`](Self::item) says which.
#[derive(Clone, PartialEq, Eq)]
pub struct AtlasError {
    item: Option<usize>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    PageSize(PixelSize),
    MipLevels { levels: u32, page: PixelSize },
    Border { border: u32, page: PixelSize },
    Empty(PixelSize),
    Outside { area: PixelRect, image: PixelSize },
    TooLarge { picture: PixelSize, cell: PixelSize, page: PixelSize },
    Enormous(PixelSize),
    TooManyPixels { limit: u64 },
}

impl AtlasError {
    /// The index of the item at fault among those given to [`pack`](crate::pack), if one is.
    pub const fn item(&self) -> Option<usize> {
        self.item
    }

    /// Whether a picture was too large for a page.
    pub const fn is_too_large(&self) -> bool {
        matches!(self.cause, Cause::TooLarge { .. } | Cause::Enormous(_))
    }

    pub(crate) fn of_item(self, index: usize) -> Self {
        Self { item: Some(index), ..self }
    }
}

impl From<Cause> for AtlasError {
    fn from(cause: Cause) -> Self {
        Self { item: None, cause }
    }
}

impl fmt::Display for AtlasError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::PageSize(page) => {
                write!(f, "pages cannot be {page}: each side must be from 1 to {MAX_SIDE}")
            }
            Cause::MipLevels { levels, page } => {
                write!(f, "pages of {page} are too small for {levels} mipmap levels")
            }
            Cause::Border { border, page } => {
                write!(f, "a border of {border} px leaves no room on pages of {page}")
            }
            Cause::Empty(size) => write!(f, "the picture is {size}, and so has no pixels"),
            Cause::Outside { area, image } => {
                write!(f, "the picture, {area}, reaches outside its image of {image}")
            }
            Cause::TooLarge { picture, cell, page } => {
                write!(f, "the picture is {picture} ({cell} with its border), but pages are at most {page}")
            }
            Cause::Enormous(picture) => {
                write!(f, "the picture is {picture}, but no page can have a side over {MAX_SIDE}")
            }
            Cause::TooManyPixels { limit } => {
                write!(
                    f,
                    "with their borders, the pictures need more than the limit of {limit} pixels of pages"
                )
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for AtlasError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for AtlasError {}
