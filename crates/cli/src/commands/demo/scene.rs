//! Loads the island and draws it. The island depends only on the camera and the time.

use std::time::Duration;

use sprigg::assets::{Assets, Loader};
use sprigg::autotile::{Fallback, Options, Seed, TerrainId};
use sprigg::grid::PixelSize;
use sprigg::pixels::Color;
use sprigg::render::{Backend, Camera, Catalog, DrawList, Pass, RenderError};
use sprigg::source::Memory;

use super::cast::Cast;
use super::ground::Layer;
use super::overlay::Overlay;

/// The files of `graphics/`. A game that ships them as a folder would load a `Directory` instead.
const GRAPHICS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/graphics.rs"));

const DEEP_WATER: TerrainId = TerrainId(1);

pub(super) struct Scene {
    assets: Assets,
    ground: Layer,
    paths: Layer,
    cast: Cast,
    pub(super) overlay: Overlay,
}

impl Scene {
    pub(super) fn load(backend: &mut dyn Backend) -> anyhow::Result<Self> {
        let files: Memory = GRAPHICS.iter().copied().collect();
        let assets = Assets::new();
        assets.upload(&Loader::new(files.clone()).prepare()?, backend)?;

        let options = Options::new().seed(Seed(7));
        // Every corner beyond the map counts as deep water, so the sea has no edge.
        let endless_sea = options.center(DEEP_WATER).outside(Fallback::Center);
        Ok(Self {
            ground: Layer::load(
                assets.tiles("island:ground")?,
                "ground",
                &files,
                "maps/island-ground.csv",
                endless_sea,
            )?,
            paths: Layer::load(
                assets.tiles("island:paths")?,
                "paths",
                &files,
                "maps/island-paths.csv",
                options,
            )?,
            cast: Cast::load(&assets, &files)?,
            overlay: Overlay::load(&assets)?,
            assets,
        })
    }

    pub(super) const fn catalog(&self) -> &Catalog {
        self.assets.catalog()
    }

    /// A camera on the middle of the island, which keeps the art's pixels in line with the screen's.
    pub(super) fn overview(&self, viewport: PixelSize, zoom: f32) -> Camera {
        let mut camera = Camera::new(viewport);
        (camera.center, camera.zoom, camera.pixel_perfect) = (self.ground.center(), zoom, true);
        camera
    }

    /// Records one frame, back to front.
    pub(super) fn draw(
        &mut self,
        list: &mut DrawList,
        camera: &Camera,
        interface_zoom: f32,
        time: Duration,
    ) -> Result<(), RenderError> {
        let mut world = list.pass(Pass::new(camera).clear(Color::BLACK));
        self.ground.draw(&mut world, camera.visible(), time)?;
        self.paths.draw(&mut world, camera.visible(), time)?;
        self.cast.draw(&mut world, time)?;
        self.overlay.draw(list, camera.viewport, interface_zoom)
    }
}

#[cfg(test)]
mod tests {
    use sprigg::grid::WorldVector;
    use sprigg::render::Output;
    use sprigg::render::backend::Recorder;

    use super::*;

    #[test]
    fn the_art_lines_up_with_the_screen_in_a_window_of_odd_size() {
        let mut camera = Scene::load(&mut Recorder::new()).unwrap().overview(PixelSize::new(101, 75), 3.0);
        camera.center += WorldVector::new(10.3, -7.9);
        let shown = camera.to_screen([5.0, 5.0].into());
        assert_eq!([shown.x, shown.y], [shown.x.round(), shown.y.round()]);
    }

    #[test]
    fn the_sea_fills_the_view_far_from_the_island() {
        let mut backend = Recorder::new();
        let mut scene = Scene::load(&mut backend).unwrap();
        let mut list = DrawList::new(scene.catalog());
        let mut camera = scene.overview(PixelSize::new(1600, 1600), 1.0);
        camera.center += WorldVector::new(-80_000.0, 48_000.0);
        scene.draw(&mut list, &camera, 1.0, Duration::from_millis(u64::MAX)).unwrap();
        let stats = backend.draw(&list, Output::Screen).unwrap();
        assert!(stats.sprites >= 100 * 100 && stats.draw_calls <= 8, "{stats:?}");
    }
}
