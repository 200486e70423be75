use std::fmt;
use std::path::{Path, PathBuf};

use read_fonts::model::name::Names;
use read_fonts::model::{Blob, Font};
use read_fonts::types::{NameId, Tag};
use read_fonts::{FileRef, FontRef, TableProvider};

use crate::TextError;

/// A font is refused if none of its first so many characters draws anything.
const SAMPLED_GLYPHS: usize = 1024;
/// Far beyond any real font's. The decoder makes room for whatever a file claims.
const LONGEST_BITMAP: u32 = 2048;

/// One face of a [`FontCollection`](crate::FontCollection).
#[derive(Clone)]
pub struct Face {
    pub(crate) font: Font,
    pub(super) bytes: Blob,
    index: u32,
    /// Where its tables are listed, and what the rasteriser knows it by.
    raster: (u32, swash::CacheKey),
    path: Option<PathBuf>,
    family: String,
    /// In design units.
    metrics: FaceMetrics,
    /// Whether it has any table of coloured glyphs, even one that cannot be drawn.
    pub(crate) has_color: bool,
    embedded: bool,
}

/// How tall a face's lines are, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FaceMetrics {
    /// How far a line reaches above its baseline.
    pub ascent: f32,
    /// How far it reaches below, as a positive number.
    pub descent: f32,
    /// The distance between baselines: those two, and the gap that the font asks for.
    pub line_height: f32,
}

impl Face {
    pub(super) fn new(bytes: Blob, index: u32, path: Option<&Path>) -> Result<Self, TextError> {
        let path = path.map(Path::to_path_buf);
        let bad = |problem: String| TextError::BadFont { path: path.clone(), problem };
        let tables = open(&bytes, index).map_err(bad)?;
        check_tables(&tables).map_err(bad)?;
        let has_color = [b"COLR", b"CBDT", b"sbix", b"SVG "].into_iter().any(|tag| has(&tables, *tag));
        let corrupt = || bad("its header is corrupt".into());
        let font = Font::new(bytes.clone(), index).ok_or_else(corrupt)?;
        let characters = font.charmap();
        if !characters.has_unicode() || characters.unicode_is_symbol() || characters.unicode_is_mac_roman() {
            return Err(bad("it has no Unicode character map".into()));
        }
        let metrics = measure(&font).map_err(bad)?;
        let raster = swash::FontRef::from_index(&bytes, index as usize).map(|it| (it.offset, it.key));
        let raster = raster.ok_or_else(corrupt)?;
        // Fonts of bitmaps often carry a stub of outlines, and would draw nothing.
        let outlines = swash::FontRef { data: &bytes, offset: raster.0, key: raster.1 };
        let glyphs = characters.unicodes().take(SAMPLED_GLYPHS).map(|(_, glyph)| glyph.to_u32());
        if !crate::raster::draws_any(outlines, glyphs) {
            return Err(bad(if has_color {
                "its coloured glyphs are corrupt, or are SVG or COLR version 1: use its COLR version 0 or bitmap edition"
            } else {
                "its outlines are absent or corrupt, so it cannot be scaled"
            }.into()));
        }
        let names = font.names();
        let family =
            name(names, NameId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(names, NameId::FAMILY_NAME));
        Ok(Self {
            family: family.unwrap_or_default(),
            font,
            bytes,
            index,
            raster,
            path,
            metrics,
            has_color,
            embedded: false,
        })
    }

    #[cfg(feature = "fallback-font")]
    pub(super) fn embedded() -> Self {
        static BYTES: &[u8] = include_bytes!("../../fonts/DejaVuSans.ttf");
        let face = Self::new(Blob::Static(BYTES), 0, None).expect("the embedded font is sound");
        Self { embedded: true, ..face }
    }

    /// The name of its family, which is empty if the font gives none.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// The whole of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Which face of that file it is.
    pub const fn index(&self) -> u32 {
        self.index
    }

    /// Where it was read from, unless it was given as bytes.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it is the last resort that the feature `fallback-font` adds to every collection.
    pub const fn is_embedded(&self) -> bool {
        self.embedded
    }

    /// How many glyphs it has.
    pub fn glyph_count(&self) -> u32 {
        self.font.num_glyphs()
    }

    /// How many code points have a glyph. This walks the character map.
    pub fn code_point_count(&self) -> usize {
        // A corrupt map may repeat its ranges almost without end.
        self.font.charmap().unicodes().take(char::MAX as usize + 1).count()
    }

    /// How many of its design units make an em.
    pub fn units_per_em(&self) -> u16 {
        self.font.units_per_em()
    }

