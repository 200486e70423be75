use bytemuck::{Pod, Zeroable};
use sprigg_grid::Pivot;
use sprigg_sheet::Picture;

/// One entry of the frame table: all that a backend needs to draw a frame, as three `vec4`s.
///
/// Each field holds x and y at the picture's top-left corner, then x and y at its bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FrameQuad {
    /// Pixels from the pivot, with y up.
    pub position: [f32; 4],
    /// Texels from the page's top left. If the first x is the greater, the picture is stored a
    /// quarter turn clockwise: going right in the picture goes down the page.
    pub texels: [f32; 4],
    /// Fractions of the untrimmed frame, from its top left.
    pub local: [f32; 4],
}

impl FrameQuad {
    pub(crate) fn new(picture: &Picture, pivot: Pivot) -> Self {
        let (size, content, rect) = (picture.logical_size(), picture.content(), picture.rect());
        let canvas = pivot.bounds(size);
        let (left, top) = (content.x as f32, content.y as f32);
        let (right, bottom) = (content.right() as f32, content.bottom() as f32);
        let (width, height) = (size.width as f32, size.height as f32);
        let (x0, y0, x1, y1) = (rect.x as f32, rect.y as f32, rect.right() as f32, rect.bottom() as f32);
        Self {
            position: [canvas.min.x + left, canvas.max.y - top, canvas.min.x + right, canvas.max.y - bottom],
            texels: if picture.is_turned() { [x1, y0, x0, y1] } else { [x0, y0, x1, y1] },
            local: [left / width, top / height, right / width, bottom / height],
        }
    }
}
