//! A font so small that its text can be worked out pixel by pixel.

use sprigg::prelude::*;
use sprigg::text::{BitmapFont, BitmapGlyph, PreparedText};

use crate::stage::art;

/// `L` is 2 by 2 and advances 3, `I` is 1 by 2 and advances 2, `c` is a red and a green pixel, and a
/// space advances 2. A line reaches 2 above its baseline and 1 below.
pub(crate) fn blocks() -> Font {
    let mut builder = BitmapFont::builder(2.0, 3.0);
    builder.set_base(2.0);
    let page = builder.add_page(art("w.wrg www.."));
    for (character, advance, x, width, height) in
        [('L', 3.0, 0, 2, 2), ('I', 2.0, 2, 1, 2), ('c', 3.0, 3, 2, 1)]
    {
        let (rect, offset) = (PixelRect::new(x, 0, width, height), WorldVector::new(0.0, height as f32));
        builder.add_glyph(BitmapGlyph::new(character, advance).with_picture(page, rect, offset));
    }
    builder.add_glyph(BitmapGlyph::new(' ', 2.0));
    builder.build().unwrap().into()
}

pub(crate) const CRISP: TextStyle = TextStyle::new().smooth(false);

/// Text in [`blocks`], with each distinct glyph on a page of its own.
pub(crate) fn paged(text: &str, style: &TextStyle) -> PreparedText {
    PreparedText::with_page_limit(blocks().layout(text, style).unwrap(), 4).unwrap()
}
