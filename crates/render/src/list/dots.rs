//! White pictures that a list makes for itself.

use std::sync::Arc;

use sprigg_grid::PixelSize;
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};

use super::TextureRef;
use crate::backend::LiveImage;
use crate::{DrawList, Texture};

/// The side of each and its alpha, given the distance from its middle as a share of the radius: a square, a disc and a glow.
const DOTS: [(u32, Falloff); 3] =
    [(1, |_| 1.0), (32, |far| (1.0 - far) * 16.0), (32, |far| (1.0 - far * far).max(0.0).powi(2))];

type Falloff = fn(f32) -> f32;

impl DrawList {
    pub(super) fn keep_dot(&mut self, index: usize) -> TextureRef {
        let texture = self.dots[index].get_or_insert_with(|| {
            let (width, alpha) = DOTS[index];
            let from_middle = |place: u32| (2 * place + 1) as f32 / width as f32 - 1.0;
            let size = PixelSize::new(width, width);
            let image = Image::from_fn(size, |at| {
                Color::WHITE.with_alpha((alpha(from_middle(at.x).hypot(from_middle(at.y))) * 255.0) as u8)
            });
            Texture::live(
                Arc::new(LiveImage::new(image)),
                size,
                if width == 1 { Sampling::CRISP } else { Sampling::LINEAR },
            )
        });
        let texture = texture.clone();
        self.keep(&texture)
    }
}
