//! GIF, which has 256 colours a picture, no partial alpha, and delays in hundredths of a second.

use std::collections::BTreeSet;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use sprigg::pixels::Image;

use super::film::Film;
use crate::{console, progress};

/// A pixel of a GIF: clear, or red, green and blue.
type Ink = Option<[u8; 3]>;

pub(super) fn encode(film: &Film<'_>) -> anyhow::Result<Vec<u8>> {
    let (width, height) = (u16::try_from(film.size.width)?, u16::try_from(film.size.height)?);
    let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
    // The count is of the plays after the first.
    encoder.set_repeat(film.plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays - 1)))?;
    let (mut has_partial_alpha, mut has_many_colors) = (false, false);
    for (frame, delay) in progress::counted("drawing frames", film.pictures(10)?.into_iter()) {
        let image = film.draw(frame);
        has_partial_alpha |= image.pixels().any(|color| !matches!(color.a, 0 | 255));
        let indexed = exact(&image).unwrap_or_else(|| {
            has_many_colors = true;
            reduced(&image)
        });
        encoder.write_frame(&Frame {
            width,
            height,
            delay,
            dispose: DisposalMethod::Background,
            ..indexed
        })?;
    }
    for (applies, loss) in [
        (has_partial_alpha, "a GIF has no partial alpha, so such pixels became clear or opaque"),
        (has_many_colors, "a GIF has 256 colours a frame, so some were merged"),
        (film.shortest_step() < 10, "a GIF counts in steps of 10 ms, so a shorter frame may be left out"),
        (film.shortest_step() < 20, "most viewers slow down a GIF's frames of under 20 ms"),
    ] {
        if applies {
            console::note(&format!("{loss}; an .apng is exact"));
        }
    }
    Ok(encoder.into_inner()?)
}

fn inks(image: &Image) -> impl Iterator<Item = Ink> {
    image.pixels().map(|color| (color.a >= 128).then_some([color.r, color.g, color.b]))
}

/// The picture with a palette of exactly its colours, if they fit.
fn exact(image: &Image) -> Option<Frame<'static>> {
    let (mut palette, mut last) = (BTreeSet::new(), None);
    for ink in inks(image).filter(|&ink| last.replace(ink) != Some(ink)) {
        if palette.insert(ink) && palette.len() > 256 {
            return None;
        }
    }
    // Some viewers clear to an opaque colour after a picture that names no clear index.
    if palette.len() < 256 {
        palette.insert(None);
    }
    let palette = Vec::from_iter(palette);
    Some(Frame {
        buffer: indices(image, |ink| palette.partition_point(|&known| known < ink)).into(),
        transparent: palette[0].is_none().then_some(0),
        palette: Some(palette.iter().flat_map(|ink| ink.unwrap_or_default()).collect()),
        ..Frame::default()
    })
}

/// Index 0 is kept for clear pixels, so that no dark colour is merged with them.
fn reduced(image: &Image) -> Frame<'static> {
    // The quantiser needs about this many samples to settle, and gains little from more.
    const SAMPLES: usize = 1 << 15;
    let opaque: Vec<_> = inks(image).flatten().map(|[r, g, b]| [r, g, b, 255]).collect();
    let stride = (opaque.len() / SAMPLES).clamp(1, 30) as i32;
    let samples = opaque.repeat(SAMPLES.div_ceil(opaque.len()));
    let colors = NeuQuant::new(stride, 255, samples.as_flattened());
    Frame {
        buffer: indices(image, |ink| ink.map_or(0, |[r, g, b]| 1 + colors.index_of(&[r, g, b, 255]))).into(),
        transparent: Some(0),
        palette: Some([vec![0; 3], colors.color_map_rgb()].concat()),
        ..Frame::default()
    }
}

/// Looks each run of one colour up once.
fn indices(image: &Image, index_of: impl Fn(Ink) -> usize) -> Vec<u8> {
    let mut last = (None, index_of(None));
    let indices = inks(image).map(|ink| {
        if ink != last.0 {
            last = (ink, index_of(ink));
        }
        last.1 as u8
    });
    indices.collect()
}
