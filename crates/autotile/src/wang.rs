use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sprigg_grid::{CellIndex, TileFlip};

use crate::table::LazyWangTable;
use crate::variants::Variants;
use crate::{
    Border, Choice, Direction, Failure, Fallback, Pattern, RuleError, Sample, SelectOptions, Signature, Site,
    SiteKind, Terrain, TerrainId,
};

/// Which slots of a [`Signature`] a rule uses. The others stay empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WangKind {
    /// The four corners, for patches of ground.
    Corner,
    /// The four edges, for roads and fences.
    Edge,
    /// All eight, for sets such as blobs that tell an inner corner from a filled one.
    Mixed,
}

impl WangKind {
    /// Whether rules of this kind read `slot`.
    pub const fn uses(self, slot: Direction) -> bool {
        matches!(self, Self::Mixed) || slot.is_diagonal() == matches!(self, Self::Corner)
    }

    /// In a blob, the signature with no terrain belongs to the lone cell and not to the empty one.
    pub(crate) fn skips_empty_cells(self, border: Border) -> bool {
        self == Self::Mixed && border != Border::Highest
    }
}

/// A tile that a [`WangRule`] may choose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WangTile {
    /// Its picture.
    pub cell: CellIndex,
    /// How the picture is mirrored or turned.
    pub flip: TileFlip,
    /// Where it fits, once flipped.
    pub signature: Signature,
    /// Its share among tiles with the same signature.
    pub weight: f64,
}

impl WangTile {
    /// A tile of weight 1.
    pub fn new(cell: CellIndex, signature: impl Into<Signature>) -> Self {
        Self { cell, flip: TileFlip::NONE, signature: signature.into(), weight: 1.0 }
    }

    /// The same tile with another weight.
    #[must_use]
    pub const fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// The same picture mirrored or turned further, with its signature moved to match.
    #[must_use]
    pub fn flipped(self, flip: TileFlip) -> Self {
        Self { flip: self.flip.then(flip), signature: self.signature.flipped(flip), ..self }
    }
}

/// Chooses the tile whose corners or edges match the terrain exactly.
#[derive(Clone, PartialEq)]
pub struct WangRule {
    kind: WangKind,
    terrains: Vec<Terrain>,
    tiles: Vec<WangTile>,
    pub(crate) sorted_ids: Vec<TerrainId>,
    pub(crate) variants: BTreeMap<Signature, Variants>,
    pub(crate) choices: Arc<[Choice]>,
    pub(crate) table: LazyWangTable,
}

/// Leaves out the tables, which say the same at length.
impl fmt::Debug for WangRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WangRule")
            .field("kind", &self.kind)
            .field("terrains", &self.terrains)
            .field("tiles", &self.tiles)
            .finish_non_exhaustive()
    }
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
        let mut rule = Self {
            kind,
            terrains,
            tiles,
            sorted_ids,
            variants: BTreeMap::new(),
            choices: Arc::default(),
            table: LazyWangTable::default(),
        };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, tile) in rule.tiles.iter().enumerate() {
            rule.check_tile(index, tile)?;
            groups.entry(tile.signature).or_default().push(tile);
        }
        let mut choices = Vec::new();
        for (signature, group) in groups {
            rule.variants.insert(signature, Variants::new(choices.len(), &group));
            choices.extend(group.iter().map(|tile| Choice { cell: tile.cell, flip: tile.flip }));
        }
        rule.choices = choices.into();
        Ok(rule)
    }

    /// Whether the rule reads corners, edges or both.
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

    pub(crate) fn select_index(
        &self,
        options: &SelectOptions,
        mut sampler: impl FnMut(Site) -> Sample,
    ) -> Result<usize, Failure> {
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
        Ok(variants.pick(options.seed.draw()))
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
