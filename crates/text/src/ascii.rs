//! Bakes the printable ASCII of a font file into a bitmap font.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io, iter};

use sprigg_grid::{PageIndex, PixelPoint, PixelRect, PixelSize, WorldVector};
use sprigg_pixels::Image;
use swash::FontRef;

use crate::ink::{Ink, InkRequest};
use crate::pages::{BLANK, BORDER, Packing};
use crate::{BitmapFont, BitmapGlyph, BitmapRules, FaceIndex, Font, GlyphId, TextError, TextStyle, raster};

const FIRST_SIDE: u32 = 256;
const LAST_SIDE: u32 = 4096;
const MAX_FILE_BYTES: u64 = 256 << 20;

impl BitmapFont {
    /// Bakes the codes 32 to 126 from the first face of a TrueType or OpenType file, with no kerning.
    /// Text in it follows [`BitmapRules::Ascii`]. Those that the face lacks are left out, so they
    /// are [missing](crate::Glyph::missing) in a layout.
    ///
    /// `height` is in pixels from the ascent to the descent, and becomes the font's [size](Self::size).
    /// Its one square page starts at 256 pixels and doubles until every glyph fits.
    ///
    /// # Errors
    /// If the file is not a scalable font with some ASCII, if `height` is not positive, or if the glyphs
    /// do not fit in 4096 by 4096 pixels.
    pub fn bake_ascii(file: &[u8], height: f32) -> Result<Self, TextError> {
        TextStyle::new().size(height).check()?;
        let face = FontRef::from_index(file, 0).ok_or_else(|| bad("it is not TrueType or OpenType"))?;
        let metrics = face.metrics(&[]);
        let extent = metrics.ascent + metrics.descent;
        if metrics.units_per_em == 0 || extent <= 0.0 {
            return Err(bad("its metrics are missing or corrupt"));
        }
        let ids = (' '..='~').map(|character| (character, face.charmap().map(character)));
        let ids: Vec<_> = ids.filter(|&(_, id)| id != 0).collect();
        if ids.iter().all(|&(character, _)| character == ' ') {
            return Err(bad("it has no ASCII characters"));
        }

        if !ids.iter().any(|&(character, id)| character != ' ' && has_outline(face, id)) {
            return Err(bad("its ASCII characters have no outlines, so it cannot be scaled"));
        }

        let pixels = |units: f32| (f64::from(units) * f64::from(height) / f64::from(extent)) as f32;
        let too_large = || {
            let problem = format!("at {height} px, the glyphs do not fit in {LAST_SIDE} x {LAST_SIDE} px");
            TextError::option("size", problem)
        };
        let mut builder = Self::builder(height, pixels(extent + metrics.leading).ceil());
        builder.set_rules(BitmapRules::Ascii);
        builder.set_base(pixels(metrics.ascent).round());
        let (mut inked, mut area) = (Vec::new(), 0);
        for (character, id) in ids {
            let glyph = BitmapGlyph::new(character, pixels(face.glyph_metrics(&[]).advance_width(id)));
            builder.add_glyph(glyph);
            match ink(face, id, pixels(metrics.units_per_em.into())) {
                Ok(Some(ink)) if character != ' ' => {
                    area += cell(&ink).area();
                    inked.push((glyph, ink));
                }
                Ok(_) => {}
                Err(TextError::GlyphTooLarge { .. }) => return Err(too_large()),
                Err(error) => return Err(error),
            }
            if area > u64::from(LAST_SIDE * LAST_SIDE) {
                return Err(too_large());
            }
        }

        let cells: Vec<_> = inked.iter().map(|(_, ink)| cell(ink)).collect();
        let (side, packing) = smallest_page(&cells).ok_or_else(too_large)?;
        let mut page = Image::filled(PixelSize::new(side, side), BLANK);
        for ((glyph, Ink { image, left, top }), (_, corner)) in inked.into_iter().zip(packing.places) {
            let (x, y) = (corner.x + BORDER, corner.y + BORDER);
            page.paste(PixelPoint::new(x, y), &image);
            let rect = PixelRect::new(x, y, image.size().width, image.size().height);
            builder.add_glyph(glyph.with_picture(PageIndex(0), rect, WorldVector::new(left, top)));
        }
        builder.add_page(page);
        builder.build()
    }
}

/// Font files, each [baked](BitmapFont::bake_ascii) once at 32 pixels and found again by its path.
///
/// Paths that differ only in `.`, `..` or being relative are the same. Links are not followed for this.
#[derive(Clone, Debug, Default)]
pub struct AsciiFontCache {
    fonts: BTreeMap<PathBuf, Font>,
    first: Option<Font>,
}

impl AsciiFontCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The font for a file, which is read only the first time.
    ///
    /// # Errors
    /// If the file cannot be read or baked. The cache is then as it was.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Font, TextError> {
        let path = path.as_ref();
        if let Some(font) = self.get(path) {
            return Ok(font.clone());
        }
        let named = |problem| TextError::BadFont { path: Some(path.into()), problem };
        let file = read(path).map_err(|error| named(error.to_string()))?;
        let font = match BitmapFont::bake_ascii(&file, TextStyle::DEFAULT_SIZE) {
            Ok(font) => Font::from(font),
            Err(TextError::BadFont { problem, .. } | TextError::BadOption { problem, .. }) => {
                return Err(named(problem));
            }
            Err(error) => return Err(error),
        };
        self.fonts.insert(normalize(path), font.clone());
        self.first.get_or_insert_with(|| font.clone());
        Ok(font)
    }

    /// The font for a file, if it has been loaded.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<&Font> {
        self.fonts.get(&normalize(path.as_ref()))
    }

    /// The first font to be loaded since the cache was made or cleared.
    pub const fn default_font(&self) -> Option<&Font> {
        self.first.as_ref()
    }

    /// Forgets every font, the default too. Those already handed out go on working.
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}

fn ink(face: FontRef<'_>, id: u16, size: f32) -> Result<Option<Ink>, TextError> {
    let (glyph, max_side) = (GlyphId(id.into()), LAST_SIDE - 2 * BORDER);
    raster::ink(
        face,
        InkRequest { face: FaceIndex(0), glyph, size, shift: 0.0, smooth: true, foreground: None, max_side },
    )
}

/// A font of bitmap strikes may have a table of outlines that are all empty.
fn has_outline(face: FontRef<'_>, id: u16) -> bool {
    matches!(ink(face, id, TextStyle::DEFAULT_SIZE), Ok(Some(_)) | Err(TextError::GlyphTooLarge { .. }))
}

fn cell(ink: &Ink) -> PixelSize {
    PixelSize::new(ink.image.size().width + 2 * BORDER, ink.image.size().height + 2 * BORDER)
}

fn smallest_page(cells: &[PixelSize]) -> Option<(u32, Packing)> {
    iter::successors(Some(FIRST_SIDE), |&side| (side < LAST_SIDE).then_some(side * 2))
        .filter(|&side| cells.iter().all(|cell| cell.width.max(cell.height) <= side))
        .map(|side| (side, Packing::new(cells.iter().copied(), side)))
        .find(|(_, packing)| packing.pages.len() <= 1)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        about if !about.is_file() => Err(io::Error::other("it is not a file")),
        about if about.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is over {} MiB", MAX_FILE_BYTES >> 20)))
        }
        _ => fs::read(path),
    }
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}

fn bad(problem: &str) -> TextError {
    TextError::BadFont { path: None, problem: problem.into() }
}
