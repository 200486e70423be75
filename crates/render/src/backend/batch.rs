//! What one draw call draws.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use sprigg_grid::{PixelRect, PixelSize, Transform};
use sprigg_material::{Blend, Sampling, State};
use sprigg_pixels::Color;
use sprigg_tilemap::LayerMode;

use super::{FrameQuad, Handle, LayerSprites, Portable, Resource, TileChunks};
use crate::device::{Blending, Factor};
use crate::{DrawList, Effect, Material, Placement, Scissor, Texture, Value, Vertex};

/// One draw call, with all of its state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// Blending, depth and culling. Only a packet has depth or culling.
    pub state: State,
    /// Whether the drawn colour is already multiplied by its alpha, because the texture is a target
    /// or the blend mode says so. Its blend factor is then 1 rather than alpha.
    pub premultiplied: bool,
    /// How its colour [mixes](LayerMode::mix) with what is there, before it is blended. Only plain sprites have any
    /// but the normal one.
    pub mode: LayerMode,
    /// Which side of its picture it draws.
    pub channel: Channel,
    /// Where it may draw.
    pub scissor: Option<Scissor>,
    /// Pixels by which it moves up and left after projection. Without that, an odd-sized sprite about
    /// its centre would put every texel border on a pixel centre, and rounding would choose the texels.
    pub nudge: f32,
    /// What it draws.
    pub content: Content<'a>,
}

/// A lit scope plays its draws up to three times, into targets for colours, normals and glow. In each, a draw covers just
/// what it would on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// As usual.
    Color,
    /// It has nothing for this target, so its colour counts as black.
    Black,
    /// Its texture is a normal map. Red and green turn as the picture does, blue is 1, and neither a tint nor an effect
    /// changes them.
    Normals,
    /// Its texture is a glow map, whose colour an effect does not change.
    Glow,
}

