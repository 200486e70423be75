//! What is marked over a map: its cells, objects and collision shapes.

use egui::{Align2, Color32, Rect, vec2};
use sprigg::grid::{MapCell, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg::tilemap::{Object, Orientation, Projection, Shape};

use super::scene::{Scene, outline};
use crate::canvas::{Canvas, ink};
use crate::panels::parts::{Outline, mark_shape, trace_shape};

/// More marks of one kind would hide the art, and slow each frame.
const MOST_MARKS: usize = 4000;

/// Each overlay gives whether it had to be left out, or cut short.
pub(super) fn grid(canvas: &Canvas<'_>, scene: &Scene) -> bool {
    let projection = scene.map.projection;
    let seen = scene.map.visible_area(canvas.visible());
    let cells = scene.map.area.map_or(seen, |area| area.intersection(seen));
    let size = projection.cell_bounds(MapCell::ZERO).size();
    if matches!(projection.orientation(), Orientation::Orthogonal(_)) {
        canvas.grid(projection.area_bounds(cells), size);
        return false;
    }
    if size.x.min(size.y) * canvas.zoom() < 10.0 {
        return true;
    }
    let visible = canvas.visible();
    for cell in cells.cells().filter(|&cell| projection.cell_bounds(cell).overlaps(visible)) {
        canvas.polygon(projection.outline(cell).corners().to_vec(), ink::GRID.gamma_multiply(0.7));
    }
    false
}

pub(super) fn objects(canvas: &Canvas<'_>, scene: &Scene, has_names: bool) -> bool {
    let shown = scene.layers().filter_map(|(layer, offset)| Some((layer.objects()?, offset)));
    let shown = shown.flat_map(|(objects, offset)| {
        objects.objects_in(moved(canvas.visible(), -offset)).map(move |object| (object, offset))
    });
    let shown: Vec<_> = shown.take(MOST_MARKS).collect();
    for &(object, offset) in &shown {
        // A tile object shows by itself, so its frame need only be hinted.
        let is_faint =
            !object.visible || object.picture.is_some() || matches!(object.shape, Shape::Tile { .. });
        mark_shape(
            canvas,
            &outline(object, offset),
            ink::BLUE.gamma_multiply(if is_faint { 0.5 } else { 1.0 }),
        );
    }
    let mut taken = Vec::<Rect>::new();
    for &(object, offset) in shown.iter().filter(|(object, _)| has_names && !name(object).is_empty()) {
        let bounds = moved(object.bounds(), offset);
        let top = WorldPoint::new(bounds.center().x, bounds.max.y + 5.0 / canvas.zoom());
        let (at, anchor, text) = (top, Align2::CENTER_BOTTOM, name(object));
        // About the size of its label. One that would cover another waits for a closer zoom.
        let room = anchor.anchor_size(canvas.to_ui(at), vec2(8.0 + 6.0 * text.chars().count() as f32, 18.0));
        if !taken.iter().any(|other| other.intersects(room)) {
            canvas.label(at, anchor, text, ink::BLUE);
            taken.push(room);
        }
    }
    shown.len() == MOST_MARKS
}

/// LDtk's entities have only a class.
pub(super) fn name(object: &Object) -> &str {
    if object.name.is_empty() { &object.class } else { &object.name }
}

pub(super) fn collision(canvas: &Canvas<'_>, scene: &Scene) -> bool {
    let shapes = scene.layers().flat_map(|(layer, offset)| {
        // Colliders have the layer's own offset already, but not its parallax.
        let drift = offset - layer.offset;
        scene.map.layer_colliders_in(layer, moved(canvas.visible(), -drift)).map(move |collider| {
            Outline::new(
                &collider.object.shape,
                Transform::from(WorldPoint::ZERO + drift) * collider.transform,
            )
        })
    });
    shapes.take(MOST_MARKS).inspect(|shape| trace_shape(canvas, shape, ink::PINK)).count() == MOST_MARKS
}

pub(super) fn cell(canvas: &Canvas<'_>, projection: Projection, cell: MapCell, color: Color32) {
    mark_shape(canvas, &projection.outline(cell), color);
}

fn moved(rect: WorldRect, step: WorldVector) -> WorldRect {
    WorldRect { min: rect.min + step, max: rect.max + step }
}
