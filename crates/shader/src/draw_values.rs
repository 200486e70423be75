//! The numbers that the built-in shaders are given for each batch.

use bytemuck::{Pod, Zeroable};
use sprigg_grid::PixelSize;
use sprigg_material::{Filter, Literal, Mipmaps};
use sprigg_render::backend::{Batch, Content, Instance, pixel_map};
use sprigg_render::device::FramePass;

/// A driver that cuts a shape at the viewport's edge rounds the new corners, which bends its edges. So our own
/// programs draw through a viewport that reaches this far beyond the output, and the scissor does the cutting.
const MARGIN: u32 = 512;

/// The uniform `sprigg_draw`. `values.glsl` says what its parts mean.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct DrawValues {
    to_pixels: [[f32; 4]; 4],
    to_clip: [f32; 4],
    origin: [f32; 2],
    image_size: [f32; 2],
    filters: [f32; 3],
    layer_scale: f32,
    alpha: [f32; 2],
    tile_size: [f32; 2],
    tile_tint: [f32; 4],
    clock_or_tileset: [u32; 4],
    animations: [u32; 4],
    output: [u32; 4],
    page_sides: [u32; Instance::MAX_PAGES],
}

impl DrawValues {
    pub const NAME: &str = "sprigg_draw";
}

/// Takes the world to one pass's output.
#[derive(Debug)]
pub struct Aim<'a> {
    projection: &'a [f32; 16],
    output: PixelSize,
    margin: u32,
    /// A view and a nudge, and the values that come of them alone.
    last: Option<(&'a [f32; 16], f32, DrawValues)>,
}

impl<'a> Aim<'a> {
    pub fn new(pass: &FramePass<'a>, max_viewport_side: u32) -> Self {
        let output = pass.size();
        let margin = MARGIN.min(max_viewport_side.saturating_sub(output.width.max(output.height)) / 2);
        Self { projection: pass.projection(), output, margin, last: None }
    }

    /// X, y, width and height. A material's matrices take all of clip space to be the output.
    pub fn viewport(&self, batch: &Batch<'_>) -> [i32; 4] {
        let margin = batch.view().map_or(0, |_| self.margin as i32);
        [-margin, -margin, self.output.width as i32 + 2 * margin, self.output.height as i32 + 2 * margin]
    }

    /// `None` for a packet.
    pub fn values(&mut self, batch: &Batch<'a>) -> Option<DrawValues> {
        let (view, nudge) = (batch.view()?, batch.nudge);
        let known = self.last.filter(|last| (last.0, last.1) == (view, nudge));
        let mut values =
            self.last.insert(known.unwrap_or_else(|| (view, nudge, self.placing(view, nudge)))).2;
        let floats = |size: PixelSize| [size.width as f32, size.height as f32];
        if let Some((texture, sampling)) = batch.image() {
            let [enlarged, reduced] =
                [sampling.magnification, sampling.minification].map(|it| it != Filter::Nearest);
            values.filters = [enlarged, reduced, sampling.mipmaps != Mipmaps::None].map(f32::from);
            values.image_size = floats(texture.size());
        }
        for (sides, (page, _)) in values.page_sides.iter_mut().zip(batch.pages()) {
            *sides = page.size().width | page.size().height << 16;
        }
        values.alpha = [batch.alpha(), batch.premultiplied.into()];
        values.output = [batch.premultiplies().into(), batch.channel as u32, 0, 0];
        match &batch.content {
            Content::Layer(layer) => {
                values.clock_or_tileset = [layer.clock as u32, (layer.clock >> 32) as u32, 1, 0];
                values.layer_scale = layer.scale;
            }
            Content::Generated(_, start, _) => values.clock_or_tileset[0] = *start,
            Content::Tiles(tiles) => {
                values.clock_or_tileset = [tiles.first_tile, tiles.cell_count, tiles.first_quad, 0];
                values.animations =
                    tiles.animations.map_or([0; 4], |[numbers, shown]| [1, numbers, shown, 0]);
                (values.tile_size, values.tile_tint) = (floats(tiles.tile_size), batch.tinted(tiles.tint));
            }
            _ => values.animations[3] = batch.mode as u32,
        }
        Some(values)
    }

    fn placing(&self, view: &[f32; 16], nudge: f32) -> DrawValues {
        let mut map = pixel_map(self.projection, view, self.output, nudge);
        let origin = middle(&map, self.output).unwrap_or_default();
        map[3] = [0, 1, 2, 3]
            .map(|row| map[3][row] + map[0][row] * f64::from(origin[0]) + map[1][row] * f64::from(origin[1]));
        let sides = [self.output.width, self.output.height];
        let ([x, y], [across, up]) =
            (sides.map(|side| 2.0 / (side + 2 * self.margin) as f32), sides.map(|side| side as f32 / 2.0));
        let to_pixels = map.map(|column| column.map(|term| term as f32));
        DrawValues { to_pixels, to_clip: [x, y, across, up], origin, ..DrawValues::zeroed() }
    }
}

/// The whole-numbered point of the world that is nearest to the middle of the output, unless there is perspective.
fn middle([right, up, _, zero]: &[[f64; 4]; 4], output: PixelSize) -> Option<[f32; 2]> {
    let [x, y] =
        [(output.width, 0), (output.height, 1)].map(|(side, n)| f64::from(side) / 2.0 * zero[3] - zero[n]);
    let area = right[0] * up[1] - right[1] * up[0];
    let point = [x * up[1] - y * up[0], right[0] * y - right[1] * x].map(|it| (it / area).round() as f32);
    Some(point).filter(|point| [right[3], up[3]] == [0.0; 2] && point.iter().all(|it| it.is_finite()))
}

/// The words of a value, or of each element of an array.
pub fn literal_words(literal: &Literal) -> impl Iterator<Item = &[u32]> {
    let elements =
        if let Literal::Array(elements) = literal { elements } else { std::slice::from_ref(literal) };
    elements.iter().map(|element| match element {
        Literal::Float(value) => bytemuck::cast_slice(std::slice::from_ref(value)),
        Literal::Int(value) => bytemuck::cast_slice(std::slice::from_ref(value)),
        Literal::Uint(value) => std::slice::from_ref(value),
        Literal::Vec2(values) => bytemuck::cast_slice(values),
        Literal::Vec3(values) => bytemuck::cast_slice(values),
        Literal::Vec4(values) => bytemuck::cast_slice(values),
        Literal::Mat4(values) => bytemuck::cast_slice(values),
        Literal::Bool(true) => &[1],
        _ => &[0],
    })
}
