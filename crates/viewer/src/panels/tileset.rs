//! A tileset: all its tiles, and what it says about the one under the pointer.

use egui::{Align2, Key, Ui, vec2};
use sprigg::assets::Model;
use sprigg::autotile::{Pattern, Rule};
use sprigg::grid::{CellIndex, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg::render::Tiles;
use sprigg::tilemap::{Shape, TileAnimation, Tileset};

use super::parts::{
    Clock, Diagram, Outline, draw_tile, mark_shape, object_title, properties, tile_thumbnail, union,
};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{count, facts, section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Tilesets",
    ids: |prepared| {
        let tilesets = prepared.assets().iter().filter(|asset| matches!(asset.model, Model::Tileset(_)));
        tilesets.map(|asset| asset.id.clone()).collect()
    },
    open: || Box::<TilesetPanel>::default(),
};

/// The least width, in points, of a tile that has room for its number.
const NUMBERED_WIDTH: f32 = 28.0;

#[derive(Default)]
struct TilesetPanel {
    revision: Option<u64>,
    places: Vec<(CellIndex, WorldRect)>,
    clock: Clock,
    overlays: Overlays,
    hovered: Option<CellIndex>,
    /// Stays in the column while the pointer is elsewhere.
    chosen: Option<CellIndex>,
}

struct Overlays {
    grid: bool,
    ids: bool,
    collision: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { grid: true, ids: false, collision: true }
    }
}

impl Panel for TilesetPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        let tileset = subject.prepared.tileset(subject.id)?;
        if self.revision.replace(subject.revision) != Some(subject.revision) {
            self.places = arrange(tileset);
        }
        self.clock.advance(subject.delta, !tileset.animations().is_empty());
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let tiles = subject.assets.tiles(subject.id)?;
        let tileset = tiles.tileset();
        let up_to = if tileset.is_collection() { "up to " } else { "" };
        let rules: Vec<_> = tileset.rules().map(|(name, _)| name).collect();
        let rows = [
            ("Tiles", format!("{} of {up_to}{}", self.places.len(), tileset.tile_size())),
            (
                "Animated",
                Some(tileset.animations().len())
                    .filter(|&n| n > 0)
                    .map_or(String::new(), |n| count(n, "tile")),
            ),
            ("Rules", rules.join(", ")),
            ("Class", tileset.class().into()),
        ];
        facts(ui, rows.into_iter().filter(|(_, value)| !value.is_empty()));
        properties(ui, tileset.properties());

        section(ui, "Show");
        toggle(ui, &mut self.overlays.grid, "Grid", Key::G);
        toggle(ui, &mut self.overlays.ids, "Ids", Key::I);
        if tileset.all_tile_data().any(|(_, data)| !data.collision.is_empty()) {
            toggle(ui, &mut self.overlays.collision, "Collision", Key::C);
        }
        self.clock.control(ui);

        if let Some(cell) = self.hovered.or(self.chosen).filter(|&cell| tileset.contains(cell)) {
            self.inspect(ui, &tiles, cell);
        } else {
            section(ui, "Tile");
            ui.weak("Point at a tile, or click to keep it here. A blue dot marks an animation, and a yellow one a class or properties.");
        }
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.places.iter().map(|&(_, rect)| rect).reduce(union).unwrap_or_default())
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let tiles = subject.assets.tiles(subject.id)?;
        let (tileset, seen) = (tiles.tileset(), canvas.visible());
        self.point(canvas, tileset);
        if self.overlays.grid && !tileset.is_collection() {
            let size = tileset.tile_size();
            canvas.grid(self.bounds(subject)?, WorldVector::new(size.width as f32, size.height as f32));
        }
        let shown = || self.places.iter().copied().filter(|(_, rect)| rect.overlaps(seen));
        for (cell, rect) in shown() {
            let frame = tileset.frame_at(cell, self.clock.now).unwrap_or(cell);
            draw_tile(&mut canvas.painter, &tiles, frame, top_left(rect).into())?;
            self.mark(canvas, tileset, cell, rect);
        }
        for (cell, color) in [(self.chosen, ink::YELLOW), (self.hovered, ink::TEXT)] {
            if let Some((_, rect)) = shown().find(|&(other, _)| Some(other) == cell) {
                let frame = Shape::Rectangle(rect);
                mark_shape(canvas, &Outline::new(&frame, Transform::IDENTITY), color);
            }
        }
        if self.overlays.ids && canvas.status.is_empty() && shown().any(|(_, rect)| !fits_id(canvas, rect)) {
            canvas.status = "Zoom in to see every id".into();
        }
        self.clock.keep_going(canvas);
        Ok(())
    }
}

