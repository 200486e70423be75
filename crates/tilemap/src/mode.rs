/// How a layer's colours combine with what is behind it. The formulas are those of SVG and CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerMode {
    /// It covers what is behind.
    #[default]
    Normal,
    /// Its light is added.
    Add,
    /// Darkens, as a shadow does.
    Multiply,
    /// Lightens, as a second projector does.
    Screen,
    /// Multiplies where the backdrop is dark, and screens where it is light.
    Overlay,
    /// The darker of each channel.
    Darken,
    /// The lighter of each channel.
    Lighten,
    /// Brightens the backdrop by division.
    ColorDodge,
    /// Darkens the backdrop by division.
    ColorBurn,
    /// Multiplies where the layer is dark, and screens where it is light.
    HardLight,
    /// A gentler hard light.
    SoftLight,
    /// The distance between the two.
    Difference,
    /// A difference with less contrast.
    Exclusion,
}

impl LayerMode {
    /// Every mode, in the order above.
    pub const ALL: &[Self] = &[
        Self::Normal,
        Self::Add,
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
    ];

    /// Its name in Tiled's files, such as `color-dodge`.
    pub const fn name(self) -> &'static str {
        [
            "normal",
            "add",
            "multiply",
            "screen",
            "overlay",
            "darken",
            "lighten",
            "color-dodge",
            "color-burn",
            "hard-light",
            "soft-light",
            "difference",
            "exclusion",
        ][self as usize]
    }

    /// What one channel becomes where both are opaque. All three are from 0 to 1.
    ///
    /// Where the backdrop is partly clear, this takes the place of the layer's colour by that alpha's share. The
    /// result is then blended as usual.
    pub fn mix(self, below: f32, above: f32) -> f32 {
        match self {
            Self::Normal => above,
            Self::Add => (below + above).min(1.0),
            Self::Multiply => below * above,
            Self::Screen => below + above - below * above,
            Self::Overlay => Self::HardLight.mix(above, below),
            Self::Darken => below.min(above),
            Self::Lighten => below.max(above),
            Self::ColorDodge => (below / (1.0 - above).max(1e-6)).min(1.0),
            Self::ColorBurn => 1.0 - Self::ColorDodge.mix(1.0 - below, 1.0 - above),
            Self::HardLight if above <= 0.5 => 2.0 * below * above,
            Self::HardLight => Self::Screen.mix(below, 2.0 * above - 1.0),
            Self::SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
            Self::SoftLight => {
                let lifted =
                    if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
                below + (2.0 * above - 1.0) * (lifted - below)
            }
            Self::Difference => (below - above).abs(),
            Self::Exclusion => below + above - 2.0 * below * above,
        }
    }
}
