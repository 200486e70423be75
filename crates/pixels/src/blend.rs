//! The blend modes of a paint program's layers. Rounding follows Aseprite's, so results match it exactly.

use std::array;

use crate::Color;

/// How a layer's colours combine with those beneath it.
///
/// The arithmetic is that of Aseprite's "new" blend method: eight-bit, in gamma space, with straight alpha.
///
/// ```
/// use sprigg_pixels::{Color, LayerBlend};
///
/// let (orange, gray) = (Color::rgb(255, 128, 0), Color::rgb(128, 128, 128));
/// assert_eq!(LayerBlend::Multiply.apply(orange, gray, 255), Color::rgb(128, 64, 0));
/// // Over nothing, every mode is `Normal`.
/// assert_eq!(LayerBlend::Multiply.apply(Color::CLEAR, gray, 51), gray.with_alpha(51));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerBlend {
    /// Covers what is beneath.
    #[default]
    Normal,
    /// Darkens by the product. White changes nothing.
    Multiply,
    /// Lightens by the product of the inverses. Black changes nothing.
    Screen,
    /// Multiplies where it is dark beneath, and screens where it is light.
    Overlay,
    /// The lesser of each channel.
    Darken,
    /// The greater of each channel.
    Lighten,
    /// Divides by the layer's inverse.
    ColorDodge,
    /// Divides the inverse by the layer, and inverts that.
    ColorBurn,
    /// Multiplies where the layer is dark, and screens where it is light.
    HardLight,
    /// A gentler [`HardLight`](Self::HardLight).
    SoftLight,
    /// The distance between each pair of channels.
    Difference,
    /// A [`Difference`](Self::Difference) of lower contrast.
    Exclusion,
    /// Takes only the layer's hue.
    Hue,
    /// Takes only the layer's saturation.
    Saturation,
    /// Takes the layer's hue and saturation.
    Color,
    /// Takes only the layer's brightness.
    Luminosity,
    /// Adds the layer.
    Addition,
    /// Takes the layer away.
    Subtract,
    /// Divides by the layer.
    Divide,
}

impl LayerBlend {
    /// Every mode, in the order in which Aseprite's files number them.
    pub const ALL: &[Self] = &[
        Self::Normal,
        Self::Multiply,
        Self::Screen,
        Self::Overlay,
        Self::Darken,
        Self::Lighten,
        Self::ColorDodge,
        Self::ColorBurn,
        Self::HardLight,
        Self::SoftLight,
        Self::Difference,
        Self::Exclusion,
        Self::Hue,
        Self::Saturation,
        Self::Color,
        Self::Luminosity,
        Self::Addition,
        Self::Subtract,
        Self::Divide,
    ];

    /// Lays `above` on `below`. An `opacity` under 255 fades `above`.
    #[inline]
    pub fn apply(self, below: Color, above: Color, opacity: u8) -> Color {
        let alpha = scale(above.a.into(), opacity.into());
        if alpha == 0 {
            below
        } else if below.a == 0 || (self == Self::Normal && alpha == 255) {
            above.with_alpha(alpha as u8)
        } else {
            self.compose(below, channels(above), alpha)
        }
    }

    fn compose(self, below: Color, above: [i32; 3], alpha: i32) -> Color {
        let (backing, below) = (i32::from(below.a), channels(below));
        let total = alpha + backing - scale(backing, alpha);
        let cover = |top: [i32; 3]| pairwise(below, top, |from, to| from + (to - from) * alpha / total);
        let mut color = cover(above);
        if self != Self::Normal {
            // The mode counts for as much as there is something beneath for it to act on.
            let mixed = cover(self.mix(below, above));
            for weight in [backing, scale(backing, alpha)] {
                color = pairwise(color, mixed, |from, to| from + scale(to - from, weight));
            }
        }
        let [r, g, b] = color.map(|channel| channel as u8);
        Color::rgba(r, g, b, total as u8)
    }

