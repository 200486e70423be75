//! Finding the frames of a bare image, by the clear pixels between them.

use std::cmp::Reverse;

use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;
use sprigg_sheet::{GridOptions, SheetOptions};

/// A smaller cell is more likely a gap in a drawing.
const SMALLEST_CELL: u32 = 4;
const WIDEST_GAP: u32 = 4;
/// With more parts than this, an image is noise or text, and no sheet.
const MOST_PARTS: usize = 4096;

/// How an image seems to be laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detected {
    /// In equal frames.
    Grid(GridOptions),
    /// As sprites that lie anywhere. They are listed row by row.
    Regions(Vec<PixelRect>),
}

impl Detected {
    /// Looks for a grid whose lines cut through nothing, and failing that, for separate sprites. `None` if the image
    /// seems to be one picture. It is a guess, so show it to the user.
    ///
    /// ```
    /// use sprigg_import::grid::PixelSize;
    /// use sprigg_import::pixels::{Color, Image};
    /// use sprigg_import::{Detected, GridOptions};
    ///
    /// let blob = |x: u32, y: u32| (2..9).contains(&(x % 12)) && y > 0;
    /// let strip = Image::from_fn(PixelSize::new(48, 10), |at| if blob(at.x, at.y) { Color::WHITE } else { Color::CLEAR });
    /// assert_eq!(Detected::of(&strip), Some(Detected::Grid(GridOptions::new(PixelSize::new(12, 10)))));
    /// ```
    pub fn of(image: &Image) -> Option<Self> {
        let parts = parts(image)?;
        match grid(image, figures(&parts)) {
            Some(grid) => Some(Self::Grid(counted_grid(image, grid))),
            None => (figures(&parts) > 1).then(|| Self::Regions(in_rows(parts))),
        }
    }

    /// Has the options cut an image so.
    pub fn apply(self, options: &mut SheetOptions) {
        (options.grid, options.regions) = match self {
            Self::Grid(grid) => (Some(grid), Vec::new()),
            Self::Regions(regions) => (None, regions),
        };
    }
}

/// The grid with a `count` that ends at the last frame that shows anything, unless all are taken and nothing is left over.
pub fn counted_grid(image: &Image, mut options: GridOptions) -> GridOptions {
    options.count = super::grid::lay(image.size(), options).ok().and_then(|grid| {
        let shown = (1..)
            .zip(grid.rects())
            .filter(|it| image.visible_bounds(it.1).is_some())
            .last()
            .map_or(1, |it| it.0);
        (shown < grid.cell_count() || super::grid::remainder(image, &grid).is_some()).then_some(shown)
    });
    options
}

/// Sparks and dust lie apart from their figure, and are no sprites.
fn figures(parts: &[PixelRect]) -> usize {
    let largest = parts.iter().map(|it| it.size().area()).max().unwrap_or(0);
    parts
        .iter()
        .filter(|it| it.size().area() * 8 >= largest && it.width.max(it.height) >= SMALLEST_CELL)
        .count()
}

/// Of the grids that fill the most frames, the one with the least between them.
fn grid(image: &Image, figures: usize) -> Option<GridOptions> {
    let size = image.size();
    let shows = |x, y| image.get(PixelPoint::new(x, y)).is_some_and(|color| color.a > 0);
    let (columns, rows) =
        (lines(size.width, size.height, shows), lines(size.height, size.width, |y, x| shows(x, y)));
    let gaps = (0..=WIDEST_GAP).flat_map(|spacing| (0..=WIDEST_GAP).map(move |margin| (margin, spacing)));
    let grids = gaps.filter_map(|(margin, spacing)| {
        let mut grid =
            GridOptions::new(PixelSize::new(side(&columns, margin, spacing)?, side(&rows, margin, spacing)?));
        (grid.margin, grid.spacing) = (margin, spacing);
        let filled = super::grid::lay(size, grid)
            .ok()?
            .rects()
            .filter(|&it| image.visible_bounds(it).is_some())
            .count();
        (filled > 1 && figures > 1 && 2 * figures <= 3 * filled).then_some((filled, grid))
    });
    grids.min_by_key(|&(filled, _)| Reverse(filled)).map(|it| it.1)
}

