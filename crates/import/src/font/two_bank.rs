//! The widths of a font of 16 × 16 cells, in binary or JSON.

use sprigg_diagnostic::Diagnostic;
use sprigg_source::paths::beside;
use sprigg_text::BitmapFont;

use crate::json::{self, Value};
use crate::{FormatId, Imported, Job, Probe, codes, locate};

const CELLS: usize = 256;
const USUAL_ATLAS: &str = "whitefont.png";

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let file = Probe::new("", bytes);
    if file.has_key(&["glyph_widths"]) || (file.is_json() && !bytes.contains(&0)) {
        return read_json(job, bytes);
    }
    job.format = FormatId("two-bank-binary");
    read_binary(job, bytes)
}

/// Little-endian on every machine, as on all those that wrote such files.
fn read_binary(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let Some(pairs) = bytes.as_chunks::<2>().0.first_chunk::<CELLS>() else {
        let message = format!("the file has {} bytes, but 256 widths take 512", bytes.len());
        return job.check(Err(Diagnostic::new(codes::INVALID_FONT, message).with_advice("copy it again")));
    };
    build(job, &pairs.map(i16::from_le_bytes), &[])
}

fn read_json(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    const FIXED: [(&str, &str); 6] = [
        ("atlas_grid.rows", "16"),
        ("atlas_grid.columns", "16"),
        ("atlas_grid.cell_order", "\"row-major\""),
        ("character_index_offset", "32"),
        ("alternate_bank_offset", "128"),
        ("width_normalization", "128"),
    ];
    let text = job.text(bytes)?;
    let root = job.check(json::check(&text, job.limits, job.limits.document_values))?;
    let at = |value: Value<'_>, code, message: String| Diagnostic::new(code, message).at(&text, value.span());
    for (key, only) in FIXED {
        let value = key.split('.').try_fold(root, Value::member).filter(|value| !value.is_null());
        if let Some(value) = value.filter(|value| value.json.trim_end_matches(".0") != only) {
            let problem =
                at(value, codes::INVALID_FONT, format!("`{key}` can only be {only} in a two-bank font"));
            job.problem(problem.with_advice("describe any other arrangement as a BMFont"));
        }
    }
    let missing = || at(root, codes::MALFORMED_JSON, "`glyph_widths` is missing".into());
    let listed = job.check(root.member("glyph_widths").ok_or_else(missing))?;
    let widths =
        serde_json::from_str(listed.json).map_err(|error| json::explain(&text, listed.start, &error));
    let widths = <[i16; CELLS]>::try_from(job.check::<Vec<i16>>(widths)?).map_err(|widths| {
        at(
            listed,
            codes::INVALID_FONT,
            format!("there are {} widths, but the atlas has 256 cells", widths.len()),
        )
    });
    let (widths, sources) = (job.check(widths)?, root.member("source_files").and_then(Value::items));
    let named = sources.into_iter().flatten().filter_map(|file| file.member("texture")?.string());
    let named: Vec<_> = named.take(16).collect();
    build(job, &widths, &named.iter().map(String::as_str).collect::<Vec<_>>())
}

/// The textures that a file names are the sources of the usual atlas, which may therefore stand in for them.
fn find_atlas(job: &mut Job<'_>, named: &[&str]) -> Option<String> {
    let chosen = job.importer.font.image.as_deref();
    let paths = chosen.map_or_else(
        || {
            let as_named = named.iter().flat_map(|name| locate::as_named(job.path, name));
            let namesakes = locate::namesakes(job.path).into_iter().filter(|_| named.is_empty());
            as_named.chain([beside(job.path, USUAL_ATLAS)]).chain(namesakes).collect()
        },
        |path| vec![path.to_owned()],
    );
    let search = job.search(None);
    let missing = |_| search.missing(chosen.or(named.first().copied()), &paths, job.allows_missing());
    job.check(search.run(&paths, &[]).map_err(missing))
}

fn build(job: &mut Job<'_>, widths: &[i16; CELLS], named: &[&str]) -> Option<Imported> {
    let path = find_atlas(job, named);
    let atlas = path.as_ref().and_then(|path| job.picture(path));
    // An oblong atlas is stretched to a square.
    let side = atlas.as_ref().map_or(0, |atlas| atlas.size().width.max(atlas.size().height));
    job.check(job.limits.check_image(side, side))?;
    job.font(BitmapFont::two_bank(atlas, widths), vec![path])
}
