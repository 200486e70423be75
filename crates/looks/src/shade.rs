//! A look on the CPU. `look.glsl` has the same rules, and says what the numbers mean.

use std::array::from_fn;

use sprigg_pixels::Color;
use sprigg_render::backend::{Coat, Fragment, Portable};

use crate::{packed, unpacked};

pub(crate) static LOOK: Portable = Portable { glsl: include_str!("look.glsl"), shade };

/// How many of the 256 levels of patchiness a burning edge spans.
pub(crate) const EDGE_BAND: f32 = 32.0;

fn shade(pixel: &Fragment<'_>) -> [f32; 4] {
    let Some(&[paint, outline, shadow, edge, shape, colors]) = pixel.numbers().first_chunk() else {
        return [0.0; 4];
    };
    let ([width, solidity, level, grain], [hue, saturation, first_swap, swaps]) = (shape, colors);
    let (texel, mut sum) = (pixel.near([0.0; 2]), [0.0; 4]);

    if texel[3] > 0.0 && pixel.paints(Coat::Body) {
        let palette = pixel.table.get(first_swap as usize..(first_swap + swaps) as usize).unwrap_or_default();
        let [red, green, blue, alpha] =
            if palette.is_empty() { texel } else { in_palette(pixel, texel, palette) };
        let mut color = if hue > 0.0 { turned([red, green, blue], hue) } else { [red, green, blue] };
        if saturation != 1.0 {
            let grey = 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2];
            color = color.map(|channel| mix(grey, channel, saturation).clamp(0.0, 1.0));
        }
        let [red, green, blue] = from_fn(|n| mix(color[n] * pixel.tint[n], paint[n], paint[3]));
        add(&mut sum, [red, green, blue, alpha], solidity);
    }
    if width != 0.0 && texel[3] < 1.0 && pixel.paints(Coat::Outline) {
        add(&mut sum, outline, (cover(pixel, [0.0; 2], width) - texel[3]).max(0.0));
    }
    if sum[3] > 0.0 && (level > 0.0 || edge[3] > 0.0) {
        match patchiness(pixel.place, grain) - level {
            ..0.0 => sum = [0.0; 4],
            0.0..EDGE_BAND => (0..3).for_each(|n| sum[n] = mix(sum[n], edge[n] * sum[3], edge[3])),
            _ => {}
        }
    }
    let (back, uncovered) = (pixel.drift().map(|it| -it), 1.0 - sum[3]);
    if shadow[3] * uncovered > 0.0
        && pixel.paints(Coat::Shadow)
        && patchiness(from_fn(|n| pixel.place[n] + back[n]), grain) >= level
    {
        let width = if shadow[3] < 1.0 && !pixel.paints(Coat::Body) { 0.0 } else { width };
        add(&mut sum, shadow, cover(pixel, back, width) * uncovered);
    }
    straight(sum, pixel.tint[3])
}

pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Adds a share of a straight colour to a premultiplied one.
pub(crate) fn add(sum: &mut [f32; 4], [red, green, blue, alpha]: [f32; 4], share: f32) {
    for (sum, channel) in sum.iter_mut().zip([red, green, blue, 1.0]) {
        *sum += channel * alpha * share;
    }
}

pub(crate) fn straight([red, green, blue, alpha]: [f32; 4], fade: f32) -> [f32; 4] {
    let by = alpha.max(1e-6);
    [red / by, green / by, blue / by, alpha * fade]
}

fn swapped(color: [f32; 4], palette: &[[f32; 4]]) -> [f32; 4] {
    let key = packed(Color::from(color.map(|channel| (channel * 255.0 + 0.5) as u8)));
    palette.binary_search_by(|swap| swap[0].total_cmp(&key)).map_or(color, |found| {
        let [red, green, blue] = unpacked(palette[found][1]);
        [red, green, blue, color[3] * palette[found][2]]
    })
}

fn in_palette(pixel: &Fragment<'_>, texel: [f32; 4], palette: &[[f32; 4]]) -> [f32; 4] {
    if !pixel.picture.is_smooth() {
        return swapped(texel, palette);
    }
    let (mut sum, mut before) = ([0.0; 4], 0.0);
    for (own, share) in pixel.picture.unmixed() {
        add(&mut sum, swapped(own, palette), share);
        before += own[3] * share;
    }
    if before > 0.0 { straight(sum, texel[3] / before) } else { texel }
}

fn turned(color: [f32; 3], turn: f32) -> [f32; 3] {
    let most = color.into_iter().fold(0.0, f32::max);
    let chroma = most - color.into_iter().fold(most, f32::min);
    let first = color.iter().position(|&channel| channel == most).unwrap_or(0);
    let hue = (color[(first + 1) % 3] - color[(first + 2) % 3]) / chroma.max(1e-6)
        + 2.0 * first as f32
        + 6.0 * turn;
    [5.0, 3.0, 1.0].map(|start: f32| {
        let away = (start + hue).rem_euclid(6.0);
        most - chroma * away.min(4.0 - away).clamp(0.0, 1.0)
    })
}

const fn scrambled(x: u32, y: u32) -> u32 {
    let bits = x.wrapping_mul(0x2c1b_3c6d) ^ y.wrapping_mul(0x297a_2d39);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x45d9_f3b5);
    (bits ^ (bits >> 13)).wrapping_mul(0x2c1b_3c6d) >> 24
}

fn patchiness(place: [f32; 2], size: f32) -> f32 {
    let grain = size as u32;
    let pixel = place.map(|it| ((it + 1.0 / 128.0).floor() as i32).wrapping_add(1 << 24) as u32);
    let ([x, y], [across, down]) = (pixel.map(|it| it / grain), pixel.map(|it| it % grain));
    let row = |y| scrambled(x, y) * (grain - across) + scrambled(x.wrapping_add(1), y) * across;
    ((row(y) * (grain - down) + row(y.wrapping_add(1)) * down) / (grain * grain)) as f32
}

fn cover(pixel: &Fragment<'_>, offset: [f32; 2], signed_width: f32) -> f32 {
    let fineness = if pixel.picture.is_smooth() {
        (pixel.density() + 0.01).min(4.0 / signed_width.abs().max(1.0)).floor().max(1.0)
    } else {
        1.0
    };
    let (width, mut most) = ((signed_width.abs() * fineness) as i32, 0.0_f32);
    let limit = if signed_width < 0.0 { 2 * width * width } else { (width * width + width - 1).max(0) };
    for y in -width..=width {
        for x in -width..=width {
            if x * x + y * y <= limit && most < 1.0 {
                most = most
                    .max(pixel.near([offset[0] + x as f32 / fineness, offset[1] + y as f32 / fineness])[3]);
            }
        }
    }
    most
}
