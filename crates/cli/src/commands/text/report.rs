//! What `sprigg text` prints.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use sprigg::diagnostic::escape;
use sprigg::text::{BitmapFont, BitmapRules, Font, TextLayout, decode};

use crate::console;

#[derive(Serialize)]
pub(super) struct Report {
    size: [f32; 2],
    line_height: f32,
    glyphs: Vec<Glyph>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Glyph {
    x: f32,
    y: f32,
    advance: f32,
    byte: usize,
    byte_end: usize,
    face: u32,
    id: u32,
    missing: bool,
}

#[derive(Serialize)]
struct Line {
    left: f32,
    width: f32,
    baseline: f32,
    byte: usize,
    byte_end: usize,
    glyph_count: usize,
    rtl: bool,
    overflow: bool,
}

impl Report {
    pub(super) fn new(layout: &TextLayout) -> Self {
        let glyphs = layout.glyphs().iter().map(|glyph| Glyph {
            x: glyph.position.x,
            y: glyph.position.y,
            advance: glyph.advance,
            byte: glyph.bytes.start,
            byte_end: glyph.bytes.end,
            face: glyph.face.0,
            id: glyph.id.0,
            missing: glyph.missing,
        });
        let lines = layout.lines().iter().map(|line| Line {
            left: line.left,
            width: line.width,
            baseline: line.baseline,
            byte: line.bytes.start,
            byte_end: line.bytes.end,
            glyph_count: line.glyphs.len(),
            rtl: line.right_to_left,
            overflow: line.overflow,
        });
        let (size, line_height) = (layout.size().into(), layout.line_height());
        Self { size, line_height, glyphs: glyphs.collect(), lines: lines.collect() }
    }

    pub(super) fn write(&self, out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
        let (glyphs, lines) =
            (console::count(self.glyphs.len(), "glyph"), console::count(self.lines.len(), "line"));
        writeln!(out, "{glyphs} on {lines}, {:.1} x {:.1} px", self.size[0], self.size[1])?;
        self.lines.iter().try_for_each(|line| {
            let remark = if line.overflow { " (too wide)" } else { "" };
            writeln!(out, "{:>8.1} px  {}{remark}", line.width, shown(&text[line.byte..line.byte_end]))
        })
    }
}

/// Names whole characters, though a two-bank font has a glyph for each of their bytes.
pub(super) fn warn_of_missing(font: &Font, layout: &TextLayout, text: &[u8]) {
    let characters: Vec<_> = decode(text).map(|scalar| scalar.value).collect();
    let missing = layout.glyphs().iter().filter(|glyph| glyph.missing);
    let missing: BTreeSet<String> =
        missing.map(|glyph| characters[glyph.scalars.clone()].iter().collect()).collect();
    if missing.is_empty() {
        return;
    }
    let advice = match font.as_bitmap().map(BitmapFont::rules) {
        None => "add a fallback font that has them",
        Some(BitmapRules::Unicode) => "export the font again with them, as a bitmap font has no fallbacks",
        Some(_) => "use another font, as this kind holds printable ASCII at most",
    };
    let list = console::some_of(missing.iter().map(|cluster| shown(cluster.as_bytes())));
    console::warning(&format!("no glyph for {list}; {advice}"));
}

fn shown(bytes: &[u8]) -> String {
    format!("`{}`", escape(&String::from_utf8_lossy(bytes)))
}
