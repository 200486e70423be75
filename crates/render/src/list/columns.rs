//! Many sprites in one call.

use sprigg_grid::WorldPoint;
use sprigg_sheet::FrameIndex;
use wide::f32x4;

use super::shortcuts::Shortcut;
use crate::backend::Instance;
use crate::{Painter, Placement, RenderError, SpriteId};

/// So many sprites are checked together, and then written in one loop with no branches.
const BLOCK: usize = 256;

impl Painter<'_> {
    /// Draws a sprite at each placement, as [`sprite`](Self::sprite) would, from columns such as an ECS holds. One entry in
    /// `sprites` or `frames` serves for all. `frames` may be of [`Player`](sprigg_sheet::Player)s, and `placements` of bare points.
    ///
    /// ```
    /// # use {sprigg_grid::WorldPoint, sprigg_render::{Painter, RenderError, SpriteId}, sprigg_sheet::Player};
    /// fn swarm(painter: &mut Painter<'_>, bat: SpriteId, players: &[Player], places: &[WorldPoint]) -> Result<(), RenderError> {
    ///     painter.sprites(&[bat], players, places)
    /// }
    /// ```
    ///
    /// # Errors
    /// If the columns differ in length, an id is stale, or a sprite lacks its frame. None is then drawn.
    pub fn sprites<F: Copy + Into<FrameIndex>, P: Copy + Into<Placement>>(
        &mut self,
        sprites: &[SpriteId],
        frames: &[F],
        placements: &[P],
    ) -> Result<(), RenderError> {
        fn part<T>(column: &[T], block: usize, length: usize) -> &[T] {
            if column.len() == 1 { column } else { &column[1 + block * BLOCK..][..length] }
        }
        if ![sprites.len(), frames.len()].iter().all(|length| [1, placements.len()].contains(length)) {
            return Err(RenderError::BadGeometry("each column needs one entry, or one for each placement"));
        }
        let [first, rest @ ..] = placements else { return Ok(()) };
        self.group(|painter| {
            // This opens the run that the blocks join.
            painter.sprite(sprites[0], frames[0], *first)?;
            for (block, placements) in rest.chunks(BLOCK).enumerate() {
                let (sprites, frames) =
                    (part(sprites, block, placements.len()), part(frames, block, placements.len()));
                if painter.block(sprites, frames, placements).is_none() {
                    let draws = sprites.iter().cycle().zip(frames.iter().cycle()).zip(placements);
                    for ((&sprite, &frame), &placement) in draws {
                        painter.sprite(sprite, frame, placement)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Adds them all to the open run, or does nothing if it cannot take one of them.
    fn block<F: Copy + Into<FrameIndex>, P: Copy + Into<Placement>>(
        &mut self,
        sprites: &[SpriteId],
        frames: &[F],
        placements: &[P],
    ) -> Option<()> {
        if let ([sprite], true) = (sprites, frames.len() == placements.len()) {
            let shortcut = self.shortcut(*sprite)?;
            return self.push_block(shortcut, frames, placements);
        }
        // Each sprite's frames are counted from the start of the frame table, as if all were of one.
        let (mut quads, mut all) =
            ([FrameIndex(0); BLOCK], Shortcut { count: u32::MAX, first: 0, radius: 0.0 });
        for (at, quad) in quads[..placements.len()].iter_mut().enumerate() {
            let frame = frames[at.min(frames.len() - 1)].into().0;
            let own = self.shortcut(sprites[at.min(sprites.len() - 1)]).filter(|it| frame < it.count)?;
            *quad = FrameIndex(own.first + frame);
            all.radius = if own.radius > all.radius { own.radius } else { all.radius };
        }
        self.push_block(all, &quads[..placements.len()], placements)
    }

    #[inline]
    fn shortcut(&mut self, sprite: SpriteId) -> Option<Shortcut> {
        let known = |painter: &Self| painter.list.runs.shortcuts.get(sprite.0, painter.ticket);
        known(self).or_else(|| self.admit(sprite.0).and_then(|_| known(self)))
    }

    fn push_block<F: Copy + Into<FrameIndex>, P: Copy + Into<Placement>>(
        &mut self,
        shortcut: Shortcut,
        frames: &[F],
        placements: &[P],
    ) -> Option<()> {
        let (start, runs, sight) = (self.list.runs.instances.len(), &mut self.list.runs, &self.list.sight);
        let exist = |frames: &[F]| frames.iter().all(|&frame| frame.into().0 < shortcut.count);
        // The compiler would not unroll a loop that can end early.
        let (eights, rest) = frames.as_chunks::<8>();
        if !(eights.iter().all(|eight| exist(eight)) && exist(rest)) {
            return None;
        }
        let instance = move |(&frame, &placement): (&F, &P)| {
            Instance::new(shortcut.first + frame.into().0, &placement.into())
        };
        if bounds(placements).into_iter().all(|corner| sight.holds(corner)) {
            runs.instances.extend(frames.iter().zip(placements).map(instance));
        } else {
            let shows =
                |(_, placement): &(&F, &P)| !sight.hides(&(**placement).into().transform(), shortcut.radius);
            runs.instances.extend(frames.iter().zip(placements).filter(shows).map(instance));
            runs.culled += start + placements.len() - runs.instances.len();
        }
        Some(())
    }
}

/// The least and the greatest of some positions, taken two at a time.
fn bounds<P: Copy + Into<Placement>>(placements: &[P]) -> [WorldPoint; 2] {
    let both = |pair: &[P; 2]| {
        let [one, other] = pair.map(|placement| placement.into().transform().origin);
        f32x4::from_array([one.x, one.y, other.x, other.y])
    };
    let last = placements.last().map_or(f32x4::ZERO, |&last| both(&[last; 2]));
    let pairs = placements.as_chunks().0.iter().map(both);
    let (lowest, highest) =
        pairs.fold((last, last), |(lowest, highest), pair| (lowest.fast_min(pair), highest.fast_max(pair)));
    let halves = |four: f32x4, pick: fn(f32, f32) -> f32| {
        WorldPoint::from([0, 1].map(|n| pick(four.as_array()[n], four.as_array()[n + 2])))
    };
    [halves(lowest, f32::min), halves(highest, f32::max)]
}
