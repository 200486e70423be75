use super::{DrawList, Kind, Mark, Run};
use crate::Painter;

/// What [`Painter::sorted`] sorts by. Draws that tie stay in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// By [`Painter::layer`], lowest first.
    Layer,
    /// By layer, and then from the top of the world down, so that what is lower stands in front.
    /// A draw's y is that of its position: a sprite's pivot, a rectangle's bottom, a circle's
    /// centre or a line's start.
    Y,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sorting {
    order: Order,
    layer: i32,
    y: Option<f32>,
}

impl Sorting {
    /// Whether each draw sorts by a y of its own.
    pub(super) fn uses_own_y(self) -> bool {
        self.order == Order::Y && self.y.is_none()
    }

    /// A draw's sort key, and the y at which it sorts.
    pub(super) fn key(self, own_y: f32) -> (u64, f32) {
        let y = self.y.unwrap_or(own_y);
        // Adding zero makes -0 tie with 0. The bits then rise as y falls.
        let bits = (y + 0.0).to_bits();
        let falling = if bits >> 31 == 0 { bits ^ 0x7fff_ffff } else { bits };
        let layer = u64::from(self.layer.abs_diff(i32::MIN));
        ((layer << 32) | if self.order == Order::Y { u64::from(falling) } else { 0 }, y)
    }
}

impl Painter<'_> {
    /// Records what `draw` does in sorted order, or nothing if it fails. Draws that end up side by
    /// side share calls as usual.
    ///
    /// ```
    /// # use sprigg_grid::WorldPoint;
    /// # use sprigg_render::{Order, Painter, RenderError, SpriteId};
    /// # use sprigg_sheet::FrameIndex;
    /// # fn scene(painter: &mut Painter<'_>, things: &[(SpriteId, FrameIndex, WorldPoint)]) -> Result<(), RenderError> {
    /// painter.sorted(Order::Y, |painter| {
    ///     things.iter().try_for_each(|&(sprite, frame, feet)| painter.sprite(sprite, frame, feet))
    /// })
    /// # }
    /// ```
    ///
    /// Inside another sorted scope, this one moves as a whole, by the y of its first draw.
    ///
    /// # Errors
    /// With the error of `draw`.
    pub fn sorted<T, E>(
        &mut self,
        order: Order,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mark = self.list.mark();
        let result = self.group(|painter| {
            painter.sorting = Some(Sorting { order, layer: 0, y: None });
            draw(painter)
        })?;
        let first_y = self.list.runs.all.get(mark.runs.runs).and_then(|run| run.key).map_or(0.0, |(_, y)| y);
        self.list.sort_since(&mark, self.sorting.map(|outer| outer.key(first_y)));
        Ok(result)
    }

    /// A painter whose draws sort on this layer. The default is 0. Outside [`sorted`](Self::sorted)
    /// it changes nothing.
    pub fn layer(&mut self, layer: i32) -> Painter<'_> {
        let mut painter = self.with_setting(self.setting);
        painter.sorting = painter.sorting.map(|sorting| Sorting { layer, ..sorting });
        painter
    }

    /// A painter whose draws sort as if at `y`: for a jumping character, or one made of parts.
    /// Outside [`sorted`](Self::sorted) it changes nothing.
    pub fn sort_y(&mut self, y: f32) -> Painter<'_> {
        let mut painter = self.with_setting(self.setting);
        painter.sorting = painter.sorting.map(|sorting| Sorting { y: Some(y), ..sorting });
        painter
    }

    /// Keeps the parts of one draw together, at `y` unless the caller has chosen another.
    pub(super) fn as_one(&mut self, y: f32) -> Painter<'_> {
        self.sort_y(self.sorting.and_then(|sorting| sorting.y).unwrap_or(y))
    }
}

impl DrawList {
    /// Takes out the runs since `mark` and records them again in order, under `key`.
    fn sort_since(&mut self, mark: &Mark, key: Option<(u64, f32)>) {
        let Self { runs, vertices, scratch, .. } = self;
        let (first_vertex, mark) = (mark.vertices, &mark.runs);
        scratch.vertices.clear();
        scratch.vertices.extend(vertices.drain(first_vertex..));
        scratch.runs.clear();
        scratch.runs.extend(runs.all.drain(mark.runs..));
        scratch.instances.clear();
        scratch.instances.extend(runs.instances.drain(mark.instances..));
        scratch.values.clear();
        scratch.values.extend(runs.values.drain(mark.values..));
        // With the index in the key, an unstable sort is stable, and it needs no memory.
        scratch.order.clear();
        scratch.order.extend(scratch.runs.iter().map(|run| run.key.map_or(0, |(key, _)| key)).zip(0..));
        scratch.order.sort_unstable();

        for &(_, index) in &scratch.order {
            let mut run = Run { key, ..scratch.runs[index].clone() };
            if let Kind::EffectSprites(first) = &mut run.kind {
                let old = std::mem::replace(first, runs.values.len()) - mark.values;
                runs.values.extend_from_slice(&scratch.values[old..][..run.range.len()]);
            }
            if let Kind::Sprites | Kind::EffectSprites(_) = run.kind {
                let (old, start) = (run.range.start - mark.instances, runs.instances.len());
                runs.instances.extend_from_slice(&scratch.instances[old..][..run.range.len()]);
                run.range = start..runs.instances.len();
            } else if let Kind::Triangles | Kind::Packet(_) = run.kind {
                let (old, start) = (run.range.start - first_vertex, vertices.len());
                vertices.extend_from_slice(&scratch.vertices[old..][..run.range.len()]);
                run.range = start..vertices.len();
            }
            runs.push(run);
        }
    }
}
