use super::ranking::{Ranked, Ranking};
use super::{DrawList, Kind, Mark, Run};
use crate::backend::Instance;
use crate::{Painter, Vertex};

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

#[derive(Clone, Copy, Debug)]
pub(super) struct SortKey {
    pub(super) layer: i32,
    pub(super) y: f32,
}

impl Sorting {
    /// Whether each draw sorts by a y of its own.
    pub(super) fn uses_own_y(self) -> bool {
        self.order == SortOrder::Y && self.y.is_none()
    }

    /// Whether a sprite's instance does not say where it sorts.
    pub(super) const fn needs_keys(self) -> bool {
        self.layer != 0 || self.y.is_some()
    }
}

/// What runs draw from.
#[derive(Debug, Default)]
pub(super) struct Streams<I = Vec<Instance>, V = Vec<[f32; 4]>, C = Vec<Vertex>> {
    pub(super) instances: I,
    pub(super) values: V,
    pub(super) vertices: C,
}

/// A sorted scope records into streams of its own, so that each draw is copied just once, to its place in the order.
struct Scope<'a> {
    list: &'a mut DrawList,
    /// The list's streams until the scope ends, and then its own.
    streams: Streams,
    mark: Mark,
    first_joinable: usize,
    first_y: Option<f32>,
    /// How to sort it, and whether it is in another scope. Without this, it is taken back.
    ending: Option<(SortOrder, bool)>,
}

impl<'a> Scope<'a> {
    fn begin(list: &'a mut DrawList) -> Self {
        let (mark, mut streams) = (list.mark(), list.scratch.streams.pop().unwrap_or_default());
        list.swap(&mut streams);
        let first_joinable = std::mem::replace(&mut list.runs.first_joinable, mark.runs.runs);
        Self { first_y: list.runs.first_y.take(), list, streams, mark, first_joinable, ending: None }
    }
}

/// Even a panic must not leave runs that reach beyond their streams.
impl Drop for Scope<'_> {
    fn drop(&mut self) {
        let Self { list, streams, mark, .. } = self;
        list.runs.close();
        list.swap(streams);
        list.runs.first_y = self.first_y;
        match self.ending {
            Some((order, is_nested)) => {
                // In an outer scope, what came before may yet move away, so nothing may join it.
                list.runs.first_joinable = if is_nested { mark.runs.runs } else { self.first_joinable };
                list.sort_since(&mark.runs, streams, order);
            }
            None => list.roll_back(mark),
        }
        list.runs.first_joinable = self.first_joinable;
        streams.instances.clear();
        streams.values.clear();
        streams.vertices.clear();
        list.scratch.streams.push(std::mem::take(streams));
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
        let mut scope = Scope::begin(self.list);
        let inner = Painter { list: scope.list, ..*self };
        let result = draw(&mut inner.sorting_by(Some(Sorting { order, layer: 0, y: None })))?;
        let (first_run, first_y) = (scope.mark.runs.runs, scope.list.runs.first_y);
        scope.ending = Some((order, self.sorting.is_some()));
        drop(scope);
        if let key @ Some(_) = first_y.and_then(|y| self.sort_key(y)) {
            self.list.runs.all[first_run..].iter_mut().for_each(|run| run.key = key);
        }
        Ok(result)
    }

    /// A painter whose draws sort on this layer. The default is 0. Outside [`sorted`](Self::sorted)
    /// it changes nothing.
    pub fn sort_layer(&mut self, layer: i32) -> Painter<'_> {
        let sorting = self.sorting.map(|sorting| Sorting { layer, ..sorting });
        self.with_setting(self.setting).sorting_by(sorting)
    }

    /// A painter whose draws sort as if at `y`: for a jumping character, or one made of parts.
    /// Outside [`sorted`](Self::sorted) it changes nothing.
    pub fn sort_y(&mut self, y: f32) -> Painter<'_> {
        let sorting = self.sorting.map(|sorting| Sorting { y: Some(y), ..sorting });
        self.with_setting(self.setting).sorting_by(sorting)
    }

    /// Where a draw at `y` sorts, if this is in a sorted scope.
    #[inline]
    pub(super) fn sort_key(&mut self, y: f32) -> Option<SortKey> {
        let key = self.sorting.map(|sorting| SortKey { layer: sorting.layer, y: sorting.y.unwrap_or(y) })?;
        self.list.runs.first_y.get_or_insert(key.y);
        Some(key)
    }

    /// Comes before each plain sprite that takes no shortcut.
    #[inline]
    pub(super) fn key_next_sprite(&mut self, y: f32) {
        if let Some(key) = self.sort_key(y).filter(|_| self.sorting.is_some_and(Sorting::needs_keys)) {
            self.list.runs.keys.push((self.list.runs.instances.len(), key));
        }
    }

    /// Keeps the parts of one draw together, at `y` unless the caller has chosen another.
    pub(super) fn as_one(&mut self, y: f32) -> Painter<'_> {
        self.sort_y(self.sorting.and_then(|sorting| sorting.y).unwrap_or(y))
    }
}

