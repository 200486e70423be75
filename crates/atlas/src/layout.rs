//! Laying cells out on one page. No one way is best for every set, so several are tried.

use std::cmp::Reverse;

use sprigg_grid::PixelSize;

use crate::space::{Cell, Fit, Space, Spot};

/// Cells on a page, each known by its index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub spots: Vec<(usize, Spot)>,
}

impl Layout {
    /// Places every cell in the order given, or fails.
    pub(crate) fn of_all(cells: &[Cell], order: &[usize], page: PixelSize, fit: Fit) -> Option<Self> {
        let mut space = Space::new(page, narrowest(cells, order));
        let spots = order.iter().map(|&index| Some((index, space.insert(cells[index], fit)?)));
        Some(Self { spots: spots.collect::<Option<_>>()? })
    }

    /// Places every chosen cell by the first strategy that can.
    pub(crate) fn by_any_strategy(cells: &[Cell], chosen: &[usize], page: PixelSize) -> Option<Self> {
        if area(cells, chosen) > page.area() {
            return None;
        }
        let lay_out =
            |&(order, fit): &(Order, Fit)| Self::of_all(cells, &order.sort(cells, chosen), page, fit);
        strategies(chosen.len()).iter().find_map(lay_out)
    }

    /// The size of the smallest page that holds it.
    pub(crate) fn extent(&self) -> PixelSize {
        self.spots.iter().fold(PixelSize::default(), |size, (_, spot)| {
            PixelSize::new(size.width.max(spot.rect.right), size.height.max(spot.rect.bottom))
        })
    }

    /// Whether it leaves so little of a page that no search could gain more than a pixel in 250.
    pub(crate) fn fills(&self, page: PixelSize) -> bool {
        self.used() * 250 >= page.area() * 249
    }

    pub(crate) fn used(&self) -> u64 {
        self.spots.iter().map(|(_, spot)| spot.rect.size().area()).sum()
    }
}

/// What goes first. Large cells always do, since small ones can fill the gaps that they leave.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Area,
    /// A cell that may turn counts as standing on its short side.
    Height,
    /// A cell that may turn counts as standing on its short side.
    Width,
}

const STRATEGIES: [(Order, Fit); 6] = [
    (Order::Height, Fit::Top),
    (Order::Area, Fit::Area),
    (Order::Height, Fit::ShortSide),
    (Order::Width, Fit::ShortSide),
    (Order::Area, Fit::ShortSide),
    (Order::Width, Fit::Top),
];

/// With more cells than this on a page, rows of equal height waste almost nothing. The other strategies then gain
/// nothing, and each cell costs them more the more there are.
const CROWD: usize = 8192;

/// The strategies that are worth trying for a page of so many cells.
pub(crate) fn strategies(cells: usize) -> &'static [(Order, Fit)] {
    if cells > CROWD { &STRATEGIES[..1] } else { &STRATEGIES }
}

impl Order {
    pub(crate) fn sort(self, cells: &[Cell], chosen: &[usize]) -> Vec<usize> {
        let mut order = chosen.to_vec();
        order.sort_by_cached_key(|&index| {
            let cell = cells[index];
            let PixelSize { width, height } =
                if cell.turnable { PixelSize::new(cell.short_side(), cell.long_side()) } else { cell.size };
            let key = match self {
                Self::Area => (width * height, cell.long_side()),
                Self::Height => (height, width),
                Self::Width => (width, height),
            };
            (Reverse(key), index)
        });
        order
    }
}

pub(crate) fn area(cells: &[Cell], chosen: &[usize]) -> u64 {
    chosen.iter().map(|&index| cells[index].size.area()).sum()
}

pub(crate) fn narrowest(cells: &[Cell], chosen: &[usize]) -> u32 {
    chosen.iter().map(|&index| cells[index].short_side()).min().unwrap_or(1)
}
