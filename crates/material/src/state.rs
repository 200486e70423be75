use crate::keyword::keywords;

keywords! {
    /// How a drawn colour is added to what is there. Below, *a* is the drawn alpha.
    Blend {
        /// Replaces it.
        Opaque = "opaque",
        /// Colour is drawn × *a* + there × (1 − *a*). The usual mode.
        StraightAlpha = "straight_alpha",
        /// Colour is drawn + there × (1 − *a*), for colour already multiplied by its alpha.
        PremultipliedAlpha = "premultiplied_alpha",
        /// Colour is drawn × *a* + there, for light and fire. Alpha stays as it is, so light that is drawn into a clear
        /// target is still light when that is drawn. Only a material's alphas add.
        Additive = "additive",
        /// Colour is there × (drawn × *a* + 1 − *a*), for shade and stains. Alpha stays as it is. A material must
        /// multiply its colour by *a* itself.
        Multiply = "multiply",
        /// Colour is there + drawn × *a* × (1 − there), for light that never burns out. Otherwise as `Multiply`.
        Screen = "screen",
    }
}

impl Blend {
    /// Those that a manifest can name.
    pub const IN_MANIFESTS: &[Self] =
        &[Self::Opaque, Self::StraightAlpha, Self::PremultipliedAlpha, Self::Additive];
}

keywords! {
    /// Which fragments pass the depth test.
    Depth {
        /// All: there is no test.
        Disabled = "disabled",
        /// Those nearer than what is there.
        Less = "less",
        /// Those nearer or as near.
        LessEqual = "less_equal",
    }
}

keywords! {
    /// Which triangles are left out. A front face winds counter-clockwise; mirroring a sprite shows its back.
    Cull {
        /// None.
        None = "none",
        /// Front faces.
        Front = "front",
        /// Back faces.
        Back = "back",
    }
}

/// The fixed state that a material draws with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// How colour is added to the output.
    pub blend: Blend,
    /// The depth test.
    pub depth: Depth,
    /// Whether depth is written. That needs a depth test.
    pub depth_write: bool,
    /// Which triangles are left out.
    pub cull: Cull,
}

impl State {
    /// This blend mode, with no depth and no culling.
    pub const fn new(blend: Blend) -> Self {
        Self { blend, depth: Depth::Disabled, depth_write: false, cull: Cull::None }
    }
}

/// Straight alpha, with no depth and no culling.
impl Default for State {
    fn default() -> Self {
        Self::new(Blend::StraightAlpha)
    }
}
