//! The free space of a page, as the largest rectangles that fit in it, which may overlap. This is
//! the method known as `MaxRects`. All lengths are in blocks.

use sprigg_grid::PixelSize;

/// How many bands a page is cut into, at most.
const BANDS: u32 = 64;
/// With more freed rectangles than this, starting afresh is quicker than mending.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Rect {
    pub(crate) const fn size(self) -> PixelSize {
        PixelSize::new(self.right - self.left, self.bottom - self.top)
    }

    const fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && self.right >= other.right
            && self.bottom >= other.bottom
    }

    /// The largest parts on each side of `hole`. Where there is nothing, the part is inside out.
    const fn around(self, hole: Self) -> [Self; 4] {
        [
            Self { right: hole.left, ..self },
            Self { left: hole.right, ..self },
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
        ]
    }

    const fn is_at_least(self, side: u32) -> bool {
        self.left + side <= self.right && self.top + side <= self.bottom
    }

    const fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    #[expect(clippy::needless_bitwise_bool, reason = "in the innermost loop, branches would be mispredicted")]
    const fn touches(self, other: Self) -> bool {
        (self.left <= other.right)
            & (other.left <= self.right)
            & (self.top <= other.bottom)
            & (other.top <= self.bottom)
    }
}

/// The room that a picture needs, with its border.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub size: PixelSize,
    pub turnable: bool,
}

impl Cell {
    pub(crate) fn fits(self, room: PixelSize) -> bool {
        let PixelSize { width, height } = self.size;
        (width <= room.width && height <= room.height)
            || (self.turnable && height <= room.width && width <= room.height)
    }

    pub(crate) fn short_side(self) -> u32 {
        self.size.width.min(self.size.height)
    }

    pub(crate) fn long_side(self) -> u32 {
        self.size.width.max(self.size.height)
    }
}

/// Where a cell lies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub rect: Rect,
    pub turned: bool,
}

impl Spot {
    /// The spot that fills a page.
    pub(crate) fn whole(page: PixelSize) -> Self {
        Self { rect: Rect { left: 0, top: 0, right: page.width, bottom: page.height }, turned: false }
    }
}

/// Which free rectangle a cell goes into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Where its bottom edge is highest.
    Top,
    /// Where the narrower of the two strips left over is narrowest.
    ShortSide,
    /// The smallest.
    Area,
}

/// Different spots never tie, so a choice does not depend on how the free rectangles are stored.
pub(crate) type Score = ([u32; 4], bool);

/// The free rectangles that start in some rows of the page, and bounds that let a search skip them.
#[derive(Clone, Debug, Default)]
struct Band {
    free: Vec<Rect>,
    bottom: u32,
    largest: PixelSize,
    short_side: u32,
}

impl Band {
    fn cover(&mut self, rect: Rect) {
        let PixelSize { width, height } = rect.size();
        self.bottom = self.bottom.max(rect.bottom);
        self.largest = PixelSize::new(self.largest.width.max(width), self.largest.height.max(height));
        self.short_side = self.short_side.max(width.min(height));
    }

