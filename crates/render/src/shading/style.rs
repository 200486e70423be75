use std::sync::Arc;

use sprigg_material::{Blend, Sampling};
use sprigg_tilemap::LayerMode;

use crate::{Effect, Material, RenderError, Values};

/// How a run of draws is shaded. Give it to [`Painter::styled`](crate::Painter::styled).
///
/// Neighbouring draws with equal styles still share a draw call, unless they use a [`Material`].
///
/// ```
/// # use sprigg_render::{*, grid::*, pixels::Color};
/// # fn draw(painter: &mut Painter<'_>) -> Result<(), RenderError> {
/// let glare = Style::new().blend(material::Blend::Additive);
/// painter.styled(&glare)?.fill_circle(WorldPoint::ZERO, 24.0, Color::rgb(90, 60, 10))?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Style {
    pub(crate) shading: Shading,
    pub(crate) blend: Blend,
    /// Only built-in sprites heed it.
    pub(crate) mode: LayerMode,
    pub(crate) sampling: Option<Sampling>,
    pub(crate) model: Option<[f32; 16]>,
    pub(crate) alpha: f32,
    pub(crate) scale: f32,
    pub(crate) smooth_edges: bool,
    pub(crate) takes_light: bool,
    pub(crate) gives_light: bool,
    pub(crate) values: Values,
    image: ImageSlot,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shading {
    /// The asset's material if it names one, and otherwise built in.
    Inherited,
    BuiltIn,
    Effect(Effect),
    Material(Material),
}

#[derive(Clone, Debug, PartialEq)]
enum ImageSlot {
    Usual,
    Other(Arc<str>, u32),
    Unbound,
}

impl Style {
    /// Changes nothing: each asset's own material, or else the built-in one with straight alpha.
    pub const fn new() -> Self {
        Self {
            shading: Shading::Inherited,
            blend: Blend::StraightAlpha,
            mode: LayerMode::Normal,
            sampling: None,
            model: None,
            alpha: 1.0,
            scale: 1.0,
            smooth_edges: false,
            takes_light: true,
            gives_light: false,
            values: Values::new(),
            image: ImageSlot::Usual,
        }
    }

    /// Draws with this material, in place of the asset's or an effect. Each draw is a call of its own.
    pub fn material(mut self, material: &Material) -> Self {
        self.shading = Shading::Material(material.clone());
        self
    }

    /// Draws with this effect, in place of any material.
    pub fn effect(mut self, effect: &Effect) -> Self {
        self.shading = Shading::Effect(effect.clone());
        self
    }

    /// Sets how the built-in material or an effect blends, and so sets aside the asset's material.
    /// A [`material`](Self::material) keeps its own blend mode.
    pub fn blend(mut self, blend: Blend) -> Self {
        if self.shading == Shading::Inherited {
            self.shading = Shading::BuiltIn;
        }
        self.blend = blend;
        self
    }

    /// Sets how the draw's image is read. This beats the material's sampling and the texture's own.
    pub const fn sampling(mut self, sampling: Sampling) -> Self {
        self.sampling = Some(sampling);
        self
    }

    /// Sets a column-major matrix that applies after each draw's placement. It may give depth.
    pub const fn model(mut self, matrix: [f32; 16]) -> Self {
        self.model = Some(matrix);
        self
    }

    /// Sets a factor for every draw's alpha. It is not clamped.
    pub const fn alpha(mut self, alpha: f32) -> Self {
        self.alpha = alpha;
        self
    }

    /// Sets a factor for every vertex before it is placed, so that each quad grows about its pivot.
    pub const fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self
    }

    /// With `true`, a shape's edge fades over one pixel of a camera's output. Shapes that meet then show a faint seam.
    pub const fn smooth_edges(mut self, smooth: bool) -> Self {
        self.smooth_edges = smooth;
        self
    }

    /// Among lights, a draw keeps its own colours, as a flame or a speech bubble does.
    pub const fn unlit(mut self) -> Self {
        (self.takes_light, self.gives_light) = (false, true);
        self
    }

    /// Among lights, a draw has its own colours in the dark, and light brightens it further.
    pub const fn glowing(mut self) -> Self {
        (self.takes_light, self.gives_light) = (true, true);
        self
    }

    /// Sets the draw's own values, which beat the material's and the pass's.
    pub fn values(mut self, values: Values) -> Self {
        self.values = values;
        self
    }

    /// Gives a material the draw's image under this key and unit, rather than `image` on unit 0.
    pub fn image_as(mut self, key: &str, unit: u32) -> Self {
        self.image = ImageSlot::Other(key.into(), unit);
        self
    }

    /// Gives a material no image, and leaves its samplers to other values.
    pub fn without_image(mut self) -> Self {
        self.image = ImageSlot::Unbound;
        self
    }

    /// The same, for drawing a map's layer. A mode takes built-in shading.
    pub(crate) fn in_mode(&self, mode: LayerMode, has_look: bool) -> Result<Self, RenderError> {
        let (blend, mode) = match (mode, has_look) {
            (LayerMode::Add, _) => (Blend::Additive, LayerMode::Normal),
            (mode, false) => (Blend::StraightAlpha, mode),
            (LayerMode::Multiply, true) => (Blend::Multiply, LayerMode::Normal),
            (LayerMode::Screen, true) => (Blend::Screen, LayerMode::Normal),
            (mode, true) => {
                return Err(RenderError::Constraint(format!(
                    "a layer in the mode {mode:?} cannot have a look"
                )));
            }
        };
        Ok(Self { shading: Shading::BuiltIn, values: Values::new(), blend, mode, ..self.clone() })
    }

    /// The key and unit under which a material gets the draw's image.
    pub(crate) fn image_slot(&self) -> Option<(&str, u32)> {
        match &self.image {
            ImageSlot::Usual => Some(("image", 0)),
            ImageSlot::Other(key, unit) => Some((key, *unit)),
            ImageSlot::Unbound => None,
        }
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::new()
    }
}
