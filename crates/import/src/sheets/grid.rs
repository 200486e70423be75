//! Cuts an image into equal frames, and says so if that leaves some of it out.

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::{Grid, GridError, Pivot, PixelRect, PixelSize};
use sprigg_pixels::Image;
use sprigg_sheet::{Sheet, SheetBuilder};

use crate::codes;
use crate::{GridOptions, Job, SheetOption};

/// How many grids the advice lists.
const SUGGESTIONS: usize = 3;
/// The widest margin or spacing that is suggested.
const WIDEST_GAP: u32 = 4;

pub(super) fn cut(job: &mut Job<'_>, image: &Image, options: GridOptions) -> Option<SheetBuilder> {
    let misfit = |message| {
        Diagnostic::new(codes::INVALID_SHEET, message)
            .with_advice("check the grid's frame size, margin, spacing and count")
            .with_path(SheetOption::Grid.key())
    };
    let size = image.size();
    let grid = job.check(lay(size, options).map_err(|error| misfit(error.to_string())))?;
    let (cells, count) = (grid.cell_count(), options.count.unwrap_or(grid.cell_count()));
    if !(1..=cells).contains(&count) {
        let asked = options.count.map(|count| format!(", not {count}")).unwrap_or_default();
        job.problem(misfit(format!("an image of {size} holds {cells} frames of {}{asked}", options.frame)));
        return None;
    }
    job.check_frames(cells.into())?;
    if options.count.is_none()
        && let Some(sides) = remainder(image, &grid)
    {
        let (frame, file) = (options.frame, quote(&job.name()));
        let message =
            format!("frames of {frame} leave out visible pixels at the {sides} of {file}, which is {size}");
        let fitting: Vec<_> = fitting(image, options).map(describe).collect();
        let advice = format!("if that is meant, give the grid a `count` of {cells}");
        let advice = if fitting.is_empty() {
            advice
        } else {
            format!("these grids would fit: {}; or, {advice}", fitting.join(", "))
        };
        job.problem(
            Diagnostic::new(codes::GRID_REMAINDER, message)
                .with_advice(advice)
                .with_path(SheetOption::Grid.key()),
        );
    }
    let mut builder = Sheet::from_grid(size, grid, Pivot::default());
    builder.frames_mut().truncate(count as usize);
    Some(builder)
}

pub(super) fn lay(image: PixelSize, options: GridOptions) -> Result<Grid, GridError> {
    Grid::builder(options.frame).spacing(options.spacing, options.spacing).fill(image, options.margin).build()
}

/// The sides on which something shows where a further cell would start. Margins and spacing may hold guide lines.
pub(super) fn remainder(image: &Image, grid: &Grid) -> Option<&'static str> {
    let (margin, end, gap) = (grid.origin(), grid.extent(), grid.spacing());
    let (right, bottom) = (image.size().width - margin.x, image.size().height - margin.y);
    let shows_from =
        |x: u32, y: u32| x < right && y < bottom && shows(image, PixelRect::new(x, y, right - x, bottom - y));
    let at_right = shows_from(end.width.saturating_add(gap.width), margin.y);
    match (at_right, shows_from(margin.x, end.height.saturating_add(gap.height))) {
        (true, true) => Some("right and bottom"),
        (true, false) => Some("right"),
        (false, true) => Some("bottom"),
        (false, false) => None,
    }
}

/// The grids that take the image exactly, from the most like `asked`. One with other gaps needs them to be clear.
fn fitting(image: &Image, asked: GridOptions) -> impl Iterator<Item = GridOptions> {
    let size = image.size();
    let others = (0..=WIDEST_GAP).flat_map(|margin| (0..=WIDEST_GAP).map(move |spacing| (margin, spacing)));
    let own = (asked.margin, asked.spacing);
    let mut grids = Vec::new();
    for (margin, spacing) in others.filter(|&gaps| gaps != own).chain([own]) {
        let [widths, heights] =
            [(size.width, asked.frame.width), (size.height, asked.frame.height)].map(|(side, asked)| {
                nearest_sides(side.saturating_sub(margin.saturating_mul(2)), spacing, asked)
            });
        let frames =
            widths.iter().flat_map(|&width| heights.iter().map(move |&height| PixelSize::new(width, height)));
        grids.extend(frames.map(|frame| {
            let mut grid = GridOptions::new(frame);
            (grid.margin, grid.spacing) = (margin, spacing);
            grid
        }));
    }
    grids.sort_by_key(|GridOptions { frame, margin, spacing, .. }| {
        (
            unlikeness(frame.width, asked.frame.width) + unlikeness(frame.height, asked.frame.height),
            *margin,
            *spacing,
        )
    });
    let loses_nothing = move |options: &GridOptions| {
        (options.margin, options.spacing) == own
            || lay(size, *options).is_ok_and(|grid| grid.cell_count() > 1 && has_clear_gaps(image, &grid))
    };
    grids.into_iter().filter(loses_nothing).take(SUGGESTIONS)
}

/// The two sides nearest to `asked` whose cells fill `room` exactly.
fn nearest_sides(room: u32, gap: u32, asked: u32) -> Vec<u32> {
    let fills =
        |&side: &u32| (u64::from(room) + u64::from(gap)).is_multiple_of(u64::from(side) + u64::from(gap));
    let mut sides: Vec<_> = (1..=room).filter(fills).collect();
    sides.sort_by_key(|&side| unlikeness(side, asked));
    sides.truncate(2);
    sides
}

/// The larger as a percentage of the smaller.
fn unlikeness(a: u32, b: u32) -> u64 {
    100 * u64::from(a.max(b)) / u64::from(a.min(b))
}

fn has_clear_gaps(image: &Image, grid: &Grid) -> bool {
    let (size, margin, cell, gap) = (image.size(), grid.origin().x, grid.cell_size(), grid.spacing().width);
    let outside = |side: u32, cell: u32| {
        (0..side)
            .filter(move |&at| at < margin || at >= side - margin || (at - margin) % (cell + gap) >= cell)
    };
    let rows = outside(size.height, cell.height).map(|y| PixelRect::new(0, y, size.width, 1));
    let columns = outside(size.width, cell.width).map(|x| PixelRect::new(x, 0, 1, size.height));
    !rows.chain(columns).any(|line| shows(image, line))
}

fn shows(image: &Image, area: PixelRect) -> bool {
    image.visible_bounds(area).is_some()
}

fn describe(GridOptions { frame, margin, spacing, .. }: GridOptions) -> String {
    let gaps = match (margin, spacing) {
        (0, 0) => String::new(),
        (_, 0) => format!(" with margin {margin}"),
        (0, _) => format!(" with spacing {spacing}"),
        _ => format!(" with margin {margin} and spacing {spacing}"),
    };
    format!("{}x{}{gaps}", frame.width, frame.height)
}
