use sprigg_material::{Blend, Cull, Depth, State};
use sprigg_pixels::Color;

use crate::{Camera, RenderError, Target, Values};

/// What a run of draws shares: a camera, where they go, and values for their materials.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pass {
    pub(crate) projection: [f32; 16],
    pub(crate) view: [f32; 16],
    /// With one, the view gives pixels of the output.
    pub(crate) camera: Option<Camera>,
    pub(crate) clear: Option<Color>,
    pub(crate) target: Option<Target>,
    pub(crate) values: Values,
    pub(crate) constraints: Constraints,
}

impl Pass {
    /// Draws over what is there, through `camera` as it is now.
    pub fn new(camera: &Camera) -> Self {
        Self { camera: Some(*camera), ..Self::from_matrices(camera.projection(), camera.view()) }
    }

    /// Draws through column-major matrices of your own.
    pub const fn from_matrices(projection: [f32; 16], view: [f32; 16]) -> Self {
        Self {
            projection,
            view,
            camera: None,
            clear: None,
            target: None,
            values: Values::new(),
            constraints: Constraints::FLAT,
        }
    }

    /// Fills the output with a colour first, and sets its depth to the farthest.
    pub const fn clear(mut self, color: Color) -> Self {
        self.clear = Some(color);
        self
    }

    /// Draws into a target, rather than to the list's output. A later pass can draw the result.
    pub fn target(mut self, target: &Target) -> Self {
        self.target = Some(target.clone());
        self
    }

    /// Sets values that beat only parameters' defaults.
    ///
    /// Every [`Material`](crate::Material) in the pass must declare them all. An
    /// [`Effect`](crate::Effect) takes those that it declares, and built-in drawing takes none.
    pub fn values(mut self, values: Values) -> Self {
        self.values = values;
        self
    }

    /// Sets what state the pass accepts. The default is [`Constraints::FLAT`].
    pub const fn constraints(mut self, constraints: Constraints) -> Self {
        self.constraints = constraints;
        self
    }
}

/// The state that a pass demands of its draws. One that differs is refused, never overridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraints {
    /// The only blend mode allowed.
    pub blend: Option<Blend>,
    /// The only depth test allowed.
    pub depth: Option<Depth>,
    /// Whether draws must write depth, or must not.
    pub depth_write: Option<bool>,
    /// The only culling allowed.
    pub cull: Option<Cull>,
}

impl Constraints {
    /// Accepts anything.
    pub const NONE: Self = Self { blend: None, depth: None, depth_write: None, cull: None };

    /// Demands only that there is no depth test, so that painter's order holds.
    pub const FLAT: Self = Self { depth: Some(Depth::Disabled), ..Self::NONE };

    pub(super) fn check(self, state: State) -> Result<(), RenderError> {
        fn one<T: PartialEq + ToString>(
            what: &str,
            demanded: Option<T>,
            found: &T,
        ) -> Result<(), RenderError> {
            let Some(demanded) = demanded.filter(|demanded| demanded != found) else { return Ok(()) };
            let (demanded, found) = (demanded.to_string(), found.to_string());
            Err(RenderError::Constraint(format!(
                "the pass demands {what} {demanded}, but the draw has {found}"
            )))
        }
        one("blend", self.blend, &state.blend)?;
        one("depth", self.depth, &state.depth)?;
        one("depth_write", self.depth_write, &state.depth_write)?;
        one("cull", self.cull, &state.cull)
    }
}

impl Default for Constraints {
    fn default() -> Self {
        Self::FLAT
    }
}
