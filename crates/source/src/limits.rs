use std::fmt;

use sprigg_diagnostic::Diagnostic;

use crate::codes;

/// The most that any input may ask for. Each is checked before the memory is taken, except that
/// `total_pixels` may be passed by the files that are being decoded at that moment.
///
/// ```
/// let mut limits = sprigg_source::Limits::default();
/// assert!(limits.check_image(40_000, 16).is_err());
/// limits.image_side = 65_536;
/// assert!(limits.check_image(40_000, 16).is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Files and folders beneath one root. The default is 2²⁰, about a million.
    pub files: u64,
    /// Bytes in one file other than a pack. The default is two billion: a layer of 10,000 × 10,000 tiles takes from
    /// 200 to 500 million as CSV.
    pub file_bytes: u64,
    /// Bytes in a pack. The default is 16 GiB.
    pub pack_bytes: u64,
    /// Bytes of decoded images that a load keeps in memory, and again of the pages that it makes of them. This
    /// refuses nothing: the rest wait in their pack, or in a temporary file. The default is 256 MiB.
    pub resident_bytes: u64,
    /// Arrays, objects, elements or groups of layers inside one another. The default is 64. Each level takes
    /// stack, so readers stop at 256 whatever this says.
    pub nesting_depth: u64,
    /// Values in one JSON file, or tags and attributes in one XML file. The default is 2²², about four
    /// million.
    pub document_values: u64,
    /// An image's width or height in pixels. The default is 32,768.
    pub image_side: u64,
    /// Pixels in one image. The default is 2²⁷, which is 16,384 × 8192 and takes 512 MiB.
    pub image_pixels: u64,
    /// Pixels in all the images of one load, and again in its textures. The default is 2³⁰, which is 517 images of
    /// 1920 × 1080 and takes 4 GiB of textures.
    pub total_pixels: u64,
    /// Cells in one grid. The default is 2²⁰, about a million.
    pub grid_cells: u64,
    /// Cells in all the grids of one load. The default is 2²², about four million.
    pub total_cells: u64,
    /// Cells in all the tile layers of one map. The default is 2³⁰, which is ten layers of 10,000 × 10,000 and
    /// takes 4 GiB if they are full.
    pub map_cells: u64,
    /// Steps in all the clips that animation profiles expand to in one load. The default is 2²², about four
    /// million.
    pub profile_steps: u64,
    /// Frames in one imported sheet. The default is 2¹⁶, about 65,000.
    pub sheet_frames: u64,
    /// Steps in all the clips of one imported sheet, or frames in all the files that it refers to. The default
    /// is 2²⁰, about a million.
    pub sheet_steps: u64,
    /// Pixels decoded or drawn to import one sheet, counting every cel and every frame. The default is 2²⁸, which
    /// takes 1 GiB.
    pub sheet_pixels: u64,
    /// Descriptors that refer to one another in a chain. The default is 64. Each level takes stack, so readers
    /// stop at 128 whatever this says.
    pub reference_depth: u64,
    /// Problems reported for one file; the rest are only counted. The default is 1000.
    pub problems_per_file: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            files: 1 << 20,
            file_bytes: 2_000_000_000,
            pack_bytes: 16 << 30,
            resident_bytes: 256 << 20,
            nesting_depth: 64,
            document_values: 1 << 22,
            image_side: 32_768,
            image_pixels: 1 << 27,
            total_pixels: 1 << 30,
            grid_cells: 1 << 20,
            total_cells: 1 << 22,
            map_cells: 1 << 30,
            profile_steps: 1 << 22,
            sheet_frames: 1 << 16,
            sheet_steps: 1 << 20,
            sheet_pixels: 1 << 28,
            reference_depth: 64,
            problems_per_file: 1000,
        }
    }
}

impl Limits {
    /// Checks the size that an image's header declares.
    ///
    /// # Errors
    ///
    /// If it is over [`image_side`](Self::image_side) or [`image_pixels`](Self::image_pixels).
    pub fn check_image(&self, width: u32, height: u32) -> Result<(), LimitExceeded> {
        let (width, height) = (u64::from(width), u64::from(height));
        LimitExceeded::check(
            width.max(height),
            "pixels along an image's side",
            "image_side",
            self.image_side,
        )?;
        LimitExceeded::check(width * height, "pixels in an image", "image_pixels", self.image_pixels)
    }

    /// Checks the size of a file.
    ///
    /// # Errors
    ///
    /// If it is over [`file_bytes`](Self::file_bytes).
    pub fn check_file(&self, bytes: u64) -> Result<(), LimitExceeded> {
        LimitExceeded::check(bytes, "bytes in a file", "file_bytes", self.file_bytes)
    }
}

/// A refusal that names one of the [`Limits`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LimitExceeded {
    found: u64,
    what: &'static str,
    name: &'static str,
    limit: u64,
}

impl LimitExceeded {
    /// Compares a count of `what` (such as "cells in a grid") with the field of [`Limits`] called `name`.
    ///
    /// # Errors
    ///
    /// If `found` is more than `limit`.
    #[doc(hidden)]
    pub fn check(found: u64, what: &'static str, name: &'static str, limit: u64) -> Result<(), Self> {
        if found > limit { Err(Self { found, what, name, limit }) } else { Ok(()) }
    }

    /// The name of the field of [`Limits`].
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Display for LimitExceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { found, what, name, limit } = self;
        write!(f, "{found} {what} is over the `{name}` limit of {limit}")
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for LimitExceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LimitExceeded {}

impl From<LimitExceeded> for Diagnostic {
    fn from(exceeded: LimitExceeded) -> Self {
        let name = exceeded.name;
        Self::new(codes::LIMIT_EXCEEDED, exceeded.to_string()).with_advice(format!(
            "if this is intended, pass `--limit {name}=N`, or in Rust raise `Limits::{name}`"
        ))
    }
}
