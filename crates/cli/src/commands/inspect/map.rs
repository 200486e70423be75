//! Maps, from their files or a pack. Positions are as Tiled shows them, with y down.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use sprigg::assets::PreparedMap;
use sprigg::grid::{CellMap, TileFlip, WorldPoint};
use sprigg::import::ImportedMap;
use sprigg::pixels::Color;
use sprigg::source::{Directory, Source};
use sprigg::tilemap::{GridLayer, Layer, Map, Object, ObjectLayer, Tile, TileLayer};

use super::annotations;
use super::drawable::{Extras, pair};
use super::text::{self, counts, filled, section};
use super::tileset::{self, TilesetDetails};
use crate::console::{count, some_of};
use crate::json::{self, Values};

/// The fields are the keys of the JSON.
#[derive(Serialize)]
pub(super) struct MapDetails {
    format: &'static str,
    files: Vec<String>,
    orientation: &'static str,
    infinite: bool,
    size: [u32; 2],
    /// The cells that `render` draws: column, row, columns and rows.
    extent: [i64; 4],
    tile_size: [u32; 2],
    background: Option<String>,
    class: String,
    properties: Values,
    enums: BTreeMap<String, EnumDetails>,
    encodings: Vec<&'static str>,
    cells: usize,
    flipped: usize,
    objects: usize,
    /// Of the global ids in all cells, without their flags: a checksum to compare with another reader's.
    gid_sum: Option<u64>,
    tilesets: Vec<MapTileset>,
    layers: Vec<LayerDetails>,
}

#[derive(Serialize)]
pub(super) struct EnumDetails {
    values: Vec<String>,
    flags: bool,
}

#[derive(Serialize)]
struct ObjectDetails {
    id: u32,
    name: String,
    class: String,
    shape: &'static str,
    position: [f32; 2],
    size: [f32; 2],
    opacity: f32,
    properties: Values,
}

#[derive(Serialize)]
struct MapTileset {
    /// Only in a pack.
    id: Option<String>,
    first_gid: Option<u32>,
    /// `None` if it is part of the map.
    path: Option<String>,
    #[serde(flatten)]
    details: TilesetDetails,
}

#[derive(Serialize)]
pub(super) struct LayerDetails {
    name: String,
    kind: &'static str,
    /// Filled cells, objects, or the tiles of a grid layer.
    count: usize,
    flipped: usize,
    groups: Vec<String>,
    class: String,
    visible: bool,
    opacity: f32,
    mode: &'static str,
    offset: [f32; 2],
    parallax: [f32; 2],
    tint: Option<String>,
    image: Option<String>,
    objects: Vec<ObjectDetails>,
    grid: Option<GridDetails>,
    properties: Values,
}

#[derive(Serialize)]
struct GridDetails {
    cell_size: u32,
    /// In cells, if it has values.
    size: Option<[u32; 2]>,
    values: Vec<ValueDetails>,
    rules: usize,
    source: Option<String>,
}

#[derive(Serialize)]
struct ValueDetails {
    value: u32,
    name: String,
    color: String,
    cells: usize,
}

pub(super) fn baked(PreparedMap { map, tilesets: ids, .. }: &PreparedMap) -> MapDetails {
    let tilesets = map.tilesets.iter().zip(ids).map(|(it, id)| MapTileset {
        id: Some(id.clone()),
        first_gid: None,
        path: None,
        details: tileset::baked(it, &Extras::default()),
    });
    describe(map, tilesets.collect())
}

pub(super) fn tiled(read: &ImportedMap, source: &Directory) -> MapDetails {
    let tilesets = read.tilesets.iter().enumerate().map(|(at, it)| MapTileset {
        id: None,
        first_gid: read.first_gids.get(at).copied(),
        path: it.path.as_ref().map(|path| source.display(path)),
        details: tileset::tiled(it, source),
    });
    let gid = |tile: Tile| {
        Some(u64::from(*read.first_gids.get(usize::from(tile.tileset().0))?) + u64::from(tile.cell().0))
    };
    MapDetails {
        format: read.format.0,
        files: read.files.iter().map(|file| source.display(file)).collect(),
        size: [read.stated_area.columns(), read.stated_area.rows()],
        encodings: read.encodings.clone(),
        gid_sum: read.map.layers.iter().flat_map(tiles).map(gid).sum(),
        ..describe(&read.map, tilesets.collect())
    }
}

