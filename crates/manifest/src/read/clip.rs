use std::collections::BTreeMap;
use std::time::Duration;

use sprigg_animation::{Repeat, Step};
use sprigg_grid::CellIndex;

use super::grid::Cells;
use crate::json::{Field, Object, Read, Reported, Shape, every};
use crate::{Clip, TileClip, codes};

const CLIP: Shape = Shape::new("a clip", &["frames", "loop"])
    .optional(&["description"])
    .misplaced(&[("target", "remove it: only a tileset's animations have a target")]);
const TILE_CLIP: Shape =
    Shape::new("a tile animation", &["target", "frames", "loop"]).optional(&["description"]);
const FRAME: Shape = Shape::new("a frame", &["cell", "duration_ms"]);

/// The cells that a tileset's animations have claimed so far.
pub(super) type Targets<'a> = BTreeMap<CellIndex, Field<'a>>;

pub(super) fn sprite_clip(field: Field<'_>, cells: Cells) -> Read<Clip> {
    clip(&field.object(&CLIP)?, cells)
}

pub(super) fn tile_clip<'a>(field: Field<'a>, cells: Cells, targets: &mut Targets<'a>) -> Read<TileClip> {
    let object = field.object(&TILE_CLIP)?;
    let target = object.required("target", |field| {
        let target = cells.cell(field)?;
        let Some(earlier) = targets.insert(target, field) else { return Ok(target) };
        let problem = field
            .problem(codes::DUPLICATE_TARGET, format!("two animations have cell {target} as their target"))
            .with_advice("give each animation a cell of its own");
        Err(field.report(earlier.note(problem, "the other one")))
    });
    let clip = clip(&object, cells);
    Ok(TileClip { target: target?, clip: clip? })
}

fn clip(object: &Object<'_>, cells: Cells) -> Read<Clip> {
    let frames = object.required("frames", |field| {
        every(field.some_items("a frame")?.into_iter().map(|field| frame(field, cells)))
    });
    let (repeat, description) = (object.required("loop", repeat), object.description());
    Ok(Clip::new(frames?, repeat?).map_err(|_| Reported)?.with_description(description?))
}

fn frame(field: Field<'_>, cells: Cells) -> Read<Step<CellIndex>> {
    let object = field.object(&FRAME)?;
    let cell = object.required("cell", |field| cells.cell(field));
    let duration = object.required("duration_ms", duration);
    Ok(Step::new(cell?, duration?))
}

pub(super) fn duration(field: Field<'_>) -> Read<Duration> {
    field.integer(1..=i64::MAX.unsigned_abs()).map(Duration::from_millis)
}

pub(super) fn repeat(field: Field<'_>) -> Read<Repeat> {
    Ok(if field.boolean()? { Repeat::Forever } else { Repeat::Once })
}
