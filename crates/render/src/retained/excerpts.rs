//! Culling. A large layer is drawn from an *excerpt*: a small copy of what is in and around the view, in the same order. It serves
//! until the view leaves it.

use std::sync::Arc;

use bytemuck::Zeroable;
use sprigg_grid::WorldRect;

use super::instance::{LayerInstance, LayerRow};
use super::regions::Regions;
use super::tree::Tree;

/// A layer of fewer sprites is drawn whole.
const FEWEST: usize = 1024;
/// An excerpt reaches this share of the view's size beyond each of its sides.
const SLACK: f32 = 0.125;
/// It is made again if its area is more than this many times the view's.
const LOOSEST: f32 = 1.8;
/// So many views of one layer can be drawn in turn without making excerpts again.
const MOST: usize = 4;
/// So many gaps, or sprites that wait for a place, are always put up with.
const TOLERATED: usize = 256;

/// Their waits for memory then overlap.
const FETCHED_TOGETHER: usize = 64;

/// A layer as it is now, and what is seen of it.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub(super) instances: &'a Tree<LayerInstance>,
    pub(super) rows: &'a Tree<LayerRow>,
    pub(super) count: usize,
    /// Changes whenever a cue's art may have.
    pub(super) epoch: u64,
    pub(super) seen: WorldRect,
    /// How many times its own size a sprite may be drawn.
    pub(super) growth: f32,
}

