use std::fmt;

use crate::{Direction, Pattern, TerrainId};

/// Why no tile was chosen. The selector never substitutes one: skip the place, keep its earlier
/// tile, or draw a fallback of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Failure {
    /// The rule has no tile for this pattern. Real sets are often incomplete.
    MissingRule(Pattern),
    /// A site that the rule needs stayed unresolved. This is reported ahead of a missing rule.
    IncompleteNeighborhood,
    /// A policy is [`Fallback::Center`](crate::Fallback), but the Wang rule does not declare the
    /// centre's terrain. Nothing was sampled.
    UndeclaredCenter(TerrainId),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingRule(pattern) => write!(f, "the rule has no tile for {pattern}"),
            Self::IncompleteNeighborhood => f.write_str("the terrain around the tile is not all known"),
            Self::UndeclaredCenter(id) => write!(f, "the rule does not declare the centre's terrain, {id}"),
        }
    }
}

impl std::error::Error for Failure {}

/// Why a rule cannot be made. Tiles are counted from 0 in the order given.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// A terrain is declared with [`TerrainId::EMPTY`].
    EmptyTerrain,
    /// Two terrains have this id.
    RepeatedTerrain(TerrainId),
    /// A tile's signature holds a terrain that is not declared.
    UndeclaredTerrain {
        /// Which tile.
        tile: usize,
        /// The label in its signature.
        terrain: TerrainId,
    },
    /// A corner rule's tile labels an edge, or an edge rule's tile a corner.
    UnusedSlot {
        /// Which tile.
        tile: usize,
        /// The slot that should be empty.
        slot: Direction,
    },
    /// A tile's weight is not a finite number above zero.
    BadWeight {
        /// Which tile.
        tile: usize,
    },
    /// The bit order is empty.
    NoDirections,
    /// The bit order holds this direction twice.
    RepeatedDirection(Direction),
    /// A four-neighbour rule's bit order holds this diagonal.
    DiagonalDirection(Direction),
    /// This mask sets a bit that no direction owns.
    MaskOutOfRange(u8),
    /// This mask has two cases.
    RepeatedMask(u8),
    /// A pattern rule cannot be run.
    BadPattern {
        /// The rule's id.
        id: u32,
        /// What is wrong, as the end of a sentence about the rule.
        fault: &'static str,
    },
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyTerrain => f.write_str("terrain id 0 means no terrain, and cannot be declared"),
            Self::RepeatedTerrain(id) => write!(f, "terrain {id} is declared twice"),
            Self::UndeclaredTerrain { tile, terrain } => {
                write!(f, "tile {tile} uses terrain {terrain}, which is not declared")
            }
            Self::UnusedSlot { tile, slot } => {
                write!(f, "tile {tile} has terrain in its {slot} slot, which this kind of rule does not use")
            }
            Self::BadWeight { tile } => write!(f, "the weight of tile {tile} must be finite and above zero"),
            Self::NoDirections => f.write_str("the bit order needs at least one direction"),
            Self::RepeatedDirection(direction) => write!(f, "the bit order has {direction} twice"),
            Self::DiagonalDirection(direction) => write!(f, "a four-neighbour rule cannot use {direction}"),
            Self::MaskOutOfRange(mask) => write!(f, "mask {mask} sets a bit that no direction owns"),
            Self::RepeatedMask(mask) => write!(f, "mask {mask} has two cases"),
            Self::BadPattern { id, fault } => write!(f, "rule {id} {fault}"),
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RuleError {}
