use sprigg_grid::{PixelPoint, PixelRect, PixelSize, WorldVector};
use sprigg_pixels::{Color, Image};

use super::{BANK_CELLS, BitmapFont, BitmapGlyph, BitmapRules, PRINTABLE, bad_font};
use crate::{Bank, TextError};

const COLUMNS: u32 = 16;
/// How many units of width make one cell.
const UNITS: f32 = 128.0;
const LARGEST_STRETCH: u32 = 4096;

impl BitmapFont {
    /// The font of an atlas of 16 × 16 cells, counted row by row. The codes 32 to 126 are in cells 0 to
    /// 94, and again from cell 128 for the [alternate bank](crate::TextStyle::bank).
    ///
    /// The font's size is the side of a cell, and `widths` has each cell's advance in 128ths of that. A
    /// glyph is its whole cell, centred on the pen. A new line is only a 128th of a cell lower, as
    /// layouts made for this kind of font expect: a [line spacing](crate::TextStyle::line_spacing) of
    /// 128 makes it a whole cell.
    ///
    /// Cells are drawn square, so an atlas that does not divide into squares is stretched until it does.
    /// With no atlas, a cell is 128 pixels and text can only be laid out.
    ///
    /// # Errors
    /// If the atlas is under 16 pixels on a side, or would have to be stretched beyond 4096.
    pub fn two_bank(atlas: impl Into<Option<Image>>, widths: &[i16; 256]) -> Result<Self, TextError> {
        let atlas = atlas.into().map(with_square_cells).transpose()?;
        let pixels = atlas.as_ref().map_or(UNITS as u32, |atlas| atlas.size().width / COLUMNS);
        let size = pixels as f32;
        let mut builder = Self::builder(size, size / UNITS);
        builder.set_rules(BitmapRules::TwoBank);
        builder.set_base(size / 2.0);
        let page = builder.add_page(atlas);
        for (bank, first) in [(Bank::Main, 0), (Bank::Alternate, BANK_CELLS)] {
            for (cell, character) in (first..).zip(PRINTABLE) {
                let rect = PixelRect::new(cell % COLUMNS * pixels, cell / COLUMNS * pixels, pixels, pixels);
                let glyph = BitmapGlyph::new(character, f32::from(widths[cell as usize]) * size / UNITS);
                let corner = WorldVector::new(-size / 2.0, size / 2.0);
                builder.add_glyph(glyph.with_bank(bank).with_picture(page, rect, corner));
            }
        }
        builder.build()
    }
}

fn with_square_cells(atlas: Image) -> Result<Image, TextError> {
    let whole @ PixelSize { width, height } = atlas.size();
    if width.min(height) < COLUMNS {
        return Err(bad_font(format!("its atlas is {whole}, too small for 16 x 16 cells")));
    }
    if width == height && width.is_multiple_of(COLUMNS) {
        return Ok(atlas);
    }
    if width.max(height) > LARGEST_STRETCH {
        return Err(bad_font(format!("its atlas is {whole}, which does not divide into 16 x 16 squares")));
    }
    let side = width.max(height).next_multiple_of(COLUMNS);
    let nearest = |at: u32, length: u32| (2 * at + 1) * length / (2 * side);
    Ok(Image::from_fn(PixelSize::new(side, side), |at| {
        atlas.get(PixelPoint::new(nearest(at.x, width), nearest(at.y, height))).unwrap_or(Color::CLEAR)
    }))
}
