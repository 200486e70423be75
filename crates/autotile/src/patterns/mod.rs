//! Pattern rules, as LDtk has them.

mod gradients;
mod matcher;
mod noise;
mod planes;
mod rule;

use std::sync::OnceLock;

use sprigg_grid::{CellIndex, CellMap, MapCell, MapRect, TileFlip};

pub use self::noise::Noise;
use self::planes::Plan;
pub use self::rule::{CellTest, Checker, PatternGroup, PatternOptions, PatternRule, StampTile};
use crate::{RuleError, TerrainId};

/// The side of the squares of [`Quirks::looks_in_blocks`].
const BLOCK: i32 = 10;

/// Rules that look at the cells around each cell, and place any number of tiles there. They choose the very tiles
/// that LDtk does.
///
/// ```
/// use sprigg_autotile::grid::{CellIndex, CellMap, MapCell};
/// use sprigg_autotile::{CellTest, PatternGroup, PatternOptions, PatternRule, PatternSet, TerrainId};
///
/// let solid = |id, tile| PatternRule::new(id).when(0, 0, CellTest::Filled).one_of([CellIndex(tile)]);
/// let mut cliff = solid(1, 7).when(-1, 0, CellTest::Empty);
/// cliff.flips = [true, false];
/// let rules = PatternSet::new([PatternGroup::new("ground", [cliff, solid(2, 3)])])?;
///
/// let grid = CellMap::from_rows([[0, 1, 1, 1, 0].map(TerrainId)]).unwrap();
/// let tiles = rules.choose(&grid, grid.area(), &PatternOptions::default());
/// let tiles = tiles.iter().map(|it| (it.cell.column, it.tile.0, it.flip.horizontal()));
/// assert!(tiles.eq([(2, 3, false), (1, 7, false), (3, 7, true)]));
/// # Ok::<(), sprigg_autotile::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PatternSet {
    groups: Vec<PatternGroup>,
    quirks: Quirks,
    /// Made when it is first needed, as most games only draw the tiles that were saved.
    plan: OnceLock<Plan>,
}

/// The ways in which releases of LDtk depart from the plain rules. A set that is built in code needs none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Quirks {
    /// Only the first flip that matches places tiles, even if the rule is not final. So it was before 1.3.0.
    pub takes_first_flip: bool,
    /// All flips draw the same lots. So it was before 1.3.4.
    pub flips_share_lots: bool,
    /// A value that a rule needs must be in one of the squares of 10 × 10 cells that its pattern touches, even if
    /// cells [beyond the grid](PatternRule::outside) have it. So it is since 1.5.0.
    pub looks_in_blocks: bool,
}

/// A tile that a [`PatternSet`] has placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternTile {
    /// Where its rule matched.
    pub cell: MapCell,
    /// Its picture.
    pub tile: CellIndex,
    /// How that is mirrored.
    pub flip: TileFlip,
    /// From the cell's top-left corner, in pixels right and down.
    pub offset: [i32; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// Its rule's place in the set, counted from the last. Higher ones are in front, whatever their cells.
    pub rank: u32,
}

impl PatternSet {
    /// The most tiles that a set may be able to place for one cell.
    pub const MAX_STACK: usize = 4096;

    /// Groups are tried in this order. A rule with no stamps is passed over.
    ///
    /// # Errors
    /// If a rule has a number out of range, or the rules could place over [`MAX_STACK`](Self::MAX_STACK) tiles for a cell.
    pub fn new(groups: impl IntoIterator<Item = PatternGroup>) -> Result<Self, RuleError> {
        let set = Self { groups: Vec::from_iter(groups), quirks: Quirks::default(), plan: OnceLock::new() };
        let (mut stacked, mut last) = (0, 0);
        for rule in set.rules() {
            let noise = rule.noise.unwrap_or(Noise { seed: 0, scale: 0.0, octaves: 0 });
            let faults = [
                (rule.reach() > PatternRule::REACH, "tests a cell that is more than 4 away"),
                (rule.modulo.contains(&0), "has a modulo of 0"),
                (
                    !(rule.chance + noise.scale + f64::from(rule.opacity)).is_finite(),
                    "has a number that is not finite",
                ),
                (noise.octaves > Noise::MAX_OCTAVES, "has noise of more than 32 octaves"),
            ];
            if let Some(&(_, fault)) = faults.iter().find(|it| it.0) {
                return Err(RuleError::BadPattern { id: rule.id, fault });
            }
            let largest = rule.stamps.iter().map(Vec::len).max().unwrap_or(0);
            if rule.is_final {
                last = largest.max(last);
            } else {
                stacked += largest * rule.flip_bits().count();
            }
            if stacked + last > Self::MAX_STACK {
                return Err(RuleError::BadPattern {
                    id: rule.id,
                    fault: "could bring one cell to over 4096 tiles",
                });
            }
        }
        Ok(set)
    }

    /// The same rules, run as some release of LDtk runs them.
    #[must_use]
    pub fn with_quirks(self, quirks: Quirks) -> Self {
        Self { quirks, plan: OnceLock::new(), ..self }
    }

    /// Its quirks.
    pub const fn quirks(&self) -> Quirks {
        self.quirks
    }

    /// Its groups, in order.
    pub fn groups(&self) -> &[PatternGroup] {
        &self.groups
    }

    /// The rules of all its groups, in order.
    pub fn rules(&self) -> impl DoubleEndedIterator<Item = &PatternRule> {
        self.groups.iter().flat_map(|group| &group.rules)
    }

    /// The tiles for those `cells` that are in `grid`, from the back to the front: by [rank](PatternTile::rank), and
    /// then row by row. The cost follows `cells`, not the grid, and a cell's tiles are the same whichever others are
    /// chosen with it.
    pub fn choose(
        &self,
        grid: &CellMap<TerrainId>,
        cells: MapRect,
        options: &PatternOptions,
    ) -> Vec<PatternTile> {
        matcher::choose(self, grid, cells.intersection(grid.area()), options)
    }

    /// The cells of `grid` whose tiles may change when the values of `edited` do.
    pub fn affected_by(&self, grid: MapRect, edited: MapRect) -> MapRect {
        let plan = self.plan();
        let (near, far) = (grown(edited, plan.reach.into()), grown(edited, BLOCK + i32::from(plan.reach)));
        let is_by_an_edge = || {
            let seen = grown(far, plan.reach.into());
            seen.intersection(grid) != seen
        };
        if plan.heeds_blocks && is_by_an_edge() { far } else { near }.intersection(grid)
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::new(self))
    }
}

impl PartialEq for PatternSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.groups, self.quirks) == (&other.groups, other.quirks)
    }
}

fn grown(area: MapRect, by: i32) -> MapRect {
    let (MapCell { column, row }, more) = (area.origin(), 2 * by.unsigned_abs());
    let origin = MapCell::new(column.saturating_sub(by), row.saturating_sub(by));
    MapRect::new(origin, area.columns().saturating_add(more), area.rows().saturating_add(more))
}
