//! Loads the island and draws it. The island depends only on the camera, the time and what was painted.

use std::time::Duration;

use sprigg::assets::{Assets, Loader};
use sprigg::grid::PixelSize;
use sprigg::pixels::Color;
use sprigg::render::{Backend, Camera, Catalog, DrawList, Painter, Pass, RenderError};
use sprigg::source::Memory;

use crate::cast::Cast;
use crate::ground::Ground;
use crate::night::Night;
use crate::overlay::Overlay;

/// The files of `graphics/`. A game that ships them as a folder would load a `Directory` instead.
const GRAPHICS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/graphics.rs"));

pub(crate) struct Scene {
    assets: Assets,
    pub(crate) ground: Ground,
    cast: Cast,
    night: Night,
    pub(crate) is_night: bool,
    pub(crate) overlay: Overlay,
}

impl Scene {
    pub(crate) fn load(backend: &mut dyn Backend) -> anyhow::Result<Self> {
        let files: Memory = GRAPHICS.iter().copied().collect();
        let assets = Assets::new();
        assets.upload(&Loader::new(files.clone()).prepare()?, backend)?;

        let cast = Cast::load(&assets, &files)?;
        Ok(Self {
            ground: Ground::load(&assets, &files)?,
            night: Night::load(&assets, &cast)?,
            is_night: false,
            cast,
            overlay: Overlay::load(&assets)?,
            assets,
        })
    }

    pub(crate) const fn catalog(&self) -> &Catalog {
        self.assets.catalog()
    }

    /// A camera on the middle of the island, which keeps the art's pixels in line with the screen's.
    pub(crate) fn overview(&self, viewport: PixelSize, zoom: f32) -> Camera {
        let mut camera = Camera::new(viewport);
        (camera.center, camera.zoom, camera.pixel_perfect) = (self.ground.center(), zoom, true);
        camera
    }

    /// Records one frame, back to front.
    pub(crate) fn draw(
        &mut self,
        list: &mut DrawList,
        camera: &Camera,
        interface_zoom: f32,
        time: Duration,
    ) -> Result<(), RenderError> {
        let mut world = list.pass(Pass::new(camera).clear(Color::BLACK));
        let mut day = |painter: &mut Painter<'_>| {
            self.ground.draw(painter, camera.visible(), time)?;
            self.cast.draw(painter, time)
        };
        if self.is_night { self.night.draw(&mut world, &self.cast, time, day) } else { day(&mut world) }?;
        self.overlay.draw(list, camera.viewport, interface_zoom)
    }
}

#[cfg(test)]
mod tests {
    use sprigg::grid::{WorldPoint, WorldVector};
    use sprigg::render::backend::Recorder;
    use sprigg::soft::SoftBackend;

    use super::*;
    use crate::ground::Brush;

    #[test]
    fn the_art_lines_up_with_the_screen_in_a_window_of_odd_size() {
        let mut camera = Scene::load(&mut Recorder::new()).unwrap().overview(PixelSize::new(101, 75), 3.0);
        camera.center += WorldVector::new(10.3, -7.9);
        let shown = camera.to_screen([5.0, 5.0].into());
        assert_eq!([shown.x, shown.y], [shown.x.round(), shown.y.round()]);
    }

    #[test]
    fn the_sea_fills_the_view_far_from_the_island() {
        let (mut backend, size) = (SoftBackend::new(), PixelSize::new(600, 600));
        let mut scene = Scene::load(&mut backend).unwrap();
        let mut list = DrawList::new(scene.catalog());
        let mut camera = scene.overview(size, 1.0);
        camera.center += WorldVector::new(-80_000.0, 48_000.0);
        scene.draw(&mut list, &camera, 1.0, Duration::from_millis(u64::MAX)).unwrap();
        assert!(backend.picture(&list, size).unwrap().pixels().all(|pixel| pixel != Color::BLACK));
    }

    #[test]
    fn any_painting_leaves_every_cell_with_a_tile() {
        let mut ground = Scene::load(&mut Recorder::new()).unwrap().ground;
        let before = ground.layers().map(Clone::clone);
        let brushes = [Brush::Grass, Brush::DeepWater, Brush::Path, Brush::Sand, Brush::ShallowWater];
        for (n, brush) in (0..40).zip(brushes.into_iter().cycle()) {
            let point = |n: i32| WorldPoint::new((n * 373 % 900 - 130) as f32, (n * 211 % 600 - 500) as f32);
            ground.stroke(brush, point(n), point(n * n));
            assert_eq!(ground.layers().map(|layer| layer.unmatched().len()), [0, 0], "stroke {n}");
        }
        assert!(ground.layers().into_iter().zip(&before).all(|(now, before)| now.tiles() != before.tiles()));
    }
}
