//! Telling the two families of rule apart, and bitmask rules.

use std::collections::BTreeMap;

use sprigg_autotile::{BitmaskRule, Direction, Neighborhood, Rule, WangKind};
use sprigg_diagnostic::quote;
use sprigg_grid::CellIndex;

use super::grid::Cells;
use super::wang;
use crate::json::{Field, Object, Read, Reported, Shape, every};
use crate::{Autotile, codes};

const ONLY_WANG: &str = "remove it: only `wang-corner` and `wang-edge` rules have it";
const ONLY_BITMASK: &str = "remove it: only `four-neighbor` and `eight-neighbor` rules have it";

const WANG: Shape = Shape::new("a Wang rule", &["type", "slot_order", "terrains", "tiles"])
    .optional(&["description"])
    .misplaced(&[("bit_order", ONLY_BITMASK), ("cases", ONLY_BITMASK)]);
const BITMASK: Shape = Shape::new("a bitmask rule", &["type", "bit_order", "cases"])
    .optional(&["description"])
    .misplaced(&[("slot_order", ONLY_WANG), ("terrains", ONLY_WANG), ("tiles", ONLY_WANG)]);
const UNDECIDED: Shape = Shape::new("a rule", &["type"]).optional(&["description"]);

#[derive(Clone, Copy)]
enum Type {
    Wang(WangKind),
    Bitmask(Neighborhood),
}

const TYPES: [(&str, Type); 4] = [
    ("wang-corner", Type::Wang(WangKind::Corner)),
    ("wang-edge", Type::Wang(WangKind::Edge)),
    ("four-neighbor", Type::Bitmask(Neighborhood::Four)),
    ("eight-neighbor", Type::Bitmask(Neighborhood::Eight)),
];

pub(super) fn autotile(field: Field<'_>, cells: Cells) -> Read<Autotile> {
    let read_type = |field: Field<'_>| field.choice("a type of rule", &TYPES);
    let declared = field.peek("type").map(read_type);
    // With no sound `type`, the other keys tell the family, so that the rest is still checked.
    let has = |keys: &[&str]| keys.iter().any(|key| field.peek(key).is_some());
    let (shape, is_wang) = match declared {
        Some(Ok(Type::Wang(_))) => (&WANG, true),
        Some(Ok(Type::Bitmask(_))) => (&BITMASK, false),
        _ if has(&["slot_order", "terrains", "tiles"]) => (&WANG, true),
        _ if has(&["bit_order", "cases"]) => (&BITMASK, false),
        _ => (&UNDECIDED, false),
    };
    let object = field.object(shape)?;
    let (kind, neighborhood) = match declared.unwrap_or_else(|| object.required("type", read_type)) {
        Ok(Type::Wang(kind)) => (Ok(kind), Err(Reported)),
        Ok(Type::Bitmask(neighborhood)) => (Err(Reported), Ok(neighborhood)),
        Err(reported) => (Err(reported), Err(reported)),
    };
    let rule = if is_wang {
        wang::rule(&object, kind, cells).map(Rule::Wang)
    } else {
        bitmask(&object, neighborhood, cells).map(Rule::Bitmask)
    };
    Ok(Autotile { description: object.description()?, rule: rule? })
}

pub(super) fn direction(field: Field<'_>) -> Read<Direction> {
    field.choice("a direction", &Direction::ALL.map(|direction| (direction.name(), direction)))
}

fn bitmask(object: &Object<'_>, neighborhood: Read<Neighborhood>, cells: Cells) -> Read<BitmaskRule> {
    let order = object.required("bit_order", |field| bit_order(field, neighborhood));
    let bits = order.as_ref().map_or(Direction::ALL.len(), Vec::len);
    let cases = object.required("cases", |field| {
        every(field.some_pairs("a case")?.into_iter().map(|(key, value)| {
            let (mask, cell) = (mask(key, bits), cells.cell(value));
            Ok((mask?, cell?))
        }))
    });
    // Of a repeated key, which has been reported, the last value counts.
    let cases: BTreeMap<u8, CellIndex> = cases?.into_iter().collect();
    let rule = BitmaskRule::new(neighborhood?, order?, cases);
    let rule = rule.map_err(|error| object.refuse(codes::INVALID_VALUE, &error))?;
    warn_of_gated_cases(&rule, object.field("cases")?);
    Ok(rule)
}

/// Warns, once for a rule, of masks that have a diagonal without the cardinals beside it.
fn warn_of_gated_cases(rule: &BitmaskRule, cases: Field<'_>) {
    let order = rule.bit_order();
    // A table of every mask is made for selecting without gating.
    if rule.cases().count() == 1 << order.len() {
        return;
    }
    let has =
        |mask: u8, direction| order.iter().position(|&it| it == direction).map(|bit| mask >> bit & 1 == 1);
    let gap = |mask: u8| {
        let sides = [1, 3, 5, 7].into_iter().flat_map(|slot| [(slot, slot - 1), (slot, (slot + 1) % 8)]);
        sides
            .map(|(diagonal, side)| (Direction::ALL[diagonal], Direction::ALL[side]))
            .find(|&(diagonal, side)| has(mask, diagonal) == Some(true) && has(mask, side) == Some(false))
    };
    let mut gated = rule.cases().filter_map(|(mask, _)| Some((mask.to_string(), gap(mask)?)));
    let Some((mask, (diagonal, side))) = gated.next() else { return };
    let others = match gated.count() {
        0 => String::new(),
        1 => ", like 1 other case here".to_owned(),
        count => format!(", like {count} other cases here"),
    };
    let key = cases.pairs().into_iter().flatten().map(|(key, _)| key).find(|key| key.as_str() == Some(&mask));
    let warning = key
        .unwrap_or(cases)
        .problem(codes::UNREACHABLE_CASE, format!("the mask {mask} is never chosen by default{others}"))
        .with_label(format!("it has `{diagonal}` without `{side}`"))
        .with_advice(
            "a diagonal counts only if both sides next to it do; check the mask against `bit_order`",
        );
    cases.report(warning);
}

fn bit_order(field: Field<'_>, neighborhood: Read<Neighborhood>) -> Read<Vec<Direction>> {
    let mut seen = BTreeMap::new();
    every(field.some_items("a direction")?.into_iter().map(|item| {
        let direction = direction(item)?;
        if direction.is_diagonal() && neighborhood == Ok(Neighborhood::Four) {
            let message = format!("a `four-neighbor` rule cannot use `{direction}`");
            let advice = "use `north`, `east`, `south` and `west`, or make the rule `eight-neighbor`";
            return Err(item.refuse(codes::INVALID_VALUE, message, advice));
        }
        item.distinct("direction", direction, &mut seen, "each direction owns one bit")
    }))
}

fn mask(key: Field<'_>, bits: usize) -> Read<u8> {
    let written = key.as_str().ok_or(Reported)?;
    let largest = u8::MAX >> (8 - bits);
    let is_plain =
        written.bytes().all(|byte| byte.is_ascii_digit()) && (written == "0" || !written.starts_with('0'));
    let (fault, advice) = match written.trim().parse::<u8>() {
        Ok(mask) if mask <= largest && is_plain => return Ok(mask),
        Ok(mask) if mask <= largest => ("is not written plainly", format!("write `\"{mask}\"`")),
        _ if is_plain && !written.is_empty() => {
            ("is too large", format!("each direction of `bit_order` owns one bit, so masks end at {largest}"))
        }
        _ => ("is not a plain decimal number", format!("write a number from 0 to {largest}")),
    };
    Err(key.refuse(codes::INVALID_MASK, format!("the mask {} {fault}", quote(written)), advice))
}
