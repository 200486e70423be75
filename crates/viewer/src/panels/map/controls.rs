//! The map panel's column: facts, layers, and what is under the pointer.

use std::collections::BTreeMap;

use egui::{Align, Layout, ScrollArea, Ui};
use sprigg::grid::WorldPoint;
use sprigg::tilemap::{Layer, LayerContent, Map, Object, Tile};

use super::scene::{Find, LayerKey, Scene};
use crate::panels::parts::{object_title, properties, tile_thumbnail};
use crate::widgets::{count, facts, section};

pub(super) fn summary(ui: &mut Ui, map: &Map) {
    let shape = map.projection.orientation().name();
    let size =
        map.area.map_or("infinite".into(), |area| format!("{} x {} cells", area.columns(), area.rows()));
    facts(ui, [("Size", size), ("Cells", format!("{}, {shape}", map.projection.cell_size()))]);
    facts(ui, Some(("Class", map.class.clone())).filter(|_| !map.class.is_empty()));
    properties(ui, &map.properties);
}

/// The front layer comes first, as in an editor.
pub(super) fn layers(ui: &mut Ui, scene: &mut Scene, choices: &mut BTreeMap<LayerKey, bool>) {
    section(ui, "Layers");
    let (mut alone, rows) = (None, scene.map.layers.iter_mut().zip(&scene.keys).enumerate().rev());
    ScrollArea::vertical().id_salt("layers").max_height(240.0).min_scrolled_height(240.0).show(ui, |ui| {
        for (index, (layer, key)) in rows {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.weak(content_of(layer));
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let name = if key.0.is_empty() { "(no name)" } else { &key.0 };
                        let row = ui.checkbox(&mut layer.visible, name);
                        if row.changed() {
                            choices.insert(key.clone(), layer.visible);
                        } else if row.secondary_clicked() {
                            alone = Some(index);
                        }
                        row.on_hover_ui(|ui| {
                            ui.label("Right-click to show it alone, and again to show all.");
                            properties(ui, &layer.properties);
                        });
                    });
                });
            });
        }
    });
    if let Some(alone) = alone {
        let was_alone =
            scene.map.layers.iter().enumerate().all(|(index, layer)| layer.visible == (index == alone));
        for (index, (layer, key)) in scene.map.layers.iter_mut().zip(&scene.keys).enumerate() {
            layer.visible = was_alone || index == alone;
            choices.insert(key.clone(), layer.visible);
        }
    }
}

fn content_of(layer: &Layer) -> String {
    match &layer.content {
        LayerContent::Objects(objects) => count(objects.objects().len(), "object"),
        LayerContent::Image(_) => "image".into(),
        LayerContent::Grid(grid) if grid.values.is_some() => "grid".into(),
        LayerContent::Grid(grid) if grid.rules.is_some() => "auto tiles".into(),
        _ => "tiles".into(),
    }
}

/// `names` has the id of each of the map's tilesets.
pub(super) fn inspect(ui: &mut Ui, scene: &Scene, names: &[String], (point, reach): (WorldPoint, f32)) {
    let cell = scene.map.projection.cell_at(point);
    section(ui, &format!("Column {}, row {}", cell.column, cell.row));
    let finds = scene.finds(point, reach);
    if finds.is_empty() {
        ui.weak("Nothing is here.");
    }
    for (layer, find) in finds {
        match find {
            Find::Tile(_, tile) => tile_row(ui, scene, names, &layer.path(), tile),
            Find::Value(_, name) => drop(ui.strong(format!("{}: {name}", layer.path()))),
            Find::Object(object) => object_row(ui, scene, names, layer, object),
        }
        ui.add_space(4.0);
    }
}

fn tile_row(ui: &mut Ui, scene: &Scene, names: &[String], heading: &str, tile: Tile) {
    let tileset = usize::from(tile.tileset().0);
    ui.horizontal_top(|ui| {
        if let Some(tiles) = scene.art.tiles().get(tileset) {
            tile_thumbnail(ui, 38.0, false, tiles, tile.cell());
        }
        ui.vertical(|ui| {
            ui.strong(heading);
            let name = names.get(tileset).and_then(|id| id.rsplit([':', '#']).next()).unwrap_or_default();
            let flip = if tile.flip().bits() == 0 && !tile.is_rotated_120() { "" } else { ", flipped" };
            ui.label(format!("Tile {} of {name}{flip}", tile.cell()));
        });
    });
    if let Some(data) = scene.map.data_of(tile) {
        facts(ui, Some(("Class", data.class.clone())).filter(|_| !data.class.is_empty()));
        properties(ui, &data.properties);
    }
}

fn object_row(ui: &mut Ui, scene: &Scene, names: &[String], layer: &Layer, object: &Object) {
    if let Some(tile) = scene.map.place_object(object).map(|it| it.0).or(object.picture.map(|it| it.tile)) {
        tile_row(ui, scene, names, &object_title(object), tile);
    } else {
        ui.strong(object_title(object));
    }
    facts(ui, [("Object", format!("{} in {}", object.id.0, layer.path()))]);
    properties(ui, &object.properties);
}
