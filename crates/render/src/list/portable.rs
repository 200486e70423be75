//! Recording draws that a [`Portable`] effect shades.

use sprigg_grid::{WorldPoint, WorldVector};
use sprigg_material::Filter;

use super::{Setting, TextureRef};
use crate::backend::{Coat, FrameQuad, Instance, Portable, Reach, SharedNumbers};
use crate::{Painter, Placement, RenderError};

/// Places in the frame table travel as floats, which count exactly up to this.
const MOST_NUMBERS: usize = (1 << 24) - 8;

/// What may differ between two draws of one call with a portable effect.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Finish {
    /// Where its numbers start in the frame table, counted in fours.
    numbers: u32,
    pub(super) reach: Reach,
    pub(super) coat: Coat,
    /// Whether a pixel's place counts from the painter's origin rather than the pivot, so that a pattern runs on from
    /// tile to tile.
    pub(super) is_tiled: bool,
    /// What is added to that place otherwise.
    pub(super) shift: WorldPoint,
}

impl Painter<'_> {
    /// A painter whose pictures and text are shaded by `effect` with these numbers. The style and the scissor stay.
    #[doc(hidden)]
    pub fn portable(&mut self, effect: &'static Portable, numbers: &[[f32; 4]], reach: Reach) -> Painter<'_> {
        let finish = Finish { numbers: self.push_numbers(numbers), reach, ..Finish::default() };
        let own = &self.list.settings[self.setting];
        let known = self.recent_setting_like(own, Some(effect));
        let mut painter = match known {
            Some(setting) => self.with_setting(setting),
            None => self.with_new_setting(Setting { portable: Some(effect), ..own.clone() }),
        };
        painter.finish = finish;
        painter
    }

    /// Where these start in the frame table, counted in fours.
    #[doc(hidden)]
    pub fn share(&mut self, numbers: &SharedNumbers) -> f32 {
        let address = numbers.as_ptr().addr();
        if let Some(&(start, _)) = self.list.shared.get(&address) {
            return start as f32;
        }
        let start = self.push_numbers(numbers);
        self.list.shared.insert(address, (start, numbers.clone()));
        start as f32
    }

    pub(super) fn push_numbers(&mut self, numbers: &[[f32; 4]]) -> u32 {
        let start = self.list.next_quad() as u32 * 3;
        self.list.quads.extend(numbers.chunks(3).map(|some| {
            bytemuck::cast::<[[f32; 4]; 3], FrameQuad>(std::array::from_fn(|n| {
                some.get(n).copied().unwrap_or_default()
            }))
        }));
        start
    }

    pub(super) fn check_numbers(&self) -> Result<(), RenderError> {
        let too_many = RenderError::BadGeometry(
            "a list has room for about a million draws with looks, or sixteen million particles that collide",
        );
        if 3 * self.list.next_quad() < MOST_NUMBERS { Ok(()) } else { Err(too_many) }
    }

    pub(super) fn is_portable(&self) -> bool {
        self.list.settings[self.setting].portable.is_some()
    }

    /// Calls `draw` once for each coat that a thing of many pieces needs.
    pub(super) fn in_coats(
        &mut self,
        mut draw: impl FnMut(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let Finish { reach, coat, .. } = self.finish;
        let is_split = coat == Coat::Whole && reach != Reach::default();
        let coats = [
            (Coat::Shadow, is_split && reach.shadow.is_some()),
            (Coat::Outline, is_split && reach.outline > 0.0),
            (if is_split { Coat::Body } else { coat }, true),
        ];
        coats.into_iter().filter(|it| it.1).try_for_each(|(coat, _)| {
            let mut painter = self.with_setting(self.setting);
            painter.finish.coat = coat;
            draw(&mut painter)
        })
    }

    /// Adds a quad that is this one grown by the effect's reach, and an entry that says what is stored and how to shade
    /// it. Gives their [`Instance::frame`] and the draw's value, unless there is nothing to draw.
    pub(super) fn reach_out(
        &mut self,
        texture: TextureRef,
        frame: u32,
        placement: &Placement,
    ) -> Result<Option<(u32, [f32; 4])>, RenderError> {
        let (quad, Finish { numbers, reach, coat, is_tiled, shift }) =
            (*self.quad_at(texture, frame), self.finish);
        let ([left, top, right, bottom], placed) = (quad.position, placement.transform());
        if !(left < right && bottom < top) {
            return Ok(None);
        }
        let start = self.list.next_quad();
        self.check_numbers()?;
        let shadow = reach.shadow.unwrap_or(WorldVector::ZERO);
        let drift = [shadow.dot(placed.x_axis.normalized()), -shadow.dot(placed.y_axis.normalized())];
        let sampling = self.style().sampling.unwrap_or(self.list.texture(texture).sampling());
        // A filter spreads the edge by half a texel.
        let spread = reach.outline
            + f32::from([sampling.magnification, sampling.minification] != [Filter::Nearest; 2]);
        // Pixels right and down by which the left, top, right and bottom move.
        let growth: [f32; 4] = std::array::from_fn(|edge| match edge {
            _ if coat == Coat::Body || reach == Reach::default() => 0.0,
            0 | 1 => (drift[edge].min(0.0) - spread).floor(),
            _ => (drift[edge - 2].max(0.0) + spread).ceil(),
        });

        let (mut grown, mut density) = (quad, [0.0; 2]);
        let (size, origin) = ([right - left, top - bottom], if is_tiled { placed.origin } else { shift });
        let corner = [(origin.x + left).floor(), -(origin.y + top).floor()];
        for (edge, by) in growth.into_iter().enumerate() {
            let (axis, along) = (edge % 2, (edge % 2) ^ usize::from(quad.is_turned()));
            let texels = (quad.texels[along + 2] - quad.texels[along]) / size[axis];
            grown.position[edge] += if axis == 0 { by } else { -by };
            grown.texels[edge - axis + along] += by * texels;
            grown.local[edge] = corner[axis] + by + if edge < 2 { 0.0 } else { size[axis] };
            density[axis] = texels.abs();
        }
        let position = [drift[0], drift[1], density[0], density[1]];
        let local = [numbers as f32, f32::from(coat as u8), 0.0, 0.0];
        self.list.quads.extend([grown, FrameQuad { position, local, ..quad }]);
        Ok(Some((Instance::frame_of(start, 1), [3.0 * (start + 1) as f32, local[0], local[1], 0.0])))
    }
}
