//! A map in any projection, with its layers, objects and collision shapes.

mod controls;
mod overlays;
mod paint;
mod scene;

use std::collections::BTreeMap;

use egui::{Key, Ui};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::lights::Lighting;
use sprigg::render::{MapOptions, Painter};
use sprigg::tilemap::Map;

use self::paint::Paint;
use self::scene::{Find, LayerKey, Scene};
use super::parts::{Clock, mark_shape, object_title};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Maps",
    ids: |prepared| prepared.maps().iter().map(|map| map.id.clone()).collect(),
    open: || {
        Box::new(MapPanel { shows: Overlays { objects: true, ..Overlays::default() }, ..MapPanel::default() })
    },
};

const NO_MAP: &str = "The map is not loaded.";
/// How near, in points, the pointer must come to a line or a point.
const REACH: f32 = 4.0;

#[derive(Default)]
struct MapPanel {
    scene: Option<Scene>,
    /// The layers that the user has shown or hidden. The rest follow the file.
    choices: BTreeMap<LayerKey, bool>,
    shows: Overlays,
    paint: Paint,
    /// The paint has been undone.
    is_stale: bool,
    has_names: bool,
    has_parallax: bool,
    /// The lights that are placed in it, and whether they are on.
    lighting: (Lighting, bool),
    clock: Clock,
    /// A point and the pointer's reach there.
    hovered: Option<(WorldPoint, f32)>,
    /// Stays in the column while the pointer is elsewhere.
    chosen: Option<(WorldPoint, f32)>,
}

#[derive(Default)]
struct Overlays {
    grid: bool,
    objects: bool,
    collision: bool,
}

impl Panel for MapPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        if std::mem::take(&mut self.is_stale)
            || self.scene.as_ref().is_none_or(|scene| scene.revision != subject.revision)
        {
            let scene = Scene::new(subject.revision, subject.assets.map(subject.id)?, &self.choices);
            self.lighting.0 = subject.assets.lighting(&scene.map).unwrap_or_default();
            self.paint.repeat(&mut self.scene.insert(scene).map);
        }
        let tilesets = &self.scene.as_ref().ok_or(NO_MAP)?.map.tilesets;
        self.clock.advance(
            subject.delta,
            self.lighting.1 || tilesets.iter().any(|tileset| !tileset.animations().is_empty()),
        );
        self.lighting.0.time = self.clock.now;
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let scene = self.scene.as_mut().ok_or(NO_MAP)?;
        controls::summary(ui, &scene.map);
        section(ui, "Show");
        toggle(ui, &mut self.shows.grid, "Grid", Key::G);
        if scene.map.objects().next().is_some() {
            toggle(ui, &mut self.shows.objects, "Objects", Key::O);
        }
        if self.shows.objects && scene.map.objects().any(|(_, object)| !overlays::name(object).is_empty()) {
            toggle(ui, &mut self.has_names, "Names", Key::N);
        }
        if has_collision(&scene.map) {
            toggle(ui, &mut self.shows.collision, "Collision", Key::C);
        }
        if scene.map.layers.iter().any(|layer| layer.parallax != [1.0; 2]) {
            toggle(ui, &mut self.has_parallax, "Parallax", Key::X);
        }
        if !self.lighting.0.lamps.is_empty() {
            toggle(ui, &mut self.lighting.1, "Lit", Key::L);
        }
        self.clock.control(ui);
        if self.paint.controls(ui, &scene.map) {
            self.is_stale = true;
            ui.ctx().request_repaint();
        }
        controls::layers(ui, scene, &mut self.choices);
        if let Some(spot) = self.hovered.or(self.chosen) {
            let listed = subject.prepared.maps().iter().find(|map| map.id == subject.id);
            controls::inspect(ui, scene, listed.map_or(&[], |map| &map.tilesets), spot);
        } else {
            section(ui, "Cell");
            ui.weak("Point at a cell or an object, or click to keep it here.");
        }
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.scene.as_ref().ok_or(NO_MAP)?.bounds)
    }

    fn takes_drags(&self) -> bool {
        self.paint.brush.is_some()
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, _: &mut Subject<'_>) -> Outcome {
        let scene = self.scene.as_mut().ok_or(NO_MAP)?;
        scene.eye = self.has_parallax.then_some(canvas.camera.center);
        self.paint.stroke(canvas, scene)?;
        let backdrop = if scene.map.area.is_some() { scene.bounds } else { canvas.visible() };
        let draw = |painter: &mut Painter<'_>| {
            scene.map.background.map_or(Ok(()), |color| painter.fill_rect(backdrop, color))?;
            painter.map(&scene.map, &scene.art, MapOptions::new(self.clock.now).parallax(self.has_parallax))
        };
        match &self.lighting {
            (lighting, true) if !lighting.lamps.is_empty() => canvas.painter.lit(lighting, &scene.map, draw),
            _ => draw(&mut canvas.painter),
        }?;
        if scene.map.area.is_some() {
            canvas.outline(scene.bounds, ink::GRID);
        }
        let is_cut_short = self.paint.mark(canvas, scene)
            | (self.shows.grid && overlays::grid(canvas, scene))
            | (self.shows.collision && overlays::collision(canvas, scene))
            | (self.shows.objects && overlays::objects(canvas, scene, self.has_names));

        let hovered = canvas.pointer.map(|pointer| (pointer.at, REACH / canvas.zoom()));
        let hovered = hovered.filter(|&(at, reach)| {
            let is_inside = scene.map.area.is_none_or(|area| area.contains(scene.map.projection.cell_at(at)));
            is_inside || !scene.finds(at, reach).is_empty()
        });
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            canvas.animate();
        }
        if canvas.pointer.is_some_and(|pointer| pointer.clicked) {
            self.chosen = hovered;
        }
        for ((at, reach), color) in [(self.chosen, ink::YELLOW), (hovered, ink::TEXT)]
            .into_iter()
            .filter_map(|(spot, color)| Some((spot?, color)))
        {
            match scene.finds(at, reach).first() {
                Some(&(layer, Find::Object(object))) => {
                    mark_shape(canvas, &scene::outline(object, scene.offset(layer)), color);
                }
                _ => overlays::cell(canvas, scene.map.projection, scene.map.projection.cell_at(at), color),
            }
        }
        if let Some(spot) = hovered {
            canvas.status = status(scene, spot);
        }
        if is_cut_short {
            canvas.status += "  (zoom in to see every mark)";
        }
        self.clock.keep_going(canvas);
        Ok(())
    }
}

fn has_collision(map: &Map) -> bool {
    map.tilesets
        .iter()
        .flat_map(|tileset| tileset.all_tile_data())
        .any(|(_, data)| !data.collision.is_empty())
}

fn status(scene: &Scene, (at, reach): (WorldPoint, f32)) -> String {
    let (cell, what) = (scene.map.projection.cell_at(at), scene.finds(at, reach));
    let (cell, what) = match what.first() {
        Some((layer, Find::Tile(cell, tile))) => (*cell, format!("tile {} in {}", tile.cell(), layer.path())),
        Some((layer, Find::Value(cell, name))) => (*cell, format!("{name} in {}", layer.path())),
        Some((layer, Find::Object(object))) => {
            (cell, format!("{} in {}", object_title(object), layer.path()))
        }
        None => (cell, "empty".into()),
    };
    format!("Column {}, row {}: {what}", cell.column, cell.row)
}
