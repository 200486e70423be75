//! What a project defines once for all its levels.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_autotile::{Quirks, TerrainId};
use sprigg_grid::{Pivot, PixelSize};
use sprigg_pixels::Color;
use sprigg_tilemap::{Enumeration, Fit, GridValue};

use super::values::{Uid, choice, color, fraction, measure, name, refuse, several, uid};
use crate::json::{Node, Object};

#[derive(Default)]
pub(super) struct Definitions {
    pub(super) quirks: Quirks,
    /// The size that most of its layers of tiles have, which becomes its maps' own.
    pub(super) cell_side: u32,
    pub(super) layers: BTreeMap<Uid, LayerDefinition>,
    pub(super) entities: BTreeMap<Uid, EntityDefinition>,
    pub(super) tilesets: BTreeMap<Uid, Object>,
    pub(super) enums: Arc<BTreeMap<String, Enumeration>>,
    /// The paths of the files that enums were copied from.
    pub(super) enum_sources: Vec<Node>,
}

pub(super) struct LayerDefinition {
    pub(super) name: String,
    pub(super) legend: Arc<[GridValue]>,
    /// The values of each group, by its uid. Those in none are of group 0.
    pub(super) value_groups: BTreeMap<Uid, Vec<TerrainId>>,
    pub(super) rule_groups: Option<Node>,
    pub(super) source: Option<Uid>,
    pub(super) blocker: Option<Uid>,
    pub(super) biome_field: Option<Uid>,
    pub(super) tile_pivot: [f64; 2],
    /// As Tiled counts it.
    pub(super) parallax: [f32; 2],
    pub(super) parallax_scale: Option<f32>,
}

pub(super) struct EntityDefinition {
    pub(super) name: String,
    pub(super) size: PixelSize,
    pub(super) pivot: Pivot,
    pub(super) fit: Fit,
    pub(super) opacity: f32,
}

impl Definitions {
    pub(super) fn read(root: &Object) -> Option<Self> {
        let (version, defs) = (version(root.need("jsonVersion")?)?, root.need("defs")?.object()?);
        let (mut all, mut sides) = (Self::default(), BTreeMap::new());
        all.quirks.takes_first_flip = version < [1, 3, 0];
        all.quirks.flips_share_lots = version < [1, 3, 4];
        all.quirks.looks_in_blocks = version >= [1, 5, 0];
        let uid_of = |it: &Object| it.need("uid").and_then(uid);
        for it in defs.objects("layers") {
            let has_tiles = it.get("tilesetDefUid").or(it.get("autoTilesetDefUid")).is_some();
            *sides.entry(it.or("gridSize", 16, Node::unsigned)).or_insert(0) += 1 + 2 * u32::from(has_tiles);
            all.layers.insert(uid_of(&it)?, layer(&it)?);
        }
        all.cell_side = sides.into_iter().max_by_key(|&(_, uses)| uses).map_or(16, |(side, _)| side);
        for it in defs.objects("entities") {
            all.entities.insert(uid_of(&it)?, entity(&it)?);
        }
        for it in defs.objects("tilesets") {
            all.tilesets.insert(uid_of(&it)?, it);
        }
        for it in defs.objects("enums").chain(defs.objects("externalEnums")) {
            let values = it.objects("values").filter_map(|value| name(value.need("id")?));
            Arc::make_mut(&mut all.enums).insert(name(it.need("identifier")?)?, Enumeration::new(values));
            all.enum_sources.extend(it.get("externalRelPath").cloned());
        }
        Some(all)
    }
}

/// The definition whose uid `owner` has under `key`.
pub(super) fn find<'a, T>(
    all: &'a BTreeMap<Uid, T>,
    owner: &Object,
    key: &str,
    what: &str,
) -> Option<(Uid, &'a T)> {
    let node = owner.need(key)?;
    let uid = uid(node)?;
    all.get(&uid)
        .map(|found| (uid, found))
        .or_else(|| refuse(node, format!("the project has no {what} of uid {}", uid.0)))
}

fn version(node: &Node) -> Option<[u32; 3]> {
    let text = node.string()?;
    let mut numbers = text.split(['.', '-']).map_while(|part| part.parse().ok());
    let (major, minor) =
        numbers.next().zip(numbers.next()).or_else(|| node.expected("a version such as `1.5.3`"))?;
    Some([major, minor, numbers.next().unwrap_or(0)])
}

fn layer(it: &Object) -> Option<LayerDefinition> {
    let named = |it: &Object| it.or("identifier", String::new(), name);
    let groups: BTreeMap<_, _> = it
        .objects("intGridValuesGroups")
        .map(|group| (group.or("uid", Uid(0), uid), named(&group)))
        .collect();
    let (mut legend, mut value_groups) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (place, value) in (1..).zip(it.objects("intGridValues")) {
        let mut entry = GridValue::new(TerrainId(value.or("value", place, Node::unsigned)), named(&value));
        let group = value.or("groupUid", Uid(0), uid);
        (entry.color, entry.group) =
            (value.or("color", Color::WHITE, color), groups.get(&group).cloned().unwrap_or_default());
        value_groups.entry(group).or_default().push(entry.value);
        legend.push(entry);
    }
    let lag = ["parallaxFactorX", "parallaxFactorY"].map(|key| it.or(key, 0.0, measure));
    let is_scaled = lag != [0.0; 2] && it.or("parallaxScaling", false, Node::boolean);
    Some(LayerDefinition {
        name: name(it.need("identifier")?)?,
        legend: legend.into(),
        value_groups,
        rule_groups: it.get("autoRuleGroups").cloned(),
        source: it.get("autoSourceLayerDefUid").and_then(uid),
        blocker: it.get("autoTilesKilledByOtherLayerUid").and_then(uid),
        biome_field: it.get("biomeFieldUid").and_then(uid),
        tile_pivot: ["tilePivotX", "tilePivotY"].map(|key| it.or(key, 0.0, Node::number)),
        parallax: lag.map(|lag| 1.0 - lag),
        parallax_scale: is_scaled.then(|| (1.0 - lag[0]).max(0.01)),
    })
}

fn entity(it: &Object) -> Option<EntityDefinition> {
    let borders = it.get("nineSliceBorders").filter(|it| it.source().contains(','));
    let fits = [
        ("Stretch", Fit::Stretch),
        ("FitInside", Fit::Inside),
        ("Cover", Fit::Cover),
        ("FullSizeCropped", Fit::Cropped),
        ("Crop", Fit::Cropped),
        ("FullSizeUncropped", Fit::Uncropped),
        ("Repeat", Fit::Repeat),
        ("NineSlice", Fit::NineSlice(borders.and_then(|it| several(it, Node::unsigned)).unwrap_or_default())),
    ];
    Some(EntityDefinition {
        name: name(it.need("identifier")?)?,
        size: PixelSize::new(it.or("width", 16, Node::unsigned), it.or("height", 16, Node::unsigned)),
        pivot: Pivot::new(it.or("pivotX", 0.0, measure), it.or("pivotY", 0.0, measure)),
        fit: choice(it, "tileRenderMode", &fits),
        opacity: it.or("tileOpacity", 1.0, fraction),
    })
}
