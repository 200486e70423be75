//! Painting, and panning and zooming that keep pixel art crisp.

use std::time::Duration;

use sprigg::grid::WorldVector;
use sprigg::render::{Camera, ScreenPoint};
use sprigg::window::{Button, Event, Key, Window};

use crate::ground::{Brush, Ground};

/// Zoom moves between whole numbers, so that every pixel of the art is the same size.
const ZOOMS: [f32; 9] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0];
/// Logical pixels a second.
const PAN_SPEED: f32 = 600.0;

pub(crate) struct Controls {
    pub(crate) camera: Camera,
    pub(crate) brush: Brush,
    home: Camera,
    /// The part of a notch that a touchpad has scrolled so far.
    scrolled: f32,
}

impl Controls {
    pub(crate) const fn new(home: Camera) -> Self {
        Self { camera: home, brush: Brush::Grass, home, scrolled: 0.0 }
    }

    /// Keeps the art at its size on a display where the first view has another zoom.
    pub(crate) fn rescale(&mut self, home_zoom: f32) {
        self.camera.zoom = (self.camera.zoom * home_zoom / self.home.zoom).round().max(1.0);
        self.home.zoom = home_zoom;
    }

    pub(crate) fn handle(&mut self, event: &Event, window: &Window, ground: &mut Ground) {
        let mut paint =
            |from, to| ground.stroke(self.brush, self.camera.to_world(from), self.camera.to_world(to));
        match *event {
            Event::ButtonDown(Button::Left) => window.pointer().into_iter().for_each(|at| paint(at, at)),
            Event::PointerMoved { from, to, dragging: Some(Button::Left), .. } => paint(from, to),
            Event::PointerMoved { from, to, dragging: Some(_), .. } => self.camera.drag(from, to),
            Event::Wheel { y, .. } => self.zoom(y, window.pointer()),
            Event::Character('+' | '=') => self.zoom(1.0, window.pointer()),
            Event::Character('-') => self.zoom(-1.0, window.pointer()),
            Event::KeyDown(Key::Digit1) => self.brush = Brush::DeepWater,
            Event::KeyDown(Key::Digit2) => self.brush = Brush::ShallowWater,
            Event::KeyDown(Key::Digit3) => self.brush = Brush::Sand,
            Event::KeyDown(Key::Digit4) => self.brush = Brush::Grass,
            Event::KeyDown(Key::Digit5) => self.brush = Brush::Path,
            Event::KeyDown(Key::Home) => self.camera = self.home,
            _ => {}
        }
    }

    pub(crate) fn update(&mut self, window: &Window, since_last: Duration) {
        let held = |keys: [Key; 2]| f32::from(keys.into_iter().any(|key| window.is_key_down(key)));
        let heading = WorldVector::new(
            held([Key::Right, Key::D]) - held([Key::Left, Key::A]),
            held([Key::Up, Key::W]) - held([Key::Down, Key::S]),
        );
        let pixels = PAN_SPEED * window.scale_factor() * since_last.as_secs_f32();
        self.camera.center += heading * (pixels / self.camera.zoom);
        self.camera.viewport = window.size();
    }

    fn zoom(&mut self, notches: f32, pointer: Option<ScreenPoint>) {
        self.scrolled += notches;
        let steps = self.scrolled.trunc();
        if steps != 0.0 {
            self.scrolled -= steps;
            let level =
                ZOOMS.partition_point(|&zoom| zoom < self.camera.zoom).saturating_add_signed(steps as isize);
            let middle = self.camera.to_screen(self.camera.center);
            self.camera.zoom_about(pointer.unwrap_or(middle), ZOOMS[level.min(ZOOMS.len() - 1)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use sprigg::grid::PixelSize;

    use super::*;

    #[test]
    fn zoom_is_whole_bounded_and_about_the_pointer() {
        let mut controls = Controls::new(Camera::new(PixelSize::new(101, 75)));
        let pointer = ScreenPoint::new(20.0, 30.0);
        let under = controls.camera.to_world(pointer);
        for (notches, zoom) in [(0.5, 1.0), (0.5, 2.0), (3.0, 6.0), (99.0, 24.0), (-99.0, 1.0)] {
            controls.zoom(notches, Some(pointer));
            assert_eq!(controls.camera.zoom, zoom);
            assert!((controls.camera.to_world(pointer) - under).length() < 1e-3);
        }
    }
}
