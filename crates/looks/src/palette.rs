use std::collections::BTreeMap;

use sprigg_pixels::{Color, Image};
use sprigg_render::backend::SharedNumbers;

use crate::{LookError, packed};

/// Colours to replace, for [`Look::palette`](crate::Look::palette). It belongs to no backend, and clones share it.
///
/// A pixel is replaced if its red, green and blue match exactly. Its alpha is multiplied by the replacement's.
///
/// ```
/// use sprigg_looks::Palette;
/// use sprigg_pixels::Color;
///
/// let blue_team = Palette::new(&[Color::rgb(200, 40, 40)], &[Color::rgb(40, 80, 220)])?;
/// # Ok::<(), sprigg_looks::LookError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(
    /// In order of the first of each: the packed colour, its packed replacement, and that one's alpha.
    pub(crate) SharedNumbers,
);

impl Palette {
    /// Replaces each of `from` by the colour at the same place in `to`. A clear one in `from` is passed over.
    ///
    /// # Errors
    /// If their lengths differ, or a colour would get two replacements.
    pub fn new(from: &[Color], to: &[Color]) -> Result<Self, LookError> {
        if from.len() != to.len() {
            return Err(LookError::UnequalPalettes(from.len(), to.len()));
        }
        let mut swaps = BTreeMap::new();
        // An editor fills a palette's unused end with one colour, which may also be one in use.
        for (&from, &to) in from.iter().zip(to).filter(|(from, to)| from.a > 0 && from != to) {
            if *swaps.entry(packed(from) as u32).or_insert(to) != to {
                return Err(LookError::TwoReplacements(from));
            }
        }
        Ok(Self(
            swaps.into_iter().map(|(from, to)| [from as f32, packed(to), to.to_floats()[3], 0.0]).collect(),
        ))
    }

    /// One palette for each row of an image. The top row has the art's own colours, so the first changes nothing.
    ///
    /// # Errors
    /// If it has only one row, or as for [`new`](Self::new).
    pub fn rows(image: &Image) -> Result<Vec<Self>, LookError> {
        let (size, colors) = (image.size(), image.pixels().collect::<Vec<_>>());
        if size.width == 0 || size.height < 2 {
            return Err(LookError::NoReplacements(size));
        }
        colors.chunks(size.width as usize).map(|row| Self::new(&colors[..row.len()], row)).collect()
    }
}
