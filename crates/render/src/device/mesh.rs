use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use sprigg_grid::PixelRect;
use sprigg_material::{Blend, Sampling};
use sprigg_tilemap::LayerMode;

use crate::Texture;

/// One draw call: triangles that share a texture, a blend and a scissor, with no culling or depth test.
///
/// A pixel whose centre a triangle covers is given the corners' colour, times the texel if there is a texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh<'a> {
    /// Which of [the frame's corners](super::Frame::corners), in threes.
    pub corners: Range<usize>,
    /// The texture, and how it is read.
    pub texture: Option<(&'a Texture, Sampling)>,
    /// Whether to multiply that colour by its alpha, as multiplying and screening need.
    pub premultiplies: bool,
    /// How that colour meets what is there.
    pub blending: Blending,
    /// How that colour first [mixes](LayerMode::mix) with what is there, triangle by triangle. A device that lacks
    /// [mixing](super::Ability::Mixing) is only given the normal mode.
    pub mode: LayerMode,
    /// The pixels that it may change, from the output's top left. They lie within the output.
    pub scissor: PixelRect,
}

/// A corner of a [`Mesh`]'s triangle: fourteen packed floats.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    /// Pixels right and down from the output's top left. It may lie outside, by up to 32,768.
    pub position: [f32; 2],
    /// Leave out each pixel at which this is beyond ±1, as it is nearer than near or farther than far. It varies evenly
    /// across the output, and stays within ±4. A device that lacks [perspective](super::Ability::Perspective) can ignore it.
    pub depth: f32,
    /// 1, except in perspective. `uv` and `color` are then interpolated as a GPU does with this w.
    pub w: f32,
    /// The place in the texture, from 0, 0 at its top left to 1, 1.
    pub uv: [f32; 2],
    /// The least u and v and then the greatest, alike for a whole triangle. Clamp each pixel's `uv` to these, so that
    /// a frame's neighbours on its page never bleed in.
    pub bounds: [f32; 4],
    /// Red, green, blue and alpha, mostly from 0 to 1.
    pub color: [f32; 4],
}

/// Each channel becomes the drawn value times the first factor, plus the value that was there times the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blending {
    /// For red, green and blue.
    pub color: [Factor; 2],
    /// For alpha.
    pub alpha: [Factor; 2],
}

/// A factor of a [`Blending`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Factor {
    /// 0
    Zero,
    /// 1
    One,
    /// The drawn alpha.
    Alpha,
    /// 1 less the drawn alpha.
    OneMinusAlpha,
    /// The colour that was there.
    There,
    /// 1 less the drawn colour.
    OneMinusColor,
}

impl Blending {
    /// What is drawn takes the place of what was there.
    pub const REPLACE: Self = Self { color: [Factor::One, Factor::Zero], alpha: [Factor::One, Factor::Zero] };

    pub(crate) const fn of(blend: Blend, is_premultiplied: bool, is_material: bool) -> Self {
        use Factor::{Alpha, One, OneMinusAlpha, OneMinusColor, There, Zero};
        let drawn = if is_premultiplied { One } else { Alpha };
        let (color, alpha) = match blend {
            Blend::Opaque => return Self::REPLACE,
            Blend::Additive if is_material => ([drawn, One], [One, One]),
            Blend::Additive => ([drawn, One], [Zero, One]),
            Blend::Multiply => ([There, OneMinusAlpha], [Zero, One]),
            Blend::Screen => ([One, OneMinusColor], [Zero, One]),
            _ => ([drawn, OneMinusAlpha], [One, OneMinusAlpha]),
        };
        Self { color, alpha }
    }
}
