//! Grows a shape evenly in every direction. It works on coverage, so it serves every kind of font.

use sprigg_pixels::Image;

/// The covered texel whose edge is nearest to some other, as far as is known.
#[derive(Clone, Copy)]
struct Nearest {
    x: u16,
    y: u16,
    coverage: f32,
    /// The distance between their middles, less its coverage.
    gap: f32,
}

/// Widens the alpha of an image by `radius` texels, with round corners and a smooth edge.
///
/// Each texel learns of the nearest ink from its neighbours, in a sweep down and a sweep up
/// (Danielsson's distance mapping), so the time does not depend on the radius.
pub(super) fn grow(image: &mut Image, radius: f32) {
    let (width, height) = (image.size().width as usize, image.size().height as usize);
    let start = image.pixels().enumerate().map(|(index, texel)| {
        let coverage = f32::from(texel.a) / 255.0;
        let gap = if texel.a == 0 { f32::INFINITY } else { -coverage };
        Nearest { x: (index % width) as u16, y: (index / width) as u16, coverage, gap }
    });
    let mut nearest: Vec<_> = start.collect();
    let mut learn = |x: usize, y: usize, from_x: usize, from_y: usize| {
        if from_x >= width || from_y >= height {
            return;
        }
        let other = nearest[from_y * width + from_x];
        if other.gap.is_finite() {
            let (across, down) = (x as f32 - f32::from(other.x), y as f32 - f32::from(other.y));
            let gap = (across * across + down * down).sqrt() - other.coverage;
            if gap < nearest[y * width + x].gap {
                nearest[y * width + x] = Nearest { gap, ..other };
            }
        }
    };
    let down = (0..height).map(|y| (y, y.wrapping_sub(1)));
    for (y, done) in down.chain((0..height).rev().map(|y| (y, y + 1))) {
        for x in 0..width {
            let left = x.wrapping_sub(1);
            for (from_x, from_y) in [(left, y), (left, done), (x, done), (x + 1, done)] {
                learn(x, y, from_x, from_y);
            }
        }
        for x in (0..width).rev() {
            learn(x, y, x + 1, y);
        }
    }
    for (texel, nearest) in image.bytes_mut().as_chunks_mut::<4>().0.iter_mut().zip(nearest) {
        texel[3] = ((radius - nearest.gap).clamp(0.0, 1.0) * 255.0).round() as u8;
    }
}
