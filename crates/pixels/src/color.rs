use std::fmt;

/// Eight bits each of red, green, blue and alpha, in gamma space as image editors store them.
///
/// Alpha is straight (not multiplied into the colour) unless a function says otherwise.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is clear and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Clear black.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white. As a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Multiplies the colour by its alpha, to the nearest value.
    ///
    /// ```
    /// # use sprigg_pixels::Color;
    /// let half_red = Color::rgba(255, 0, 0, 128);
    /// assert_eq!(half_red.premultiply(), Color::rgba(128, 0, 0, 128));
    /// assert_eq!(half_red.premultiply().unpremultiply(), half_red);
    /// ```
    #[must_use]
    pub fn premultiply(self) -> Self {
        self.map_channels(|channel, alpha| (channel * alpha + 127) / 255)
    }

    /// Divides a premultiplied colour by its alpha. A clear one becomes [`Color::CLEAR`].
    #[must_use]
    pub fn unpremultiply(self) -> Self {
        self.map_channels(|channel, alpha| {
            (channel * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255)
        })
    }

    /// The same for a pixel that light may have been added to. Alpha first rises to the brightest channel, so that the
    /// result looks the same over black.
    #[must_use]
    pub fn unpremultiply_lit(self) -> Self {
        self.with_alpha(self.a.max(self.r).max(self.g).max(self.b)).unpremultiply()
    }

    /// Each channel times the other's, to the nearest value.
    #[must_use]
    #[inline]
    pub fn tinted(self, tint: Self) -> Self {
        let (own, tint) = (<[u8; 4]>::from(self), <[u8; 4]>::from(tint));
        [0, 1, 2, 3].map(|n| ((u32::from(own[n]) * u32::from(tint[n]) + 127) / 255) as u8).into()
    }

    /// Red, green, blue and alpha from 0 to 1, as shaders take them.
    pub fn to_floats(self) -> [f32; 4] {
        <[u8; 4]>::from(self).map(|channel| f32::from(channel) / 255.0)
    }

    #[inline]
    fn map_channels(self, convert: impl Fn(u32, u32) -> u32) -> Self {
        let [r, g, b] = [self.r, self.g, self.b].map(|channel| convert(channel.into(), self.a.into()) as u8);
        Self { r, g, b, ..self }
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

/// As `#rrggbbaa`.
impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes((*self).into()))
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn premultiplied_colors_survive_a_trip_through_straight_alpha() {
        for alpha in 0..=255 {
            for channel in 0..=alpha {
                let color = Color::rgba(channel, 0, alpha, alpha);
                assert_eq!(color.unpremultiply().premultiply(), color);
            }
        }
    }
}