fn describe(map: &Map, tilesets: Vec<MapTileset>) -> MapDetails {
    let (layers, extent) = (map.layers.iter().map(layer).collect::<Vec<_>>(), map.extent());
    let total = |kind| layers.iter().filter(|layer| layer.kind == kind).map(|layer| layer.count).sum();
    let (origin, columns, rows) = (extent.origin(), extent.columns(), extent.rows());
    MapDetails {
        format: "pack",
        files: Vec::new(),
        orientation: map.projection.orientation().name(),
        infinite: map.area.is_none(),
        size: [columns, rows],
        extent: [origin.column.into(), origin.row.into(), columns.into(), rows.into()],
        tile_size: pair(map.projection.cell_size()),
        background: map.background.map(json::hex),
        class: map.class.clone(),
        properties: json::values(&map.properties),
        enums: enums(map).collect(),
        encodings: Vec::new(),
        cells: total("tiles"),
        flipped: layers.iter().map(|layer| layer.flipped).sum(),
        objects: total("objects"),
        gid_sum: None,
        tilesets,
        layers,
    }
}

fn tiles(layer: &Layer) -> impl Iterator<Item = Tile> {
    let pieces = layer.grid().into_iter().flat_map(|grid| grid.pieces.to_vec()).map(|piece| piece.tile);
    layer.tiles().into_iter().flat_map(TileLayer::tiles).map(|(_, tile)| tile).chain(pieces)
}

pub(super) fn enums(map: &Map) -> impl Iterator<Item = (String, EnumDetails)> {
    map.enums
        .iter()
        .map(|(name, it)| (name.clone(), EnumDetails { values: it.values.clone(), flags: it.is_flags }))
}

fn grid(grid: &GridLayer) -> GridDetails {
    let mut counts = BTreeMap::new();
    grid.values.iter().flat_map(CellMap::iter).for_each(|(_, value)| *counts.entry(value).or_default() += 1);
    let values = grid.legend.iter().map(|it| ValueDetails {
        value: it.value.0,
        name: it.name.clone(),
        color: json::hex(it.color),
        cells: counts.get(&it.value).copied().unwrap_or(0),
    });
    GridDetails {
        cell_size: grid.side(),
        size: grid.values.as_ref().map(|it| [it.area().columns(), it.area().rows()]),
        values: values.collect(),
        rules: grid.rules.as_ref().map_or(0, |it| it.set.rules().count()),
        source: grid.rules.as_ref().and_then(|it| it.source.clone()),
    }
}

pub(super) fn layer(layer: &Layer) -> LayerDetails {
    let (kind, count) = match (layer.tiles(), layer.grid(), layer.objects()) {
        (Some(tiles), ..) => ("tiles", tiles.filled()),
        (_, Some(grid), _) => (if grid.values.is_some() { "grid" } else { "tiles" }, grid.pieces.len()),
        (.., Some(objects)) => ("objects", objects.objects().len()),
        _ => ("image", 0),
    };
    LayerDetails {
        name: layer.name.clone(),
        kind,
        count,
        flipped: tiles(layer).filter(|tile| tile.flip() != TileFlip::NONE || tile.is_rotated_120()).count(),
        groups: layer.groups.iter().map(|group| group.name.clone()).collect(),
        class: layer.class.clone(),
        visible: layer.visible,
        opacity: layer.opacity,
        mode: layer.mode.name(),
        objects: layer.objects().into_iter().flat_map(ObjectLayer::objects).map(object).collect(),
        grid: layer.grid().map(grid),
        offset: annotations::downward(layer.offset),
        parallax: layer.parallax,
        tint: (layer.tint != Color::WHITE).then(|| json::hex(layer.tint)),
        image: layer.image().and_then(|it| filled(&it.image)),
        properties: json::values(&layer.properties),
    }
}

