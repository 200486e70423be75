use crate::Image;

impl Image {
    /// Gives each clear pixel the colour of the nearest visible one, and leaves it clear.
    ///
    /// Linear filtering and mipmaps mix clear pixels into their neighbours. Left black, they
    /// would draw a dark rim around every shape. Nearness is counted in king's moves, so that
    /// the whole image takes two passes.
    pub fn spread_color(&mut self) {
        let width = self.size().width as usize;
        let pixels = self.bytes_mut().as_chunks_mut::<4>().0;
        let clear = pixels.iter().filter(|pixel| pixel[3] == 0).count();
        if clear == 0 || clear == pixels.len() {
            return;
        }
        let mut distances: Vec<_> =
            pixels.iter().map(|pixel| if pixel[3] == 0 { u16::MAX } else { 0 }).collect();
        // Reversing the pixels turns the image half round, so one pass serves both directions.
        for _ in 0..2 {
            spread_down_and_right(pixels, &mut distances, width);
            pixels.reverse();
            distances.reverse();
        }
    }
}

fn spread_down_and_right(pixels: &mut [[u8; 4]], distances: &mut [u16], width: usize) {
    for row in (0..pixels.len()).step_by(width) {
        for x in 0..width {
            let at = row + x;
            if distances[at] == 0 {
                continue;
            }
            let (left, up, right) = (x > 0, row > 0, x + 1 < width);
            // Edge neighbours come first and so win ties: filtering mixes them in most.
            for (exists, back) in [(left, 1), (up, width), (up && left, width + 1), (up && right, width - 1)]
            {
                if exists && distances[at - back].saturating_add(1) < distances[at] {
                    distances[at] = distances[at - back] + 1;
                    let [r, g, b, _] = pixels[at - back];
                    pixels[at] = [r, g, b, 0];
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use sprigg_grid::{PixelPoint, PixelSize};

    use crate::{Color, Image};

    #[test]
    fn every_clear_pixel_takes_a_nearest_color_and_visible_ones_stay() {
        let seeds = [(1, 1), (9, 2), (4, 7), (10, 8)].map(|(x, y)| PixelPoint::new(x, y));
        let mut image = Image::filled(PixelSize::new(11, 9), Color::CLEAR);
        for at in seeds {
            image.set(at, Color::rgba(at.x as u8, at.y as u8, 200, 1));
        }
        image.spread_color();
        for at in (0..99).map(|n| PixelPoint::new(n % 11, n / 11)) {
            let distance = |to: PixelPoint| at.x.abs_diff(to.x).max(at.y.abs_diff(to.y));
            let color = image.get(at).unwrap();
            assert_eq!((color.b, color.a), (200, seeds.contains(&at).into()));
            let source = PixelPoint::new(color.r.into(), color.g.into());
            assert_eq!(Some(distance(source)), seeds.into_iter().map(distance).min());
        }
    }
}
