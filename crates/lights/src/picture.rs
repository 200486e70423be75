use std::array::from_fn;
use std::fmt;
use std::sync::Arc;

use sprigg_grid::{PixelRect, WorldVector};
use sprigg_pixels::Image;

/// A picture that a [`Light`](crate::Light) shines through, such as a window's panes. Black and clear pixels stop it.
/// Clones share it.
#[derive(Clone, PartialEq)]
pub struct LightPicture {
    pub(crate) size: [f32; 2],
    pub(crate) pixels: Pixels,
}

/// Row by row, each with a byte of red, green and blue, the lowest first.
pub(crate) type Pixels = Arc<[[f32; 4]]>;

impl LightPicture {
    /// A longer side is shrunk to this.
    pub const LONGEST_SIDE: u32 = 128;

    /// From any image. It is filtered as it is enlarged.
    pub fn new(image: &Image) -> Self {
        let sides = [image.size().width, image.size().height];
        let [width, height] = sides.map(|side| side.clamp(1, Self::LONGEST_SIDE));
        let pixel = |index: u32| {
            let edge =
                |at: u32, own: u32, side: u32| (u64::from(at) * u64::from(side) / u64::from(own)) as u32;
            let [left, right] = [0, 1].map(|end| edge(index % width + end, width, sides[0]));
            let [top, bottom] = [0, 1].map(|end| edge(index / width + end, height, sides[1]));
            let part = image.crop(PixelRect::new(left, top, right - left, bottom - top));
            let colors = part.iter().flat_map(Image::pixels).map(|it| <[u8; 4]>::from(it.premultiply()));
            let sum = colors.fold([0; 3], |sum: [u64; 3], color| from_fn(|n| sum[n] + u64::from(color[n])));
            let [red, green, blue] =
                sum.map(|it| it / part.as_ref().map_or(1, |part| part.size().area().max(1)));
            (red | green << 8 | blue << 16) as f32
        };
        let pixels = (0..(width * height).div_ceil(4)).map(|four| from_fn(|n| pixel(4 * four + n as u32)));
        Self { size: [width as f32, height as f32], pixels: pixels.collect() }
    }
}

/// The colour at a place from -1 to 1 each way.
pub(crate) fn sample(pixels: &[[f32; 4]], size: [f32; 2], place: WorldVector) -> [f32; 3] {
    let at = [(0.5 + 0.5 * place.x) * size[0] - 0.5, (0.5 - 0.5 * place.y) * size[1] - 0.5];
    let mut sum = [0.0; 3];
    for side in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
        let [x, y] = from_fn(|axis| (at[axis].floor() + side[axis]).max(0.0).min(size[axis] - 1.0));
        let share: f32 =
            (0..2).map(|axis| 1.0 - (side[axis] - (at[axis] - at[axis].floor())).abs()).product();
        let bytes = (pixels.as_flattened()[(y * size[0] + x) as usize] as u32).to_le_bytes();
        sum = from_fn(|n| sum[n] + share * f32::from(bytes[n]) / 255.0);
    }
    sum
}

impl fmt::Debug for LightPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LightPicture({} x {})", self.size[0], self.size[1])
    }
}