impl TilesetPanel {
    fn point(&mut self, canvas: &mut Canvas<'_>, tileset: &Tileset) {
        let under = |at| self.places.iter().find(|(_, rect)| rect.contains(at)).map(|&(cell, _)| cell);
        let hovered = canvas.pointer.and_then(|pointer| under(pointer.at));
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            canvas.animate();
        }
        if canvas.pointer.is_some_and(|pointer| pointer.clicked) {
            self.chosen = hovered.filter(|_| hovered != self.chosen);
        }
        if let Some(cell) = hovered {
            canvas.status = format!("Tile {cell}: {}", place_of(tileset, cell));
        }
    }

    fn mark(&self, canvas: &Canvas<'_>, tileset: &Tileset, cell: CellIndex, rect: WorldRect) {
        let (data, width) = (tileset.tile_data(cell), rect.size().x * canvas.zoom());
        if self.overlays.grid && tileset.is_collection() {
            canvas.outline(rect, ink::GRID);
        }
        if self.overlays.collision || self.hovered == Some(cell) {
            for object in data.iter().flat_map(|data| &data.collision) {
                let place = Transform::from(top_left(rect)) * object.transform();
                mark_shape(canvas, &Outline::new(&object.shape, place), ink::PINK);
            }
        }
        if self.overlays.ids && fits_id(canvas, rect) {
            canvas.label(rect.min, Align2::LEFT_BOTTOM, cell.to_string(), ink::TEXT);
        }
        let has_words = data.is_some_and(|data| !data.class.is_empty() || !data.properties.is_empty());
        let dots = [(tileset.animation_for(cell).is_some(), ink::BLUE), (has_words, ink::YELLOW)];
        for (place, (_, color)) in dots.into_iter().filter(|&(has, _)| has && width >= 16.0).enumerate() {
            let at = canvas.to_ui(rect.max) + vec2(-5.0 - 7.0 * place as f32, 5.0);
            canvas.marks.circle(at, 2.5, color, (1.0, ink::SHADOW));
        }
    }

    fn inspect(&self, ui: &mut Ui, tiles: &Tiles, cell: CellIndex) {
        let tileset = tiles.tileset();
        section(ui, &format!("Tile {cell}"));
        tile_thumbnail(ui, 102.0, false, tiles, tileset.frame_at(cell, self.clock.now).unwrap_or(cell));
        ui.weak(place_of(tileset, cell));
        let names = tileset.layout().orientations().filter(|&(_, named)| named == cell);
        facts(ui, names.map(|(name, _)| ("Named", name.to_owned())));
        if let Some(data) = tileset.tile_data(cell) {
            facts(ui, Some(("Class", data.class.clone())).filter(|_| !data.class.is_empty()));
            properties(ui, &data.properties);
            if !data.collision.is_empty() {
                section(ui, "Collision");
            }
            for object in &data.collision {
                let WorldVector { x, y } = object.bounds().size();
                ui.label(format!("{}, {x:.0} x {y:.0}", object_title(object)));
                properties(ui, &object.properties);
            }
        }
        if let Some(animation) = tileset.animation_for(cell) {
            self.animation(ui, tiles, animation);
        }
        for (name, rule) in tileset.rules() {
            let patterns = patterns_of(rule, cell);
            if !patterns.is_empty() {
                section(ui, &format!("In the rule {name}"));
                ui.horizontal_wrapped(|ui| {
                    for pattern in patterns {
                        Diagram(rule, pattern).show(ui);
                    }
                });
            }
        }
    }

    fn animation(&self, ui: &mut Ui, tiles: &Tiles, animation: &TileAnimation) {
        let timeline = animation.timeline();
        section(ui, "Animation");
        ui.label(format!(
            "{} in {} ms",
            count(timeline.steps().len(), "frame"),
            timeline.duration().as_millis()
        ));
        ui.horizontal_wrapped(|ui| {
            for (index, step) in timeline.steps().enumerate() {
                tile_thumbnail(ui, 38.0, index == timeline.index_at(self.clock.now), tiles, step.frame)
                    .on_hover_text(format!("Tile {} for {} ms", step.frame, step.duration.as_millis()));
            }
        });
    }
}

