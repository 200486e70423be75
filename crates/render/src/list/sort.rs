use super::queue::{Queued, SortKey};
use super::ranking::Ranked;
use super::runs::Open;
use super::{DrawList, Kind, Mark, Run, Runs, TextureRef};
use crate::Painter;
use crate::backend::{Channel, Instance};

/// What [`Painter::sorted`] sorts by. Draws that tie stay in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortOrder {
    /// By [`Painter::sort_layer`], lowest first.
    Layer,
    /// By layer, and then from the top of the world down, so that what is lower stands in front.
    /// A draw's y is that of its position: a sprite's pivot, a rectangle's bottom, a circle's
    /// centre or a line's start.
    Y,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sorting {
    order: SortOrder,
    layer: i32,
    y: Option<f32>,
}

impl Sorting {
    /// Whether each draw sorts by a y of its own.
    pub(super) fn uses_own_y(self) -> bool {
        self.order == SortOrder::Y && self.y.is_none()
    }

    #[inline]
    pub(super) fn key(self, own_y: f32) -> SortKey {
        SortKey { layer: self.layer, y: self.y.unwrap_or(own_y) }
    }
}

impl Painter<'_> {
    /// Records what `draw` does in sorted order, or nothing if it fails. Draws that end up side by
    /// side share calls as usual.
    ///
    /// ```
    /// # use sprigg_grid::WorldPoint;
    /// # use sprigg_render::{SortOrder, Painter, RenderError, SpriteId};
    /// # use sprigg_sheet::FrameIndex;
    /// # fn scene(painter: &mut Painter<'_>, things: &[(SpriteId, FrameIndex, WorldPoint)]) -> Result<(), RenderError> {
    /// painter.sorted(SortOrder::Y, |painter| {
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
        order: SortOrder,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mark = self.list.mark();
        let result = self.group(|painter| {
            painter.sorting = Some(Sorting { order, layer: 0, y: None });
            draw(painter)
        })?;
        let first_y = self.list.runs.queue.keys.get(mark.runs.queued).map_or(0.0, |key| key.y);
        self.list.sort_since(&mark, order, self.sorting.map(|outer| outer.key(first_y)));
        Ok(result)
    }

    /// A painter whose draws sort on this layer. The default is 0. Outside [`sorted`](Self::sorted)
    /// it changes nothing.
    pub fn sort_layer(&mut self, layer: i32) -> Painter<'_> {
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
    /// Takes out the draws since `mark` and records them again in order, under `key` in an outer scope.
    fn sort_since(&mut self, mark: &Mark, order: SortOrder, key: Option<SortKey>) {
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

        let mut queue = std::mem::take(&mut runs.queue);
        let kind = |entry: &Ranked| queue.kind(mark.queued + entry.index as usize);
        let is_uniform = queue.is_uniform_from(mark.queued);
        let mut rest = scratch.ranking.sort(&queue.keys[mark.queued..], order);
        // In an outer scope, what came before may yet move away, so nothing may join it.
        let add = |runs: &mut Runs, run| if key.is_some() { runs.all.push(run) } else { runs.push(run) };
        while let Some(next) = rest.first() {
            let mut run = match kind(next) {
                Queued::Run(index) => scratch.runs[index - mark.runs].clone(),
                Queued::Sprite { page, call } => {
                    let shares = |entry: &&Ranked| matches!(kind(entry), Queued::Sprite { call: own, .. } if own == call);
                    let count = if is_uniform { rest.len() } else { rest.iter().take_while(shares).count() };
                    let start = runs.instances.len();
                    let queued = &queue.instances[mark.queued..];
                    runs.instances.extend(rest[..count].iter().map(|entry| queued[entry.index as usize]));
                    let meshes = runs.instances[start..].iter().take_while(|_| queue.has_meshes);
                    let triangles = meshes.map(|it| Instance::extra_count(it.frame)).max().unwrap_or(0);
                    let (Open { setting, serial }, range) = (call, start..runs.instances.len());
                    let texture = Some(TextureRef::Page(page));
                    rest = &rest[range.len()..];
                    add(
                        runs,
                        Run {
                            kind: Kind::Sprites,
                            setting,
                            texture,
                            serial,
                            range,
                            triangles,
                            channel: Channel::Color,
                        },
                    );
                    continue;
                }
            };
            rest = &rest[1..];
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
            add(runs, run);
        }
        queue.truncate(mark.queued);
        if let Some(key) = key {
            (mark.runs..runs.all.len()).for_each(|index| queue.push_run(key, index));
        }
        runs.queue = queue;
    }
}