impl Outlook<'_> {
    fn reaches(&self, instance: &LayerInstance, WorldRect { min, max }: WorldRect) -> bool {
        !instance.is_gap() && {
            let ([x, y], reach) = (instance.position, instance.reach(self.rows) * self.growth);
            !(x + reach < min.x || x - reach > max.x || y + reach < min.y || y - reach > max.y)
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Excerpts {
    regions: Option<Regions>,
    epoch: u64,
    /// The last one used comes first.
    all: Vec<Excerpt>,
}

#[derive(Debug)]
pub(super) struct Excerpt {
    /// Backends keep their copies for as long as this lives.
    pub(super) identity: Arc<()>,
    pub(super) instances: Tree<LayerInstance>,
    rect: WorldRect,
    growth: f32,
    /// Whether so much of the layer is near that the layer itself is drawn.
    is_whole: bool,
    /// Each instance's place in the layer.
    places: Vec<u32>,
    /// Places whose sprites have come near since. Putting one in moves all that follow, so that waits until it can be seen.
    waiting: Vec<u32>,
    gaps: usize,
    /// Of the layer.
    revision: u64,
}

impl Excerpts {
    /// `None` if the whole layer should be drawn.
    pub(super) fn choose(&mut self, outlook: &Outlook<'_>) -> Option<&Excerpt> {
        let side = outlook.seen.size().x.min(outlook.seen.size().y) / 8.0;
        if outlook.count < FEWEST || !(side.is_normal() && outlook.growth.is_finite()) {
            return None;
        }
        if self.epoch != outlook.epoch {
            *self = Self { epoch: outlook.epoch, ..Self::default() };
        }
        let found = self.all.iter().position(|excerpt| excerpt.suits(outlook));
        if found.is_none() && self.all.len() < MOST {
            self.all.push(Excerpt::new());
        }
        let at = found.unwrap_or(self.all.len() - 1);
        self.all[..=at].rotate_right(1);
        let (excerpt, earlier) = self.all.split_first_mut()?;
        if found.is_none() || !excerpt.follow(outlook) {
            // Cells that were cut for a far larger view would each hold too much.
            self.regions.take_if(|regions| regions.side > 8.0 * side);
            let regions = self.regions.get_or_insert_with(|| Regions::new(side));
            regions.follow(outlook.instances, outlook.rows);
            // As the view moves on, most of what is near is in the last excerpt, which is quicker to read than the layer.
            let last = earlier.first_mut().filter(|last| !last.is_whole && last.rect.overlaps(outlook.seen));
            let last = last.map(|last| {
                last.follow(outlook);
                &*last
            });
            excerpt.fill(outlook, regions, last);
        }
        Some(&*excerpt).filter(|excerpt| !excerpt.is_whole)
    }
}

impl Excerpt {
    fn new() -> Self {
        let (identity, rect, places, waiting) = Default::default();
        Self {
            identity,
            instances: Tree::new(),
            rect,
            growth: 0.0,
            is_whole: true,
            places,
            waiting,
            gaps: 0,
            revision: 0,
        }
    }

    fn suits(&self, &Outlook { seen, growth, .. }: &Outlook<'_>) -> bool {
        let area = |rect: WorldRect| rect.size().x * rect.size().y;
        self.rect.contains(seen.min)
            && self.rect.contains(seen.max)
            && area(self.rect) <= LOOSEST * area(seen)
            && growth <= self.growth
    }

    fn fill(&mut self, outlook: &Outlook<'_>, regions: &Regions, last: Option<&Self>) {
        let (Outlook { instances, seen, growth, .. }, used) = (*outlook, self.instances.extent());
        self.rect = WorldRect { min: seen.min - seen.size() * SLACK, max: seen.max + seen.size() * SLACK };
        (self.growth, self.revision, self.gaps) = (growth, instances.revision(), 0);
        self.is_whole = regions.count_near(self.rect, growth) > outlook.count / 4 * 3;
        self.places.clear();
        self.waiting.clear();
        if self.is_whole {
            return;
        }
        regions.near(self.rect, growth, &mut self.places);
        self.places.sort_unstable();
        let (mut next, mut in_last) = (0, 0);
        for start in (0..self.places.len()).step_by(FETCHED_TOGETHER) {
            let fetch = |n| {
                let place = *self.places.get(start + n)?;
                let known = last.and_then(|last| {
                    in_last += last.places[in_last..].iter().take_while(|&&other| other < place).count();
                    (last.places.get(in_last) == Some(&place))
                        .then(|| last.instances.get(in_last))
                        .filter(|it| !it.is_gap())
                });
                Some((place, known.unwrap_or_else(|| instances.get(place as usize))))
            };
            let fetched: [_; FETCHED_TOGETHER] = std::array::from_fn(fetch);
            for (place, instance) in
                fetched.into_iter().flatten().filter(|(_, it)| outlook.reaches(it, self.rect))
            {
                self.places[next] = place;
                self.instances.update(next, instance);
                next += 1;
            }
        }
        self.places.truncate(next);
        (next..used).for_each(|at| self.instances.update(at, LayerInstance::zeroed()));
    }

    /// Takes in the layer's edits, and says whether it still serves.
    fn follow(&mut self, outlook: &Outlook<'_>) -> bool {
        let (instances, as_filled) = (outlook.instances, Outlook { growth: self.growth, ..*outlook });
        if self.is_whole {
            return instances.revision() - self.revision < outlook.count as u64 / 4;
        }
        let known = std::mem::replace(&mut self.revision, instances.revision());
        instances.since(known, &(0..instances.extent()), |start, run| {
            for (place, instance) in (start as u32..).zip(run) {
                match (self.places.binary_search(&place), as_filled.reaches(instance, self.rect)) {
                    (Ok(at), true) => self.instances.update(at, *instance),
                    (Ok(at), false) => {
                        self.gaps += usize::from(!self.instances.get(at).is_gap());
                        self.instances.update(at, LayerInstance::zeroed());
                    }
                    (Err(at), true) if at == self.places.len() => {
                        self.places.push(place);
                        self.instances.set(at, *instance);
                    }
                    (Err(_), true) if self.waiting.len() <= TOLERATED && !self.waiting.contains(&place) => {
                        self.waiting.push(place);
                    }
                    (Err(_), _) => {}
                }
            }
        });
        let is_seen = |&place: &u32| outlook.reaches(&instances.get(place as usize), outlook.seen);
        self.gaps <= TOLERATED + self.places.len() / 8
            && self.waiting.len() <= TOLERATED
            && !self.waiting.iter().any(is_seen)
    }
}