fn fits_id(canvas: &Canvas<'_>, tile: WorldRect) -> bool {
    tile.size().x * canvas.zoom() >= NUMBERED_WIDTH
}

const fn top_left(rect: WorldRect) -> WorldPoint {
    WorldPoint::new(rect.min.x, rect.max.y)
}

fn place_of(tileset: &Tileset, cell: CellIndex) -> String {
    if tileset.is_collection() {
        return tileset.size_of(cell).unwrap_or_default().to_string();
    }
    let columns = tileset.layout().grid().columns().max(1);
    format!("column {}, row {}", cell.0 % columns, cell.0 / columns)
}

/// Every pattern for which a rule may choose a tile.
fn patterns_of(rule: &Rule, cell: CellIndex) -> Vec<Pattern> {
    let mut patterns: Vec<_> = match rule {
        Rule::Wang(rule) => rule
            .tiles()
            .iter()
            .filter(|tile| tile.cell == cell)
            .map(|tile| Pattern::Wang(tile.signature))
            .collect(),
        Rule::Bitmask(rule) => {
            rule.cases().filter(|&(_, other)| other == cell).map(|(mask, _)| Pattern::Bitmask(mask)).collect()
        }
        _ => Vec::new(),
    };
    patterns.dedup();
    patterns
}

/// A grid lies as in its image, less the gaps. A collection lies on shelves that make a rough square.
fn arrange(tileset: &Tileset) -> Vec<(CellIndex, WorldRect)> {
    let size_of = |cell| tileset.size_of(cell).unwrap_or_default();
    let widest = u64::from(tileset.tile_size().width);
    let (gap, shelf) = if tileset.is_collection() {
        let (gap, area) = (2 + widest / 32, tileset.cells().map(|cell| size_of(cell).area()).sum::<u64>());
        (gap, (area.saturating_mul(2).isqrt() + gap).max(widest))
    } else {
        (0, widest * u64::from(tileset.layout().grid().columns()))
    };
    let (mut left, mut top, mut bottom) = (0, 0, 0);
    let place = |cell| {
        let (width, height) = (u64::from(size_of(cell).width), u64::from(size_of(cell).height));
        if left + width > shelf {
            (left, top) = (0, bottom + gap);
        }
        let rect = WorldRect::new(left as f32, -((top + height) as f32), width as f32, height as f32);
        (left, bottom) = (left + width + gap, bottom.max(top + height));
        (cell, rect)
    };
    tileset.cells().map(place).collect()
}

#[cfg(test)]
mod tests {
    use sprigg::grid::{Grid, PageIndex, PixelRect, PixelSize};

    use super::*;

    #[test]
    fn a_grid_keeps_its_rows_and_loses_its_gaps() {
        let grid = Grid::builder(PixelSize::new(16, 8)).columns(3).rows(2).spacing(2, 2).build().unwrap();
        let tileset = Tileset::builder(grid).build().unwrap();
        assert_eq!(arrange(&tileset)[4], (CellIndex(4), WorldRect::new(16.0, -16.0, 16.0, 8.0)));
        assert_eq!(place_of(&tileset, CellIndex(5)), "column 2, row 1");
    }

    #[test]
    fn a_collections_tiles_keep_their_size_and_never_overlap() {
        let rect = |n: u32| PixelRect::new(0, 0, 5 + n * 37 % 90, 5 + n * 53 % 70);
        let tiles = (0..30).map(|n| (CellIndex(n * 3), PageIndex(0), rect(n)));
        let places = arrange(&Tileset::collection([PixelSize::new(99, 99)], tiles).unwrap().build().unwrap());
        assert_eq!(places.len(), 30);
        for (index, &(cell, place)) in places.iter().enumerate() {
            assert_eq!(place.size(), crate::panels::parts::in_world(rect(cell.0 / 3)).size());
            assert!(places[..index].iter().all(|(_, other)| !other.overlaps(place)), "{cell}");
        }
    }
}
