//! Gathers a pass's batches, then draws them band by band, each band in the painter's order.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use sprigg_material::{Mipmaps, Sampling};
use sprigg_render::backend::{Batch, Channel, Content, FrameQuad, Instance, Portable};
use sprigg_render::device::{FramePass, Textures};
use sprigg_render::{DrawList, Texture, Vertex};

use crate::bands::{Bands, CAPACITY, SETUP_PIXELS};
use crate::bitmap::{Bitmap, Pixel, pack};
use crate::blend::Blender;
use crate::canvas::Canvas;
use crate::crew::Crew;
use crate::polygon::Bounds;
use crate::projection::Projection;
use crate::sampler::Sampler;
use crate::sprites::Brush;
use crate::texture::SoftTexture;
use crate::triangles;
use crate::vector::{Kernel, Vector, Width};

/// Fewer pixels than this are blended in about the time that it takes to wake a thread.
const WORTH_SHARING: f32 = 400_000.0;
/// How many pixels are cleared in the time that one is blended.
const CLEARED_PER_BLENDED: f32 = 4.0;

/// What is kept from pass to pass, so that none allocates.
#[derive(Debug)]
pub(crate) struct Workshop {
    pub(crate) crew: Crew,
    pub(crate) width: Width,
    steps: Vec<Step>,
    bands: Bands,
}

impl Workshop {
    pub(crate) fn new(threads: NonZeroUsize) -> Self {
        Self { crew: Crew::new(threads), width: Width::WIDEST, steps: Vec::new(), bands: Bands::default() }
    }
}

/// A batch that waits to be drawn.
#[derive(Clone, Debug)]
struct Step {
    projection: Projection,
    bounds: Bounds,
    blender: Blender,
    texture: Option<(Texture, Sampling)>,
    /// What a portable effect reads beside it.
    second: Option<Texture>,
    channel: Channel,
    shapes: Shapes,
}

#[derive(Clone, Debug)]
enum Shapes {
    Sprites { instances: Range<usize>, alpha: f32, premultiplied: bool, effect: Option<&'static Portable> },
    Triangles { vertices: Range<usize> },
}

/// What every thread reads. The mipmaps that the pass needs must have been made.
#[derive(Clone, Copy)]
pub(crate) struct Art<'a> {
    pub(crate) textures: &'a Textures<SoftTexture>,
    pub(crate) frames: &'a [FrameQuad],
    pub(crate) vertices: &'a [Vertex],
}

