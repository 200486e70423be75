//! Leaving out sprites that cannot be seen.

use sprigg_grid::{Transform, WorldPoint, WorldRect};
use wide::f32x4;

use super::portable::Finish;
use crate::Painter;

/// What the last setting to draw a sprite can see.
#[derive(Debug, Default)]
pub(super) struct Sight {
    /// The least x and y, and then the greatest.
    edges: f32x4,
    /// The same, to be read one at a time.
    rect: WorldRect,
    /// The projection and the view that they are from.
    matrices: Option<[[f32; 16]; 2]>,
    /// That setting, if it has passed its checks and leaves an instance as it is.
    pub(super) plain_setting: Option<usize>,
}

impl Sight {
    /// Most sprites need no more than this.
    #[inline]
    pub(super) fn holds(&self, WorldPoint { x, y }: WorldPoint) -> bool {
        f32x4::from_array([x, y, x, y]).simd_lt(self.edges).to_bitmask() == 0b1100
    }

    /// Whether nothing shows of a picture that reaches no further than `radius` from its pivot along either of its axes.
    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "a call would make `Painter::sprite` put each placement in memory"
    )]
    pub(super) fn hides(
        &self,
        &Transform { x_axis, y_axis, origin: WorldPoint { x, y } }: &Transform,
        radius: f32,
    ) -> bool {
        let (across, up) =
            ((x_axis.x.abs() + y_axis.x.abs()) * radius, (x_axis.y.abs() + y_axis.y.abs()) * radius);
        let WorldRect { min, max } = self.rect;
        x + across < min.x || x - across > max.x || y + up < min.y || y - up > max.y
    }
}

impl Painter<'_> {
    /// Makes the list's sight this painter's.
    pub(super) fn aim(&mut self) {
        let matrices = Some([self.pass().projection, self.list.settings[self.setting].view]);
        if self.list.sight.matrices != matrices {
            // A look's reach is in its quads already.
            let view = Painter { finish: Finish::default(), ..self.with_setting(self.setting) }.view();
            let everywhere = WorldRect { min: [-f32::INFINITY; 2].into(), max: [f32::INFINITY; 2].into() };
            let rect = view.map_or(everywhere, |view| view.rect(0.0));
            // The open run's shortcuts count on the sight.
            self.list.runs.close();
            self.list.sight = Sight {
                edges: [rect.min.x, rect.min.y, rect.max.x, rect.max.y].into(),
                rect,
                matrices,
                plain_setting: None,
            };
        }
        let is_plain = !self.has_effect() && !self.is_portable() && self.style().scale == 1.0;
        self.list.sight.plain_setting = is_plain.then_some(self.setting);
    }

    /// Counts the sprites that a draw at `y` left out. Even with none in view, it can be a scope's first draw.
    pub(crate) fn cull(&mut self, sprites: usize, y: f32) {
        self.list.runs.culled += sprites;
        self.sort_key(y);
    }
}
