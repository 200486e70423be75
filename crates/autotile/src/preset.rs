use sprigg_grid::CellIndex;

use crate::Direction::{East, North, South, West};
use crate::{BitmaskRule, Direction, Neighborhood, Rule, Terrain, TerrainId, WangKind, WangRule, WangTile};

/// A common way to lay out a sheet of autotiles, and so a ready-made rule.
///
/// Edge and blob layouts make bitmask rules, which join any terrain to itself. Corner layouts
/// make Wang corner rules of terrain 1 on empty ground.
///
/// ```
/// use sprigg_autotile::Preset;
/// use sprigg_grid::CellIndex;
///
/// assert!(Preset::Blob12x4.rule().coverage().is_complete());
///
/// // The same block, eight rows down a sheet that is 32 tiles wide.
/// let walls = Preset::Blob12x4.rule_with(|column, row| CellIndex((8 + row) * 32 + column));
/// assert_eq!(walls.cells().min(), Some(CellIndex(256)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// 16 edge tiles in a row, each at the sum of north 1, east 2, south 4 and west 8.
    EdgesInOrder,
    /// 16 edge tiles that join up: a 3 x 3 crossing at the top right, a vertical strip to its
    /// left, a horizontal one below, and the lone tile at the bottom left.
    Edges4x4,
    /// 16 corner tiles in a row, each at the sum of north-east 1, south-east 2, south-west 4 and
    /// north-west 8.
    CornersInOrder,
    /// 16 corner tiles that join up, as dual-grid sheets and Godot's "2x2" template have them:
    /// the full tile is the third of the second row, and the empty one is at the bottom left.
    Corners4x4,
    /// The 47 blob tiles in a row, in rising order of their masks: north 1, north-east 2, and so
    /// on clockwise.
    BlobInOrder,
    /// The 47 blob tiles as one joined square, with the lone tile in three of its corners.
    Blob7x7,
    /// The 47 blob tiles as Godot's "3x3 minimal" template has them, with one gap.
    Blob12x4,
}

/// Not a blob's mask, since it has a corner without its edges.
const GAP: u8 = 2;

const IN_ORDER: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const EDGES: [[u8; 4]; 4] = [[4, 6, 14, 12], [5, 7, 15, 13], [1, 3, 11, 9], [0, 2, 10, 8]];
const CORNERS: [[u8; 4]; 4] = [[4, 3, 14, 6], [10, 7, 15, 13], [1, 9, 11, 12], [0, 2, 5, 8]];
const BLOB_IN_ORDER: [u8; 47] = [
    0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87, 92, 93, 95, 112,
    113, 116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255,
];
const BLOB_7X7: [[u8; 7]; 7] = [
    [0, 4, 92, 124, 116, 80, 0],
    [16, 20, 87, 223, 241, 21, 64],
    [29, 117, 85, 71, 221, 125, 112],
    [31, 253, 113, 28, 127, 247, 209],
    [23, 199, 213, 95, 255, 245, 81],
    [5, 84, 93, 119, 215, 193, 17],
    [0, 1, 7, 197, 69, 68, 65],
];
const BLOB_12X4: [[u8; 12]; 4] = [
    [16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
    [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
    [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
    [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
];

impl Preset {
    /// Tiles across.
    pub const fn columns(self) -> u32 {
        self.masks().1
    }

    /// Tiles down.
    pub const fn rows(self) -> u32 {
        self.masks().0.len() as u32 / self.columns()
    }

    /// The rule for a sheet that holds just this layout. Layouts in a row may wrap at any width.
    pub fn rule(self) -> Rule {
        self.rule_with(|column, row| CellIndex(row * self.columns() + column))
    }

    /// The rule for a layout that is part of a larger sheet. `cell` is given a column and a row
    /// of the layout, and says which cell of the sheet that is.
    #[expect(clippy::missing_panics_doc, reason = "the layouts are constants, and each is tested")]
    pub fn rule_with(self, mut cell: impl FnMut(u32, u32) -> CellIndex) -> Rule {
        let (masks, columns) = self.masks();
        let cases = (0..)
            .zip(masks)
            .filter(|&(at, mask)| {
                !masks[..at as usize].contains(mask) && (self, *mask) != (Self::Blob12x4, GAP)
            })
            .map(|(at, &mask): (u32, _)| (mask, cell(at % columns, at / columns)));
        let rule = match self {
            Self::EdgesInOrder | Self::Edges4x4 => {
                BitmaskRule::new(Neighborhood::Four, [North, East, South, West], cases).map(Rule::from)
            }
            Self::BlobInOrder | Self::Blob7x7 | Self::Blob12x4 => {
                BitmaskRule::new(Neighborhood::Eight, Direction::ALL, cases).map(Rule::from)
            }
            Self::CornersInOrder | Self::Corners4x4 => {
                let tiles = cases.map(|(mask, cell)| {
                    let has = |slot: Direction| slot.is_diagonal() && (mask >> (slot as u8 / 2)) & 1 == 1;
                    WangTile::new(cell, Direction::ALL.map(|slot| u32::from(has(slot))))
                });
                WangRule::new(WangKind::Corner, [Terrain::new(TerrainId(1), "terrain")], tiles)
                    .map(Rule::from)
            }
        };
        rule.expect("a preset is a sound rule")
    }

    const fn masks(self) -> (&'static [u8], u32) {
        match self {
            Self::EdgesInOrder | Self::CornersInOrder => (&IN_ORDER, 16),
            Self::Edges4x4 => (EDGES.as_flattened(), 4),
            Self::Corners4x4 => (CORNERS.as_flattened(), 4),
            Self::BlobInOrder => (&BLOB_IN_ORDER, 47),
            Self::Blob7x7 => (BLOB_7X7.as_flattened(), 7),
            Self::Blob12x4 => (BLOB_12X4.as_flattened(), 12),
        }
    }
}
