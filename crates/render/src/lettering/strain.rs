use sprigg_grid::PageIndex;
use sprigg_text::GlyphCache;

/// A page holds about 25 glyphs of this em size.
const LARGEST: u16 = 256;
const MOST_HALVINGS: u8 = 3;
/// After so many lists with room to spare, larger glyphs are tried again.
const CALM_LISTS: u32 = 4000;

/// Notices when list after list evicts glyphs, and makes zoomed ones smaller until all fit. They would otherwise be made
/// afresh in every frame.
#[derive(Debug, Default)]
pub(super) struct Strain {
    evictions: u64,
    /// Rises with each list that evicts, and falls more slowly with each that does not.
    pressure: u32,
    calm_lists: u32,
    halvings: u8,
}

impl Strain {
    /// The em size beyond which a zoom stretches glyphs.
    pub(super) fn largest(&self) -> f32 {
        (LARGEST >> self.halvings).into()
    }

    pub(super) fn follow(&mut self, glyphs: &GlyphCache) {
        let evictions = (0..).map_while(|page| glyphs.generation(PageIndex(page))).sum();
        (self.pressure, self.calm_lists) = if std::mem::replace(&mut self.evictions, evictions) == evictions {
            (self.pressure.saturating_sub(1), self.calm_lists + 1)
        } else {
            (self.pressure + 8, 0)
        };
        if self.pressure > 16 {
            (self.pressure, self.halvings) = (0, MOST_HALVINGS.min(self.halvings + 1));
        } else if self.calm_lists == CALM_LISTS {
            (self.calm_lists, self.halvings) = (0, self.halvings.saturating_sub(1));
        }
    }
}
