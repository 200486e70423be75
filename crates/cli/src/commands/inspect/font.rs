//! Fonts, alone or in a tree or a pack. A bitmap font's images may be missing.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use serde::{Serialize, Serializer};
use sprigg::assets::{Loader, PreparedFont};
use sprigg::diagnostic::Report;
use sprigg::manifest::Batch;
use sprigg::source::{Directory, Limits, Source};
use sprigg::text::{BitmapFont, BitmapRules, Face, Font, TextStyle};

use super::item::{Details, Item};
use super::text::section;
use crate::console::{self, count, some_of};
use crate::font_file::FontFileFlags;

/// The fields are the keys of the JSON. An outline font's are those of its first face, at the default size.
#[derive(Serialize)]
pub(super) struct FontDetails {
    format: &'static str,
    #[serde(rename = "type")]
    kind: &'static str,
    files: Vec<String>,
    name: String,
    font_size: Pixels,
    line_height: Pixels,
    base: Pixels,
    glyphs: usize,
    kerning_pairs: Option<usize>,
    pages: Option<usize>,
    missing_pages: Option<usize>,
    faces: Vec<FaceDetails>,
    last_resort: Option<bool>,
}

#[derive(Serialize)]
struct FaceDetails {
    family: String,
    index: u32,
    glyphs: u32,
    characters: usize,
    units_per_em: u16,
}

/// Written as an integer if it is one, as the files of bitmap fonts have it.
struct Pixels(f32);

impl Serialize for Pixels {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { out.serialize_i64(self.0 as i64) } else { out.serialize_f32(self.0) }
    }
}

pub(super) fn file(path: &Path, flags: &FontFileFlags) -> anyhow::Result<Item> {
    let (read, folder) = flags.read(path, true)?;
    flags.check(&crate::input::shown(path), &[read.format])?;
    console::problems(&read.warnings);
    let files = read.files.iter().map(|file| folder.display(file)).collect();
    let details = Details::Font(FontDetails { format: read.format.0, files, ..describe(&read.font)? }.into());
    Ok(Item { id: None, document: path.to_string_lossy().into_owned(), description: None, details })
}

pub(super) fn entries(
    batch: &Batch,
    root: &Directory,
    limits: &Limits,
    report: &mut Report,
) -> anyhow::Result<Vec<Item>> {
    let (loader, mut items) = (Loader::new(root.clone()).limits(limits.clone()), Vec::new());
    for entry in batch.imported_fonts() {
        let Some(font) = loader.inspect_font(&entry, report) else { continue };
        items.push(Item {
            details: prepared(&font, font.files.iter().map(|file| root.display(file)).collect())?,
            id: Some(font.id),
            document: root.display(entry.document),
            description: entry.written.description.clone(),
        });
    }
    Ok(items)
}

pub(super) fn prepared(font: &PreparedFont, files: Vec<String>) -> anyhow::Result<Details> {
    let format = font.format.map_or("pack", |format| format.0);
    let last_resort = font.outline().map(|outline| outline.last_resort);
    Ok(Details::Font(FontDetails { format, files, last_resort, ..describe(&font.font()?)? }.into()))
}

fn describe(font: &Font) -> anyhow::Result<FontDetails> {
    let details = font.as_bitmap().map(bitmap).or_else(|| outline(font.as_collection()?.faces()));
    details.context("this kind of font cannot be described")
}

fn bitmap(font: &BitmapFont) -> FontDetails {
    FontDetails {
        format: "",
        kind: match font.rules() {
            BitmapRules::Ascii => "ascii",
            BitmapRules::TwoBank => "two-bank",
            _ => "bitmap",
        },
        files: Vec::new(),
        name: font.name().into(),
        font_size: Pixels(font.size()),
        line_height: Pixels(font.line_height()),
        base: Pixels(font.base()),
        glyphs: font.glyphs().len(),
        kerning_pairs: Some(font.kerning_pairs().len()),
        pages: Some(font.pages().len()),
        missing_pages: Some(font.pages().iter().filter(|page| page.is_none()).count()),
        faces: Vec::new(),
        last_resort: None,
    }
}

fn outline(faces: &[Face]) -> Option<FontDetails> {
    let (first, size) = (faces.first()?, TextStyle::DEFAULT_SIZE);
    let faces = faces.iter().filter(|face| !face.is_embedded()).map(|face| FaceDetails {
        family: face.family().into(),
        index: face.index(),
        glyphs: face.glyph_count(),
        characters: face.code_point_count(),
        units_per_em: face.units_per_em(),
    });
    Some(FontDetails {
        format: "",
        kind: "outline",
        files: Vec::new(),
        name: first.family().into(),
        font_size: Pixels(size),
        line_height: Pixels(first.metrics(size).line_height),
        base: Pixels(first.metrics(size).ascent),
        glyphs: first.glyph_count() as usize,
        kerning_pairs: None,
        pages: None,
        missing_pages: None,
        faces: faces.collect(),
        last_resort: None,
    })
}

impl FontDetails {
    pub(super) fn summary(&self) -> Vec<String> {
        let counts = [
            (Some(self.glyphs), "glyph"),
            (self.kerning_pairs, "kerning pair"),
            (self.pages, "page"),
            (self.faces.len().checked_sub(1), "fallback"),
        ];
        let counts =
            counts.into_iter().filter_map(|(number, noun)| Some(count(number.filter(|&it| it > 0)?, noun)));
        [self.name.clone(), self.kind.into()].into_iter().filter(|it| !it.is_empty()).chain(counts).collect()
    }

    pub(super) fn facts(&self) -> [(&'static str, Option<String>); 5] {
        let [size, line, base] =
            [&self.font_size, &self.line_height, &self.base].map(|it| (it.0 * 100.0).round() / 100.0);
        let has_files = !self.files.is_empty();
        [
            ("format", has_files.then(|| self.format.into())),
            ("files", has_files.then(|| some_of(&self.files))),
            ("missing", self.missing_pages.filter(|&it| it > 0).map(|it| count(it, "page"))),
            ("metrics", Some(format!("at size {size}, line height {line} and base {base}"))),
            ("last resort", self.last_resort.map(|it| if it { "yes" } else { "no" }.into())),
        ]
    }

    pub(super) fn sections(&self, out: &mut dyn Write) -> io::Result<()> {
        let faces = self.faces.iter().map(|face| {
            [
                face.family.clone(),
                format!("face {}", face.index),
                count(face.glyphs as usize, "glyph"),
                count(face.characters, "character"),
                format!("{} units per em", face.units_per_em),
            ]
        });
        section(out, "faces", faces)
    }
}
