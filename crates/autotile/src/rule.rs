use std::fmt;
use std::sync::Arc;

use sprigg_grid::CellIndex;

use crate::{
    BitmaskRule, Choice, Failure, Neighborhood, Sample, SelectOptions, Signature, Site, WangKind, WangRule,
};

/// A way to choose a tile from the terrain around it.
///
/// ```
/// # use sprigg_autotile::Preset;
/// let rule = Preset::Blob12x4.rule();
/// let coverage = rule.coverage();
/// assert_eq!((coverage.possible(), coverage.covered()), (47, 47));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rule {
    /// By the terrain on its corners or edges.
    Wang(WangRule),
    /// By which neighbours share its terrain.
    Bitmask(BitmaskRule),
}

impl Rule {
    /// Chooses one tile, asking `sampler` for the terrain around it.
    ///
    /// Each site that the rule needs is asked for exactly once, clockwise from north, even after
    /// one has proved unresolved. No other site is asked for.
    ///
    /// ```
    /// use sprigg_autotile::*;
    /// use sprigg_grid::CellIndex;
    ///
    /// let terrains = [Terrain::new(TerrainId(1), "sand"), Terrain::new(TerrainId(2), "sea")];
    /// let south_shore = WangTile::new(CellIndex(7), [0, 1, 0, 2, 0, 2, 0, 1]);
    /// let rule = Rule::from(WangRule::new(WangKind::Corner, terrains, [south_shore])?);
    ///
    /// let coast = |site: Site| match site.direction {
    ///     Direction::NorthWest | Direction::NorthEast => Sample::Known(TerrainId(1)),
    ///     _ => Sample::Known(TerrainId(2)),
    /// };
    /// assert_eq!(rule.select(SelectOptions::new(), coast), Ok(CellIndex(7).into()));
    /// assert_eq!(rule.select(SelectOptions::new(), |_| Sample::Unknown), Err(Failure::IncompleteNeighborhood));
    /// # Ok::<(), RuleError>(())
    /// ```
    ///
    /// # Errors
    /// With a [`Failure`] when no tile can be chosen.
    pub fn select(
        &self,
        options: SelectOptions,
        sampler: impl FnMut(Site) -> Sample,
    ) -> Result<Choice, Failure> {
        Ok(self.choices()[self.select_index(&options, sampler)?])
    }

    /// The rule's `type` in a manifest: `wang-corner`, `wang-edge`, `four-neighbor` or `eight-neighbor`.
    /// A mixed rule, which a manifest cannot hold, is `wang-mixed`.
    pub const fn type_name(&self) -> &'static str {
        match self {
            Self::Wang(rule) => match rule.kind() {
                WangKind::Corner => "wang-corner",
                WangKind::Edge => "wang-edge",
                WangKind::Mixed => "wang-mixed",
            },
            Self::Bitmask(rule) => match rule.neighborhood() {
                Neighborhood::Four => "four-neighbor",
                Neighborhood::Eight => "eight-neighbor",
            },
        }
    }

    /// Every cell that the rule may choose. One may come more than once.
    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        let (tiles, cases) = match self {
            Self::Wang(rule) => (rule.tiles(), None),
            Self::Bitmask(rule) => (&[][..], Some(rule.cases())),
        };
        tiles.iter().map(|tile| tile.cell).chain(cases.into_iter().flatten().map(|(_, cell)| cell))
    }

    pub(crate) const fn choices(&self) -> &Arc<[Choice]> {
        match self {
            Self::Wang(rule) => &rule.choices,
            Self::Bitmask(rule) => &rule.choices,
        }
    }

    /// A place in [`choices`](Self::choices).
    pub(crate) fn select_index(
        &self,
        options: &SelectOptions,
        sampler: impl FnMut(Site) -> Sample,
    ) -> Result<usize, Failure> {
        match self {
            Self::Wang(rule) => rule.select_index(options, sampler),
            Self::Bitmask(rule) => rule.select_index(options, sampler),
        }
    }
}

impl From<WangRule> for Rule {
    fn from(rule: WangRule) -> Self {
        Self::Wang(rule)
    }
}

impl From<BitmaskRule> for Rule {
    fn from(rule: BitmaskRule) -> Self {
        Self::Bitmask(rule)
    }
}

/// The surroundings of a tile, as its rule looks them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// The terrain on each corner or edge.
    Wang(Signature),
    /// One bit for each connected neighbour, in the rule's bit order.
    Bitmask(u8),
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wang(signature) => write!(f, "signature {signature}"),
            Self::Bitmask(mask) => write!(f, "mask {mask}"),
        }
    }
}
