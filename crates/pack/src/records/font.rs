use sprigg_grid::PixelSize;
use sprigg_text::{Bank, BitmapFont, BitmapGlyph, BitmapRules};

use super::page::take_pixels;
use crate::small::Hints;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, unknown};

fields! {
    BitmapGlyph { character, bank, page, rect, offset, advance } = Self::new(' ', 0.0);
}

impl Put for BitmapFont {
    fn put(&self, out: &mut Writer) {
        out.put((self.size(), self.line_height(), self.base())).put((self.name(), self.rules()));
        out.list_with(self.pages(), |out, page| match page {
            Some(image) => _ = out.put(image.size()).pixels(image, Hints::default()),
            None => _ = out.refuse("a font that lacks a page"),
        });
        out.list(self.glyphs()).list(self.kerning_pairs());
    }
}

impl Take for BitmapFont {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut builder = Self::builder(input.take()?, input.take()?);
        builder.set_base(input.take()?);
        builder.set_name(input.take::<String>()?);
        builder.set_rules(input.take()?);
        input.list_with(|input| {
            let size = input.take::<PixelSize>()?;
            Ok(builder.add_page(take_pixels(input, size)?))
        })?;
        input.list_with(|input| input.take().map(|glyph| builder.add_glyph(glyph)))?;
        for (first, second, amount) in input.take::<Vec<_>>()? {
            builder.add_kerning(first, second, amount);
        }
        builder.build().map_err(invalid)
    }
}

impl Put for BitmapRules {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Unicode => out.put(0_u8),
            Self::Ascii => out.put(1_u8),
            Self::TwoBank => out.put(2_u8),
            _ => out.refuse("this kind of bitmap font"),
        };
    }
}

impl Take for BitmapRules {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => Ok(Self::Unicode),
            1 => Ok(Self::Ascii),
            2 => Ok(Self::TwoBank),
            other => Err(unknown("bitmap font", other)),
        }
    }
}

impl Put for Bank {
    fn put(&self, out: &mut Writer) {
        out.put(*self == Self::Alternate);
    }
}

impl Take for Bank {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        Ok(if input.take()? { Self::Alternate } else { Self::Main })
    }
}

impl Put for char {
    fn put(&self, out: &mut Writer) {
        out.put(u32::from(*self));
    }
}

impl Take for char {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let code = input.take()?;
        Self::from_u32(code).ok_or_else(|| invalid(format!("{code:#x} is not a Unicode scalar value")))
    }
}
