use sprigg_grid::CellIndex;

use super::Noise;
use crate::TerrainId;

/// What a [`PatternRule`] asks of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellTest {
    /// It has any value but [`TerrainId::EMPTY`].
    Filled,
    /// It is empty.
    Empty,
    /// It has one of these values.
    OneOf(Vec<TerrainId>),
    /// It has none of these values.
    NoneOf(Vec<TerrainId>),
}

impl CellTest {
    /// It has this value.
    pub fn is(value: TerrainId) -> Self {
        Self::OneOf(vec![value])
    }

    /// It has any other value, or is empty.
    pub fn is_not(value: TerrainId) -> Self {
        Self::NoneOf(vec![value])
    }

    /// Whether a cell with this value passes.
    pub fn passes(&self, value: TerrainId) -> bool {
        let (values, is_wanted) = self.parts();
        values.contains(&value) == is_wanted
    }

    /// The values that it names, and whether they are the ones that pass.
    pub(super) fn parts(&self) -> (&[TerrainId], bool) {
        match self {
            Self::Filled => (&[TerrainId::EMPTY], false),
            Self::Empty => (&[TerrainId::EMPTY], true),
            Self::OneOf(values) => (values, true),
            Self::NoneOf(values) => (values, false),
        }
    }
}

/// One of the tiles that a [`PatternRule`] places together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StampTile {
    /// Its picture.
    pub cell: CellIndex,
    /// In pixels right and down. A flip of the rule mirrors it.
    pub offset: [i32; 2],
    /// Whether it hides all behind it. If it does, and the rule neither moves nor fades it, no later rule is tried.
    pub is_opaque: bool,
}

/// In its own cell, and not opaque.
impl From<CellIndex> for StampTile {
    fn from(cell: CellIndex) -> Self {
        Self { cell, offset: [0; 2], is_opaque: false }
    }
}

/// Which lanes of a rule's [modulo](PatternRule::modulo) are shifted by a cell, as bricks are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Checker {
    /// None is.
    #[default]
    None,
    /// Every other row. The phase across is then ignored.
    Horizontal,
    /// Every other column. The phase down is then ignored.
    Vertical,
}

/// Places tiles wherever the cells around match a pattern. Pairs are across, and then down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternRule {
    /// Added to the seed, so that rules with different ids draw different lots.
    pub id: u32,
    /// Each is asked of the cell that lies so many columns right and rows down, up to [`REACH`](Self::REACH).
    pub tests: Vec<([i8; 2], CellTest)>,
    /// The value of cells beyond the grid. With `None`, no test of one passes.
    pub outside: Option<TerrainId>,
    /// Whether the pattern is also tried mirrored, which mirrors its tiles.
    pub flips: [bool; 2],
    /// It applies only to every so many columns and rows. Neither is 0.
    pub modulo: [u32; 2],
    /// The first of those.
    pub phase: [i32; 2],
    /// Which of those are shifted.
    pub checker: Checker,
    /// The share of matching cells that it applies to, in steps of a hundredth.
    pub chance: f64,
    /// It applies only where this is not negative.
    pub noise: Option<Noise>,
    /// One of these is drawn by lot, and all its tiles are placed.
    pub stamps: Vec<Vec<StampTile>>,
    /// Moves its tiles, in pixels.
    pub offset: [i32; 2],
    /// Moves them further by lot: the least and the greatest distance along each axis.
    pub scatter: [[i32; 2]; 2],
    /// Of its tiles, from 0 to 1.
    pub opacity: f32,
    /// Whether a match ends the search in its cell. If not, every flip that matches places tiles, and later rules
    /// put theirs behind.
    pub is_final: bool,
    /// How far the pattern's square reaches in its editor. Only [`Quirks::looks_in_blocks`](super::Quirks) heeds it.
    pub radius: u8,
}

impl PatternRule {
    /// How many cells away a test may be.
    pub const REACH: u8 = 4;

    /// A final rule that matches everywhere, and has no tiles yet.
    pub const fn new(id: u32) -> Self {
        Self {
            id,
            tests: Vec::new(),
            outside: None,
            flips: [false; 2],
            modulo: [1; 2],
            phase: [0; 2],
            checker: Checker::None,
            chance: 1.0,
            noise: None,
            stamps: Vec::new(),
            offset: [0; 2],
            scatter: [[0; 2]; 2],
            opacity: 1.0,
            is_final: true,
            radius: 0,
        }
    }

    /// Adds a test of the cell that lies so many columns right and rows down.
    #[must_use]
    pub fn when(mut self, right: i8, down: i8, test: CellTest) -> Self {
        self.tests.push(([right, down], test));
        self
    }

    /// Adds single tiles to draw lots among.
    #[must_use]
    pub fn one_of(mut self, tiles: impl IntoIterator<Item = impl Into<StampTile>>) -> Self {
        self.stamps.extend(tiles.into_iter().map(|tile| vec![tile.into()]));
        self
    }

    pub(super) fn reach(&self) -> u8 {
        self.tests.iter().flat_map(|test| test.0).map(i8::unsigned_abs).fold(self.radius, u8::max)
    }

    /// Those that are tried, in order. Bit 0 mirrors across, and bit 1 down.
    pub(super) fn flip_bits(&self) -> impl Iterator<Item = u8> + use<> {
        let allowed = u8::from(self.flips[0]) | u8::from(self.flips[1]) << 1;
        (0..4).filter(move |flip| flip & !allowed == 0)
    }
}

/// Rules that are turned on and off together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternGroup {
    /// What people call it.
    pub name: String,
    /// What [`PatternOptions::groups`] calls it.
    pub id: u32,
    /// Whether it runs only on maps that ask for it.
    pub is_optional: bool,
    /// If it has any, and the map says what biomes it is in, those alone decide whether it runs.
    pub biomes: Vec<String>,
    /// Whether a map must be in all of them, rather than any.
    pub needs_all_biomes: bool,
    /// In the order in which they are tried, which is from the front to the back.
    pub rules: Vec<PatternRule>,
}

impl PatternGroup {
    /// A group that always runs.
    pub fn new(name: impl Into<String>, rules: impl IntoIterator<Item = PatternRule>) -> Self {
        let (name, rules) = (name.into(), Vec::from_iter(rules));
        Self { name, id: 0, is_optional: false, biomes: Vec::new(), needs_all_biomes: false, rules }
    }

    /// Whether it runs on a map.
    pub fn runs(&self, options: &PatternOptions) -> bool {
        match options.biomes.as_ref().filter(|_| !self.biomes.is_empty()) {
            Some(held) if self.needs_all_biomes => self.biomes.iter().all(|biome| held.contains(biome)),
            Some(held) => self.biomes.iter().any(|biome| held.contains(biome)),
            None => !self.is_optional || options.groups.contains(&self.id),
        }
    }
}

/// What differs between maps that share their rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternOptions {
    /// Decides every lot, and the noise.
    pub seed: u32,
    /// The [ids](PatternGroup::id) of the optional groups that run.
    pub groups: Vec<u32>,
    /// The biomes that the map is in, if it says.
    pub biomes: Option<Vec<String>>,
}

impl PatternOptions {
    /// With no optional groups and no biomes.
    pub const fn seeded(seed: u32) -> Self {
        Self { seed, groups: Vec::new(), biomes: None }
    }
}
