//! Tries several outlines of an image at every degree of simplicity, and keeps the best.

use sprigg_grid::PixelPoint;

use super::cells::Cells;
use super::plane::{Ring, hull};
use super::shape::Shape;
use super::triangulate::triangulate;
use super::{Silhouette, SilhouetteOptions};
use crate::Image;

/// No texture is larger, and products of three lengths still fit 64 bits.
const MAX_SIDE: u32 = 1 << 16;

/// Simplifying is quadratic. An outline with more corners is noise, which closing its gaps removes.
const MAX_CORNERS: usize = 1000;

impl Silhouette {
    /// Finds a mesh for an image, or gives `None` if its rectangle is as good.
    ///
    /// The mesh covers the whole square of every visible pixel and of its eight neighbours, which
    /// is as far as linear filtering spreads it. Triangles never overlap, and meet only along whole
    /// edges. The same image and options give the same mesh on every machine.
    ///
    /// A mesh scores [`area_weight`](SilhouetteOptions::area_weight) times the share of the image
    /// that it leaves out, less one for each triangle. It must beat the rectangle's -2, and a tie
    /// between meshes goes to the smaller. An image with no pixels, or a side above 65,536, gets none.
    ///
    /// ```
    /// use sprigg_grid::PixelSize;
    /// use sprigg_pixels::{Color, Image, Silhouette, SilhouetteOptions};
    ///
    /// let size = PixelSize::new(64, 64);
    /// let corner = Image::from_fn(size, |at| if at.x < 3 || at.y < 3 { Color::WHITE } else { Color::CLEAR });
    /// let mesh = Silhouette::trace(&corner, &SilhouetteOptions::default()).unwrap();
    /// assert_eq!((mesh.triangles().len(), mesh.area()), (4, 496.0));
    ///
    /// assert_eq!(Silhouette::trace(&Image::filled(size, Color::WHITE), &SilhouetteOptions::default()), None);
    /// ```
    pub fn trace(image: &Image, options: &SilhouetteOptions) -> Option<Self> {
        let size = image.size();
        if size.is_empty() || size.width.max(size.height) > MAX_SIDE {
            return None;
        }
        let Some(cells) = Cells::new(image, options.threshold) else {
            return Self::from_parts(size, Vec::new(), Vec::new());
        };
        let limit = i64::from(options.triangle_limit).min(Self::MAX_TRIANGLES as i64 - 1);
        let whole = 2 * i128::from(size.area());
        // The score, negated and scaled to a whole number.
        let cost = |doubled_area: i128, triangles: i64| {
            i128::from(options.area_weight) * doubled_area + whole * i128::from(triangles)
        };
        // No mesh has an area of 0, so a tie with the rectangle goes to the rectangle.
        let (mut least, mut best) = ((cost(whole, 2), 0), None);
        for rings in outlines(cells) {
            let mut shape = Shape::new(rings, [size.width.into(), size.height.into()]);
            // The area only grows, so stop once even a single triangle of it would lose.
            while cost(shape.doubled_area().into(), 1) <= least.0 {
                let rank = (cost(shape.doubled_area().into(), shape.triangles()), shape.doubled_area());
                if shape.triangles() <= limit && rank < least {
                    (least, best) = (rank, Some(shape.rings().to_vec()));
                }
                if !shape.simplify() {
                    break;
                }
            }
        }
        let rings = best?;
        let vertices = rings.iter().flatten().map(|&[x, y]| PixelPoint::new(x as u32, y as u32));
        let mesh = Self::from_parts(size, vertices.collect(), triangulate(&rings));
        debug_assert_eq!(mesh.as_ref().map(Self::area), Some(least.1 as f64 / 2.0));
        mesh
    }
}

/// Where simplifying starts from. It never joins rings, so each start has more of them joined.
fn outlines(mut cells: Cells) -> Vec<Vec<Ring>> {
    let exact = cells.outlines();
    let convex = hull(exact.concat());
    let span = |axis: usize| {
        convex.iter().fold([i64::MAX, 0], |[low, high], point| [low.min(point[axis]), high.max(point[axis])])
    };
    let ([left, right], [top, bottom]) = (span(0), span(1));
    let mut starts =
        vec![vec![vec![[left, top], [right, top], [right, bottom], [left, bottom]]], vec![convex], exact];
    let longest = cells.size()[0].max(cells.size()[1]) as usize;
    for gap in [16, 8, 4, 2, 1].map(|share| longest / share) {
        let before = cells.clone();
        cells.close(gap);
        if cells != before {
            starts.push(cells.outlines());
        }
    }
    starts.retain(|rings| rings.iter().map(Vec::len).sum::<usize>() <= MAX_CORNERS);
    starts
}
