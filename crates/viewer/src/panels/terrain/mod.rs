//! A canvas to paint with any of a tileset's rules, which shows what the rule lacks.

mod board;
mod controls;
mod joins;
mod sketch;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use egui::{ComboBox, Key, Rect, Slider, Ui, Vec2};
use sprigg::assets::Model;
use sprigg::autotile::Failure;
use sprigg::grid::{MapCell, MapRect, Transform, WorldPoint, WorldRect};
use sprigg::tilemap::{Shape, TerrainLayer};

use self::board::Board;
use self::joins::Join;
use self::sketch::{AREA, Sketch};
use super::parts::{Clock, Diagram, Outline, Palette, mark_shape};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{facts, section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Terrain",
    ids: |prepared| {
        let has_rules = |model: &Model| matches!(model, Model::Tileset(tileset) if tileset.rules().len() > 0);
        prepared
            .assets()
            .iter()
            .filter(|asset| has_rules(&asset.model))
            .map(|asset| asset.id.clone())
            .collect()
    },
    open: || Box::new(TerrainPanel { brush_side: 1, ..TerrainPanel::default() }),
};

const NO_RULE: &str = "This tileset has no autotile rule.";

#[derive(Default)]
struct TerrainPanel {
    /// The name of the rule that the user chose. While there is none of that name, the first stands in.
    wanted: String,
    /// By the name of the rule.
    sketches: BTreeMap<String, Sketch>,
    shown: Option<Shown>,
    brush_side: u32,
    is_painting: bool,
    shows_grid: bool,
    clock: Clock,
}

/// What follows from one revision of one rule.
struct Shown {
    revision: u64,
    name: String,
    board: Board,
    joins: Vec<Join>,
    layer: TerrainLayer,
}

impl Shown {
    fn follow(&mut self, sketch: &Sketch) {
        if let Some(layer) = sketch.layer(self.layer.rule()) {
            self.layer = layer;
        }
    }
}

impl Panel for TerrainPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        let tileset = subject.prepared.tileset(subject.id)?;
        let wanted = tileset.rules().find(|&(name, _)| name == self.wanted);
        let (name, rule) = wanted.or_else(|| tileset.rules().next()).ok_or(NO_RULE)?;
        if self.shown.as_ref().is_none_or(|shown| shown.revision != subject.revision || shown.name != name) {
            let sketch = self.sketches.entry(name.into()).or_insert_with(|| Sketch::new(rule));
            let terrains = Palette(rule).ids();
            if !terrains.contains(&sketch.brush) {
                sketch.brush = terrains.first().copied().unwrap_or_default();
            }
            let projection = board::projection_for(subject.prepared, subject.id, tileset);
            let (projection, layer) =
                projection.zip(sketch.layer(rule)).ok_or("This tileset is too large for a map.")?;
            let (board, joins) = (Board { projection, of_corners: rule.reads_corners() }, joins::joins(rule));
            self.shown = Some(Shown { revision: subject.revision, name: name.into(), board, joins, layer });
        }
        self.clock.advance(subject.delta, rule.cells().any(|cell| tileset.animation_for(cell).is_some()));
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let tiles = subject.assets.tiles(subject.id)?;
        let shown = self.shown.as_mut().ok_or(NO_RULE)?;
        let sketch = self.sketches.get_mut(&shown.name).ok_or(NO_RULE)?;
        if tiles.tileset().rules().len() > 1 {
            ComboBox::from_label("Rule").selected_text(&shown.name).show_ui(ui, |ui| {
                for (name, _) in tiles.tileset().rules() {
                    if ui.selectable_label(name == shown.name, name).clicked() {
                        self.wanted = name.into();
                    }
                }
            });
        } else {
            facts(ui, [("Rule", shown.name.clone())]);
        }
        facts(ui, [("Type", shown.layer.rule().type_name().to_owned())]);

        section(ui, "Paint");
        controls::brushes(ui, shown.layer.rule(), &tiles, &mut sketch.brush);
        ui.add(Slider::new(&mut self.brush_side, 1..=6).text("Brush"));
        if controls::edits(ui, shown.layer.rule(), sketch) {
            shown.follow(sketch);
        }
        toggle(ui, &mut self.shows_grid, "Grid", Key::G);
        self.clock.control(ui);
        controls::unmatched(ui, &shown.layer);
        controls::coverage(ui, shown.layer.rule(), &shown.joins);
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.shown.as_ref().ok_or(NO_RULE)?.board.projection.area_bounds(AREA))
    }

    fn takes_drags(&self) -> bool {
        true
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let shown = self.shown.as_mut().ok_or(NO_RULE)?;
        let sketch = self.sketches.get_mut(&shown.name).ok_or(NO_RULE)?;
        let (board, stroke) = (shown.board, canvas.pointer.filter(|pointer| pointer.left || pointer.right));
        if let Some(pointer) = stroke {
            if !self.is_painting {
                sketch.remember();
            }
            for place in
                board.stroke(pointer.from, pointer.at, self.brush_side).into_iter().flat_map(MapRect::cells)
            {
                sketch.set(place, pointer.left.then_some(sketch.brush));
            }
            shown.follow(sketch);
            canvas.animate();
        }
        self.is_painting = stroke.is_some();

        let tiles = [subject.assets.tiles(subject.id)?];
        canvas.painter.tile_layer(shown.layer.tiles(), board.projection, &tiles, self.clock.now)?;
        canvas.polygon(board.around(AREA), ink::GRID);
        if self.shows_grid {
            mark_grid(canvas, board);
        }
        shown.layer.unmatched().for_each(|(cell, why)| mark_gap(canvas, shown, cell, why));
        if let Some(pointer) = canvas.pointer {
            let brush =
                board.brush(pointer.at, self.brush_side).intersection(sketch::places(shown.layer.rule()));
            if brush.cell_count() > 0 {
                let place = Transform::translation(WorldPoint::ZERO - board.inset());
                mark_shape(canvas, &Outline::new(&Shape::Polygon(board.around(brush)), place), ink::TEXT);
                canvas.status = status(shown, sketch, pointer.at);
            }
        }
        self.clock.keep_going(canvas);
        Ok(())
    }
}