/// The kinds of [`Batch`].
#[derive(Clone, Debug)]
pub enum Content<'a> {
    /// Instanced quads.
    Sprites(Sprites<'a>),
    /// Sprites that the backend keeps from frame to frame.
    Layer(LayerSprites<'a>),
    /// Sprites that are worked out from the numbers at this place in the frame table, counted in fours.
    Generated(Sprites<'a>, u32, &'static Generator),
    /// Chunks of a plain tile layer.
    Tiles(TileChunks<'a>),
    /// Triangles with the built-in material.
    Triangles(Triangles<'a>),
    /// One draw with a custom material.
    Packet(Packet<'a>),
}

/// Instances that share a style, and a few textures that are read alike.
///
/// The drawn colour is texel × tint, with alpha times `alpha`. If the batch is premultiplied, its
/// red, green and blue are also multiplied by the tint's alpha and by `alpha`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprites<'a> {
    /// Which of the list's instances.
    pub instances: Range<usize>,
    /// Page 0, which is usually that of every frame.
    pub texture: &'a Texture,
    /// Any other [pages](Instance::page), from 1. Only plain, immediate sprites have them.
    pub more_pages: [Option<&'a Texture>; Instance::MAX_PAGES - 1],
    /// How it is read.
    pub sampling: Sampling,
    /// The matrix that applies before the pass's projection.
    pub view: &'a [f32; 16],
    /// A factor for every instance's alpha.
    pub alpha: f32,
    /// The most triangles in any instance's silhouette, or 0 if all are quads, as with an effect.
    pub triangles: usize,
    /// What replaces texel × tint, if anything.
    pub effect: Option<EffectUse<'a>>,
}

/// An effect with its values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EffectUse<'a> {
    /// The effect.
    pub effect: Shade<'a>,
    /// A value for each of its parameters. An array may be longer than its parameter.
    pub uniforms: &'a [Uniform],
    /// Where the first instance's value is among the list's values.
    pub first_value: usize,
}

/// A rule that makes sprites of numbers, written once for a vertex shader and once for the CPU.
#[derive(Debug)]
pub struct Generator {
    /// Goes before `sprite.vert`, and defines `find_frame`.
    pub glsl: &'static str,
    /// Given the frame table, where the numbers start and how many sprites there may be, it gives them some at a time.
    pub instances: Generate,
}

type Generate = fn(&[[f32; 4]], usize, usize, &mut dyn FnMut(&[Instance]));

/// Either kind of effect.
#[derive(Clone, Copy, Debug)]
pub enum Shade<'a> {
    /// The game's.
    Custom(&'a Effect),
    /// One of sprigg's.
    Portable(&'static Portable),
}

/// Vertices in threes. The drawn colour is the vertex colour, times the texel if there is a texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Triangles<'a> {
    /// Which of the list's vertices.
    pub vertices: Range<usize>,
    /// The texture, and how it is read.
    pub texture: Option<(&'a Texture, Sampling)>,
    /// The matrix that applies before the pass's projection.
    pub view: &'a [f32; 16],
}

/// Vertices in their material's topology, with every value resolved and checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packet<'a> {
    /// Which of the list's vertices.
    pub vertices: Range<usize>,
    /// The material.
    pub material: &'a Material,
    /// Its values, engine semantics included. An optional parameter may have none.
    pub uniforms: &'a [Uniform],
}

/// The final value of one parameter. An image with no sampling of its own takes its texture's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Uniform {
    /// The parameter's index in its material or effect.
    pub parameter: usize,
    /// Its value.
    pub value: Value,
}

/// One sprite or tile, as a vertex shader reads it: 32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The x axis and then the y axis, with rotation, scale and flips in them.
    pub axes: [f32; 4],
    /// Where the pivot lands.
    pub position: [f32; 2],
    /// The [`quad`](Self::quad) in the low 23 bits, the [`page`](Self::page) in the next 3, and then the number of [`extras`](Self::extras).
    pub frame: u32,
    /// Red, green, blue and straight alpha.
    pub tint: [u8; 4],
}

impl Instance {
    const QUAD_BITS: u32 = 23;
    const EXTRAS_SHIFT: u32 = Self::QUAD_BITS + Self::MAX_PAGES.ilog2();

    /// How many textures one call can draw from.
    pub const MAX_PAGES: usize = 8;

    pub(crate) const MAX_EXTRAS: usize = 63;

    /// With an effect, this many extras mean that it is a triangle of a mesh: its quad and the next two each hold a
    /// vertex's position, its `uv` and its colour.
    pub(crate) const TRIANGLE: usize = Self::MAX_EXTRAS;

    /// How many entries of the frame table an instance can name.
    pub(crate) const MAX_QUADS: usize = 1 << Self::QUAD_BITS;

    /// The index of its quad in the frame table.
    #[inline]
    pub const fn quad(&self) -> usize {
        self.frame as usize % Self::MAX_QUADS
    }

    /// Which of its batch's textures it reads.
    #[inline]
    pub const fn page(&self) -> usize {
        (self.frame >> Self::QUAD_BITS) as usize % Self::MAX_PAGES
    }

    pub(crate) const fn page_bits(page: usize) -> u32 {
        (page as u32) << Self::QUAD_BITS
    }

    pub(crate) const fn on_page(self, page: usize) -> Self {
        Self { frame: self.frame & !Self::page_bits(Self::MAX_PAGES - 1) | Self::page_bits(page), ..self }
    }

    /// The entries of the frame table after its quad that belong to it. Usually there are none.
    ///
    /// Without an effect, they are the [triangles](super::FrameQuad::as_triangle) to draw in place
    /// of the quad. With one, the quad reaches into what was trimmed from a frame, and the one extra
    /// has the `texels` that are stored: everything outside those reads as clear.
    #[inline]
    pub const fn extras(&self) -> Range<usize> {
        self.quad() + 1..self.quad() + 1 + Self::extra_count(self.frame) as usize
    }

    pub(crate) const fn frame_of(quad: usize, extras: usize) -> u32 {
        (quad | extras << Self::EXTRAS_SHIFT) as u32
    }

    pub(crate) const fn extra_count(frame: u32) -> u8 {
        (frame >> Self::EXTRAS_SHIFT) as u8
    }

    #[inline]
    pub(crate) fn new(frame: u32, placement: &Placement) -> Self {
        let Transform { x_axis, y_axis, origin } = placement.transform();
        let axes = [x_axis.x, x_axis.y, y_axis.x, y_axis.y];
        let Color { r, g, b, a } = placement.tint;
        let tint = (u32::from(r) | u32::from(g) << 8 | u32::from(b) << 16 | u32::from(a) << 24).to_le_bytes();
        let mut instance = Self { axes, position: [0.0; 2], frame, tint };
        // Given as an array, the two would be packed in an integer register on their way to memory.
        (instance.position[0], instance.position[1]) = (origin.x, origin.y);
        instance
    }
}

impl<'a> Batch<'a> {
    /// Its sprites, retained or not.
    pub const fn sprites(&self) -> Option<&Sprites<'a>> {
        match &self.content {
            Content::Sprites(sprites)
            | Content::Generated(sprites, ..)
            | Content::Layer(LayerSprites { sprites, .. }) => Some(sprites),
            _ => None,
        }
    }

    /// The handle of its custom material or effect, if it has one.
    pub fn shader(&self) -> Option<&'a Handle> {
        match &self.content {
            Content::Packet(packet) => Some(packet.material.handle()),
            _ => match self.sprites()?.effect.as_ref()?.effect {
                Shade::Custom(effect) => Some(effect.handle()),
                Shade::Portable(_) => None,
            },
        }
    }

    /// Its portable effect, if it has one.
    pub fn portable(&self) -> Option<&'static Portable> {
        if let Shade::Portable(effect) = self.sprites()?.effect.as_ref()?.effect {
            Some(effect)
        } else {
            None
        }
    }

    /// The values for that shader.
    pub fn uniforms(&self) -> &'a [Uniform] {
        match &self.content {
            Content::Packet(packet) => packet.uniforms,
            _ => self.sprites().and_then(|it| it.effect.as_ref()).map_or(&[], |effect| effect.uniforms),
        }
    }

    /// The texture that built-in drawing reads, and how.
    pub fn image(&self) -> Option<(&'a Texture, Sampling)> {
        match &self.content {
            Content::Tiles(tiles) => Some((tiles.texture, tiles.sampling)),
            Content::Triangles(triangles) => triangles.texture,
            _ => self.sprites().map(|sprites| (sprites.texture, sprites.sampling)),
        }
    }

    /// Every texture that it reads, and how.
    pub fn images(&self) -> impl Iterator<Item = (&'a Texture, Sampling)> + use<'a> {
        self.pages().chain(self.uniforms().iter().filter_map(Uniform::image))
    }

    /// [That texture](Self::image), and then any other pages.
    pub fn pages(&self) -> impl Iterator<Item = (&'a Texture, Sampling)> + use<'a> {
        let (more, sampling) = self.sprites().map(|it| (it.more_pages, it.sampling)).unwrap_or_default();
        self.image().into_iter().chain(more.into_iter().map_while(move |page| Some((page?, sampling))))
    }

    /// Whether it has more than one page.
    pub fn is_paged(&self) -> bool {
        self.sprites().is_some_and(|sprites| sprites.more_pages[0].is_some())
    }

    /// The same in parts that have one page each, for a device that reads one at a time.
    pub fn by_page(self, list: &'a DrawList) -> impl Iterator<Item = Self> {
        let (whole, paged) = if self.is_paged() { (None, Some(self)) } else { (Some(self), None) };
        let mut rest = paged.as_ref().and_then(Self::sprites).map_or(0..0, |it| it.instances.clone());
        whole.into_iter().chain(std::iter::from_fn(move || {
            let (batch, instances) = (paged.as_ref()?, &list.instances()[rest.clone()]);
            let (page, start) = (instances.first()?.page(), rest.start);
            rest.start += instances.iter().take_while(|it| it.page() == page).count();
            let (texture, more_pages) = (batch.pages().nth(page)?.0, Default::default());
            let part =
                Sprites { instances: start..rest.start, texture, more_pages, ..batch.sprites()?.clone() };
            Some(Self { content: Content::Sprites(part), ..*batch })
        }))
    }

    /// The matrix that applies before the pass's projection. A packet has its own.
    pub fn view(&self) -> Option<&'a [f32; 16]> {
        match &self.content {
            Content::Tiles(tiles) => Some(tiles.view),
            Content::Triangles(triangles) => Some(triangles.view),
            _ => self.sprites().map(|sprites| sprites.view),
        }
    }

    /// A factor for the alpha of each sprite or tile.
    pub fn alpha(&self) -> f32 {
        match &self.content {
            Content::Tiles(tiles) => tiles.alpha,
            _ => self.sprites().map_or(1.0, |sprites| sprites.alpha),
        }
    }

    /// What multiplies the texels of a sprite or tile with this tint.
    pub fn tinted(&self, tint: Color) -> [f32; 4] {
        let [red, green, blue, alpha] = tint.to_floats();
        let alpha = alpha * self.alpha();
        let dim = if self.premultiplied { alpha } else { 1.0 };
        [red * dim, green * dim, blue * dim, alpha]
    }

    /// How it blends.
    pub const fn blending(&self) -> Blending {
        let mut blending =
            Blending::of(self.state.blend, self.premultiplied, matches!(self.content, Content::Packet(_)));
        if matches!(self.channel, Channel::Black) {
            blending.color[0] = Factor::Zero;
        }
        blending
    }

    /// Whether its colour must be multiplied by its alpha before it is blended, since no blend factor can do that too.
    pub const fn premultiplies(&self) -> bool {
        matches!(self.state.blend, Blend::Multiply | Blend::Screen) && !self.premultiplied
    }

    /// The pixels that it may change in an output of this size.
    pub fn pixels(&self, output: PixelSize) -> PixelRect {
        self.scissor.map_or(output.into(), |scissor| scissor.pixels(output))
    }

    /// Gives `draw` its sprites or tiles as plain instances, some at a time. `quads` is the frame table.
    pub fn instances(&self, list: &DrawList, quads: &[FrameQuad], mut draw: impl FnMut(&[Instance])) {
        match &self.content {
            Content::Sprites(sprites) => draw(&list.instances()[sprites.instances.clone()]),
            Content::Layer(layer) => layer.instances(draw),
            Content::Generated(sprites, start, generator) => {
                (generator.instances)(
                    bytemuck::cast_slice(quads),
                    *start as usize,
                    sprites.instances.len(),
                    &mut draw,
                );
            }
            Content::Tiles(tiles) => tiles.instances(list, quads, draw),
            Content::Triangles(_) | Content::Packet(_) => {}
        }
    }

    pub(crate) fn vertices<'l>(&self, list: &'l DrawList) -> &'l [Vertex] {
        match &self.content {
            Content::Triangles(triangles) => &list.vertices[triangles.vertices.clone()],
            _ => &[],
        }
    }
}

impl Uniform {
    /// Its texture and how that is read, if it is an image.
    pub fn image(&self) -> Option<(&Texture, Sampling)> {
        let Value::Image(image) = &self.value else { return None };
        Some((&image.texture, image.sampling.unwrap_or(image.texture.sampling())))
    }
}
