use sprigg_pixels::Color;

use crate::Camera;

/// What a run of draws shares: a camera, and whether the output is cleared first.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pass {
    pub(crate) projection: [f32; 16],
    pub(crate) view: [f32; 16],
    pub(crate) clear: Option<Color>,
}

impl Pass {
    /// Draws over what is there, through `camera` as it is now.
    pub fn new(camera: &Camera) -> Self {
        Self { projection: camera.projection(), view: camera.view(), clear: None }
    }

    /// Fills the output with a colour first.
    pub const fn clear(mut self, color: Color) -> Self {
        self.clear = Some(color);
        self
    }
}
