//! Painting the values of grid layers, to see what their rules make of them. Nothing is saved.

use std::collections::BTreeMap;

use egui::{Color32, Key, RichText, Ui};
use sprigg::autotile::TerrainId;
use sprigg::grid::{MapCell, WorldRect};
use sprigg::tilemap::{GridLayer, Layer, Map};

use super::scene::Scene;
use crate::canvas::{Canvas, ink};
use crate::panel::Outcome;
use crate::widgets::{section, toggle};

/// More would slow each frame.
const MOST_CELLS: usize = 20_000;

#[derive(Default)]
pub(super) struct Paint {
    /// A layer's path, and a value.
    pub(super) brush: Option<(String, TerrainId)>,
    /// Until the user says, values show only in a map that has no rules to draw them.
    shows_values: Option<bool>,
    /// By layer, row and column. They outlast a save, so that a rule can be tuned against them.
    strokes: BTreeMap<(String, i32, i32), TerrainId>,
}

fn with_values(map: &Map) -> impl DoubleEndedIterator<Item = (&Layer, &GridLayer)> {
    map.layers.iter().filter_map(|layer| Some((layer, layer.grid().filter(|grid| grid.values.is_some())?)))
}

impl Paint {
    /// For a map that has just been loaded. A layer may have gone since.
    pub(super) fn repeat(&mut self, map: &mut Map) {
        self.strokes.retain(|(layer, row, column), value| {
            map.paint(layer, MapCell::new(*column, *row), *value).is_ok()
        });
        self.brush.take_if(|(layer, _)| map.grid(layer).is_err());
    }

    /// Gives whether the map is to be loaded again.
    pub(super) fn controls(&mut self, ui: &mut Ui, map: &Map) -> bool {
        if with_values(map).next().is_none() {
            return false;
        }
        section(ui, "Paint");
        let has_rules =
            || map.layers.iter().any(|layer| layer.grid().is_some_and(|grid| grid.rules.is_some()));
        toggle(ui, self.shows_values.get_or_insert_with(|| !has_rules()), "Values", Key::V);
        for (layer, grid) in with_values(map).rev() {
            ui.horizontal_wrapped(|ui| {
                ui.weak(layer.path());
                for it in &*grid.legend {
                    let (brush, name) = (
                        Some((layer.path(), it.value)),
                        if it.name.is_empty() { it.value.to_string() } else { it.name.clone() },
                    );
                    let swatch = RichText::new("    ")
                        .background_color(Color32::from_rgb(it.color.r, it.color.g, it.color.b));
                    if ui.selectable_label(self.brush == brush, (swatch, name)).clicked() {
                        self.brush = if self.brush == brush { None } else { brush };
                    }
                }
            });
        }
        ui.weak(if self.brush.is_some() {
            "The left button paints, and the right erases. Nothing is saved."
        } else {
            "Choose a value to paint with."
        });
        let is_undone = !self.strokes.is_empty() && ui.button("Undo all").clicked();
        self.strokes.retain(|_, _| !is_undone);
        is_undone
    }

    pub(super) fn stroke(&mut self, canvas: &Canvas<'_>, scene: &mut Scene) -> Outcome {
        let pointer = canvas.pointer.filter(|pointer| pointer.left || pointer.right);
        let (Some((name, value)), Some(pointer)) = (&self.brush, pointer) else { return Ok(()) };
        let (grid, way) = (scene.map.grid(name)?, pointer.at - pointer.from);
        let offset = scene.map.layer(name).map(|layer| scene.offset(layer)).unwrap_or_default();
        let steps = (2.0 * way.length() / grid.side() as f32).ceil().clamp(1.0, MOST_CELLS as f32) as u16;
        let places =
            (0..=steps).map(|step| pointer.from + way * (f32::from(step) / f32::from(steps)) - offset);
        let cells: Vec<_> =
            places.map(|at| grid.projection().cell_at(at)).filter(|&it| grid.get(it).is_some()).collect();
        let value = if pointer.left { *value } else { TerrainId::EMPTY };
        for cell in cells {
            scene.map.paint(name, cell, value)?;
            self.strokes.insert((name.clone(), cell.row, cell.column), value);
        }
        canvas.animate();
        Ok(())
    }

    /// Gives whether it had to be cut short.
    pub(super) fn mark(&self, canvas: &Canvas<'_>, scene: &Scene) -> bool {
        let mut room = MOST_CELLS;
        for (layer, grid) in with_values(&scene.map).filter(|(layer, _)| layer.visible) {
            let (offset, seen) = (scene.offset(layer), canvas.visible());
            let bounds = |cell| {
                let WorldRect { min, max } = grid.projection().cell_bounds(cell);
                WorldRect { min: min + offset, max: max + offset }
            };
            let cells = grid.filled_in(WorldRect { min: seen.min - offset, max: seen.max - offset });
            for (cell, value) in cells.take(if self.shows_values == Some(true) { room } else { 0 }) {
                let color = grid.legend.iter().find(|it| it.value == value).map(|it| it.color);
                let color = color.map_or(ink::PINK, |it| Color32::from_rgb(it.r, it.g, it.b));
                canvas.fill(bounds(cell), color.gamma_multiply(0.7));
                room -= 1;
            }
            if let Some(pointer) =
                canvas.pointer.filter(|_| self.brush.as_ref().is_some_and(|it| it.0 == layer.path()))
            {
                canvas.outline(bounds(grid.projection().cell_at(pointer.at - offset)), ink::TEXT);
            }
        }
        room == 0
    }
}
