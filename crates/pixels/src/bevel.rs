use sprigg_grid::PixelPoint;

use crate::{Color, HitMask, Image};

impl Color {
    /// What a normal map has where its picture faces the viewer. Red grows to the right, and green upward.
    pub const FLAT_NORMAL: Self = Self::rgb(128, 128, 255);
}

impl Image {
    /// A normal map that rounds the picture off towards its outline, over `width` pixels. It has the picture's alpha.
    ///
    /// The edge of the image is part of that outline, unless it `is_tile` and so goes on beyond.
    #[must_use]
    pub fn bevel_normals(&self, width: f32, is_tile: bool) -> Self {
        let [columns, rows] = [self.size().width, self.size().height].map(|side| side as usize + 2);
        let is_solid = |x: usize, y: usize| {
            let [x, y] = [(x, columns), (y, rows)]
                .map(|(at, side)| if is_tile { at.min(side - 2).max(1) } else { at } as u32);
            self.get(PixelPoint::new(x.wrapping_sub(1), y.wrapping_sub(1)))
                .is_some_and(|it| it.a > HitMask::DEFAULT_THRESHOLD)
        };
        // How far each pixel, and each of a border, is from a clear one. Two sweeps find that within a tenth.
        let mut depths: Vec<_> = (0..columns * rows)
            .map(|at| if is_solid(at % columns, at / columns) { width } else { 0.0 })
            .collect();
        for _ in 0..2 {
            for (y, x) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
                let before = [(0, 1, 1.0), (1, 1, 1.4), (1, 0, 1.0), (1, -1, 1.4)].into_iter().filter_map(
                    |(up, left, step)| {
                        let (y, x) =
                            (y.checked_sub(up)?, x.checked_add_signed(-left).filter(|&x| x < columns)?);
                        Some(depths[y * columns + x] + step)
                    },
                );
                depths[y * columns + x] = before.fold(depths[y * columns + x], f32::min);
            }
            depths.reverse();
        }
        let heights: Vec<_> = depths.iter().map(|depth| (depth * (2.0 * width - depth)).sqrt()).collect();
        Self::from_fn(self.size(), |at| {
            let height =
                |right: usize, down: usize| heights[(at.y as usize + down) * columns + at.x as usize + right];
            let slope = |fall: &dyn Fn(usize) -> f32| (fall(0) + 2.0 * fall(1) + fall(2)) / 8.0;
            let (right, up) =
                (slope(&|n| height(0, n) - height(2, n)), slope(&|n| height(n, 2) - height(n, 0)));
            let [red, green, blue] = [right, up, 1.0]
                .map(|it| (128.5 + 127.0 * it / (right * right + up * up + 1.0).sqrt()) as u8);
            let alpha = self.get(at).map_or(0, |it| it.a);
            if alpha > HitMask::DEFAULT_THRESHOLD {
                Color::rgba(red, green, blue, alpha)
            } else {
                Color::FLAT_NORMAL.with_alpha(alpha)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use sprigg_grid::PixelSize;

    use super::*;

    #[test]
    fn a_disc_with_a_bevel_as_wide_as_itself_is_a_ball_and_a_full_tile_is_flat() {
        let from_middle = |at: PixelPoint| [at.x as f32 - 20.0, 20.0 - at.y as f32];
        let disc = Image::from_fn(PixelSize::new(41, 41), |at| {
            let [x, y] = from_middle(at);
            if x.hypot(y) < 20.0 { Color::WHITE } else { Color::CLEAR }
        });
        let normals = disc.bevel_normals(20.0, false);
        for at in [[20, 20], [30, 20], [20, 6], [10, 30], [5, 20]].map(|[x, y]| PixelPoint::new(x, y)) {
            let (found, [x, y]) = (normals.get(at).unwrap(), from_middle(at));
            let errors = [(found.r, x), (found.g, y)]
                .map(|(byte, ideal)| ((f32::from(byte) - 128.0) / 127.0 - ideal / 20.0).abs());
            assert!(errors[0].max(errors[1]) < 0.08, "{found:?} at {at:?}");
        }
        assert!(
            Image::filled(PixelSize::new(4, 4), Color::BLACK)
                .bevel_normals(2.0, true)
                .pixels()
                .all(|it| it == Color::FLAT_NORMAL)
        );
    }
}
