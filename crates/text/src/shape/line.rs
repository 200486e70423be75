//! Shapes some graphemes as a line of their own.

use std::ops::Range;

use harfrust::{Buffer, BufferFlags, Direction, Language, ShapeOptions, ShapePlan, ShaperFont};
use sprigg_grid::WorldPoint;
use sprigg_pixels::Color;

use super::faces_of;
use super::paragraph::{Kind, Paragraph, RunKey};
use crate::span::{Voice, Voices};
use crate::{Bank, Face, FaceIndex, Glyph, GlyphId, TextError};

/// Far more faces, scripts and languages than a game mixes.
const MAX_PLANS: usize = 64;

pub(super) struct Setting<'a> {
    pub(super) voices: &'a Voices,
    pub(super) bank: Bank,
    pub(super) language: Option<Language>,
}

pub(super) struct ShapedGlyph {
    face: u32,
    id: u32,
    position: WorldPoint,
    pub(super) advance: f32,
    pub(super) graphemes: Range<u32>,
    missing: bool,
}

impl ShapedGlyph {
    pub(super) fn publish(&self, paragraph: &Paragraph) -> Glyph {
        let Range { start, end } = self.graphemes;
        let (bytes, scalars) = paragraph.source(start as usize..end as usize);
        let key = paragraph.graphemes[start as usize].key;
        Glyph {
            face: FaceIndex(self.face),
            id: GlyphId(self.id),
            position: self.position,
            advance: self.advance,
            bytes,
            scalars,
            missing: self.missing,
            right_to_left: key.level % 2 == 1,
            voice: key.voice,
            color: Color::WHITE,
        }
    }
}

/// Glyphs from left to right.
#[derive(Default)]
pub(super) struct ShapedLine {
    pub(super) glyphs: Vec<ShapedGlyph>,
    /// Wider than the positions, so that a long line does not drift.
    pen: f64,
}

impl ShapedLine {
    pub(super) const fn width(&self) -> f32 {
        self.pen as f32
    }

    fn push(&mut self, [face, id]: [u32; 2], advance: f64, graphemes: Range<usize>, missing: bool) {
        let (position, graphemes) =
            (WorldPoint::new(self.width(), 0.0), graphemes.start as u32..graphemes.end as u32);
        self.glyphs.push(ShapedGlyph { face, id, position, advance: advance as f32, graphemes, missing });
        self.pen += advance;
    }

    /// Adds a U+FFFD from the last face that has one, or else the last face's own sign for a missing glyph.
    fn push_missing(&mut self, voice: &Voice, graphemes: Range<usize>) {
        let faces = faces_of(voice);
        let (index, id) = (faces.iter().enumerate().rev())
            .find_map(|(index, face)| Some((index, face.font.charmap().map_unicode('\u{fffd}')?)))
            .unwrap_or((faces.len() - 1, harfrust::GlyphId::NOTDEF));
        let advance =
            f64::from(faces[index].font.glyph_metrics().h_advance(id)) * faces[index].scale(voice.size);
        self.push([index as u32, id.to_u32()], advance, graphemes, true);
    }

    /// Adds a grapheme that has no face. `rest` is the text from there to the end of its run.
    #[cfg_attr(
        not(feature = "bitmap-font"),
        expect(unused_variables, reason = "only a bitmap font reads the text")
    )]
    fn push_unshaped(&mut self, voice: &Voice, at: usize, rest: &str, bank: Bank) {
        if let Some(picture) = &voice.picture {
            return self.push([0; 2], picture.size().width.into(), at..at + 1, false);
        }
        #[cfg(feature = "bitmap-font")]
        if let Some(font) = voice.font.as_bitmap() {
            let (id, advance, missing) = font.first_of(rest, bank);
            return self.push([0, id.0], f64::from(advance * voice.size / font.size()), at..at + 1, missing);
        }
        self.push_missing(voice, at..at + 1);
    }
}

#[derive(Clone)]
struct Run {
    graphemes: Range<usize>,
    key: RunKey,
}

impl Run {
    const fn direction(&self) -> Direction {
        if self.key.level % 2 == 1 { Direction::RightToLeft } else { Direction::LeftToRight }
    }
}

#[derive(Default)]
pub(super) struct LineShaper {
    buffer: Buffer,
    runs: Vec<Run>,
    /// Each with its face's key. Making one costs more than shaping a sentence.
    plans: Vec<(swash::CacheKey, ShapePlan)>,
}

impl LineShaper {
    /// Frees whatever grows with the text.
    pub(super) fn shrink(self) -> Self {
        Self { plans: self.plans, ..Self::default() }
    }