impl DrawList {
    fn swap(&mut self, streams: &mut Streams) {
        std::mem::swap(&mut self.runs.instances, &mut streams.instances);
        std::mem::swap(&mut self.runs.values, &mut streams.values);
        std::mem::swap(&mut self.vertices, &mut streams.vertices);
    }

    /// Adds what a run draws from other streams to this list's, and gives the run that draws it here.
    pub(super) fn copy(&mut self, run: &Run, from: &Streams<&[Instance], &[[f32; 4]], &[Vertex]>) -> Run {
        fn append<T: Copy>(to: &mut Vec<T>, items: &[T]) -> std::ops::Range<usize> {
            to.extend_from_slice(items);
            to.len() - items.len()..to.len()
        }
        let (mut kind, own) = (run.kind, run.range.clone());
        if let Kind::EffectSprites(first) = &mut kind {
            *first = append(&mut self.runs.values, &from.values[*first..][..own.len()]).start;
        }
        let range = match kind {
            Kind::Sprites | Kind::EffectSprites(_) => append(&mut self.runs.instances, &from.instances[own]),
            Kind::Triangles | Kind::Packet(_) => append(&mut self.vertices, &from.vertices[own]),
            Kind::Tiles(_) | Kind::Layer(_) | Kind::Generated(..) => own,
        };
        Run { kind, range, ..run.clone() }
    }

    /// Takes out the runs since `mark`, which draw from `streams`, and records them again in order.
    fn sort_since(&mut self, mark: &super::runs::Mark, streams: &Streams, order: SortOrder) {
        let (mut work, instances) = (std::mem::take(&mut self.scratch.sort), &streams.instances[..]);
        let Workbench { ranking, runs, pages, sources } = &mut work;
        runs.extend(self.runs.all.drain(mark.runs..));
        pages.extend(self.runs.pages.drain(mark.pages..));
        let pages_of = |run: &Run| &pages[run.pages.start - mark.pages..run.pages.end - mark.pages];
        let only = if let [run @ Run { key: None, .. }] = &runs[..] { Some(run) } else { None };

        ranking.begin_scope();
        let mut keys = self.runs.keys.drain(mark.keys..).peekable();
        for (index, run) in runs.iter().enumerate() {
            if let Some(key) = run.key {
                let draw = ranking.extend(std::iter::once(key.y));
                ranking.set(draw, key);
                sources.push([index as u32, 0]);
                continue;
            }
            let first =
                ranking.extend(instances[run.range.clone()].iter().map(|instance| instance.position[1]));
            while let Some((instance, key)) = keys.next_if(|(instance, _)| run.range.contains(instance)) {
                ranking.set(first + instance - run.range.start, key);
            }
            if only.is_none() {
                sources.extend(run.range.clone().map(|instance| [index as u32, instance as u32]));
            }
        }
        drop(keys);

        let sorted = ranking.sort(order);
        if let Some(run) = only {
            let (start, instances) = (self.runs.instances.len(), &instances[run.range.clone()]);
            gather(instances, sorted, &mut self.runs.instances);
            self.runs.push(Run { range: start..start + sorted.len(), ..run.clone() }, pages_of(run));
        } else {
            let from = Streams { instances, values: &streams.values[..], vertices: &streams.vertices[..] };
            for [index, instance] in sorted.iter().map(|entry| sources[entry.draw()].map(|it| it as usize)) {
                let run = &runs[index];
                if let Kind::Sprites = run.kind {
                    // One by one, so that each call takes in only the pages that it draws from.
                    for sprite in
                        &instances[if run.key.is_some() { run.range.clone() } else { instance..instance + 1 }]
                    {
                        self.runs.push_sprite(run.setting, &pages_of(run)[sprite.page()], *sprite);
                    }
                } else {
                    self.runs.close();
                    let copy = self.copy(run, &from);
                    self.runs.push(Run { key: None, ..copy }, pages_of(run));
                }
            }
            self.runs.close();
        }
        runs.clear();
        pages.clear();
        sources.clear();
        self.scratch.sort = work;
    }
}

#[inline(never)]
fn gather(from: &[Instance], order: &[Ranked], to: &mut Vec<Instance>) {
    // Every draw is there. With no check to fail, the loop is unrolled.
    let Some(last) = from.len().checked_sub(1) else { return };
    to.extend(order.iter().map(move |entry| from[entry.draw().min(last)]));
}

/// The memory that ending a scope uses.
#[derive(Debug, Default)]
pub(super) struct Workbench {
    pub(super) ranking: Ranking,
    runs: Vec<Run>,
    pages: Vec<super::Page>,
    /// For each draw, its run and, if it is one sprite of that, its instance.
    sources: Vec<[u32; 2]>,
}