fn object(object: &Object) -> ObjectDetails {
    ObjectDetails {
        id: object.id.0,
        name: object.name.clone(),
        class: object.class.clone(),
        shape: object.shape.name(),
        position: annotations::downward(object.position - WorldPoint::ZERO),
        size: object.bounds().size().into(),
        opacity: object.opacity,
        properties: json::values(&object.properties),
    }
}

impl MapDetails {
    pub(super) fn summary(&self) -> Vec<String> {
        let cells = if self.infinite { "infinite, with".into() } else { text::size(self.size) };
        let cells = format!("{cells} {} cells of {}", self.orientation, text::size(self.tile_size));
        [vec![cells], counts([(self.layers.len(), "layer"), (self.tilesets.len(), "tileset")])].concat()
    }

    pub(super) fn facts(&self) -> [(&'static str, Option<String>); 8] {
        let [column, row, columns, rows] = self.extent;
        [
            ("format", self.files.first().map(|_| self.format.into())),
            ("files", filled(&some_of(&self.files))),
            ("encoding", filled(&self.encodings.join(", "))),
            ("extent", self.infinite.then(|| format!("{columns} x {rows} from column {column}, row {row}"))),
            ("background", self.background.clone()),
            ("enums", filled(&some_of(self.enums.keys()))),
            ("class", filled(&self.class)),
            ("properties", filled(&annotations::listed(&self.properties))),
        ]
    }

    pub(super) fn sections(&self, out: &mut dyn Write) -> io::Result<()> {
        section(out, "layers", self.layers.iter().map(LayerDetails::row))?;
        let tilesets = self.tilesets.iter().map(|it| {
            let first = it.first_gid.map(|gid| format!("from gid {gid}")).unwrap_or_default();
            [
                it.details.name.clone(),
                first,
                it.details.summary().join(", "),
                it.path.clone().or(it.id.clone()).unwrap_or_default(),
            ]
        });
        section(out, "tilesets", tilesets)?;
        // One that has a file or an id of its own can be inspected by that.
        let mut embedded = self.tilesets.iter().filter(|it| it.id.is_none() && it.path.is_none());
        embedded.try_for_each(|it| it.details.rule_sections(out))
    }
}

impl LayerDetails {
    pub(super) fn row(&self) -> [String; 4] {
        let content = match self.kind {
            _ if self.grid.is_some() => count(self.count, "tile"),
            "tiles" if self.flipped > 0 => format!("{}, {} flipped", count(self.count, "cell"), self.flipped),
            "tiles" => count(self.count, "cell"),
            "objects" => count(self.count, "object"),
            _ => self.image.clone().unwrap_or_default(),
        };
        let unless = |usual: f32, name, [x, y]: [f32; 2]| {
            (x != usual || y != usual).then(|| format!("{name} {x}, {y}"))
        };
        let remarks = [
            self.grid.as_ref().filter(|it| it.rules > 0).map(|it| count(it.rules, "rule")),
            self.grid.as_ref().filter(|it| !it.values.is_empty()).map(|it| {
                format!(
                    "values {}",
                    some_of(it.values.iter().map(|it| format!("{} {}", it.value, it.name).trim().to_owned()))
                )
            }),
            (!self.visible).then(|| "hidden".into()),
            (self.opacity < 1.0).then(|| format!("opacity {}", self.opacity)),
            (self.mode != "normal").then(|| format!("mode {}", self.mode)),
            unless(0.0, "offset", self.offset),
            unless(1.0, "parallax", self.parallax),
            self.tint.as_ref().map(|tint| format!("tint {tint}")),
            filled(&self.class).map(|class| format!("class {class}")),
            filled(&annotations::listed(&self.properties)),
        ];
        let path: Vec<_> = self.groups.iter().chain([&self.name]).map(String::as_str).collect();
        [
            path.join("/"),
            self.kind.into(),
            content,
            remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    }
}