    /// The mode's colour, were both opaque.
    fn mix(self, below: [i32; 3], above: [i32; 3]) -> [i32; 3] {
        let each = |mix: fn(i32, i32) -> i32| pairwise(below, above, mix);
        let whole = |mix: fn(Shade, Shade) -> Shade| mix(Shade::new(below), Shade::new(above)).channels();
        match self {
            Self::Normal => above,
            Self::Multiply => each(scale),
            Self::Screen => each(screen),
            Self::Overlay => each(|below, above| hard_light(above, below)),
            Self::Darken => each(i32::min),
            Self::Lighten => each(i32::max),
            Self::ColorDodge => each(|below, above| divide(below, 255 - above)),
            Self::ColorBurn => each(|below, above| 255 - divide(255 - below, above)),
            Self::HardLight => each(hard_light),
            Self::SoftLight => each(soft_light),
            Self::Difference => each(|below, above| (below - above).abs()),
            Self::Exclusion => each(|below, above| below + above - 2 * scale(below, above)),
            Self::Hue => whole(|below, above| above.saturated_like(below).lit_like(below)),
            Self::Saturation => whole(|below, above| below.saturated_like(above).lit_like(below)),
            Self::Color => whole(|below, above| above.lit_like(below)),
            Self::Luminosity => whole(Shade::lit_like),
            Self::Addition => each(|below, above| (below + above).min(255)),
            Self::Subtract => each(|below, above| (below - above).max(0)),
            Self::Divide => each(divide),
        }
    }
}

fn channels(color: Color) -> [i32; 3] {
    [color.r.into(), color.g.into(), color.b.into()]
}

fn pairwise(a: [i32; 3], b: [i32; 3], combine: impl Fn(i32, i32) -> i32) -> [i32; 3] {
    array::from_fn(|channel| combine(a[channel], b[channel]))
}

/// `value * weight / 255`. The shifts round a negative value a little differently from a division.
#[inline]
const fn scale(value: i32, weight: i32) -> i32 {
    let product = value * weight + 128;
    (product + (product >> 8)) >> 8
}

const fn divide(value: i32, by: i32) -> i32 {
    match value {
        0 => 0,
        _ if value >= by => 255,
        _ => (value * 255 + by / 2) / by,
    }
}

const fn screen(below: i32, above: i32) -> i32 {
    below + above - scale(below, above)
}

const fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { scale(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, strength) = (f64::from(below) / 255.0, 2.0 * (f64::from(above) / 255.0) - 1.0);
    let change = match (strength <= 0.0, below <= 0.25) {
        (true, _) => strength * below * (1.0 - below),
        (false, true) => strength * (((16.0 * below - 12.0) * below + 4.0) * below - below),
        (false, false) => strength * (below.sqrt() - below),
    };
    ((below + change) * 255.0 + 0.5) as i32
}

/// Channels from 0 to 1, for the non-separable modes of the W3C's Compositing and Blending. Results are
/// truncated, so the order of the operations shows in them.
#[derive(Clone, Copy)]
struct Shade([f64; 3]);

impl Shade {
    fn new(channels: [i32; 3]) -> Self {
        Self(channels.map(|channel| f64::from(channel) / 255.0))
    }

    fn channels(self) -> [i32; 3] {
        self.0.map(|channel| ((255.0 * channel) as u8).into())
    }

    fn light(self) -> f64 {
        0.3 * self.0[0] + 0.59 * self.0[1] + 0.11 * self.0[2]
    }

    fn extremes(self) -> (f64, f64) {
        let [r, g, b] = self.0;
        (r.min(g).min(b), r.max(g).max(b))
    }

    fn saturated_like(self, model: Self) -> Self {
        let ((low, high), (model_low, model_high)) = (self.extremes(), model.extremes());
        let stretch = |channel: f64| (channel - low) * (model_high - model_low) / (high - low);
        Self(if high > low { self.0.map(stretch) } else { [0.0; 3] })
    }

    fn lit_like(self, model: Self) -> Self {
        let lift = model.light() - self.light();
        let lifted = Self(self.0.map(|channel| channel + lift));
        let (light, (low, high)) = (lifted.light(), lifted.extremes());
        Self(lifted.0.map(|mut channel| {
            if low < 0.0 {
                channel = light + (channel - light) * light / (light - low);
            }
            if high > 1.0 {
                channel = light + (channel - light) * (1.0 - light) / (high - light);
            }
            channel
        }))
    }
}
