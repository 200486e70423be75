use crate::keyword::keywords;

keywords! {
    /// How a colour is found between texels.
    Filter {
        /// The closest texel: hard edges.
        Nearest = "nearest",
        /// A mix of the four closest.
        Linear = "linear",
    }
}

keywords! {
    /// Whether a shrunken image is read from smaller copies of itself.
    Mipmaps {
        /// Always the image itself.
        None = "none",
        /// The copy closest in size.
        Nearest = "nearest",
        /// A mix of the two closest.
        Linear = "linear",
    }
}

keywords! {
    /// What lies beyond an image's edge.
    Wrap {
        /// The edge's texel, for ever.
        ClampToEdge = "clamp_to_edge",
        /// The image again.
        Repeat = "repeat",
        /// The image again, with every other copy mirrored.
        MirroredRepeat = "mirrored_repeat",
    }
}

keywords! {
    /// Whether an image squashed along one axis gets extra samples.
    Anisotropy {
        /// It does not.
        Disabled = "disabled",
        /// As many as the driver allows, which may be none.
        MaximumSupported = "maximum_supported",
    }
}

/// How an image is read when it is drawn. Start from a constant and change what you need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampling {
    /// The filter when the image is drawn smaller than it is.
    pub minification: Filter,
    /// The filter when it is drawn at its size or larger.
    pub magnification: Filter,
    /// Whether smaller copies are used.
    pub mipmaps: Mipmaps,
    /// What lies left and right of it.
    pub wrap_u: Wrap,
    /// What lies above and below it.
    pub wrap_v: Wrap,
    /// Whether squashed draws get extra samples.
    pub anisotropy: Anisotropy,
}

impl Sampling {
    /// For pixel art, and the default: nearest texels, no mipmaps, clamped.
    pub const CRISP: Self = Self {
        minification: Filter::Nearest,
        magnification: Filter::Nearest,
        mipmaps: Mipmaps::None,
        wrap_u: Wrap::ClampToEdge,
        wrap_v: Wrap::ClampToEdge,
        anisotropy: Anisotropy::Disabled,
    };

    /// Linear filtering with no mipmaps, clamped.
    pub const LINEAR: Self =
        Self { minification: Filter::Linear, magnification: Filter::Linear, ..Self::CRISP };

    /// For painted art: linear filtering, mipmaps and anisotropy, clamped. A manifest's `sampling`
    /// object takes these for the fields that it leaves out.
    pub const SMOOTH: Self =
        Self { mipmaps: Mipmaps::Linear, anisotropy: Anisotropy::MaximumSupported, ..Self::LINEAR };
}

impl Default for Sampling {
    fn default() -> Self {
        Self::CRISP
    }
}
