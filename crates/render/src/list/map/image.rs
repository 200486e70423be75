use sprigg_grid::WorldPoint;
use sprigg_tilemap::ImageLayer;

use super::layer::LayerDraw;
use crate::catalog::MAX_FRAMES;
use crate::{Painter, Placement, RenderError, Sprite};

impl Painter<'_> {
    pub(super) fn image_layer(
        &mut self,
        draw: &LayerDraw<'_>,
        image: &ImageLayer,
        sprite: &Sprite,
    ) -> Result<(), RenderError> {
        let key = sprite.id().0;
        let entry = self.list.snapshot.entry(key)?.1;
        let (picture, pivot) = entry.picture(0)?;
        let in_pieces = entry.sheet().ok().filter(|sheet| sheet.state() == Some(ImageLayer::IN_PIECES));
        let pieces = in_pieces.map_or(1, |sheet| sheet.frames().len() as u32);
        let size = picture.logical_size();
        // With y negated, so that copies count downward from the first.
        let step = [f64::from(size.width), -f64::from(size.height)];
        let [(first_column, columns), (first_row, rows)] = [0, 1].map(|axis| {
            let [a, b] = [draw.view.min, draw.view.max].map(|corner| corner[axis] / step[axis]);
            let (mut first, mut end) = (a.min(b).floor(), a.max(b).ceil());
            if ![image.repeat_x, image.repeat_y][axis] {
                (first, end) = (first.max(0.0), end.min(1.0));
            }
            (first, (end - first) as u32)
        });
        if u64::from(columns) * u64::from(rows) > MAX_FRAMES.into() {
            return Err(RenderError::BadGeometry(
                "a view may hold about four million copies of an image at most",
            ));
        }
        let bounds = pivot.bounds(size);
        // Sorted, it stays behind everything on its layer: a backdrop has no feet.
        let mut painter = self.as_one(f32::INFINITY);
        let mut painter = painter.moved(draw.in_world([first_column * step[0], first_row * step[1]]));
        for copy in 0..columns * rows {
            let (x, y) = (f64::from(copy % columns) * step[0], f64::from(copy / columns) * step[1]);
            let at = WorldPoint::new(x as f32 - bounds.min.x, y as f32 - bounds.max.y);
            (0..pieces).try_for_each(|piece| painter.frame(key, piece, Placement::at(at).tint(draw.tint)))?;
        }
        Ok(())
    }
}