    /// Its metrics at an em size in pixels. At [`units_per_em`](Self::units_per_em), they are in design units.
    pub fn metrics(&self, size: f32) -> FaceMetrics {
        let scale = |units: f32| (f64::from(units) * self.scale(size)) as f32;
        let FaceMetrics { ascent, descent, line_height } = self.metrics;
        FaceMetrics { ascent: scale(ascent), descent: scale(descent), line_height: scale(line_height) }
    }

    pub(crate) fn outlines(&self) -> swash::FontRef<'_> {
        swash::FontRef { data: &self.bytes, offset: self.raster.0, key: self.raster.1 }
    }

    /// Pixels per design unit.
    pub(crate) fn scale(&self, size: f32) -> f64 {
        f64::from(size) / f64::from(self.units_per_em())
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { family, index, path, .. } = self;
        let mut face = f.debug_struct("Face");
        face.field("family", family).field("index", index).field("path", path).finish_non_exhaustive()
    }
}

pub(super) fn name(names: Names<'_>, id: NameId) -> Option<String> {
    Some(names.get(id)?.english_or_first()?.name().chars().collect())
}

fn open(bytes: &[u8], index: u32) -> Result<FontRef<'_>, String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a WOFF file, which must first be converted to TrueType or OpenType".into());
    }
    let count = match FileRef::new(bytes) {
        Ok(FileRef::Font(_)) => 1,
        Ok(FileRef::Collection(collection)) => collection.len(),
        Err(_) => return Err("it is not a TrueType or OpenType file".into()),
    };
    if index >= count {
        return Err(format!("there is no face {index}: it has {count}, counted from 0"));
    }
    FontRef::from_index(bytes, index).map_err(|_| format!("the header of face {index} is corrupt"))
}

fn has(font: &FontRef<'_>, tag: [u8; 4]) -> bool {
    font.table_data(Tag::new(&tag)).is_some_and(|data| !data.is_empty())
}

/// The width and the height of every PNG file in a table.
fn png_sides(table: &[u8]) -> impl Iterator<Item = u32> {
    let headers = table.windows(24).filter(|bytes| bytes[0] == 0x89 && bytes[1..8] == *b"PNG\r\n\x1a\n");
    headers.flat_map(|header| header[16..].as_chunks().0.iter().map(|&side| u32::from_be_bytes(side)))
}

fn check_tables(font: &FontRef<'_>) -> Result<(), String> {
    let length = font.data().len() as u64;
    for record in font.table_directory().table_records() {
        if record.length() > 0 && u64::from(record.offset()) + u64::from(record.length()) > length {
            return Err(format!("it is cut short: its `{}` table ends past byte {length}", record.tag()));
        }
    }
    if ![b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(|tag| has(font, *tag)) {
        return Err("it has no outlines, so it cannot be scaled".into());
    }
    let bitmaps = [b"CBDT", b"sbix"].into_iter().filter_map(|tag| font.table_data(Tag::new(tag)));
    if let Some(side) =
        bitmaps.flat_map(|table| png_sides(table.as_bytes())).find(|&side| side > LONGEST_BITMAP)
    {
        return Err(format!(
            "one of its bitmaps claims a side of {side} pixels, and the limit is {LONGEST_BITMAP}"
        ));
    }
    let needed = [
        ("head", font.head().is_ok()),
        ("maxp", font.maxp().is_ok_and(|table| table.num_glyphs() > 0)),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok_and(|table| !table.h_metrics().is_empty())),
        ("cmap", font.cmap().is_ok()),
        ("loca", !has(font, *b"glyf") || font.loca(None).is_ok()),
    ];
    match needed.iter().find(|(_, sound)| !sound) {
        Some((tag, _)) => Err(format!("its `{tag}` table is missing or corrupt")),
        None => Ok(()),
    }
}

fn measure(font: &Font) -> Result<FaceMetrics, String> {
    let metrics = font.metrics();
    if metrics.raw_units_per_em != metrics.units_per_em {
        return Err(format!("it has {} units per em, but must have 16 to 16384", metrics.raw_units_per_em));
    }
    let line = metrics.h_line().unwrap_or_default();
    let [ascent, descent, gap] = [line.ascender, line.descender, line.line_gap].map(|it| it.to_f64() as f32);
    let descent = descent.abs();
    if ascent + descent <= 0.0 {
        return Err("its lines have no height".into());
    }
    Ok(FaceMetrics { ascent, descent, line_height: ascent + descent + gap.max(0.0) })
}
