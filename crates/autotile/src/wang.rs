use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

use sprigg_grid::CellIndex;

use crate::{
    Direction, Failure, Fallback, Options, Pattern, RuleError, Sample, Seed, Site, SiteKind, Terrain,
    TerrainId,
};

/// The terrain on a tile's edges and corners, in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature(pub [TerrainId; 8]);

impl From<[u32; 8]> for Signature {
    fn from(slots: [u32; 8]) -> Self {
        Self(slots.map(TerrainId))
    }
}

impl Index<Direction> for Signature {
    type Output = TerrainId;

    fn index(&self, slot: Direction) -> &TerrainId {
        &self.0[slot as usize]
    }
}

/// As a manifest writes it: `[0, 1, 0, 1, 0, 2, 0, 2]`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0.map(|id| id.0))
    }
}

/// Which slots of a [`Signature`] a rule uses. The others stay empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WangKind {
    /// The four corners, for patches of ground.
    Corner,
    /// The four edges, for roads and fences.
    Edge,
}

impl WangKind {
    /// Whether rules of this kind read `slot`.
    pub const fn uses(self, slot: Direction) -> bool {
        slot.is_diagonal() == matches!(self, Self::Corner)
    }
}

/// A tile that a [`WangRule`] may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WangTile {
    /// Its picture.
    pub cell: CellIndex,
    /// Where it fits.
    pub signature: Signature,
    /// Its share among tiles with the same signature.
    pub weight: f64,
}

impl WangTile {
    /// A tile of weight 1.
    pub fn new(cell: CellIndex, signature: impl Into<Signature>) -> Self {
        Self { cell, signature: signature.into(), weight: 1.0 }
    }

    /// The same tile with another weight.
    #[must_use]
    pub const fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

/// Chooses the tile whose corners or edges match the terrain exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct WangRule {
    kind: WangKind,
    terrains: Vec<Terrain>,
    tiles: Vec<WangTile>,
    sorted_ids: Vec<TerrainId>,
    variants: BTreeMap<Signature, Variants>,
}

impl WangRule {
    /// Checks and indexes a set of tiles. The set may be incomplete. Tiles that share a signature
    /// are variants, and their order takes part in the draw.
    ///
    /// # Errors
    /// If a terrain's id is zero or repeated, a signature uses an undeclared terrain or a slot
    /// that `kind` does not, or a weight is not finite and positive.
    pub fn new(
        kind: WangKind,
        terrains: impl IntoIterator<Item = Terrain>,
        tiles: impl IntoIterator<Item = WangTile>,
    ) -> Result<Self, RuleError> {
        let (terrains, tiles) = (Vec::from_iter(terrains), Vec::from_iter(tiles));
        let mut sorted_ids: Vec<_> = terrains.iter().map(|terrain| terrain.id).collect();
        sorted_ids.sort_unstable();
        if sorted_ids.first() == Some(&TerrainId::EMPTY) {
            return Err(RuleError::EmptyTerrain);
        }
        if let Some(pair) = sorted_ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(RuleError::RepeatedTerrain(pair[0]));
        }
        let mut rule = Self { kind, terrains, tiles, sorted_ids, variants: BTreeMap::new() };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, tile) in rule.tiles.iter().enumerate() {
            rule.check_tile(index, tile)?;
            groups.entry(tile.signature).or_default().push(tile);
        }
        rule.variants =
            groups.into_iter().map(|(signature, group)| (signature, Variants::new(&group))).collect();
        Ok(rule)
    }

    /// Whether the rule reads corners or edges.
    pub const fn kind(&self) -> WangKind {
        self.kind
    }

    /// The terrains, in the order given.
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    /// The tiles, in the order given.
    pub fn tiles(&self) -> &[WangTile] {
        &self.tiles
    }

    /// Whether `terrain` is declared, or is [`TerrainId::EMPTY`].
    pub fn knows(&self, terrain: TerrainId) -> bool {
        terrain == TerrainId::EMPTY || self.sorted_ids.binary_search(&terrain).is_ok()
    }

    pub(crate) fn select(
        &self,
        options: &Options,
        mut sampler: impl FnMut(Site) -> Sample,
    ) -> Result<CellIndex, Failure> {
        if [options.outside, options.unknown].contains(&Fallback::Center) && !self.knows(options.center) {
            return Err(Failure::UndeclaredCenter(options.center));
        }
        let (mut signature, mut complete) = (Signature::default(), true);
        for direction in Direction::ALL.into_iter().filter(|&slot| self.kind.uses(slot)) {
            let kind = if direction.is_diagonal() { SiteKind::Corner } else { SiteKind::Edge };
            let sample = match sampler(Site { direction, kind }) {
                Sample::Known(terrain) if !self.knows(terrain) => Sample::Unknown,
                sample => sample,
            };
            match options.resolve(sample) {
                Some(terrain) => signature.0[direction as usize] = terrain,
                None => complete = false,
            }
        }
        if !complete {
            return Err(Failure::IncompleteNeighborhood);
        }
        let variants = self.variants.get(&signature).ok_or(Failure::MissingRule(Pattern::Wang(signature)))?;
        Ok(variants.draw(options.seed))
    }

    fn check_tile(&self, tile: usize, candidate: &WangTile) -> Result<(), RuleError> {
        for slot in Direction::ALL {
            let terrain = candidate.signature[slot];
            if terrain != TerrainId::EMPTY && !self.kind.uses(slot) {
                return Err(RuleError::UnusedSlot { tile, slot });
            }
            if !self.knows(terrain) {
                return Err(RuleError::UndeclaredTerrain { tile, terrain });
            }
        }
        let sound = candidate.weight.is_finite() && candidate.weight > 0.0;
        if sound { Ok(()) } else { Err(RuleError::BadWeight { tile }) }
    }
}

/// The tiles of one signature, each with the running sum of the weights up to its own.
#[derive(Clone, Debug, PartialEq)]
struct Variants(Box<[(CellIndex, f64)]>);

impl Variants {
    fn new(tiles: &[&WangTile]) -> Self {
        // Dividing by the largest weight first keeps the sum of any finite weights finite.
        let largest = tiles.iter().map(|tile| tile.weight).fold(0.0, f64::max);
        let sums = tiles.iter().scan(0.0, |sum, tile| {
            *sum += tile.weight / largest;
            Some((tile.cell, *sum))
        });
        Self(sums.collect())
    }

    fn draw(&self, seed: Seed) -> CellIndex {
        let (earlier, (_, total)) = (&self.0[..self.0.len() - 1], self.0[self.0.len() - 1]);
        let threshold = seed.fraction() * total;
        self.0[earlier.partition_point(|&(_, sum)| sum <= threshold)].0
    }
}
