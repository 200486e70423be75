use std::collections::{BTreeMap, BTreeSet};

use sprigg_autotile::{Direction, Signature, Terrain, TerrainId, WangKind, WangRule, WangTile};
use sprigg_diagnostic::quote;

use super::autotile::direction;
use super::grid::Cells;
use crate::codes;
use crate::json::{Field, Object, Read, Reported, Shape, every};

const TERRAIN: Shape =
    Shape::new("a terrain", &["id", "name"]).optional(&["color", "probability", "representative"]);
const TILE: Shape = Shape::new("a Wang tile", &["cell", "wang"]).optional(&["weight"]);

/// A signature as it is written: each slot's direction, terrain and place.
type Slots<'a> = [(Direction, TerrainId, Field<'a>); 8];

pub(super) fn rule(object: &Object<'_>, kind: Read<WangKind>, cells: Cells) -> Read<WangRule> {
    _ = object.required("slot_order", slot_order);

    let (mut seen, mut listed) = (BTreeMap::new(), None);
    let terrains = object.required("terrains", |field| {
        let items = field.some_items("a terrain")?;
        listed = Some(items.len());
        every(items.into_iter().map(|field| terrain(field, cells, &mut seen)))
    });
    // A broken or repeated id may be the very one that the tiles use.
    let declared = (listed == Some(seen.len())).then(|| seen.into_keys().collect());

    let mut signatures = Vec::new();
    let tiles = object.required("tiles", |field| {
        every(field.some_items("a tile")?.into_iter().map(|field| tile(field, cells, &mut signatures)))
    });
    let slots = kind.and_then(|kind| check_slots(object.field("type")?, kind, &signatures));
    let labels = declared.ok_or(Reported).and_then(|declared| check_terrains(declared, kind, &signatures));
    slots.and(labels)?;
    WangRule::new(kind?, terrains?, tiles?).map_err(|error| object.refuse(codes::INVALID_VALUE, &error))
}

fn slot_order(field: Field<'_>) -> Read<()> {
    let items = field.items()?;
    let written = every(items.iter().copied().map(direction))?;
    if written == Direction::ALL {
        return Ok(());
    }
    let first_wrong = written.iter().zip(Direction::ALL).position(|(&found, expected)| found != expected);
    let advice = format!("write `{:?}`", Direction::ALL.map(Direction::name));
    let message = "`slot_order` must be the eight directions, clockwise from north";
    Err(first_wrong.map_or(field, |slot| items[slot]).refuse(codes::INVALID_SLOT_ORDER, message, advice))
}

fn terrain<'a>(field: Field<'a>, cells: Cells, seen: &mut BTreeMap<TerrainId, Field<'a>>) -> Read<Terrain> {
    let object = field.object(&TERRAIN)?;
    let id = object.required("id", |field| {
        let id = TerrainId(field.integer(1..=u32::MAX)?);
        field.distinct("terrain id", id, seen, "give each terrain of a rule its own id")
    });
    let name = object.required("name", Field::string);
    let color = object.optional("color", color);
    let probability = object.optional("probability", positive);
    let representative = object.optional("representative", |field| cells.cell(field));
    let mut terrain = Terrain::new(id?, name?);
    terrain.color = color?;
    terrain.probability = probability?.unwrap_or(terrain.probability);
    terrain.representative = representative?;
    Ok(terrain)
}

fn color(field: Field<'_>) -> Read<[u8; 4]> {
    let written = field.string()?;
    let digits =
        written.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
        Some((6, Ok(rgb))) => Ok((rgb << 8 | 0xFF).to_be_bytes()),
        Some((8, Ok(rgba))) => Ok(rgba.to_be_bytes()),
        _ => {
            let message = format!("{} is not a colour", quote(written));
            Err(field.refuse(codes::INVALID_VALUE, message, "write `#RRGGBB` or `#RRGGBBAA`, in hexadecimal"))
        }
    }
}

fn positive(field: Field<'_>) -> Read<f64> {
    Some(field.number()?).filter(|&number| number > 0.0).ok_or_else(|| field.out_of_range("a number above 0"))
}

fn tile<'a>(field: Field<'a>, cells: Cells, signatures: &mut Vec<Slots<'a>>) -> Read<WangTile> {
    let object = field.object(&TILE)?;
    let cell = object.required("cell", |field| cells.cell(field));
    let slots = object.required("wang", slots);
    signatures.extend(slots);
    let weight = object.optional("weight", positive);
    let tile = WangTile::new(cell?, Signature(slots?.map(|(_, terrain, _)| terrain)));
    Ok(weight?.map_or(tile, |weight| tile.with_weight(weight)))
}

fn slots(field: Field<'_>) -> Read<Slots<'_>> {
    let items = field.items()?;
    let ids = every(items.iter().map(|item| item.integer(0..=u32::MAX)));
    if items.len() != Direction::ALL.len() {
        let message = format!("`wang` needs 8 slots, but has {}", items.len());
        return Err(field.refuse(
            codes::INVALID_SIGNATURE,
            message,
            "write a terrain id or 0 for each of `slot_order`",
        ));
    }
    let ids = ids?;
    Ok(std::array::from_fn(|slot| (Direction::ALL[slot], TerrainId(ids[slot]), items[slot])))
}

fn labeled<'s, 'a>(slots: &'s Slots<'a>) -> impl Iterator<Item = &'s (Direction, TerrainId, Field<'a>)> {
    slots.iter().filter(|(_, terrain, _)| *terrain != TerrainId::EMPTY)
}

/// Finds terrain in the slots that this kind of rule does not use.
fn check_slots(rule_type: Field<'_>, kind: WangKind, signatures: &[Slots<'_>]) -> Read<()> {
    let (used, unused, other_type) = match kind {
        WangKind::Corner => ("corners", "edges", "wang-edge"),
        _ => ("edges", "corners", "wang-corner"),
    };
    let strays = signatures.iter().filter_map(|slots| labeled(slots).find(|(slot, ..)| !kind.uses(*slot)));
    let is_any_right = signatures.iter().flat_map(labeled).any(|(slot, ..)| kind.uses(*slot));
    if !is_any_right && strays.clone().count() > 1 {
        let message = format!("this rule reads {used}, but its tiles have terrain only on their {unused}");
        return Err(rule_type.refuse(
            codes::INVALID_SIGNATURE,
            message,
            format!("did you mean `{other_type}`?"),
        ));
    }
    let mut outcome = Ok(());
    for (slot, _, field) in strays {
        let message = format!("this rule reads only {used}, so the `{slot}` slot must be 0");
        let advice = "slots go clockwise from north, an edge then a corner";
        outcome = Err(field.refuse(codes::INVALID_SIGNATURE, message, advice));
    }
    outcome
}

/// Reports each undeclared terrain where it is first used.
fn check_terrains(
    mut known: BTreeSet<TerrainId>,
    kind: Read<WangKind>,
    signatures: &[Slots<'_>],
) -> Read<()> {
    let mut outcome = Ok(());
    for &(slot, terrain, field) in signatures.iter().flat_map(labeled) {
        if kind.is_ok_and(|kind| !kind.uses(slot)) || !known.insert(terrain) {
            continue;
        }
        let advice =
            format!("add a terrain with `\"id\": {terrain}` to this rule's `terrains`, or use one of theirs");
        outcome =
            Err(field.refuse(codes::UNKNOWN_TERRAIN, format!("this rule has no terrain {terrain}"), advice));
    }
    outcome
}