fn mark_grid(canvas: &Canvas<'_>, board: Board) {
    for columns in 1..AREA.columns() {
        let corners = board.around(MapRect::new(MapCell::ZERO, columns, AREA.rows()));
        canvas.line(corners[1], corners[2], ink::GRID);
    }
    for rows in 1..AREA.rows() {
        let corners = board.around(MapRect::new(MapCell::ZERO, AREA.columns(), rows));
        canvas.line(corners[2], corners[3], ink::GRID);
    }
}

/// A red cell, with the pattern that it needs.
fn mark_gap(canvas: &Canvas<'_>, shown: &Shown, cell: MapCell, why: Failure) {
    let corners =
        shown.board.around(MapRect::new(cell, 1, 1)).into_iter().map(|at| canvas.to_ui(at)).collect();
    canvas.marks.add(egui::Shape::convex_polygon(corners, ink::RED, (1.0, ink::SHADOW)));
    if let Failure::MissingRule(pattern) = why {
        let bounds = shown.board.projection.cell_bounds(cell);
        let side = (bounds.size().x.min(bounds.size().y) * canvas.zoom() * 0.28).round() * 2.0;
        let rect = Rect::from_center_size(canvas.to_ui(bounds.center()).round(), Vec2::splat(side));
        canvas.marks.rect_filled(rect.expand(1.0), 0.0, ink::SHADOW);
        Diagram(shown.layer.rule(), pattern).paint(&canvas.marks, rect);
    }
}

fn status(shown: &Shown, sketch: &Sketch, at: WorldPoint) -> String {
    let (cell, rule) = (shown.board.projection.cell_at(at), shown.layer.rule());
    let terrain = Palette(rule).name(sketch.get(shown.board.place_at(at)));
    match (shown.layer.tiles().get(cell), shown.layer.unmatched().find(|&(other, _)| other == cell)) {
        (_, Some((_, Failure::MissingRule(pattern)))) => {
            format!("No tile for {}", Diagram(rule, pattern).describe().replace('\n', "; "))
        }
        (Some(tile), _) => format!("Tile {}: {terrain}", tile.cell()),
        (None, _) => format!("No tile: {terrain}"),
    }
}
