//! The widths of a font of 16 × 16 cells, in binary or JSON.

use serde::Deserialize;
use serde_json::value::RawValue;
use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_text::{BitmapFont, Font};

use super::Job;
use crate::paths::beside;
use crate::{codes, json, locate};

const CELLS: usize = 256;
const USUAL_ATLAS: &str = "whitefont.png";

#[derive(Deserialize)]
struct Metrics<'a> {
    #[serde(borrow)]
    glyph_widths: &'a RawValue,
    #[serde(default)]
    source_files: Vec<SourceFile>,
    #[serde(default)]
    atlas_grid: Grid<'a>,
    character_index_offset: Option<&'a RawValue>,
    alternate_bank_offset: Option<&'a RawValue>,
    width_normalization: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct SourceFile {
    texture: Option<String>,
}

#[derive(Default, Deserialize)]
struct Grid<'a> {
    #[serde(borrow)]
    rows: Option<&'a RawValue>,
    columns: Option<&'a RawValue>,
    cell_order: Option<&'a RawValue>,
}

/// Little-endian on every machine, as on all those that wrote such files.
pub(super) fn read_binary(job: &mut Job<'_>, bytes: &[u8]) -> Option<Font> {
    let Some(pairs) = bytes.as_chunks::<2>().0.first_chunk::<CELLS>() else {
        let message = format!("the file has {} bytes, but 256 widths take 512", bytes.len());
        return job.check(Err(Diagnostic::new(codes::INVALID_FONT, message).with_advice("copy it again")));
    };
    build(job, &pairs.map(i16::from_le_bytes), &[])
}

pub(super) fn read_json(job: &mut Job<'_>, bytes: &[u8]) -> Option<Font> {
    let text = job.check(Text::decode(job.name(), bytes))?;
    job.check(json::check_size(&text, job.limits))?;
    let file = serde_json::from_str(text.as_str());
    let file: Metrics<'_> = job.check(file.map_err(|error| json::explain(&text, 0, &error)))?;
    let fixed = [
        ("atlas_grid.rows", file.atlas_grid.rows, "16"),
        ("atlas_grid.columns", file.atlas_grid.columns, "16"),
        ("atlas_grid.cell_order", file.atlas_grid.cell_order, "\"row-major\""),
        ("character_index_offset", file.character_index_offset, "32"),
        ("alternate_bank_offset", file.alternate_bank_offset, "128"),
        ("width_normalization", file.width_normalization, "128"),
    ];
    for (key, value, only) in fixed {
        if let Some(value) = value.filter(|value| value.get().trim_end_matches(".0") != only) {
            let message = format!("`{key}` can only be {only} in a two-bank font");
            let problem = Diagnostic::new(codes::INVALID_FONT, message).at(&text, span(&text, value));
            job.problem(problem.with_advice("describe any other arrangement as a BMFont"));
        }
    }
    let place = span(&text, file.glyph_widths);
    let widths = serde_json::from_str(file.glyph_widths.get());
    let widths: Vec<i16> = job.check(widths.map_err(|error| json::explain(&text, place.start, &error)))?;
    let widths = job.check(<[i16; CELLS]>::try_from(widths).map_err(|widths| {
        let message = format!("there are {} widths, but the atlas has 256 cells", widths.len());
        Diagnostic::new(codes::INVALID_FONT, message).at(&text, place.start..place.start + 1)
    }))?;
    let named: Vec<_> =
        file.source_files.iter().filter_map(|file| file.texture.as_deref()).take(16).collect();
    build(job, &widths, &named)
}

fn span(text: &Text, value: &RawValue) -> Span {
    let start = value.get().as_ptr().addr() - text.as_str().as_ptr().addr();
    start..start + value.get().len()
}

/// The textures that a file names are the sources of the usual atlas, which may therefore stand in for them.
fn find_atlas(job: &mut Job<'_>, named: &[&str]) -> Option<String> {
    let chosen = job.options.image.as_deref();
    let paths = chosen.map_or_else(
        || {
            let as_named = named.iter().flat_map(|name| locate::as_named(job.path, name));
            let namesakes = locate::namesakes(job.path).into_iter().filter(|_| named.is_empty());
            as_named.chain([beside(job.path, USUAL_ATLAS)]).chain(namesakes).collect()
        },
        |path| vec![path.to_owned()],
    );
    let search = job.search(None);
    let missing =
        |_| search.missing(chosen.or(named.first().copied()), &paths, job.options.allow_missing_images);
    job.check(search.run(&paths, &[]).map_err(missing))
}

fn build(job: &mut Job<'_>, widths: &[i16; CELLS], named: &[&str]) -> Option<Font> {
    let path = find_atlas(job, named);
    let atlas = job.read_page(path);
    // An oblong atlas is stretched to a square.
    let side = atlas.as_ref().map_or(0, |atlas| atlas.size().width.max(atlas.size().height));
    job.check(job.limits.check_image(side, side))?;
    job.check_font(BitmapFont::two_bank(atlas, widths))
}
