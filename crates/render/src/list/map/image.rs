use sprigg_grid::{Transform, WorldPoint, WorldRect};
use sprigg_tilemap::ImageLayer;

use super::layer::LayerDraw;
use super::view::wide;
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
        let [across, down] = image.scale.unwrap_or([1.0; 2]);
        let step = [f64::from(size.width as f32 * across), -f64::from(size.height as f32 * down)];
        let seen = draw.edges.map_or([draw.view.min, draw.view.max], |edges| {
            [draw.view.min, draw.view.max]
                .map(|at| [0, 1].map(|n| at[n].max(wide(edges.min)[n]).min(wide(edges.max)[n])))
        });
        let [(first_column, columns), (first_row, rows)] = [0, 1].map(|axis| {
            let [a, b] = seen.map(|corner| corner[axis] / step[axis]);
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
        let (bounds, first) = (pivot.bounds(size), [first_column * step[0], first_row * step[1]]);
        let whole = WorldRect::new(0.0, -(size.height as f32), size.width as f32, size.height as f32);
        // Sorted, it stays behind everything on its layer: a backdrop has no feet.
        let mut painter = self.as_one(f32::INFINITY);
        let mut painter = painter.moved(draw.in_world(first));
        for copy in 0..columns * rows {
            let at = WorldPoint::from(
                [f64::from(copy % columns) * step[0], f64::from(copy / columns) * step[1]]
                    .map(|it| it as f32),
            );
            let placed = Transform { origin: at, ..Transform::scale(across, down) };
            let Some(edges) = draw.edges else {
                let origin = placed.point(WorldPoint::new(-bounds.min.x, -bounds.max.y));
                let placement = Placement::from(Transform { origin, ..placed }).tint(draw.tint);
                (0..pieces).try_for_each(|piece| painter.frame(key, piece, placement))?;
                continue;
            };
            let [min, max] = [edges.min, edges.max].map(|edge| {
                WorldPoint::new(
                    (edge.x - first[0] as f32 - at.x) / across,
                    (edge.y - first[1] as f32 - at.y) / down,
                )
            });
            let Some(shown) = whole.intersection(WorldRect { min, max }) else { continue };
            let placement = Placement::from(placed).tint(draw.tint);
            (0..pieces).try_for_each(|piece| painter.part(key, piece, [shown; 2], placement))?;
        }
        Ok(())
    }
}
