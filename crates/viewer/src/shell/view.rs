//! Which part of an asset's world the canvas shows, and how the pointer and keys change that.

use egui::{CursorIcon, Key, PointerButton, Pos2, Rect, Response, Ui};
use sprigg::grid::{PixelSize, WorldPoint, WorldRect, WorldVector};
use sprigg::render::{Camera, ScreenPoint};

use crate::canvas::Pointer;
use crate::widgets::pressed;

/// In physical pixels for each of the art's. Whole numbers keep the art's pixels square and even.
const ZOOMS: [f32; 25] = [
    1.0 / 256.0,
    1.0 / 128.0,
    1.0 / 64.0,
    1.0 / 32.0,
    1.0 / 16.0,
    0.125,
    0.1875,
    0.25,
    0.375,
    0.5,
    0.75,
    1.0,
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
    12.0,
    16.0,
    24.0,
    32.0,
    48.0,
    64.0,
    96.0,
    128.0,
];
/// Beyond this, a small sprite is no longer a picture but a wall of squares.
const LARGEST_FIT: f32 = 16.0;
/// In points, around fitted art. Labels lie there.
const MARGIN: f32 = 28.0;

#[derive(Clone, Copy)]
pub(super) struct View {
    /// The point of the world in the middle of the canvas.
    center: WorldPoint,
    pub(super) zoom: f32,
    /// Whether it keeps the art fitted as that or the window changes.
    pub(super) is_fitted: bool,
    /// Parts of a notch, from a touchpad.
    wheel: f32,
    last_pointer: Option<WorldPoint>,
}

impl View {
    pub(super) const FITTED: Self =
        Self { center: WorldPoint::ZERO, zoom: 1.0, is_fitted: true, wheel: 0.0, last_pointer: None };

    pub(super) fn set_zoom(&mut self, zoom: f32) {
        (self.zoom, self.is_fitted) = (zoom, false);
    }

    /// Positive steps go closer.
    pub(super) fn step(&mut self, steps: i32) {
        for _ in 0..steps.abs().min(ZOOMS.len() as i32) {
            let next = if steps > 0 {
                ZOOMS.into_iter().find(|&zoom| zoom > self.zoom)
            } else {
                ZOOMS.into_iter().rfind(|&zoom| zoom < self.zoom)
            };
            self.set_zoom(next.unwrap_or(self.zoom));
        }
    }

    /// Follows this frame's input on the canvas.
    pub(super) fn update(&mut self, ui: &Ui, canvas: &Response, bounds: WorldRect, takes_drags: bool) {
        let scale = ui.pixels_per_point();
        self.is_fitted |= pressed(ui, Key::F);
        if self.is_fitted {
            self.fit(canvas.rect, bounds, scale);
        }
        if pressed(ui, Key::Num1) {
            self.set_zoom(1.0);
        }
        let closer = pressed(ui, Key::Plus) || pressed(ui, Key::Equals);
        self.step(i32::from(closer) - i32::from(pressed(ui, Key::Minus)));

        if let Some(pointer) = canvas.hover_pos() {
            let notches = |event: &egui::Event| match event {
                egui::Event::MouseWheel { delta, .. } => delta.y,
                _ => 0.0,
            };
            self.wheel += ui.input(|input| input.events.iter().map(notches).sum::<f32>());
            let (steps, before) = (self.wheel as i32, self.zoom);
            self.wheel = self.wheel.fract();
            self.step(steps);
            let off = (pointer - canvas.rect.center()) * scale;
            self.center += WorldVector::new(off.x, -off.y) * (1.0 / before - 1.0 / self.zoom);
        }
        if canvas.dragged_by(PointerButton::Middle) || (canvas.dragged() && !takes_drags) {
            let moved = canvas.drag_delta() * scale / self.zoom;
            self.center -= WorldVector::new(moved.x, -moved.y);
            self.is_fitted = false;
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if takes_drags && canvas.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    fn fit(&mut self, canvas: Rect, bounds: WorldRect, scale: f32) {
        let (room, size) = ((canvas.size() - egui::Vec2::splat(2.0 * MARGIN)) * scale, bounds.size());
        if !(size.x + size.y).is_finite() {
            return;
        }
        let zoom = (room.x / size.x.max(1.0)).min(room.y / size.y.max(1.0)).min(LARGEST_FIT * scale);
        // Shrinking drops rows of pixels, which costs more than the margin is worth.
        let just_fits = size.x <= canvas.width() * scale && size.y <= canvas.height() * scale;
        self.zoom = if zoom >= 1.0 || just_fits { zoom.floor().max(1.0) } else { zoom.max(ZOOMS[0]) };
        self.center = bounds.center();
    }

    /// For the whole window. The world's origin falls on a corner of its pixels.
    pub(super) fn camera(&self, canvas: Rect, size: PixelSize, scale: f32) -> Camera {
        let (middle, mut camera) = (canvas.center() * scale, Camera::new(size));
        let left = (middle.x - self.center.x * self.zoom).round();
        let top = (middle.y + self.center.y * self.zoom).round();
        let (across, down) = (size.width as f32 / 2.0 - left, size.height as f32 / 2.0 - top);
        (camera.zoom, camera.center) = (self.zoom, WorldPoint::new(across / self.zoom, -down / self.zoom));
        camera
    }

    pub(super) fn pointer(&mut self, ui: &Ui, canvas: &Response, camera: &Camera) -> Option<Pointer> {
        let scale = ui.pixels_per_point();
        let world = |at: Pos2| camera.to_world(ScreenPoint::new(at.x * scale, at.y * scale));
        let at = canvas.interact_pointer_pos().or_else(|| canvas.hover_pos()).map(world);
        let before = std::mem::replace(&mut self.last_pointer, at);
        let at = at?;
        let is_ours = canvas.is_pointer_button_down_on() || canvas.drag_stopped();
        let (is_new, origin) = ui.input(|input| (input.pointer.any_pressed(), input.pointer.press_origin()));
        let is_held = |button| {
            canvas.clicked_by(button)
                || (is_ours
                    && ui.input(|it| it.pointer.button_down(button) || it.pointer.button_released(button)))
        };
        Some(Pointer {
            at,
            // A stroke starts where its button went down, wherever the pointer was before.
            from: if is_new { origin.map(world) } else { before }.unwrap_or(at),
            left: is_held(PointerButton::Primary),
            right: is_held(PointerButton::Secondary),
            clicked: canvas.clicked(),
        })
    }
}