/// A row or a column of pixels.
struct Line {
    is_clear: bool,
    /// How many of its visible pixels have one beside them in the line before.
    joints: u64,
}

fn lines(count: u32, length: u32, shows: impl Fn(u32, u32) -> bool) -> Vec<Line> {
    let line = |at| {
        let visible = || (0..length).filter(|&along| shows(at, along));
        Line {
            is_clear: visible().next().is_none(),
            joints: visible().filter(|&along| at > 0 && shows(at - 1, along)).count() as u64,
        }
    };
    (0..count).map(line).collect()
}

/// The least cell that fills the lines, cuts through next to nothing, and leaves no lane empty before the last.
fn side(lines: &[Line], margin: u32, spacing: u32) -> Option<u32> {
    let is_clear = |lines: &[Line]| lines.iter().all(|line| line.is_clear);
    let (before, rest) = lines.split_at_checked(margin as usize)?;
    let (inner, after) = rest.split_at(rest.len().checked_sub(before.len())?);
    let (room, joints) = (inner.len() as u32, inner.iter().map(|line| line.joints).sum::<u64>());
    (is_clear(before) && is_clear(after)).then_some(())?;
    (SMALLEST_CELL..=room).filter(|cell| (room + spacing).is_multiple_of(cell + spacing)).find(|&cell| {
        let cells = inner.chunks((cell + spacing) as usize);
        // Figures that fill their frames may touch, but by far less than a line through one would cut.
        let (cut, edges) = (cells.clone().map(|it| it[0].joints).sum::<u64>(), cells.len() as u64 - 1);
        cut * u64::from(room) * 10 <= joints * edges
            && cells.clone().all(|it| is_clear(&it[cell as usize..]))
            && cells.map(is_clear).is_sorted()
    })
}

/// The bounds of each group of visible pixels that touch, with any that lie within another's left out.
fn parts(image: &Image) -> Option<Vec<PixelRect>> {
    let PixelSize { width, height } = image.size();
    let mut unseen: Vec<_> = image.pixels().map(|color| color.a > 0).collect();
    let (mut parts, mut waiting, index) =
        (Vec::<PixelRect>::new(), Vec::new(), |x: u32, y: u32| y as usize * width as usize + x as usize);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if !std::mem::take(&mut unseen[index(x, y)]) {
            continue;
        }
        let (mut min, mut max) = (PixelPoint::new(x, y), PixelPoint::new(x, y));
        waiting.push((x, y));
        while let Some((x, y)) = waiting.pop() {
            (min.x, max.x, max.y) = (min.x.min(x), max.x.max(x), max.y.max(y));
            for y in y.saturating_sub(1)..(y + 2).min(height) {
                let beside = (x.saturating_sub(1)..(x + 2).min(width))
                    .filter(|&x| std::mem::take(&mut unseen[index(x, y)]));
                waiting.extend(beside.map(|x| (x, y)));
            }
        }
        let part = PixelRect::new(min.x, min.y, max.x - min.x + 1, max.y - min.y + 1);
        let holds = |outer: &PixelRect| {
            outer.x <= part.x
                && outer.y <= part.y
                && part.right() <= outer.right()
                && part.bottom() <= outer.bottom()
        };
        if !parts.iter().any(holds) {
            parts.push(part);
        }
        (parts.len() <= MOST_PARTS).then_some(())?;
    }
    Some(parts)
}

/// They come sorted by their tops.
fn in_rows(parts: Vec<PixelRect>) -> Vec<PixelRect> {
    let (mut row, mut floor) = (0, 0);
    let mut keyed: Vec<_> = parts
        .into_iter()
        .map(|part| {
            row += u32::from(u64::from(part.y) >= floor);
            floor = if u64::from(part.y) >= floor { part.bottom() } else { floor.min(part.bottom()) };
            (row, part)
        })
        .collect();
    keyed.sort_by_key(|&(row, part)| (row, part.x));
    keyed.into_iter().map(|it| it.1).collect()
}
