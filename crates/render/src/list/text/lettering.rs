//! One draw of a text, and its glyphs as instances.

use sprigg_grid::{Transform, WorldPoint};
use sprigg_pixels::Color;

use crate::backend::Instance;
use crate::lettering::{Stamp, Stamps};
use crate::list::Kind;
use crate::{Painter, Placement, Texture};

pub(super) struct Lettering<'a> {
    pub(super) text: &'a Stamps,
    pub(super) pages: &'a [Texture],
    /// The first byte that is not shown.
    pub(super) end: usize,
    /// What a hook has done to each glyph, as a map of the layout's space. There are none without a hook.
    pub(super) motions: &'a [Placement],
}

fn faded(color: Color, opacity: u8) -> Color {
    color.tinted(Color::WHITE.with_alpha(opacity))
}

impl Lettering<'_> {
    fn opacity(&self, stamp: &Stamp) -> u8 {
        self.motions
            .get(stamp.glyph as usize)
            .map_or(stamp.opacity, |motion| faded(motion.tint, stamp.opacity).a)
    }

    /// Each that a glyph has, faintest first.
    pub(super) fn opacities(&self) -> impl Iterator<Item = u8> + use<> {
        let mut is_used = [false; 256];
        self.text.all.iter().for_each(|stamp| is_used[usize::from(self.opacity(stamp))] = true);
        (1..=u8::MAX).filter(move |&opacity| is_used[usize::from(opacity)])
    }

    /// With an opacity, only the glyphs that have it are shown.
    #[inline]
    pub(super) fn shows(&self, stamp: &Stamp, only: Option<u8>) -> bool {
        (stamp.byte as usize) < self.end && only.is_none_or(|only| self.opacity(stamp) == only)
    }

    /// Where a stamp's pen goes, and its colour. `scale` applies to the layout, and is not in the result's axes.
    #[inline]
    pub(super) fn place(&self, stamp: &Stamp, whole: &Placement, scale: f32, as_opaque: bool) -> Placement {
        let (mut color, mut pen, mut placed) = (stamp.color, stamp.pen, *whole);
        if let Some(motion) = self.motions.get(stamp.glyph as usize) {
            (color, pen) = (color.tinted(motion.tint.with_alpha(u8::MAX)), motion.transform().point(pen));
            let origin = WorldPoint::new(pen.x * scale, pen.y * scale);
            placed = Placement::from(whole.transform() * Transform { origin, ..motion.transform() })
                .value(whole.value);
        } else {
            placed = placed.shifted(WorldPoint::new(pen.x * scale, pen.y * scale));
        }
        let opacity = if as_opaque { u8::MAX } else { self.opacity(stamp) };
        placed.tint(if opacity == u8::MAX && whole.tint == Color::WHITE {
            color
        } else {
            faded(color, opacity).tinted(whole.tint)
        })
    }
}

impl Painter<'_> {
    /// With an opacity, it draws only the glyphs that have it, as if they were opaque.
    pub(super) fn instances(&mut self, lettering: &Lettering<'_>, placement: &Placement, only: Option<u8>) {
        let (scaled, has_effect, first_quad) =
            (placement.scale(self.style().scale), self.has_effect(), self.list.next_quad() as u32);
        // Most text is, which takes a fifth of the work.
        let is_as_laid_out = (lettering.end, only, placement.tint) == (usize::MAX, None, Color::WHITE)
            && lettering.motions.is_empty()
            && !lettering.text.is_faint;
        self.list.runs.close();
        self.list.quads.extend_from_slice(&lettering.text.quads);
        for (page, run) in lettering.text.runs() {
            let runs = &mut self.list.runs;
            let (start, first_value) = (runs.instances.len(), runs.values.len());
            if is_as_laid_out {
                let instance = |stamp: &Stamp| {
                    Instance::new(first_quad + stamp.quad, &scaled.shifted(stamp.pen).tint(stamp.color))
                };
                runs.instances.extend(run.iter().map(instance));
            } else {
                runs.instances.extend(run.iter().filter(|stamp| lettering.shows(stamp, only)).map(|stamp| {
                    Instance::new(
                        first_quad + stamp.quad,
                        &lettering.place(stamp, &scaled, 1.0, only.is_some()),
                    )
                }));
            }
            let range = start..runs.instances.len();
            if range.is_empty() {
                continue;
            }
            let kind = if has_effect {
                runs.values.resize(first_value + range.len(), placement.value);
                Kind::EffectSprites(first_value)
            } else {
                Kind::Sprites
            };
            let page = self.list.keep(&lettering.pages[page.0 as usize]);
            self.push_run(kind, Some(page), range, placement.transform().origin.y);
        }
    }
}
