//! The terrain panel's column: the brush, the options, and what the rule lacks.

use std::collections::BTreeSet;

use egui::{Button, ComboBox, Key, Modifiers, Sense, Ui, Vec2};
use sprigg::autotile::{Border, Failure, Pattern, Rule, TerrainId};
use sprigg::grid::CellIndex;
use sprigg::render::Tiles;
use sprigg::tilemap::TerrainLayer;

use super::joins::Join;
use super::sketch::Sketch;
use crate::canvas::ink;
use crate::panels::parts::{Diagram, Palette, tile_thumbnail};
use crate::widgets::{count, pressed, section};

pub(super) fn brushes(ui: &mut Ui, rule: &Rule, tiles: &Tiles, brush: &mut TerrainId) {
    let (palette, ids) = (Palette(rule), Palette(rule).ids());
    if let Some(index) = ids.iter().position(|id| id == brush)
        && pressed(ui, Key::T)
    {
        *brush = ids[(index + 1) % ids.len()];
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        for id in ids {
            let response = if let Some(cell) = representative(rule, id) {
                tile_thumbnail(ui, 40.0, *brush == id, tiles, cell)
            } else {
                ui.add_sized(Vec2::splat(40.0), Button::new("").selected(*brush == id))
            };
            let swatch = response.rect.right_bottom() - Vec2::splat(8.0);
            ui.painter().circle(swatch, 5.0, palette.color(id), (1.0, ink::SHADOW));
            if response.on_hover_text(palette.name(id) + "\nT chooses the next terrain.").clicked() {
                *brush = id;
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.strong(palette.name(*brush));
        ui.weak("Left paints, right erases.");
    });
}

/// The tile that its author chose for a terrain, or else the one with most of it.
fn representative(rule: &Rule, id: TerrainId) -> Option<CellIndex> {
    match rule {
        Rule::Wang(wang) => Palette(rule).terrain(id)?.representative.or_else(|| {
            let share = |signature: [TerrainId; 8]| signature.iter().filter(|&&slot| slot == id).count();
            let tiles = wang.tiles().iter().rev().filter(|tile| share(tile.signature.0) > 0);
            tiles.max_by_key(|tile| share(tile.signature.0)).map(|tile| tile.cell)
        }),
        Rule::Bitmask(rule) => rule.cases().last().map(|(_, cell)| cell),
        _ => None,
    }
}

/// Gives whether the sketch changed.
pub(super) fn edits(ui: &mut Ui, rule: &Rule, sketch: &mut Sketch) -> bool {
    let mut changed = false;
    ui.horizontal_wrapped(|ui| {
        let undo = ui.add_enabled(sketch.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked()
            || !ui.ctx().text_edit_focused()
                && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z));
        let clear = ui.button("Clear").clicked();
        let sample = ui.button("Sample").on_hover_text("Paint the sample again").clicked();
        let shuffle = matches!(rule, Rule::Wang(_))
            && ui.button("Shuffle").on_hover_text("Choose other variants").clicked();
        if undo {
            sketch.undo();
        } else if clear {
            sketch.clear();
        } else if sample {
            sketch.restore_sample(rule);
        }
        sketch.seed += u64::from(shuffle);
        changed = undo || clear || sample || shuffle;
    });
    let before = (sketch.background, sketch.border);
    if matches!(rule, Rule::Wang(_)) {
        let palette = Palette(rule);
        ComboBox::from_label("Background").selected_text(palette.name(sketch.background)).show_ui(ui, |ui| {
            for id in [TerrainId::EMPTY].into_iter().chain(palette.ids()) {
                ui.selectable_value(&mut sketch.background, id, palette.name(id));
            }
        });
        if !rule.reads_corners() {
            borders(ui, &mut sketch.border);
        }
    }
    changed || before != (sketch.background, sketch.border)
}

fn borders(ui: &mut Ui, border: &mut Border) {
    let all = [(Border::Empty, "empty"), (Border::Lowest, "lowest id"), (Border::Highest, "highest id")];
    let name = all.iter().find(|(other, _)| other == border).map_or("", |(_, name)| name);
    let choice = ComboBox::from_label("Border").selected_text(name).show_ui(ui, |ui| {
        for (other, name) in all {
            ui.selectable_value(border, other, name);
        }
    });
    choice.response.on_hover_text("The terrain of an edge or corner between cells that differ");
}

pub(super) fn unmatched(ui: &mut Ui, layer: &TerrainLayer) {
    section(ui, "On the canvas");
    let cells = layer.unmatched().len();
    if cells == 0 {
        ui.colored_label(ink::GREEN, "Every cell has a tile.");
        return;
    }
    let pattern = |(_, why)| if let Failure::MissingRule(pattern) = why { Some(pattern) } else { None };
    ui.colored_label(ink::RED, format!("No tile for {}.", count(cells, "cell")));
    if layer.unmatched().any(|cell| pattern(cell).is_none()) {
        ui.weak("Some are painted with a terrain that the rule no longer has.");
    }
    diagrams(ui, layer.rule(), layer.unmatched().filter_map(pattern).collect::<BTreeSet<_>>());
}

pub(super) fn coverage(ui: &mut Ui, rule: &Rule, joins: &[Join]) {
    section(ui, "In the rule");
    let palette = Palette(rule);
    for join in joins {
        ui.horizontal_wrapped(|ui| {
            for &id in &join.terrains {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
                ui.painter().circle(
                    rect.center(),
                    4.5,
                    palette.color(id),
                    (1.0, ui.visuals().weak_text_color()),
                );
                ui.label(palette.name(id));
            }
            let color = if join.missing.is_empty() { ink::GREEN } else { ink::YELLOW };
            ui.colored_label(color, format!("{}\u{a0}of\u{a0}{}", join.covered, join.possible));
        });
        if !join.missing.is_empty() {
            ui.weak("Missing:");
        }
        diagrams(ui, rule, join.missing.iter().copied());
        let unseen = join.possible - join.covered - join.missing.len();
        if unseen > 0 {
            ui.weak(format!("and {unseen} more"));
        }
    }
    let (terrains, is_solid) =
        (palette.ids().len(), |join: &&Join| !join.terrains.contains(&TerrainId::EMPTY));
    let pairs = joins.iter().filter(is_solid).filter(|join| join.terrains.len() == 2).count();
    if pairs < terrains * terrains.saturating_sub(1) / 2 {
        ui.weak("Other pairs have no tiles.");
    }
}

fn diagrams(ui: &mut Ui, rule: &Rule, patterns: impl IntoIterator<Item = Pattern>) {
    let mut patterns = patterns.into_iter().peekable();
    if patterns.peek().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(7.0);
            patterns.for_each(|pattern| _ = Diagram(rule, pattern).show(ui));
        });
        ui.add_space(4.0);
    }
}
