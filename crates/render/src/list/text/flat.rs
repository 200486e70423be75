//! Text that must fade or take a look as one thing. It is drawn aside first, and then as a single picture.

use std::sync::Arc;

use sprigg_grid::{PixelSize, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_material::Sampling;
use sprigg_pixels::Color;

use super::Lettering;
use crate::backend::{FrameQuad, LiveImage};
use crate::list::TextureRef;
use crate::{Camera, Catalog, DrawList, Painter, Pass, Placement, RenderError, Target, Texture};

const PAGE: PixelSize = PixelSize::new(2048, 1024);
const SIDES: WorldVector = WorldVector::new(PAGE.width as f32, PAGE.height as f32);
/// Once a list has filled so many, its texts are drawn glyph by glyph.
const MOST_PAGES: f32 = 16.0;

/// A page, an entry of the frame table, and a tint.
pub(super) type Piece = (TextureRef, u32, Color);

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
    /// Memory that each text uses again.
    pub(super) motions: Vec<Placement>,
    pub(super) pieces: Vec<Piece>,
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
        if self.pen.x + size.x > SIDES.x {
            self.pen = WorldPoint::new(0.0, self.top);
        }
        if list.passes.is_empty() || self.pen.y + size.y > SIDES.y {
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
    /// Draws aside what is in view of the glyphs that have this opacity, and adds the pictures of that to `pieces`.
    pub(super) fn flatten(
        &mut self,
        lettering: &Lettering<'_>,
        placement: &Placement,
        opacity: u8,
        pieces: &mut Vec<Piece>,
    ) -> Result<(), RenderError> {
        let seen = self.view().zip(placement.scale(self.style().scale).transform().inverse());
        let seen =
            seen.map(|(view, back)| back.bounds(view.rect(0.0)).grown(self.finish.reach.length() + 1.0));
        let whole = ink(lettering, opacity);
        let Some(ink) = whole.zip(seen).and_then(|(ink, seen)| ink.intersection(seen)) else { return Ok(()) };
        let tint = placement.tint.tinted(Color::WHITE.with_alpha(opacity));
        let zoom =
            self.axes_on_screen(placement).map_or(1.0, |[across, up]| across.length().max(up.length()));
        // Whole pixels of the layout keep a look's pattern still. Round them go whole texels, and one clear one.
        let min = [ink.min.x, ink.min.y].map(|edge| (edge.floor() * zoom).floor() - 1.0);
        let max = [ink.max.x, ink.max.y].map(|edge| (edge * zoom).ceil() + 1.0);
        let (first, size) = (WorldPoint::from(min), WorldPoint::from(max) - WorldPoint::from(min));
        let (columns, rows) = ((size.x / SIDES.x).ceil(), (size.y / SIDES.y).ceil());
        if !(zoom.is_normal() && (columns * rows).is_finite()) {
            return Ok(());
        }
        if self.list.flats.list.as_ref().map_or(0.0, |list| list.passes.len() as f32) + columns * rows
            > MOST_PAGES
        {
            if self.is_portable() {
                return Err(RenderError::BadGeometry(
                    "a list's texts with looks may cover about thirty million pixels at most",
                ));
            }
            self.instances(lettering, &placement.tint(tint), Some(opacity));
            return Ok(());
        }

        let is_smooth = lettering.pages[0].sampling() != Sampling::CRISP;
        for (column, row) in
            (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| (column, row)))
        {
            let done = WorldVector::new(column as f32 * SIDES.x, row as f32 * SIDES.y);
            let (start, piece) = (
                first + done,
                WorldVector::new((size.x - done.x).min(SIDES.x), (size.y - done.y).min(SIDES.y)),
            );
            let (mut aside, page, corner) = self.list.flats.room(&self.list.catalog, piece);
            let room = WorldRect { min: corner, max: corner + piece };
            let placed = Placement::from(Transform {
                origin: WorldPoint::ZERO + (corner - start),
                ..Transform::scale(zoom, zoom)
            });
            if piece == size && whole == Some(ink) {
                aside.instances(lettering, &placed, Some(opacity));
            } else {
                aside.scissored(Camera::new(PAGE).scissor(room)?).instances(
                    lettering,
                    &placed,
                    Some(opacity),
                );
            }

            let (page, end) = (page[usize::from(is_smooth)].texture().clone(), start + piece);
            pieces.push((self.list.keep(&page), self.list.next_quad() as u32, tint));
            self.list.quads.push(FrameQuad {
                position: [start.x, end.y, end.x, start.y].map(|edge| edge / zoom),
                texels: [room.min.x, SIDES.y - room.max.y, room.max.x, SIDES.y - room.min.y],
                local: [0.0, 0.0, 1.0, 1.0],
            });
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