/// One pass on its way to its output, which is complete after the last [`flush`](Self::flush).
pub(crate) struct Stage<'a> {
    workshop: &'a mut Workshop,
    art: Art<'a>,
    output: &'a mut Bitmap,
    projection: &'a [f32; 16],
    clear: Option<Pixel>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(
        workshop: &'a mut Workshop,
        art: Art<'a>,
        pass: &FramePass<'a>,
        output: &'a mut Bitmap,
    ) -> Self {
        workshop.steps.clear();
        workshop.bands.clear();
        workshop.bands.cut(output, workshop.crew.size().get());
        let clear = pass.clear().map(pack);
        Self { workshop, art, output, projection: pass.projection(), clear }
    }

    pub(crate) fn batch(&mut self, batch: &Batch<'_>, list: &DrawList) {
        let (Some(view), start) = (batch.view(), self.workshop.bands.len()) else { return };
        if let Content::Triangles(mesh) = &batch.content {
            return self.triangles(batch, view, mesh.vertices.clone());
        }
        let (alpha, premultiplied) = (batch.alpha(), batch.premultiplied);
        self.push(
            batch,
            view,
            Shapes::Sprites { instances: start..start, alpha, premultiplied, effect: batch.portable() },
        );
        batch.instances(list, self.art.frames, |some| self.add(some));
    }

    fn add(&mut self, mut instances: &[Instance]) {
        loop {
            let Workshop { steps, bands, .. } = &mut *self.workshop;
            let Some(Step { projection, shapes: Shapes::Sprites { instances: added, .. }, .. }) =
                steps.last_mut()
            else {
                return;
            };
            let (now, later) = instances.split_at(instances.len().min(CAPACITY - bands.len()));
            bands.add(now, self.art.frames, projection.flat());
            added.end = bands.len();
            if later.is_empty() {
                return;
            }
            let mut unfinished = steps.last().cloned();
            if let Some(Step { shapes: Shapes::Sprites { instances, .. }, .. }) = &mut unfinished {
                *instances = 0..0;
            }
            self.flush();
            self.workshop.steps.extend(unfinished);
            instances = later;
        }
    }

    fn triangles(&mut self, batch: &Batch<'_>, view: &[f32; 16], vertices: Range<usize>) {
        let projection = self.push(batch, view, Shapes::Triangles { vertices: vertices.clone() });
        for triangle in self.art.vertices[vertices].as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|vertex| projection.point(vertex.position));
            let area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0;
            self.workshop.bands.cost += SETUP_PIXELS + (area as f32).min(self.output.pixels.len() as f32);
        }
    }

    fn push(&mut self, batch: &Batch<'_>, view: &[f32; 16], shapes: Shapes) -> Projection {
        let (size, height) = (self.output.size(), self.output.height);
        let rect = batch.pixels(size);
        let bounds = Bounds {
            columns: rect.x as usize..rect.right() as usize,
            rows: height - rect.bottom() as usize..height - rect.y as usize,
        };
        let projection = Projection::new(self.projection, view, size, batch.nudge);
        let texture = batch.image().map(|(texture, sampling)| (texture.clone(), sampling));
        let (second, channel) = (batch.images().nth(1).map(|image| image.0.clone()), batch.channel);
        self.workshop.steps.push(Step {
            projection,
            bounds,
            blender: Blender::of(batch),
            texture,
            second,
            channel,
            shapes,
        });
        projection
    }

    /// Draws all that waits.
    pub(crate) fn flush(&mut self) {
        let (Workshop { crew, width: lanes, steps, bands }, art) = (&mut *self.workshop, self.art);
        let (Bitmap { width, pixels, .. }, clear) = (&mut *self.output, self.clear.take());
        let cost = bands.cost + clear.map_or(0.0, |_| pixels.len() as f32 / CLEARED_PER_BLENDED);
        let waiting = Mutex::new(pixels.chunks_mut((bands.rows * *width).max(1)).enumerate());
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((index, pixels)) = next() {
                lanes.run(Band { index, pixels, width: *width, clear, steps, bands, art });
            }
        };
        if cost >= WORTH_SHARING && crew.size().get() > 1 {
            crew.run(&work);
        } else {
            work();
        }
        steps.clear();
        bands.clear();
    }
}

/// One band, and all that it takes to draw it.
struct Band<'a> {
    index: usize,
    pixels: &'a mut [Pixel],
    width: usize,
    clear: Option<Pixel>,
    steps: &'a [Step],
    bands: &'a Bands,
    art: Art<'a>,
}

impl Kernel for Band<'_> {
    fn run<V: Vector>(self) {
        let Self { index, pixels, width, clear, steps, bands, art } = self;
        if let Some(color) = clear {
            V::enter(|| pixels.fill(color));
        }
        let band = index * bands.rows..index * bands.rows + pixels.len() / width;
        for &Step { projection, ref bounds, blender, ref texture, ref second, channel, ref shapes } in steps {
            let canvas = &mut Canvas { pixels, width, band: band.clone(), bounds: bounds.clone(), blender };
            let sampler = texture.as_ref().map(|&(ref texture, sampling)| Sampler {
                levels: art.textures[texture].levels(sampling.mipmaps != Mipmaps::None),
                sampling,
            });
            match (shapes.clone(), sampler) {
                (Shapes::Sprites { instances, alpha, premultiplied, effect }, Some(sampler)) => {
                    let second = second.as_ref().map(|texture| art.textures[texture].image());
                    let brush = Brush {
                        projection,
                        sampler,
                        frames: art.frames,
                        alpha,
                        premultiplied,
                        channel,
                        second,
                    };
                    let instances = bands.instances(index, instances);
                    match effect {
                        Some(effect) => instances.for_each(|it| brush.shade::<V>(canvas, it, effect)),
                        None if channel == Channel::Normals => {
                            instances.for_each(|it| brush.turn_normals::<V>(canvas, it));
                        }
                        None => brush.draw::<V>(canvas, instances),
                    }
                }
                (Shapes::Sprites { .. }, None) => {}
                (Shapes::Triangles { vertices }, _) => {
                    triangles::draw::<V>(canvas, &projection, sampler, &art.vertices[vertices]);
                }
            }
        }
    }
}
