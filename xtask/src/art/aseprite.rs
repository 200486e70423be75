//! Writes layered, animated drawings as native Aseprite files.

use std::ops::RangeInclusive;

use super::canvas::{Canvas, Point};
use super::palette::{CLEAR, Color};

pub(super) struct Drawing {
    pub(super) size: Point,
    /// From the bottom up.
    pub(super) layers: &'static [&'static str],
    pub(super) frames: Vec<Frame>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
}

pub(super) struct Frame {
    pub(super) milliseconds: u16,
    /// One for each layer, the size of the drawing, with the text of its user data.
    pub(super) cels: Vec<(Canvas, Option<&'static str>)>,
}

pub(super) struct Tag {
    pub(super) name: &'static str,
    pub(super) frames: RangeInclusive<u16>,
    /// 0 loops.
    pub(super) repeat: u16,
    pub(super) color: Color,
}

pub(super) struct Slice {
    pub(super) name: &'static str,
    pub(super) color: Color,
    /// From the corner of each key.
    pub(super) pivot: Option<Point>,
    /// The frame, then x, y, width and height.
    pub(super) keys: Vec<(u16, [i32; 4])>,
}

impl Drawing {
    pub(super) fn encode(&self) -> Vec<u8> {
        let palette = self.palette();
        let mut file = Fields::default()
            .words([0xa5e0, self.frames.len() as u16, self.size.0 as u16, self.size.1 as u16, 32])
            .longs([1])
            .words([100])
            .zeros(12)
            .words([palette.len() as u16])
            .bytes([1, 1])
            .words([0, 0, 16, 16])
            .zeros(84);
        for (index, frame) in self.frames.iter().enumerate() {
            let mut chunks = if index == 0 { self.preamble(&palette) } else { Vec::new() };
            for (layer, (canvas, text)) in (0..).zip(&frame.cels) {
                let Some(cel) = cel(layer, canvas) else { continue };
                chunks.push(cel);
                chunks.extend(text.map(|text| chunk(0x2020).longs([1]).text(text)));
            }
            let count = chunks.len() as u16;
            let heading =
                Fields::default().words([0xf1fa, count, frame.milliseconds, 0]).longs([count.into()]);
            file = file.bytes(heading.bytes(chunks.into_iter().flat_map(Fields::sized)).sized());
        }
        file.sized()
    }

    fn palette(&self) -> Vec<Color> {
        let mut palette = vec![CLEAR];
        for (canvas, _) in self.frames.iter().flat_map(|frame| &frame.cels) {
            for color in points(canvas).map(|at| canvas.get(at)) {
                if !palette.contains(&color) {
                    palette.push(color);
                }
            }
        }
        palette
    }

    /// What the first frame holds besides its cels, in the order that Aseprite writes it.
    fn preamble(&self, palette: &[Color]) -> Vec<Fields> {
        let colored = |color: Color| chunk(0x2020).longs([2]).bytes(color.0);
        let srgb = chunk(0x2007).words([1]).zeros(14);
        let colors = chunk(0x2019).longs([palette.len() as i32, 0, palette.len() as i32 - 1]).zeros(8);
        let colors = palette.iter().fold(colors, |fields, color| fields.words([0]).bytes(color.0));
        let tags =
            self.tags.iter().fold(chunk(0x2018).words([self.tags.len() as u16]).zeros(8), |fields, tag| {
                let span =
                    fields.words([*tag.frames.start(), *tag.frames.end()]).bytes([0]).words([tag.repeat]);
                span.zeros(6).bytes(tag.color.0.into_iter().take(3)).zeros(1).text(tag.name)
            });
        let mut chunks = vec![srgb, colors, tags];
        chunks.extend(self.tags.iter().map(|tag| colored(tag.color)));
        chunks.extend(
            self.layers
                .iter()
                .map(|name| chunk(0x2004).words([3]).zeros(10).bytes([255]).zeros(3).text(name)),
        );
        for Slice { name, color, pivot, keys } in &self.slices {
            let heading =
                chunk(0x2022).longs([keys.len() as i32, if pivot.is_some() { 2 } else { 0 }, 0]).text(name);
            let slice = keys.iter().fold(heading, |fields, &(frame, bounds)| {
                fields.longs([frame.into()]).longs(bounds).longs(pivot.iter().flat_map(|&(x, y)| [x, y]))
            });
            chunks.extend([slice, colored(*color)]);
        }
        chunks
    }
}

fn points(canvas: &Canvas) -> impl Iterator<Item = Point> {
    (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| (x, y)))
}

/// The x, y, width and height of whatever is drawn.
pub(super) fn bounds(canvas: &Canvas) -> Option<[i32; 4]> {
    let (xs, ys): (Vec<_>, Vec<_>) = points(canvas).filter(|&at| canvas.get(at) != CLEAR).unzip();
    let (left, top) = (*xs.iter().min()?, *ys.iter().min()?);
    Some([left, top, xs.iter().max()? - left + 1, ys.iter().max()? - top + 1])
}

fn cel(layer: u16, canvas: &Canvas) -> Option<Fields> {
    let [left, top, width, height] = bounds(canvas)?;
    let trimmed = Canvas::from_fn(width, height, |x, y| canvas.get((left + x, top + y)));
    let pixels = miniz_oxide::deflate::compress_to_vec_zlib(&trimmed.into_image(), 9);
    let heading = chunk(0x2005).words([layer, left as u16, top as u16]).bytes([255]).words([2]).zeros(7);
    Some(heading.words([width as u16, height as u16]).bytes(pixels))
}

fn chunk(kind: u16) -> Fields {
    Fields::default().words([kind])
}

/// Little-endian fields, one after another.
#[derive(Default)]
struct Fields(Vec<u8>);

impl Fields {
    fn bytes(mut self, bytes: impl IntoIterator<Item = u8>) -> Self {
        self.0.extend(bytes);
        self
    }

    fn zeros(self, count: usize) -> Self {
        self.bytes(vec![0; count])
    }

    fn words(self, words: impl IntoIterator<Item = u16>) -> Self {
        self.bytes(words.into_iter().flat_map(u16::to_le_bytes))
    }

    fn longs(self, longs: impl IntoIterator<Item = i32>) -> Self {
        self.bytes(longs.into_iter().flat_map(i32::to_le_bytes))
    }

    fn text(self, text: &str) -> Self {
        self.words([text.len() as u16]).bytes(text.bytes())
    }

    /// The fields after their length, as the file, each frame and each chunk are.
    fn sized(self) -> Vec<u8> {
        Self::default().longs([self.0.len() as i32 + 4]).bytes(self.0).0
    }
}