    pub(super) fn shape(
        &mut self,
        setting: &Setting<'_>,
        paragraph: &Paragraph,
        range: Range<usize>,
        line: &mut ShapedLine,
    ) -> Result<(), TextError> {
        line.glyphs.clear();
        line.pen = 0.0;
        self.order_runs(paragraph, range.clone());
        for index in 0..self.runs.len() {
            let run = self.runs[index].clone();
            let voice = &setting.voices.all[run.key.voice as usize];
            if let Some(face) = run.key.face {
                self.fill_buffer(setting, paragraph, &run, range.clone());
                self.shape_buffer(setting, &faces_of(voice)[face as usize], &run)?;
                self.place(voice, paragraph, face, &run, line);
            } else {
                let Range { start, end } = run.graphemes;
                let backwards = run.direction() == Direction::RightToLeft;
                (start..end)
                    .map(|at| if backwards { start + end - 1 - at } else { at })
                    .filter(|&at| paragraph.graphemes[at].kind != Kind::Invisible)
                    .for_each(|at| line.push_unshaped(voice, at, paragraph.text(at..end), setting.bank));
            }
        }
        Ok(())
    }

    /// Lists the runs from left to right, by rule L2 of <https://unicode.org/reports/tr9/>.
    fn order_runs(&mut self, paragraph: &Paragraph, range: Range<usize>) {
        self.runs.clear();
        let (mut start, mut highest) = (range.start, 0);
        for graphemes in paragraph.graphemes[range].chunk_by(|a, b| a.key == b.key) {
            let (key, end) = (graphemes[0].key, start + graphemes.len());
            self.runs.push(Run { graphemes: start..end, key });
            (start, highest) = (end, highest.max(key.level));
        }
        for level in (1..=highest).rev() {
            self.runs.split_mut(|run| run.key.level < level).for_each(<[Run]>::reverse);
        }
    }

    fn fill_buffer(&mut self, setting: &Setting<'_>, paragraph: &Paragraph, run: &Run, line: Range<usize>) {
        let buffer = &mut self.buffer;
        buffer.clear();
        for index in run.graphemes.clone() {
            paragraph.text(index..index + 1).chars().for_each(|it| buffer.push(it.into(), index as u32));
        }
        // Letters join across a change of face, but not across the end of a line.
        buffer.set_pre_context(paragraph.text(line.start..run.graphemes.start));
        buffer.set_post_context(paragraph.text(run.graphemes.end..line.end));
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(run.direction());
        buffer.set_script(Some(run.key.script));
        buffer.set_language(setting.language.clone());
    }

    fn shape_buffer(&mut self, setting: &Setting<'_>, face: &Face, run: &Run) -> Result<(), TextError> {
        let key = face.outlines().key;
        let (direction, script, language) =
            (run.direction(), Some(run.key.script), setting.language.as_ref());
        let known = self.plans.iter().position(|(face, plan)| {
            (*face, plan.direction(), plan.script(), plan.language()) == (key, direction, script, language)
        });
        let at = known.unwrap_or_else(|| {
            if self.plans.len() == MAX_PLANS {
                self.plans.remove(0);
            }
            self.plans.push((key, ShapePlan::new(&face.font, direction, script, language, &[])));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&self.plans[at].1));
        let shaped = harfrust::shape(&ShaperFont::new(&face.font), &mut self.buffer, options);
        if shaped.is_err() || !self.buffer.allocation_successful() {
            let problem = format!("the shaping rules of {:?} are corrupt", face.family());
            return Err(TextError::BadFont { path: face.path().map(Into::into), problem });
        }
        Ok(())
    }

    /// Moves the shaped buffer to the end of the line.
    fn place(&self, voice: &Voice, paragraph: &Paragraph, face: u32, run: &Run, line: &mut ShapedLine) {
        let scale = faces_of(voice)[face as usize].scale(voice.size);
        let glyph_count = faces_of(voice)[face as usize].glyph_count();
        let (infos, positions) = (self.buffer.glyph_infos(), self.buffer.glyph_positions());
        let mut next = 0;
        for cluster in infos.chunk_by(|a, b| a.cluster == b.cluster) {
            let first = next;
            next += cluster.len();
            let following =
                if run.direction() == Direction::RightToLeft { first.checked_sub(1) } else { Some(next) };
            let end =
                following.and_then(|at| infos.get(at)).map_or(run.graphemes.end, |it| it.cluster as usize);
            let Some(graphemes) = without_invisible_ends(paragraph, cluster[0].cluster as usize..end) else {
                continue;
            };
            if cluster.iter().any(|glyph| glyph.glyph_id == 0 || glyph.glyph_id >= glyph_count) {
                line.push_missing(voice, graphemes);
                continue;
            }
            for (glyph, place) in cluster.iter().zip(&positions[first..]) {
                let [x, y, advance] =
                    [place.x_offset, place.y_offset, place.x_advance].map(|it| f64::from(it) * scale);
                line.glyphs.push(ShapedGlyph {
                    face,
                    id: glyph.glyph_id,
                    position: WorldPoint::new((line.pen + x) as f32, y as f32),
                    advance: advance as f32,
                    graphemes: graphemes.start as u32..graphemes.end as u32,
                    missing: false,
                });
                line.pen += advance;
            }
        }
    }
}

/// The shaper counts a control that it has removed as part of a neighbour.
fn without_invisible_ends(paragraph: &Paragraph, mut range: Range<usize>) -> Option<Range<usize>> {
    let shown = |&index: &usize| paragraph.graphemes[index].kind != Kind::Invisible;
    let first = range.find(shown)?;
    Some(first..range.rfind(shown).unwrap_or(first) + 1)
}
