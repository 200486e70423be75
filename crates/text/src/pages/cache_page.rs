use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::Image;

use super::BLANK;
use super::picture::PictureKey;

/// More changes than this, if nobody takes them, are reported as the whole page.
const MAX_CHANGES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CacheKey {
    /// The font's address.
    pub(super) font: usize,
    pub(super) picture: PictureKey,
}

/// One page of a cache, cut into rows that fill from the left and are evicted whole.
#[derive(Debug)]
pub(super) struct CachePage {
    pub(super) image: Image,
    pub(super) generation: u64,
    pub(super) changes: Vec<PixelRect>,
    /// They cover the page from top to bottom, and no two empty ones are neighbours.
    rows: Vec<Row>,
    last_serial: u64,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) top: u32,
    /// Tells it from other rows that have had its place. It is 0 while the row is empty.
    pub(super) serial: u64,
    height: u32,
    filled: u32,
    /// The last frame to use it, or 0 while it is empty.
    used: u64,
    keys: Vec<CacheKey>,
}

impl Row {
    fn empty(top: u32, height: u32) -> Self {
        Self { top, height, ..Self::default() }
    }

    const fn is_empty(&self) -> bool {
        self.filled == 0
    }
}

impl CachePage {
    pub(super) fn new(side: u32) -> Self {
        let image = Image::filled(PixelSize::new(side, side), BLANK);
        Self { image, generation: 0, changes: Vec::new(), rows: vec![Row::empty(0, side)], last_serial: 0 }
    }

    pub(super) fn row_at(&self, y: u32) -> &Row {
        &self.rows[self.index_at(y)]
    }

    /// Marks the row at `y` as used.
    pub(super) fn touch(&mut self, y: u32, frame: u64) {
        let index = self.index_at(y);
        self.rows[index].used = frame;
    }

    /// A place in a row that is not much too tall, or else in a new row.
    pub(super) fn snug_room(&self, size: PixelSize) -> Option<PixelPoint> {
        let tallest = row_height(size.height + size.height / 2);
        self.room(size, |row| !row.is_empty() && row.height <= tallest)
            .or_else(|| self.room(size, Row::is_empty))
    }

    pub(super) fn any_room(&self, size: PixelSize) -> Option<PixelPoint> {
        self.room(size, |_| true)
    }

    /// Copies a picture to a place that was found for it.
    pub(super) fn insert(&mut self, key: CacheKey, corner: PixelPoint, picture: &Image, frame: u64) {
        let (index, size) = (self.index_at(corner.y), picture.size());
        if self.rows[index].is_empty() {
            let (free, height) = (self.rows[index].height, row_height(size.height));
            if height < free {
                self.rows[index].height = height;
                self.rows.insert(index + 1, Row::empty(corner.y + height, free - height));
            }
            self.last_serial += 1;
            self.rows[index].serial = self.last_serial;
        }
        let row = &mut self.rows[index];
        row.filled += size.width;
        row.used = frame;
        row.keys.push(key);
        self.image.paste(corner, picture);
        self.note_change(PixelRect::new(corner.x, corner.y, size.width, size.height));
    }

    /// The earliest frame such that evicting the rows not used since would free `height`.
    pub(super) fn eviction_cost(&self, height: u32) -> u64 {
        let from = |first: usize| {
            let (mut freed, mut used) = (0, 0);
            self.rows[first..].iter().find_map(|row| {
                (freed, used) = (freed + row.height, used.max(row.used));
                (freed >= height).then_some(used)
            })
        };
        (0..self.rows.len()).filter_map(from).min().unwrap_or(u64::MAX)
    }

    /// Empties the rows that have not been used since the frame `used`.
    pub(super) fn evict(&mut self, used: u64, mut forget: impl FnMut(&CacheKey)) {
        self.generation += 1;
        for row in self.rows.iter_mut().filter(|row| row.used <= used) {
            row.keys.iter().for_each(&mut forget);
            *row = Row::empty(row.top, row.height);
        }
        self.rows.dedup_by(|below, above| {
            let merges = above.is_empty() && below.is_empty();
            if merges {
                above.height += below.height;
            }
            merges
        });
    }

    fn index_at(&self, y: u32) -> usize {
        self.rows.partition_point(|row| row.top <= y) - 1
    }

    fn room(&self, size: PixelSize, suits: impl Fn(&Row) -> bool) -> Option<PixelPoint> {
        let fits =
            |row: &Row| size.height <= row.height && row.filled + size.width <= self.image.size().width;
        let row = self.rows.iter().filter(|row| fits(row) && suits(row)).min_by_key(|row| row.height)?;
        Some(PixelPoint::new(row.filled, row.top))
    }

    fn note_change(&mut self, area: PixelRect) {
        let whole = PixelRect::from(self.image.size());
        if self.changes.first() == Some(&whole) {
            return;
        }
        let leads_up = |it: &&mut PixelRect| it.y == area.y && it.x + it.width == area.x;
        if let Some(change) = self.changes.iter_mut().find(leads_up) {
            (change.width, change.height) = (change.width + area.width, change.height.max(area.height));
        } else if self.changes.len() < MAX_CHANGES {
            self.changes.push(area);
        } else {
            self.changes.clear();
            self.changes.push(whole);
        }
    }
}

/// Rows come in a few heights, so that glyphs of nearly one height share them.
const fn row_height(height: u32) -> u32 {
    height.next_multiple_of(4)
}
