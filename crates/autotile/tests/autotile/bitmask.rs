use sprigg_autotile::Direction::*;
use sprigg_autotile::*;
use sprigg_grid::CellIndex;

use crate::{directions, select, trace};

const ON_ONE: SelectOptions = SelectOptions::new().center(TerrainId(1));

/// A rule whose cell is its mask.
fn identity(bit_order: &[Direction]) -> Rule {
    let cases = (0..1_u32 << bit_order.len()).map(|mask| (mask as u8, CellIndex(mask)));
    BitmaskRule::new(Neighborhood::Eight, bit_order.iter().copied(), cases).unwrap().into()
}

#[test]
fn a_mask_selects_its_case_or_is_missing() {
    let cases = [(0, 0), (9, 1), (15, 2)].map(|(mask, cell)| (mask, CellIndex(cell)));
    let rule = BitmaskRule::new(Neighborhood::Four, [North, East, South, West], cases).unwrap().into();
    assert_eq!(select(&rule, ON_ONE, "1?0?0?1?"), Ok(1));
    assert_eq!(select(&rule, ON_ONE, "o?0?1?0?"), Err(Failure::MissingRule(Pattern::Bitmask(4))));
    assert_eq!(select(&rule, ON_ONE, "??0?1?0?"), Err(Failure::IncompleteNeighborhood));
}

#[test]
fn bits_follow_the_declared_order_and_sampling_does_not() {
    let (result, asked) = trace(&identity(&[West, South, North]), ON_ONE, "10000010");
    assert_eq!(result, Ok(0b101));
    assert_eq!(directions(&asked), [North, South, West]);
    assert!(asked.iter().all(|site| site.kind == SiteKind::Cell));
}

#[test]
fn a_gated_diagonal_needs_cardinals_that_own_no_bit() {
    let rule = identity(&[NorthWest]);
    let (result, asked) = trace(&rule, ON_ONE, "10000011");
    assert_eq!((result, directions(&asked)), (Ok(1), vec![North, West, NorthWest]));
    assert_eq!(select(&rule, ON_ONE, "00000011"), Ok(0));
    assert_eq!(select(&rule, ON_ONE, "000000?1"), Err(Failure::IncompleteNeighborhood));

    let (result, asked) = trace(&rule, ON_ONE.diagonals(Diagonals::Independent), "???????1");
    assert_eq!((result, directions(&asked)), (Ok(1), vec![NorthWest]));
}

#[test]
fn gating_leaves_the_47_blob_tiles() {
    let rule = identity(&Direction::ALL);
    let masks = (0..256).map(|around| select(&rule, ON_ONE, &format!("{around:08b}")).unwrap());
    assert_eq!(masks.collect::<std::collections::BTreeSet<_>>().len(), 47);
}

#[test]
fn only_equal_terrain_that_is_not_empty_connects() {
    let rule = identity(&[North, East]);
    assert_eq!(select(&rule, ON_ONE, "20100000"), Ok(0b10));
    assert_eq!(select(&rule, ON_ONE.outside(Fallback::Center), "o0000000"), Ok(0b01));
    assert_eq!(select(&rule, SelectOptions::new(), "00000000"), Ok(0));
    assert_eq!(select(&rule, SelectOptions::new(), "?0000000"), Err(Failure::IncompleteNeighborhood));
}

#[test]
fn malformed_rules_are_refused() {
    let error = |order: &[Direction], masks: &[u8]| {
        let cases = masks.iter().map(|&mask| (mask, CellIndex(0)));
        BitmaskRule::new(Neighborhood::Four, order.iter().copied(), cases).unwrap_err()
    };
    assert_eq!(error(&[], &[]), RuleError::NoDirections);
    assert_eq!(error(&[East, East], &[]), RuleError::RepeatedDirection(East));
    assert_eq!(error(&[SouthEast], &[]), RuleError::DiagonalDirection(SouthEast));
    assert_eq!(error(&[North, East], &[4]), RuleError::MaskOutOfRange(4));
    assert_eq!(error(&[North, East], &[3, 3]), RuleError::RepeatedMask(3));
}
