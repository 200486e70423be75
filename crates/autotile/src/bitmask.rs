use std::fmt;
use std::sync::Arc;

use sprigg_grid::CellIndex;

use crate::table::BitmaskTable;
use crate::{
    Choice, Diagonals, Direction, Failure, Pattern, RuleError, Sample, SelectOptions, Site, SiteKind,
    TerrainId,
};

/// Which neighbours a [`BitmaskRule`] may look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighborhood {
    /// North, east, south and west.
    Four,
    /// Those and the diagonals.
    Eight,
}

/// Chooses a tile by which neighbours have the tile's own terrain.
#[derive(Clone, PartialEq, Eq)]
pub struct BitmaskRule {
    neighborhood: Neighborhood,
    bit_order: Vec<Direction>,
    /// The masks that have a tile, in rising order.
    masks: Vec<u8>,
    /// One for each of `masks`.
    pub(crate) choices: Arc<[Choice]>,
    pub(crate) table: BitmaskTable,
}

/// Leaves out the table, which says the same at length.
impl fmt::Debug for BitmaskRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BitmaskRule")
            .field("neighborhood", &self.neighborhood)
            .field("bit_order", &self.bit_order)
            .field("cases", &self.cases().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl BitmaskRule {
    /// A rule in which `bit_order[i]` owns bit `1 << i`, and `cases` pairs masks with tiles.
    /// Masks may be left out.
    ///
    /// # Errors
    /// If `bit_order` is empty, repeats a direction or leaves the neighbourhood, or a mask is
    /// repeated or has a bit with no owner.
    pub fn new(
        neighborhood: Neighborhood,
        bit_order: impl IntoIterator<Item = Direction>,
        cases: impl IntoIterator<Item = (u8, CellIndex)>,
    ) -> Result<Self, RuleError> {
        let mut order = Vec::new();
        for direction in bit_order {
            if order.contains(&direction) {
                return Err(RuleError::RepeatedDirection(direction));
            }
            if direction.is_diagonal() && neighborhood == Neighborhood::Four {
                return Err(RuleError::DiagonalDirection(direction));
            }
            order.push(direction);
        }
        if order.is_empty() {
            return Err(RuleError::NoDirections);
        }
        let mut table = vec![None; 1 << order.len()];
        for (mask, cell) in cases {
            let case = table.get_mut(usize::from(mask)).ok_or(RuleError::MaskOutOfRange(mask))?;
            if case.replace(cell).is_some() {
                return Err(RuleError::RepeatedMask(mask));
            }
        }
        let masks: Vec<_> = (0..=u8::MAX).zip(&table).filter_map(|(mask, cell)| cell.map(|_| mask)).collect();
        let choices = table.into_iter().flatten().map(Choice::from).collect();
        let table = BitmaskTable::new(|connected, diagonals| {
            masks.binary_search(&mask_of(&order, connected, diagonals)).ok()
        });
        Ok(Self { neighborhood, bit_order: order, masks, choices, table })
    }

    /// Which neighbours the rule may look at.
    pub const fn neighborhood(&self) -> Neighborhood {
        self.neighborhood
    }

    /// The owner of each bit, lowest first.
    pub fn bit_order(&self) -> &[Direction] {
        &self.bit_order
    }

    /// The masks that have a tile, in rising order.
    pub fn cases(&self) -> impl Iterator<Item = (u8, CellIndex)> {
        self.masks.iter().zip(&*self.choices).map(|(&mask, choice)| (mask, choice.cell))
    }

    pub(crate) fn select_index(
        &self,
        options: &SelectOptions,
        mut sampler: impl FnMut(Site) -> Sample,
    ) -> Result<usize, Failure> {
        let required =
            self.bit_order.iter().fold(0, |set, &direction| set | direction.needs(options.diagonals));
        let (mut connected, mut complete) = (0, true);
        for direction in Direction::ALL.into_iter().filter(|direction| required & direction.bit() != 0) {
            match options.resolve(sampler(Site { direction, kind: SiteKind::Cell })) {
                Some(terrain) if terrain == options.center && terrain != TerrainId::EMPTY => {
                    connected |= direction.bit();
                }
                Some(_) => {}
                None => complete = false,
            }
        }
        if !complete {
            return Err(Failure::IncompleteNeighborhood);
        }
        let mask = self.mask(connected, options.diagonals);
        self.index_of(mask).ok_or(Failure::MissingRule(Pattern::Bitmask(mask)))
    }

    pub(crate) fn mask(&self, connected: u8, diagonals: Diagonals) -> u8 {
        mask_of(&self.bit_order, connected, diagonals)
    }

    pub(crate) fn index_of(&self, mask: u8) -> Option<usize> {
        self.masks.binary_search(&mask).ok()
    }
}

fn mask_of(bit_order: &[Direction], connected: u8, diagonals: Diagonals) -> u8 {
    let bits = bit_order.iter().rev().map(|direction| direction.needs(diagonals) & !connected == 0);
    bits.fold(0, |mask, set| (mask << 1) | u8::from(set))
}
