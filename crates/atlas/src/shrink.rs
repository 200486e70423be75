//! The search for the smallest page that holds a set of cells.

use sprigg_grid::PixelSize;

use crate::layout::{Layout, area, strategies};
use crate::options::Geometry;
use crate::space::Cell;

/// The search is bounded by the cells that it places, since a clock would not be reproducible.
const PLACEMENTS: usize = 60_000;

/// Lays the same cells out again on a smaller page, if one can be found.
pub(crate) fn shrink(layout: Layout, cells: &[Cell], geometry: &Geometry) -> Layout {
    if layout.fills(geometry.page) {
        return layout;
    }
    let chosen: Vec<_> = layout.spots.iter().map(|&(index, _)| index).collect();
    if geometry.power_of_two {
        let current = geometry.page_around(layout.extent());
        smaller_power_of_two(cells, &chosen, current, geometry.page).unwrap_or(layout)
    } else {
        tighten(layout, cells, &chosen, geometry.page)
    }
}

/// Smaller is better, and then squarer.
fn rank(page: PixelSize) -> (u64, u32, u32) {
    (page.area(), page.width.max(page.height), page.height)
}

fn smaller_power_of_two(
    cells: &[Cell],
    chosen: &[usize],
    current: PixelSize,
    limit: PixelSize,
) -> Option<Layout> {
    let sides = |limit: u32| (0..=limit.ilog2()).map(|power| 1 << power);
    let mut pages: Vec<_> = sides(limit.width)
        .flat_map(|width| sides(limit.height).map(move |height| PixelSize::new(width, height)))
        .filter(|&page| rank(page) < rank(current))
        .collect();
    pages.sort_by_key(|&page| rank(page));
    pages.into_iter().find_map(|page| Layout::by_any_strategy(cells, chosen, page))
}

fn tighten(mut best: Layout, cells: &[Cell], chosen: &[usize], limit: PixelSize) -> Layout {
    let needed = area(cells, chosen);
    let strategies = strategies(chosen.len());
    let orders: Vec<_> = strategies.iter().map(|(order, _)| order.sort(cells, chosen)).collect();
    let least_width = |&index: &usize| {
        let cell = cells[index];
        if cell.turnable { cell.short_side() } else { cell.size.width }
    };
    let square = needed.isqrt() as u32;
    let narrow = chosen.iter().map(least_width).fold(square * 2 / 3, u32::max);
    let narrow = narrow.max(needed.div_ceil(limit.height.into()) as u32).min(limit.width);
    let widths = (narrow.max(square) * 3 / 2).min(limit.width) - narrow + 1;

    let attempts = (PLACEMENTS / chosen.len()).clamp(strategies.len(), chosen.len() * 24);
    for attempt in 0..attempts {
        let (round, strategy) = (attempt / strategies.len(), attempt % strategies.len());
        // Steps of the golden ratio cover the widths evenly, however few are taken.
        let step = (round as u32 + 1).wrapping_mul(0x9e37_79b9);
        let width = narrow + ((u64::from(step) * u64::from(widths)) >> 32) as u32;
        let mut target = rank(best.extent()).0;
        for _ in 0..8 {
            let height = (target / u64::from(width)).min(limit.height.into()) as u32;
            let page = PixelSize::new(width, height);
            if page.area() < needed {
                break;
            }
            match Layout::of_all(cells, &orders[strategy], page, strategies[strategy].1) {
                Some(layout) if rank(layout.extent()) < rank(best.extent()) => best = layout,
                _ => break,
            }
            let reached = best.extent().area();
            target = reached - (reached - needed) / 4 - 1;
        }
    }
    best
}
