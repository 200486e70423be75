//! Text that must fade or take a look as one thing. It is drawn aside first, and then as a single picture.

use std::sync::Arc;

use sprigg_grid::{PixelSize, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_material::Sampling;
use sprigg_pixels::Color;

use super::Lettering;
use crate::backend::{FrameQuad, LiveImage};
use crate::{Camera, Catalog, DrawList, Painter, Pass, Placement, RenderError, Target, Texture};

const PAGE: PixelSize = PixelSize::new(1024, 1024);
const SIDE: f32 = PAGE.width as f32;
/// Text that is zoomed beyond so many pixels is stretched instead, since most of it is out of sight.
const LONGEST: f32 = 4096.0;
/// A text that would fill more is drawn glyph by glyph.
const MOST_PAGES: f32 = 32.0;

/// The pages that a list's texts are drawn aside on, in rows. All those texts take one pass and one call for each page.
#[derive(Debug, Default)]
pub(crate) struct Flats {
    /// It is played before the list that it belongs to.
    list: Option<Box<DrawList>>,
    /// Each to be read unsmoothed, and smoothly. Their handles differ, since draws with one handle may share a call.
    pages: Vec<[Target; 2]>,
    /// The first setting of the last page's pass.
    setting: usize,
    /// Where the last page's next text goes, and the top of its row.
    pen: WorldPoint,
    top: f32,
    /// Memory that each hook uses again.
    pub(super) motions: Vec<Placement>,
}

impl Flats {
    pub(crate) fn begin(&mut self) {
        if let Some(list) = &mut self.list {
            // One spare, so that text which comes and goes makes no target each time.
            self.pages.truncate(list.passes.len() + 1);
            list.begin();
        }
    }

    /// What must be played first, and a target to give as its output.
    pub(crate) fn to_play(&self) -> Option<(&DrawList, &Target)> {
        Some((self.list.as_deref().filter(|list| !list.passes.is_empty())?, &self.pages[0][0]))
    }

    /// Finds room, and gives a painter for its page, that page, and the room's bottom left.
    fn room(&mut self, catalog: &Catalog, size: WorldVector) -> (Painter<'_>, &[Target; 2], WorldPoint) {
        let list = self.list.get_or_insert_with(|| Box::new(DrawList::new(catalog)));
        if self.pen.x + size.x > SIDE {
            self.pen = WorldPoint::new(0.0, self.top);
        }
        if list.passes.is_empty() || self.pen.y + size.y > SIDE {
            self.pages.resize_with(self.pages.len().max(list.passes.len() + 1), || {
                let image = Arc::new(LiveImage::target(PAGE));
                [Sampling::CRISP, Sampling::LINEAR]
                    .map(|it| Target::from_texture(Texture::live(image.clone(), PAGE, it)))
            });
            let pass =
                Pass::new(&Camera::new(PAGE)).target(&self.pages[list.passes.len()][0]).clear(Color::CLEAR);
            (self.setting, self.pen, self.top) = (list.pass(pass).setting, WorldPoint::ZERO, 0.0);
        }
        let (corner, page) = (self.pen, &self.pages[list.passes.len() - 1]);
        (self.pen.x, self.top) = (corner.x + size.x, self.top.max(corner.y + size.y));
        (Painter::new(list, self.setting), page, corner)
    }
}

impl Painter<'_> {
    /// Draws the glyphs that have this opacity.
    pub(super) fn flat(
        &mut self,
        lettering: &Lettering<'_>,
        placement: &Placement,
        opacity: u8,
    ) -> Result<(), RenderError> {
        let Some(ink) = ink(lettering, opacity) else { return Ok(()) };
        let tint = placement.tint.tinted(Color::WHITE.with_alpha(opacity));
        let on_screen =
            self.axes_on_screen(placement).map_or(1.0, |[across, up]| across.length().max(up.length()));
        let zoom = on_screen.min((LONGEST / ink.size().x.max(ink.size().y)).max(1.0));
        // In whole texels, with a clear one all round.
        let (left, bottom) = ((ink.min.x * zoom).floor() - 1.0, (ink.min.y * zoom).floor() - 1.0);
        let size = WorldVector::new(
            (ink.max.x * zoom).ceil() + 1.0 - left,
            (ink.max.y * zoom).ceil() + 1.0 - bottom,
        );
        let [columns, rows] = [size.x, size.y].map(|side| (side / SIDE).ceil());
        if !(zoom.is_normal() && (columns * rows).is_finite()) {
            return Ok(());
        }
        if size.x * size.y > MOST_PAGES * SIDE * SIDE || columns * rows > MOST_PAGES * 8.0 {
            if self.is_portable() {
                return Err(RenderError::BadGeometry(
                    "a text with a look may cover about thirty million pixels at most",
                ));
            }
            self.instances(lettering, &placement.tint(tint), Some(opacity));
            return Ok(());
        }

        let glyphs = lettering.pages[0].sampling();
        for (column, row) in
            (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| (column, row)))
        {
            let done = WorldVector::new(column as f32, row as f32) * SIDE;
            let (start, piece) = (
                WorldPoint::new(left, bottom) + done,
                WorldVector::new((size.x - done.x).min(SIDE), (size.y - done.y).min(SIDE)),
            );
            let (mut aside, page, corner) = self.list.flats.room(&self.list.catalog, piece);
            let room = WorldRect { min: corner, max: corner + piece };
            let placed = Placement::from(Transform {
                origin: WorldPoint::ZERO + (corner - start),
                ..Transform::scale(zoom, zoom)
            });
            if piece == size {
                aside.instances(lettering, &placed, Some(opacity));
            } else {
                aside.scissored(Camera::new(PAGE).scissor(room)?).instances(
                    lettering,
                    &placed,
                    Some(opacity),
                );
            }

            let page = page[usize::from(glyphs != Sampling::CRISP)].texture().clone();
            let (page, frame, end) = (self.list.keep(&page), self.list.next_quad() as u32, start + piece);
            self.list.quads.push(FrameQuad {
                position: [start.x, end.y, end.x, start.y].map(|edge| edge / zoom),
                texels: [room.min.x, SIDE - room.max.y, room.max.x, SIDE - room.min.y],
                local: [0.0, 0.0, 1.0, 1.0],
            });
            self.emit_quad(page, frame, placement.tint(tint))?;
        }
        Ok(())
    }
}

/// The box round the glyphs that have this opacity, in the layout's space.
fn ink(lettering: &Lettering<'_>, opacity: u8) -> Option<WorldRect> {
    let (text, still) = (lettering.text, Placement::at(WorldPoint::ZERO));
    let boxes = text.all.iter().filter(|stamp| lettering.shows(stamp, Some(opacity))).map(|stamp| {
        let [left, top, right, bottom] = text.quads[stamp.quad as usize].position;
        lettering
            .place(stamp, &still, 1.0, true)
            .transform()
            .bounds(WorldRect::between([left, bottom].into(), [right, top].into()))
    });
    boxes.reduce(WorldRect::union)
}
