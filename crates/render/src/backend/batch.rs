use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use sprigg_pixels::Color;

use crate::list::Run;
use crate::{DrawList, Pass, Placement, Texture};

/// One sprite or tile, as a vertex shader reads it: 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The x axis and then the y axis, with rotation, scale and flips in them.
    pub axes: [f32; 4],
    /// Where the pivot lands.
    pub position: [f32; 2],
    /// An index into the frame table.
    pub frame: u32,
    /// Red, green, blue and straight alpha.
    pub tint: [u8; 4],
}

impl Instance {
    #[inline]
    pub(crate) fn new(frame: u32, placement: &Placement) -> Self {
        let crate::Transform { x_axis, y_axis, origin } = placement.transform();
        let axes = [x_axis.x, x_axis.y, y_axis.x, y_axis.y];
        Self { axes, position: origin.into(), frame, tint: placement.tint.into() }
    }
}

/// A [`DrawList`] as a backend reads it.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a>(pub(crate) &'a DrawList);

impl<'a> Recording<'a> {
    /// Opens a list for reading.
    pub const fn new(list: &'a DrawList) -> Self {
        Self(list)
    }

    /// Every instance of every pass, to upload at once.
    pub fn instances(self) -> &'a [Instance] {
        &self.0.instances
    }

    /// How many quads the frame table must have room for.
    pub fn frame_count(self) -> usize {
        self.0.snapshot.frame_count as usize
    }

    /// The passes, in order.
    pub fn passes(self) -> impl Iterator<Item = RecordedPass<'a>> {
        let list = self.0;
        list.passes.iter().enumerate().map(move |(index, (pass, start))| {
            let end = list.passes.get(index + 1).map_or(list.runs.len(), |next| next.1);
            RecordedPass { list, pass, runs: *start..end }
        })
    }
}

/// One pass of a [`Recording`].
#[derive(Clone, Debug)]
pub struct RecordedPass<'a> {
    list: &'a DrawList,
    pass: &'a Pass,
    runs: Range<usize>,
}

impl<'a> RecordedPass<'a> {
    /// The straight-alpha colour to fill the output with first, if any.
    pub const fn clear(&self) -> Option<Color> {
        self.pass.clear
    }

    /// The column-major matrix from the world to the camera's space.
    pub const fn view(&self) -> &'a [f32; 16] {
        &self.pass.view
    }

    /// The column-major matrix from the camera's space to clip space.
    pub const fn projection(&self) -> &'a [f32; 16] {
        &self.pass.projection
    }

    /// What to draw, in order.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> + use<'a> {
        let list = self.list;
        self.runs.clone().map(move |index| {
            let Run { page, start } = list.runs[index];
            let end = list.runs.get(index + 1).map_or(list.instances.len(), |next| next.start);
            Batch::Sprites(SpriteBatch { texture: list.snapshot.texture(page), instances: start..end })
        })
    }
}

/// What one draw call draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Batch<'a> {
    /// Instanced quads.
    Sprites(SpriteBatch<'a>),
}

/// Instances that share a texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpriteBatch<'a> {
    /// The page of every frame in the batch.
    pub texture: &'a Texture,
    /// Which of [`Recording::instances`].
    pub instances: Range<usize>,
}
