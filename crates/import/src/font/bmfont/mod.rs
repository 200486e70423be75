//! BMFont descriptors, in text, XML and binary.

mod binary;
mod channels;
mod charset;
mod descriptor;
mod pages;
mod records;
mod skin;
mod syntax;

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::WorldVector;
use sprigg_text::{BitmapFont, BitmapGlyph};

use self::charset::Charset;
use self::descriptor::{Descriptor, INVALID_GLYPH};
use self::pages::Pages;
use self::records::Reader;
use crate::{Imported, Job, codes};

/// As many as the binary encoding can number.
const MOST_PAGES: usize = 256;

pub(crate) fn read_binary(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let font = job.check(binary::parse(bytes))?;
    build(job, &font)
}

pub(crate) fn read_text(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = job.check(syntax::decode(job.name(), bytes))?;
    let mut reader = Reader::new(job, &text);
    syntax::each_line(&text, |record| reader.take(record));
    reader.check_counts();
    let font = reader.finish();
    build(job, &font)
}

pub(crate) fn read_xml(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (text, limits) = (syntax::mend_xml(&job.check(syntax::decode(job.name(), bytes))?), job.limits);
    let mut reader = Reader::new(job, &text);
    let parsed = syntax::each_element(&text, limits, |record| reader.take(record));
    let font = reader.finish();
    job.check(parsed)?;
    build(job, &font)
}

fn build(job: &mut Job<'_>, font: &Descriptor) -> Option<Imported> {
    let line_height = job.check(check_whole(font))?;
    let base = font.base.unwrap_or(line_height);
    let size = if font.size == 0.0 { line_height } else { font.size.abs() };
    let mut builder = BitmapFont::builder(size, line_height);
    builder.set_name(&font.face);
    builder.set_base(base);
    let pages = Pages::read(job, font, &mut builder)?;
    for (&id, entry) in &font.glyphs {
        let Some(character) = font.character(id) else {
            job.problem(
                font.odd(&entry.place, format!("{id} is not a character, so this glyph is left out")),
            );
            continue;
        };
        let glyph = BitmapGlyph::new(character, entry.advance);
        let offset = WorldVector::new(entry.offset[0], base - entry.offset[1]);
        let picture = pages.find(job, font, entry);
        builder.add_glyph(picture.map_or(glyph, |(page, rect)| glyph.with_picture(page, rect, offset)));
    }
    for (&(first, second), &amount) in &font.kerning {
        if let Some((first, second)) = font.character(first).zip(font.character(second)) {
            builder.add_kerning(first, second, amount);
        }
    }
    // An id too large for one byte shows that they are Unicode after all.
    if let Charset::Unknown(place) = &font.charset
        && font.glyphs.range(..INVALID_GLYPH).next_back().is_some_and(|(id, _)| (128..256).contains(id))
    {
        let problem = font.invalid(place, "nothing says which characters this set has from 128 up");
        job.problem(
            problem.with_advice("export the font as Unicode; or, if its ids are Latin-1, mark it as Unicode"),
        );
    }
    job.font(builder.build(), pages.paths)
}

/// Checks what the font as a whole must have, and gives its line height.
fn check_whole(font: &Descriptor) -> Result<f32, Diagnostic> {
    let lacks = |what: &str| {
        Diagnostic::new(codes::INVALID_FONT, format!("the font has no {what}"))
            .with_advice("the file may be cut short: export it again")
    };
    if let Some(page) = font.pages.values().nth(MOST_PAGES) {
        let problem = font.invalid(&page.place, format!("the font has more than {MOST_PAGES} pages"));
        return Err(problem.with_advice("export it with larger pages"));
    }
    match &font.line_height {
        None => Err(lacks("`common` part, which gives its line height")),
        Some((height, place)) if *height == 0.0 => Err(font.invalid(place, "the line height is 0")),
        Some(_) if font.glyphs.is_empty() => Err(lacks("glyphs")),
        Some((height, _)) => Ok(*height),
    }
}