    fn measure(&mut self) {
        let free = std::mem::take(self).free;
        for &rect in &free {
            self.cover(rect);
        }
        self.free = free;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Space {
    bands: Vec<Band>,
    band_height: u32,
    /// No cell is narrower than this, so narrower gaps are forgotten.
    narrowest: u32,
    // Kept between calls to save allocating.
    pieces: Vec<Rect>,
    neighbors: Vec<Rect>,
}

impl Space {
    pub(crate) fn new(page: PixelSize, narrowest: u32) -> Self {
        let band_height = page.height.div_ceil(BANDS).max(narrowest.saturating_mul(4));
        let bands = vec![Band::default(); page.height.div_ceil(band_height) as usize];
        let mut space = Self { bands, band_height, narrowest, pieces: Vec::new(), neighbors: Vec::new() };
        space.push(Spot::whole(page).rect);
        space
    }

    /// Finds a cell its place, and takes it.
    pub(crate) fn insert(&mut self, cell: Cell, fit: Fit) -> Option<Spot> {
        let (_, spot) = self.find(cell, fit)?;
        self.occupy(spot.rect);
        Some(spot)
    }

    /// The best place for a cell, after its score. Lower scores are better.
    pub(crate) fn find(&self, cell: Cell, fit: Fit) -> Option<(Score, Spot)> {
        let PixelSize { width, height } = cell.size;
        let ways = [(width, height, false), (height, width, true)];
        let ways = &ways[..if cell.turnable && width != height { 2 } else { 1 }];
        let mut best: Option<(Score, Spot)> = None;
        for (index, band) in (0..).zip(&self.bands) {
            let highest = index * self.band_height + cell.short_side();
            if fit == Fit::Top && best.is_some_and(|(_, spot)| spot.rect.bottom < highest) {
                break;
            }
            if band.short_side < cell.short_side() || !cell.fits(band.largest) {
                continue;
            }
            for free in &band.free {
                let (room, Rect { left, top, .. }) = (free.size(), *free);
                for &(width, height, turned) in ways {
                    if width > room.width || height > room.height {
                        continue;
                    }
                    let (across, down) = (room.width - width, room.height - height);
                    let score = match fit {
                        Fit::Top => [top + height, left, top, 0],
                        Fit::ShortSide => [across.min(down), across.max(down), top, left],
                        Fit::Area => [room.width * room.height, across.min(down), top, left],
                    };
                    let score = (score, turned);
                    if best.is_none_or(|(least, _)| score < least) {
                        let rect = Rect { left, top, right: left + width, bottom: top + height };
                        best = Some((score, Spot { rect, turned }));
                    }
                }
            }
        }
        best
    }

    /// Cuts `used` out of every free rectangle.
    pub(crate) fn occupy(&mut self, used: Rect) {
        let Self { pieces, neighbors, narrowest, .. } = self;
        pieces.clear();
        neighbors.clear();
        let reach = (used.bottom / self.band_height) as usize + 1;
        for band in self.bands.iter_mut().take(reach).filter(|band| band.bottom >= used.top) {
            let count = band.free.len();
            band.free.retain(|&free| {
                if !free.touches(used) {
                    return true;
                }
                if !free.overlaps(used) {
                    neighbors.push(free);
                    return true;
                }
                pieces.extend(free.around(used).into_iter().filter(|it| it.is_at_least(*narrowest)));
                false
            });
            if band.free.len() != count {
                band.measure();
            }
        }
        // Every piece touches `used`, so whatever contains a piece touches it too.
        while let Some(piece) = self.pieces.pop() {
            if !self.neighbors.iter().chain(&self.pieces).any(|other| other.contains(piece)) {
                self.neighbors.push(piece);
                self.push(piece);
            }
        }
    }

    /// Gives `freed` back, leaving the same free rectangles as if only `used` had ever been placed.
    pub(crate) fn reclaim(&mut self, page: PixelSize, freed: &[Rect], used: impl Iterator<Item = Rect>) {
        if freed.len() > FEW {
            *self = Self::new(page, self.narrowest);
            used.for_each(|rect| self.occupy(rect));
            return;
        }
        // Cut up the whole page again, but follow only the pieces that reach into freed room.
        let is_new =
            |piece: &Rect| piece.is_at_least(self.narrowest) && freed.iter().any(|it| it.overlaps(*piece));
        let mut grown = vec![Spot::whole(page).rect];
        for used in used {
            let cut = grown.extract_if(.., |free| free.overlaps(used));
            self.pieces.extend(cut.flat_map(|free| free.around(used)).filter(is_new));
            while let Some(piece) = self.pieces.pop() {
                if !grown.iter().chain(&self.pieces).any(|other| other.contains(piece)) {
                    grown.push(piece);
                }
            }
        }
        // The bands' bounds stay true: they need only be large enough.
        for band in &mut self.bands {
            band.free.retain(|&free| !grown.iter().any(|other| other.contains(free)));
        }
        for rect in grown {
            self.push(rect);
        }
    }

    fn push(&mut self, rect: Rect) {
        let band = &mut self.bands[(rect.top / self.band_height) as usize];
        band.free.push(rect);
        band.cover(rect);
    }
}
