mod cells;
mod plane;
mod shape;
#[cfg(test)]
mod tests;
mod trace;
mod triangulate;

use sprigg_grid::{PixelPoint, PixelSize};

/// Triangles that cover what is visible of an image, so that drawing can skip the clear rest.
///
/// Vertices are corners of pixels, from (0, 0) at the top left of the upright image to its width
/// and height. No triangle is flat, and all wind the same way. An image with nothing visible has no
/// triangles.
///
/// On a GPU, every sprite of a draw call costs as many vertices as the call's largest mesh, and on the CPU each triangle is
/// scanned on its own. So meshes pay for large sprites with much clear space, and slow down crowds of small ones.
///
/// These draws stay rectangles:
///
/// | Draw | Because |
/// |---|---|
/// | A tile, an image, a crop, a nine-slice or a tiled draw | A mesh fits only a sprite's whole frame |
/// | Rotated or in perspective | A mesh's corners would round otherwise than the rectangle's, and move the picture's edge |
/// | With an effect or a material | A shader may draw where the picture is clear |
/// | Opaque, or with premultiplied alpha | Those blends show the colour of clear pixels |
/// | Sampled with mipmaps | Small mipmaps spread a picture by more than a pixel |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Silhouette {
    size: PixelSize,
    vertices: Box<[PixelPoint]>,
    indices: Box<[u16]>,
}

/// How [`Silhouette::trace`] trades triangles against area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SilhouetteOptions {
    /// A pixel is visible if its alpha is above this. With the default, 0, a mesh never changes how
    /// an image looks.
    pub threshold: u8,
    /// The most triangles in a mesh, kept below [`Silhouette::MAX_TRIANGLES`]. The default is 12, since
    /// every sprite of a batch is drawn with as many as the largest mesh among them.
    pub triangle_limit: u32,
    /// How many triangles the whole image's area is worth. With the default, 32, each one must save
    /// a thirty-second of it.
    pub area_weight: u32,
}

impl Default for SilhouetteOptions {
    fn default() -> Self {
        Self { threshold: 0, triangle_limit: 12, area_weight: 32 }
    }
}

impl Silhouette {
    /// The most triangles that a mesh can have. sprigg's renderer draws a whole quad in place of one that has them all.
    pub const MAX_TRIANGLES: usize = 64;

    /// Takes a stored mesh, or one made elsewhere. `None` unless every vertex is within `size`,
    /// and the indices name at most [`MAX_TRIANGLES`](Self::MAX_TRIANGLES) whole triangles, none
    /// flat and all wound the same way (either way).
    pub fn from_parts(size: PixelSize, vertices: Vec<PixelPoint>, indices: Vec<u16>) -> Option<Self> {
        let sound = indices.len().is_multiple_of(3)
            && indices.len() <= 3 * Self::MAX_TRIANGLES
            && vertices.len() <= 3 * Self::MAX_TRIANGLES
            && indices.iter().all(|&index| usize::from(index) < vertices.len())
            && vertices.iter().all(|vertex| vertex.x <= size.width && vertex.y <= size.height);
        let mesh = sound.then(|| Self { size, vertices: vertices.into(), indices: indices.into() })?;
        let winds = |sign| mesh.triangles().all(|triangle| doubled_area(triangle).signum() == sign);
        (winds(1) || winds(-1)).then_some(mesh)
    }

    /// The size of the image.
    pub const fn size(&self) -> PixelSize {
        self.size
    }

    /// The corners that the triangles share.
    pub fn vertices(&self) -> &[PixelPoint] {
        &self.vertices
    }

    /// Three indices into [`vertices`](Self::vertices) for each triangle.
    pub fn indices(&self) -> &[u16] {
        &self.indices
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [PixelPoint; 3]> {
        let triples = self.indices.as_chunks::<3>().0;
        triples.iter().map(|triple| triple.map(|index| self.vertices[usize::from(index)]))
    }

    /// Whether there are no triangles, so that nothing is drawn.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The area of the triangles, in pixels.
    pub fn area(&self) -> f64 {
        self.triangles().map(doubled_area).sum::<i128>().abs() as f64 / 2.0
    }
}

/// Positive for a triangle that is clockwise in the image. Wide enough for any stored vertex.
fn doubled_area(triangle: [PixelPoint; 3]) -> i128 {
    let [a, b, c] = triangle.map(|corner| [i128::from(corner.x), i128::from(corner.y)]);
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
