//! The marks that lie over a frame: its grid, pivot, slices, hit mask and mesh.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align2, Color32, Key, Ui};
use sprigg::diagnostic::escape;
use sprigg::grid::{PixelPoint, PixelRect, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg::pixels::{HitMask, Image, Silhouette, SilhouetteOptions};
use sprigg::sheet::{FrameIndex, Picture, PictureIndex, Sheet};

use super::arrange;
use crate::canvas::{Canvas, ink, plate};
use crate::panel::Subject;
use crate::widgets::{count, hint, section, toggle};

const FRAME: Color32 = Color32::from_rgba_premultiplied(150, 150, 150, 190);
/// In points, for a slice's name when its frame reaches the canvas's edge.
const NAME_ROOM: f32 = 72.0;
const SLICE_COLORS: [Color32; 4] = [ink::BLUE, ink::YELLOW, ink::GREEN, ink::RED];

/// Which are on. All sprites share this, so that a walk down the list can check every pivot.
#[expect(clippy::struct_excessive_bools, reason = "each is a checkbox")]
#[derive(Clone, Copy, Default)]
struct Switches {
    hides_numbers: bool,
    grid: bool,
    pivot: bool,
    slices: bool,
    mask: bool,
    mesh: bool,
}

#[derive(Default)]
pub(super) struct Overlays {
    on: Switches,
    /// They are being edited.
    pub(super) needs_slices: bool,
    /// Each mask as runs of pixels.
    runs: BTreeMap<PictureIndex, Vec<PixelRect>>,
    /// For art that was loaded without meshes, what the default options would trace.
    traced: BTreeMap<PictureIndex, Option<Arc<Silhouette>>>,
}

impl Overlays {
    pub(super) fn forget_art(&mut self) {
        self.runs.clear();
        self.traced.clear();
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, subject: &Subject<'_>, sheet: &Sheet, frame: FrameIndex) {
        section(ui, "Overlays");
        let shared = egui::Id::unique("sprite overlays");
        self.on = ui.data(|data| data.get_temp(shared)).unwrap_or_default();
        let mut shows_numbers = !self.on.hides_numbers;
        toggle(ui, &mut shows_numbers, "Numbers in the sheet", Key::N);
        self.on.hides_numbers = !shows_numbers;
        toggle(ui, &mut self.on.grid, "Grid", Key::G);
        toggle(ui, &mut self.on.pivot, "Pivot", Key::O);
        toggle(ui, &mut self.on.slices, "Slices", Key::S);
        if self.on.slices && sheet.slices().is_empty() {
            hint(ui, "This sprite has no slices.");
        }
        toggle(ui, &mut self.on.mask, "Hit mask", Key::H);
        if self.on.mask && sheet.mask(frame).is_none() {
            hint(ui, "This frame has no mask, so all of it is hit.");
        }
        toggle(ui, &mut self.on.mesh, "Mesh", Key::M);
        ui.data_mut(|data| data.insert_temp(shared, self.on));
        if self.on.mesh {
            let triangles =
                self.silhouette(subject, sheet, frame).map(|mesh| count(mesh.triangles().len(), "triangle"));
            hint(
                ui,
                &match triangles {
                    Some(triangles) if sheet.silhouette(frame).is_some() => triangles,
                    Some(triangles) => format!("{triangles}, once silhouettes are turned on."),
                    None => "No mesh would beat this frame's quad.".into(),
                },
            );
        }
    }

    /// Marks a frame whose pivot is `at`. Among many, names and pixels' borders would hide the art.
    pub(super) fn draw(
        &mut self,
        canvas: &Canvas<'_>,
        subject: &Subject<'_>,
        sheet: &Sheet,
        (frame, at): (FrameIndex, WorldPoint),
        is_among_many: bool,
    ) {
        let Some((index, picture)) = sheet.frame(frame).map(|it| it.picture).zip(sheet.picture(frame)) else {
            return;
        };
        let (whole, content) = (arrange::moved(arrange::bounds(sheet, frame), at), picture.content());
        let stored = |x: u32, y: u32| {
            WorldPoint::new(whole.min.x + (content.x + x) as f32, whole.max.y - (content.y + y) as f32)
        };
        let area = |it: PixelRect| WorldRect {
            min: stored(it.x, it.y + it.height),
            max: stored(it.x + it.width, it.y),
        };
        if let Some(mask) = sheet.mask(frame).filter(|_| self.on.mask) {
            for run in self.runs.entry(index).or_insert_with(|| runs(mask)) {
                canvas.fill(area(*run), ink::PINK.gamma_multiply(0.55));
            }
        }
        if is_among_many && !self.on.hides_numbers {
            canvas.number(whole, frame.0 as usize % sheet.frames().len());
        }
        if self.on.grid {
            if !is_among_many {
                canvas.grid(whole, WorldVector::new(1.0, 1.0));
            }
            canvas.outline(whole, FRAME);
        }
        if self.on.mesh {
            match self.silhouette(subject, sheet, frame) {
                Some(mesh) => mesh
                    .triangles()
                    .for_each(|it| canvas.polygon(it.map(|at| stored(at.x, at.y)), ink::GREEN)),
                None => canvas.outline(area(PixelRect::new(0, 0, content.width, content.height)), ink::GREEN),
            }
        }
        if self.on.slices || self.needs_slices {
            slices(canvas, sheet, frame, at, is_among_many);
        }
        if self.on.pivot {
            canvas.cross(at, ink::YELLOW);
        }
    }

    fn silhouette(
        &mut self,
        subject: &Subject<'_>,
        sheet: &Sheet,
        frame: FrameIndex,
    ) -> Option<Arc<Silhouette>> {
        let (index, picture) = (sheet.frame(frame)?.picture, sheet.picture(frame)?);
        let trace = || {
            Silhouette::trace(&stored_pixels(subject, picture)?, &SilhouetteOptions::default()).map(Arc::new)
        };
        sheet.silhouette(frame).cloned().or_else(|| self.traced.entry(index).or_insert_with(trace).clone())
    }
}

fn slices(canvas: &Canvas<'_>, sheet: &Sheet, frame: FrameIndex, at: WorldPoint, is_among_many: bool) {
    let (placed, mut names) = (Transform::translation(at), Vec::new());
    // Slices speak of the first direction's frames.
    let first = FrameIndex(frame.0 % sheet.frames().len() as u32);
    for (slice, color) in sheet.slices().iter().zip(SLICE_COLORS.into_iter().cycle()) {
        let Some((rect, key)) = sheet.slice_bounds(slice.id(), frame, placed).zip(slice.key_at(first)) else {
            continue;
        };
        canvas.fill(rect, color.gamma_multiply(0.15));
        let edge = egui::Rect::from_two_pos(canvas.to_ui(rect.min), canvas.to_ui(rect.max));
        canvas.marks.rect_stroke(edge, 0.0, (1.0, ink::SHADOW), egui::StrokeKind::Outside);
        canvas.outline(rect, color);
        if let Some(center) = key.center {
            let (left, top) = (rect.min.x + center.x as f32, rect.max.y - center.y as f32);
            for x in [left, left + center.width as f32] {
                canvas.line(WorldPoint::new(x, rect.min.y), WorldPoint::new(x, rect.max.y), color);
            }
            for y in [top, top - center.height as f32] {
                canvas.line(WorldPoint::new(rect.min.x, y), WorldPoint::new(rect.max.x, y), color);
            }
        }
        if let Some(point) = key.pivot.and_then(|_| sheet.slice_point(slice.id(), frame, placed)) {
            canvas.cross(point, color);
        }
        names.push((canvas.to_ui(rect.max), slice.name(), color));
    }
    if is_among_many {
        return;
    }
    // Beside the frame, where they hide neither the art nor each other.
    names.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let (x, mut y) = (canvas.to_ui(arrange::moved(arrange::bounds(sheet, frame), at).max).x + 4.0, f32::MIN);
    let x = x.min(canvas.marks.clip_rect().right() - NAME_ROOM);
    for (corner, name, color) in names {
        y = corner.y.max(y + 20.0);
        canvas.marks.line_segment([corner, egui::pos2(x, y)], (1.0, color.gamma_multiply(0.5)));
        plate(&canvas.marks, egui::pos2(x, y), Align2::LEFT_CENTER, escape(name).into(), color);
    }
}

fn runs(mask: &HitMask) -> Vec<PixelRect> {
    let mut runs = Vec::<PixelRect>::new();
    for y in 0..mask.size().height {
        for x in (0..mask.size().width).filter(|&x| mask.contains(PixelPoint::new(x, y))) {
            match runs.last_mut() {
                Some(run) if run.y == y && run.x + run.width == x => run.width += 1,
                _ => runs.push(PixelRect::new(x, y, 1, 1)),
            }
        }
    }
    runs
}

/// What is stored of a picture, upright.
fn stored_pixels(subject: &Subject<'_>, picture: &Picture) -> Option<Image> {
    let untrimmed = Picture::new(picture.page(), picture.rect());
    let page =
        subject.prepared.pages(subject.prepared.asset(subject.id).ok()?).nth(picture.page().0 as usize)?;
    Some(if picture.is_turned() { untrimmed.turned() } else { untrimmed }.extract(page))
}
