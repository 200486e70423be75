//! Grids, and the pivots, cells and views that are measured against them.

use sprigg_grid::{CellIndex, Grid, Pivot, PixelPoint, PixelSize};

use super::Budget;
use crate::json::{Field, Read, Reported, Shape};
use crate::{EntryView, codes};

const GRID: Shape = Shape::new("a grid", &["origin", "frame", "spacing", "rows", "columns", "cell_order"])
    .examples(&[
        ("origin", r#"{"x": 0, "y": 0}"#),
        ("spacing", r#"{"x": 0, "y": 0}"#),
        ("cell_order", r#""row-major""#),
    ]);
const ORIGIN: Shape = Shape::new("an origin", &["x", "y"]);
const FRAME: Shape = Shape::new("a frame size", &["width", "height"]);
const SPACING: Shape = Shape::new("a spacing", &["x", "y"]);
const PIVOT: Shape = Shape::new("a pivot", &["x", "y"]);
const VIEW: Shape = Shape::new("a view", &["row", "column", "rows", "columns"]).optional(&["description"]);
const CELL: Shape = Shape::new("a cell", &[]).optional(&["index", "row", "column"]);

const CELL_FORMS: &str = "write `{\"index\": 0}` or `{\"row\": 0, \"column\": 0}`";

/// A grid's rows and columns, which may be sound when its pixels are not.
#[derive(Clone, Copy)]
pub(super) struct Cells(pub(super) Read<Grid>);

pub(super) fn grid(field: Read<Field<'_>>, budget: &mut Budget<'_>) -> (Read<Grid>, Cells) {
    let Ok((field, object)) = field.and_then(|field| Ok((field, field.object(&GRID)?))) else {
        return (Err(Reported), Cells(Err(Reported)));
    };
    let origin = object.required("origin", |field| pair(field, &ORIGIN, ["x", "y"], 0));
    let frame = object.required("frame", frame_size);
    let spacing = object.required("spacing", |field| pair(field, &SPACING, ["x", "y"], 0));
    let [rows, columns] = ["rows", "columns"].map(|key| object.required(key, count));
    _ = object.required("cell_order", |field| field.choice("a cell order", &[("row-major", ())]));

    let cells = rows.and_then(|rows| unit_grid(field, rows, columns?));
    let grid = cells.and_then(|cells| {
        budget.take_cells(cells.cell_count().into(), field)?;
        let ((x, y), (width, height), spacing) = (origin?, frame?, spacing?);
        let builder = Grid::builder(PixelSize::new(width, height)).origin(PixelPoint::new(x, y));
        let grid = builder.spacing(spacing.0, spacing.1).rows(cells.rows()).columns(cells.columns()).build();
        let advice = "check `origin`, `frame` and `spacing`, which are in pixels";
        grid.map_err(|error| field.refuse(codes::GRID_TOO_LARGE, error.to_string(), advice))
    });
    (grid, Cells(cells))
}

fn unit_grid(field: Field<'_>, rows: u64, columns: u64) -> Read<Grid> {
    let sides = u32::try_from(rows).ok().zip(u32::try_from(columns).ok());
    let build =
        |(rows, columns)| Grid::builder(PixelSize::new(1, 1)).rows(rows).columns(columns).build().ok();
    sides.and_then(build).ok_or_else(|| {
        let message =
            format!("{rows} rows of {columns} columns is over the format's {} cells", Grid::MAX_CELLS);
        field.refuse(codes::GRID_TOO_LARGE, message, "`rows` and `columns` count cells, not pixels")
    })
}

pub(super) fn frame_size(field: Field<'_>) -> Read<(u32, u32)> {
    pair(field, &FRAME, ["width", "height"], 1)
}

fn pair(field: Field<'_>, shape: &Shape, keys: [&str; 2], least: u32) -> Read<(u32, u32)> {
    let object = field.object(shape)?;
    let [first, second] = keys.map(|key| object.required(key, |field| field.integer(least..=u32::MAX)));
    Ok((first?, second?))
}

/// A row, column, index or offset.
pub(super) fn position(field: Field<'_>) -> Read<u64> {
    field.integer(0..=u64::MAX)
}

fn count(field: Field<'_>) -> Read<u64> {
    field.integer(1..=u64::MAX)
}

pub(super) fn pivot(field: Field<'_>) -> Read<Pivot> {
    let object = field.object(&PIVOT)?;
    let fraction = |field: Field<'_>| {
        // The range is checked after rounding, so 1.00000001 passes.
        let fraction = Some(field.number()? as f32).filter(|fraction| (0.0..=1.0).contains(fraction));
        fraction.ok_or_else(|| field.out_of_range("a number from 0 to 1: a pivot is a fraction of the frame"))
    };
    let [x, y] = ["x", "y"].map(|key| object.required(key, fraction));
    Ok(Pivot::new(x?, y?))
}

/// Says which positions a grid has along one axis, as in "the grid has rows 0 to 3".
pub(super) fn range_of(noun: &str, count: u32) -> String {
    match count {
        1 => format!("the grid has only {noun} 0"),
        _ => format!("the grid has {noun}s 0 to {}", count - 1),
    }
}

impl Cells {
    pub(super) fn cell(self, field: Field<'_>) -> Read<CellIndex> {
        if field.is_number() {
            let index = field.raw().parse::<u64>().map(|index| format!("write `{{\"index\": {index}}}`"));
            let advice = index.unwrap_or_else(|_| CELL_FORMS.to_owned());
            return Err(field.refuse(codes::INVALID_CELL, "a bare number is not a cell", advice));
        }
        let object = field.object(&CELL)?;
        let along = |key, noun, count: fn(&Grid) -> u32| {
            object.required(key, |field| {
                let (position, count) = (position(field)?, count(&self.0?));
                u32::try_from(position).ok().filter(|&position| position < count).ok_or_else(|| {
                    let message = format!("{noun} {position} is outside the grid");
                    field.refuse(codes::CELL_OUTSIDE_GRID, message, range_of(noun, count))
                })
            })
        };
        let message = match ["index", "row", "column"].map(|key| object.has(key)) {
            [true, false, false] => return along("index", "cell", Grid::cell_count).map(CellIndex),
            [false, true, true] => {
                let (row, column) =
                    (along("row", "row", Grid::rows), along("column", "column", Grid::columns));
                return self.0?.cell(row?, column?).ok_or(Reported);
            }
            _ if object.has_stray_keys() => return Err(Reported),
            [true, ..] => "a cell cannot have both `index` and a row or column",
            [false, true, false] => "a cell with `row` needs `column`",
            [false, false, true] => "a cell with `column` needs `row`",
            [false, false, false] => "a cell needs `index`, or `row` and `column`",
        };
        Err(field.refuse(codes::INVALID_CELL, message, CELL_FORMS))
    }

    pub(super) fn view(self, field: Field<'_>) -> Read<EntryView> {
        let object = field.object(&VIEW)?;
        let along = |noun, count_key, available: fn(&Grid) -> u32| {
            let (first, length) = (object.required(noun, position), object.required(count_key, count));
            let (first, length, available) = (first?, length?, available(&self.0?));
            let last = u128::from(first) + u128::from(length) - 1;
            if last < available.into() {
                return Ok((first as u32, length as u32));
            }
            let culprit = object.field(if first < available.into() { count_key } else { noun })?;
            let message = format!("the view reaches {noun} {last}, which is outside the grid");
            Err(culprit.refuse(codes::VIEW_OUTSIDE_GRID, message, range_of(noun, available)))
        };
        let (rows, columns) = (along("row", "rows", Grid::rows), along("column", "columns", Grid::columns));
        let description = object.description();
        let ((row, rows), (column, columns)) = (rows?, columns?);
        Ok(EntryView {
            description: description?,
            view: self.0?.view(row, column, rows, columns).ok_or(Reported)?,
        })
    }
}
