use std::fmt;

use sprigg_diagnostic::quote;
use sprigg_grid::CellIndex;
use sprigg_pixels::Image;
use sprigg_sheet::Sheet;
use sprigg_source::LimitExceeded;

/// One sheet to pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The path that its frames and animations are named after, such as `ui/coin.png`.
    pub name: String,
    /// What a message calls it.
    pub label: String,
    /// Its frames, clips and slices.
    pub sheet: Sheet,
    /// The image of each of its pages.
    pub pages: Vec<Image>,
    /// How its frames are named.
    pub naming: Naming,
}

impl Input {
    /// One whose frames are numbered.
    pub fn new(name: &str, sheet: Sheet, pages: Vec<Image>) -> Self {
        Self { name: name.into(), label: name.into(), sheet, pages, naming: Naming::Numbered }
    }
}

/// How an [`Input`]'s frames are named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// As `hero/0003`. An only frame has the input's own name.
    Numbered,
    /// The same, without the number that ends the input's name.
    Sequence,
    /// By the names that they have, unless some lack one or share one.
    Own,
    /// By these tiles, one for each frame.
    Tiles(Vec<CellIndex>),
}

/// Why sheets make no atlas.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ExportError {
    /// They have too many pixels.
    Limit(LimitExceeded),
    /// The frame of this name is on a page that has no image.
    NoImage(String),
    /// Two inputs give one name.
    Clash {
        /// "a frame" or "an animation".
        what: &'static str,
        /// The name.
        name: String,
        /// The labels of the two.
        inputs: [String; 2],
    },
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit(exceeded) => exceeded.fmt(f),
            Self::NoImage(name) => write!(f, "{} has no image", quote(name)),
            Self::Clash { what, name, inputs: [first, second] } => {
                let [first, second, name] = [first, second, name].map(|text| quote(text));
                write!(f, "{first} and {second} both give {what} called {name}; rename one, or leave it out")
            }
        }
    }
}

impl std::error::Error for ExportError {}
