use std::cell::Cell;
use std::ops::Range;

use sprigg_grid::PixelSize;
use sprigg_pixels::Color;

use super::spans::Spans;
use super::tables::Tables;
use super::{Corner, Mesh};
use crate::backend::{Batch, FrameQuad, Handle, LayerSprites, Upload};
use crate::{DrawList, Pass, RenderError, Target, Texture};

/// A draw list that has been checked and worked out, as a [`Device`](super::Device) plays it.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(super) list: &'a DrawList,
    pub(super) output: Option<&'a Target>,
    pub(super) screen: PixelSize,
    pub(super) tables: &'a Tables,
    pub(super) uploaded_bytes: &'a Cell<usize>,
}

impl<'a> Frame<'a> {
    /// The corners of every mesh of every pass, to upload at once.
    pub fn corners(&self) -> &'a [Corner] {
        &self.tables.meshes.corners
    }

    /// The passes, in order. One whose output has no pixels is left out.
    pub fn passes(&self) -> impl Iterator<Item = FramePass<'a>> + use<'a> {
        let frame = *self;
        let passes = frame.list.passes_and_runs().enumerate().map(move |(index, (pass, runs))| {
            let target = pass.target.as_ref().or(frame.output).map(Target::texture);
            FramePass { frame, index, pass, target, runs }
        });
        passes.filter(|pass| !pass.size().is_empty())
    }
}

/// The fast tier.
#[doc(hidden)]
impl<'a> Frame<'a> {
    pub const fn list(&self) -> &'a DrawList {
        self.list
    }

    /// Whether passes with no target of their own go to the screen.
    pub const fn is_for_screen(&self) -> bool {
        self.output.is_none()
    }

    /// The frame table.
    pub fn quads(&self) -> &'a [FrameQuad] {
        &self.tables.frames.quads
    }

    /// Gives `send` all that a device's buffers and tables lack for this frame.
    ///
    /// # Errors
    /// With the first error of `send`, which is not called again.
    pub fn upload(
        &self,
        mut send: impl FnMut(Upload<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let mut outcome = Ok(());
        self.tables.uploads(self.list, &mut |upload| {
            if outcome.is_ok() {
                self.uploaded_bytes.update(|bytes| bytes + upload.bytes().len());
                outcome = send(upload);
            }
        });
        outcome
    }

    /// The device's own handle for a batch's material or effect.
    pub fn shader_of(&self, batch: &Batch<'a>) -> Option<&'a Handle> {
        batch.shader().or_else(|| self.tables.compiled(batch.portable()?))
    }

    /// Which of the device's copies holds a layer as this batch has it.
    pub fn copy_of(&self, layer: &LayerSprites<'_>) -> usize {
        self.tables.layers.chosen[layer.index]
    }
}

/// One pass of a [`Frame`]. It never reads the target that it draws into.
#[derive(Clone, Debug)]
pub struct FramePass<'a> {
    frame: Frame<'a>,
    index: usize,
    pass: &'a Pass,
    target: Option<&'a Texture>,
    runs: Range<usize>,
}

impl<'a> FramePass<'a> {
    /// Where it draws, unless that is the screen.
    pub const fn target(&self) -> Option<&'a Texture> {
        self.target
    }

    /// The size of that output.
    pub fn size(&self) -> PixelSize {
        self.target.map_or(self.frame.screen, Texture::size)
    }

    /// The colour to store in all of the output first, if any. It is already premultiplied.
    pub fn clear(&self) -> Option<Color> {
        self.pass.clear.map(Color::premultiply)
    }

    /// What to draw, in order.
    pub fn meshes(&self) -> impl Iterator<Item = Mesh<'a>> + use<'a> {
        let (meshes, list, size) = (&self.frame.tables.meshes, self.frame.list, self.size());
        let ranges = meshes.firsts.get(self.index).map_or(&[][..], |&first| &meshes.ranges[first..]);
        let batches = self.batches().flat_map(move |batch| batch.by_page(list)).zip(ranges);
        batches.map(move |(batch, corners)| Mesh {
            corners: corners.clone(),
            texture: batch.image(),
            premultiplies: batch.premultiplies(),
            blending: batch.blending(),
            mode: batch.mode,
            scissor: batch.pixels(size),
        })
    }

    /// The column-major matrix from the camera's space to clip space.
    #[doc(hidden)]
    pub const fn projection(&self) -> &'a [f32; 16] {
        &self.pass.projection
    }

    /// The parts in which to draw a batch that [mixes](Batch::mode), for a device that reads a copy of its output.
    #[doc(hidden)]
    pub fn spans(&self, batch: &Batch<'a>) -> Option<Spans<'a>> {
        Spans::new(batch, self.frame.list.instances(), self.frame.quads(), self.projection(), self.size())
    }

    /// What the fast tier draws in place of meshes.
    #[doc(hidden)]
    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> + use<'a> {
        let list = self.frame.list;
        self.runs.clone().map(move |run| list.batch(run))
    }
}
