//! The picture in the middle, as a panel sees it: art in the world, and marks that lie over the art.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use sprigg::grid::{WorldPoint, WorldRect, WorldVector};
use sprigg::render::{Camera, Painter, ScreenPoint};

/// Lines closer than this, in points, would hide the art.
const FINEST_GRID: f32 = 5.0;

/// The pointer while it is over the canvas, or in a drag that began there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub(crate) at: WorldPoint,
    /// Where it was on the last frame, so that a fast stroke can be joined up.
    pub(crate) from: WorldPoint,
    /// The left button is held, or was pressed and let go within this frame.
    pub(crate) left: bool,
    pub(crate) right: bool,
    /// The left button came up without a drag.
    pub(crate) clicked: bool,
}

/// A stroke with the left button.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    pub(crate) from: WorldPoint,
    pub(crate) to: WorldPoint,
    /// The button has come up. This is so for one frame.
    pub(crate) is_done: bool,
}

/// Marks keep their width at any zoom, and cover all art whatever the order of the calls.
pub(crate) struct Canvas<'a> {
    /// Draws art through the camera, clipped to the canvas.
    pub(crate) painter: Painter<'a>,
    /// Its viewport is the whole window.
    pub(crate) camera: Camera,
    pub(crate) pointer: Option<Pointer>,
    /// Draws marks of any other shape, at [`Self::to_ui`].
    pub(crate) marks: egui::Painter,
    /// Shown in the canvas's corner: what is under the pointer.
    pub(crate) status: String,
}

impl Canvas<'_> {
    /// Asks for another frame at once. Without it the viewer rests until there is input or a reload.
    pub(crate) fn animate(&self) {
        self.marks.ctx().request_repaint();
    }

    /// The drag that is under way, which lasts from frame to frame in `kept`.
    pub(crate) fn drag(&self, kept: &mut Option<Drag>) -> Option<Drag> {
        let Some(pointer) = self.pointer.filter(|pointer| pointer.left) else {
            return kept.take().map(|drag| Drag { is_done: true, ..drag });
        };
        self.animate();
        *kept = Some(Drag { from: kept.map_or(pointer.from, |it| it.from), to: pointer.at, is_done: false });
        *kept
    }

    /// Points of the interface for each world unit.
    pub(crate) fn zoom(&self) -> f32 {
        self.camera.zoom / self.marks.pixels_per_point()
    }

    /// The part of the world that shows.
    pub(crate) fn visible(&self) -> WorldRect {
        let (rect, scale) = (self.marks.clip_rect(), self.marks.pixels_per_point());
        let world = |at: Pos2| self.camera.to_world(ScreenPoint::new(at.x * scale, at.y * scale));
        WorldRect { min: world(rect.left_bottom()), max: world(rect.right_top()) }
    }

    pub(crate) fn to_ui(&self, point: WorldPoint) -> Pos2 {
        let ScreenPoint { x, y } = self.camera.to_screen(point);
        pos2(x, y) / self.marks.pixels_per_point()
    }

    fn rect_to_ui(&self, rect: WorldRect) -> Rect {
        Rect::from_two_pos(self.to_ui(rect.min), self.to_ui(rect.max))
    }

    pub(crate) fn line(&self, from: WorldPoint, to: WorldPoint, color: Color32) {
        self.marks.line_segment([self.to_ui(from), self.to_ui(to)], Stroke::new(1.0, color));
    }

    pub(crate) fn outline(&self, rect: WorldRect, color: Color32) {
        self.marks.rect_stroke(self.rect_to_ui(rect), 0.0, Stroke::new(1.0, color), StrokeKind::Inside);
    }

    /// With hard edges, so that neighbours join without a seam.
    pub(crate) fn fill(&self, rect: WorldRect, color: Color32) {
        self.block(self.rect_to_ui(rect), color);
    }

    fn block(&self, rect: Rect, color: Color32) {
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(rect, color);
        self.marks.add(mesh);
    }

    /// The outline of a closed shape.
    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = WorldPoint>, color: Color32) {
        let corners: Vec<_> = corners.into_iter().collect();
        // Separate lines, since a mitre at a sliver's tip would reach far beyond it.
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(*from, *to, color);
        }
    }

    pub(crate) fn cross(&self, at: WorldPoint, color: Color32) {
        let at = self.to_ui(at);
        for (arm, color) in [(vec2(16.0, 4.0), ink::SHADOW), (vec2(14.0, 2.0), color)] {
            for size in [arm, arm.yx()] {
                self.block(Rect::from_center_size(at, size), color);
            }
        }
    }

    /// Text on a dark plate, whose `anchor` is put on `at`.
    pub(crate) fn label(&self, at: WorldPoint, anchor: Align2, text: impl Into<String>, color: Color32) {
        plate(&self.marks, self.to_ui(at), anchor, text.into(), color);
    }

    /// A frame's number in its corner, if there is room.
    pub(crate) fn number(&self, frame: WorldRect, number: usize) {
        if frame.size().x.min(frame.size().y) * self.zoom() >= 36.0 {
            self.label(
                WorldPoint::new(frame.min.x, frame.max.y),
                Align2::LEFT_TOP,
                number.to_string(),
                ink::TEXT,
            );
        }
    }

    /// The lines between the cells of `area`, counted from its top left. Too fine a grid is left out.
    pub(crate) fn grid(&self, area: WorldRect, cell: WorldVector) {
        if cell.x.min(cell.y) * self.zoom() < FINEST_GRID {
            return;
        }
        let seen = self.visible();
        let steps = |from: f32, to: f32, length: f32, step: f32| {
            ((from.max(0.0) / step).ceil() as i64..=(to.min(length) / step).floor() as i64)
                .map(move |n| n as f32 * step)
        };
        let (left, top, size) = (area.min.x, area.max.y, area.size());
        for x in steps(seen.min.x - left, seen.max.x - left, size.x, cell.x) {
            self.line(WorldPoint::new(left + x, area.min.y), WorldPoint::new(left + x, top), ink::GRID);
        }
        for y in steps(top - seen.max.y, top - seen.min.y, size.y, cell.y) {
            self.line(WorldPoint::new(left, top - y), WorldPoint::new(area.max.x, top - y), ink::GRID);
        }
    }
}

pub(crate) fn plate(painter: &egui::Painter, at: Pos2, anchor: Align2, text: String, color: Color32) {
    let (text, margin) = (painter.layout_no_wrap(text, FontId::proportional(12.0), color), vec2(4.0, 2.0));
    let rect = anchor.anchor_size(at, text.size() + 2.0 * margin);
    painter.add(Shape::rect_filled(rect, 3.0, ink::SHADOW));
    painter.galley(rect.min + margin, text, color);
}

/// The colours of marks, which show on every background.
pub(crate) mod ink {
    use egui::Color32;

    pub(crate) const GRID: Color32 = Color32::from_rgba_premultiplied(14, 14, 14, 105);
    pub(crate) const SHADOW: Color32 = Color32::from_black_alpha(190);
    pub(crate) const TEXT: Color32 = Color32::from_gray(235);
    pub(crate) const BLUE: Color32 = Color32::from_rgb(90, 175, 255);
    pub(crate) const GREEN: Color32 = Color32::from_rgb(125, 215, 120);
    pub(crate) const YELLOW: Color32 = Color32::from_rgb(255, 205, 80);
    pub(crate) const PINK: Color32 = Color32::from_rgb(255, 110, 200);
    pub(crate) const RED: Color32 = Color32::from_rgb(255, 115, 105);
}
