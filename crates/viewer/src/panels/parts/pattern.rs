//! Terrains' names and colours, and diagrams of the patterns that they make.

use egui::ecolor::Hsva;
use egui::{Color32, Mesh, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};
use sprigg::autotile::{Direction, Pattern, Rule, Terrain, TerrainId, WangKind};

use crate::canvas::ink;

const EMPTY: Color32 = Color32::from_gray(16);

/// The terrains of a rule.
#[derive(Clone, Copy)]
pub(crate) struct Palette<'a>(pub(crate) &'a Rule);

impl<'a> Palette<'a> {
    /// A bitmask rule declares none, and joins any terrain to itself.
    const FILLED: TerrainId = TerrainId(1);

    pub(crate) fn ids(self) -> Vec<TerrainId> {
        match self.0 {
            Rule::Wang(rule) => rule.terrains().iter().map(|terrain| terrain.id).collect(),
            _ => vec![Self::FILLED],
        }
    }

    pub(crate) fn terrain(self, id: TerrainId) -> Option<&'a Terrain> {
        let Rule::Wang(rule) = self.0 else { return None };
        rule.terrains().iter().find(|terrain| terrain.id == id)
    }

    pub(crate) fn name(self, id: TerrainId) -> String {
        match self.terrain(id) {
            Some(terrain) if !terrain.name.is_empty() => terrain.name.clone(),
            _ if id == TerrainId::EMPTY => "empty".into(),
            _ if matches!(self.0, Rule::Bitmask(_)) => "filled".into(),
            _ => format!("terrain {id}"),
        }
    }

    pub(crate) fn color(self, id: TerrainId) -> Color32 {
        match self.terrain(id).and_then(|terrain| terrain.color) {
            Some([red, green, blue, _]) => Color32::from_rgb(red, green, blue),
            None if id == TerrainId::EMPTY => EMPTY,
            // Steps of the golden ratio keep any run of hues apart.
            None => Hsva::new((id.0 as f32 * 0.618).fract(), 0.75, 0.8, 1.0).into(),
        }
    }
}

/// A pattern as a small picture: quarters for corners, wedges for edges, and else nine squares.
#[derive(Clone, Copy)]
pub(crate) struct Diagram<'a>(pub(crate) &'a Rule, pub(crate) Pattern);

impl Diagram<'_> {
    /// The terrain in each direction that the rule reads.
    fn slots(self) -> Vec<(Direction, TerrainId)> {
        match self {
            Self(Rule::Wang(rule), Pattern::Wang(signature)) => (Direction::ALL.into_iter())
                .filter(|&slot| rule.kind().uses(slot))
                .map(|slot| (slot, signature[slot]))
                .collect(),
            Self(Rule::Bitmask(rule), Pattern::Bitmask(mask)) => (rule.bit_order().iter().enumerate())
                .map(|(bit, &slot)| (slot, TerrainId(u32::from(mask >> bit & 1))))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// A line for each terrain, such as `sand: north east, south east`.
    pub(crate) fn describe(self) -> String {
        let mut slots = self.slots();
        slots.sort_by_key(|&(slot, id)| (std::cmp::Reverse(id), slot));
        let lines = slots.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let places: Vec<_> = run.iter().map(|(slot, _)| slot.name().replace('_', " ")).collect();
            format!("{}: {}", Palette(self.0).name(run[0].1), places.join(", "))
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::hover());
        self.paint(ui.painter(), rect);
        ui.painter().rect_stroke(rect, 0.0, (1.0, Color32::from_gray(110)), StrokeKind::Outside);
        response.on_hover_ui(|ui| _ = ui.label(format!("{}\n{}", self.describe(), self.1)))
    }

    pub(crate) fn paint(self, painter: &egui::Painter, rect: Rect) {
        let (palette, slots, mut mesh) = (Palette(self.0), self.slots(), Mesh::default());
        let kind = if let Rule::Wang(rule) = self.0 { Some(rule.kind()) } else { None };
        let (middle, half, third) = (rect.center(), rect.size() / 2.0, rect.size() / 3.0);
        mesh.add_colored_rect(rect, EMPTY);
        if kind.is_none() {
            mesh.add_colored_rect(Rect::from_center_size(middle, third), palette.color(Palette::FILLED));
        } else {
            mesh.add_colored_rect(Rect::from_center_size(middle, third), ink::GRID);
        }
        for (slot, id) in slots {
            let (step, color) = (vec2(slot.offset().0 as f32, slot.offset().1 as f32), palette.color(id));
            match kind {
                Some(WangKind::Corner) => {
                    mesh.add_colored_rect(Rect::from_two_pos(middle, middle + step * half), color);
                }
                Some(WangKind::Edge) => {
                    let first = mesh.vertices.len() as u32;
                    for corner in [Vec2::ZERO, step + step.rot90(), step - step.rot90()] {
                        mesh.colored_vertex(middle + corner * half, color);
                    }
                    mesh.add_triangle(first, first + 1, first + 2);
                }
                _ => mesh.add_colored_rect(Rect::from_center_size(middle + step * third, third), color),
            }
        }
        painter.add(mesh);
    }
}

#[cfg(test)]
mod tests {
    use sprigg::autotile::Preset;

    use super::*;

    #[test]
    fn patterns_are_told_by_terrain() {
        let (edges, corners) = (Preset::EdgesInOrder.rule(), Preset::CornersInOrder.rule());
        assert_eq!(
            Diagram(&edges, Pattern::Bitmask(0b0110)).describe(),
            "filled: east, south\nempty: north, west"
        );
        let told = Diagram(&corners, Pattern::Wang([0, 1, 0, 0, 0, 0, 0, 1].into())).describe();
        assert!(told.ends_with(": north east, north west\nempty: south east, south west"), "{told}");
    }
}
