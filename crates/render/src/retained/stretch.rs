//! Cuts a layer into draw calls. Each node remembers whether all of its sprites can share one, so the
//! work follows the number of calls and of edits, and not of sprites.

use super::instance::{LayerInstance, LayerRow};
use super::tree::{Body, Part, Tree};
use crate::RenderError;

/// Neighbouring sprites on one page, with any gaps between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) sprites: usize,
    /// The cue of one of them.
    pub(super) cue: u32,
    /// As [`Header::page`](super::instance::Header::page).
    pub(super) page: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Summary {
    Empty,
    One(Stretch),
    Mixed,
}

impl Summary {
    fn then(self, next: Self) -> Self {
        match (self, next) {
            (Self::Empty, other) | (other, Self::Empty) => other,
            (Self::One(first), Self::One(next)) if first.page == next.page => {
                Self::One(Stretch { end: next.end, sprites: first.sprites + next.sprites, ..first })
            }
            _ => Self::Mixed,
        }
    }
}

pub(super) struct Cutter<'a> {
    pub(super) rows: &'a Tree<LayerRow>,
    /// Changes whenever a cue may have moved to another page.
    pub(super) epoch: u64,
}

impl Cutter<'_> {
    /// Gives `draw` each stretch in order.
    pub(super) fn cut(
        &self,
        instances: &Tree<LayerInstance>,
        mut draw: impl FnMut(Stretch) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let (Some(root), mut open) = (instances.root(), Summary::Empty) else { return Ok(()) };
        self.walk(root, &mut |next| {
            open = match (open, open.then(next)) {
                (Summary::One(whole), Summary::Mixed) => draw(whole).map(|()| next)?,
                (_, joined) => joined,
            };
            Ok(())
        })?;
        if let Summary::One(last) = open { draw(last) } else { Ok(()) }
    }

    fn walk(
        &self,
        part: Part<'_, LayerInstance>,
        see: &mut impl FnMut(Summary) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        match self.summary(part) {
            Summary::Mixed => {
                part.children().try_for_each(|child| self.walk(child, see))?;
                self.own(part).try_for_each(see)
            }
            whole => see(whole),
        }
    }

    fn summary(&self, part: Part<'_, LayerInstance>) -> Summary {
        let mut known = part.node.summary.lock();
        if let Some((_, summary)) = known.filter(|&(epoch, _)| epoch == self.epoch) {
            return summary;
        }
        let parts = part.children().map(|child| self.summary(child)).chain(self.own(part));
        known.insert((self.epoch, parts.fold(Summary::Empty, Summary::then))).1
    }

    /// Each sprite of a leaf.
    fn own(&self, part: Part<'_, LayerInstance>) -> impl Iterator<Item = Summary> {
        let instances = match &part.node.body {
            Body::Leaf(leaf) => &leaf.0[..],
            Body::Branch(_) => &[],
        };
        let sprites = instances.iter().zip(part.start..).filter(|(instance, _)| !instance.is_gap());
        sprites.map(|(&LayerInstance { cue, .. }, start)| {
            let page = self.rows.get(cue as usize).header().page();
            Summary::One(Stretch { start, end: start + 1, sprites: 1, cue, page })
        })
    }
}
