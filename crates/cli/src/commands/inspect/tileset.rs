//! Tilesets, described from their models whatever file they came from.

use std::io::{self, Write};

use serde::Serialize;
use sprigg::import::{ImportedImage, ImportedTileset};
use sprigg::source::{Directory, Source};
use sprigg::tilemap::Tileset;

use super::annotations;
use super::drawable::{self, Extras, Part, Shared, Steps, pair};
use super::rules::{self, RuleDetails};
use super::text::{self, counts, filled, section};
use crate::console::{count, some_of};
use crate::json::{self, Values};

/// The fields are the keys of the JSON.
#[derive(Serialize)]
pub(super) struct TilesetDetails {
    #[serde(flatten)]
    pub(super) shared: Shared,
    format: &'static str,
    files: Vec<String>,
    images: Vec<Picture>,
    pub(super) name: String,
    class: String,
    collection: bool,
    tile_size: [u32; 2],
    tiles: usize,
    columns: u32,
    /// `None` where a manifest's grid has one value across and another down.
    margin: Option<u32>,
    spacing: Option<u32>,
    offset: [f32; 2],
    /// How many tiles of a Tiled file state one.
    probabilities: Option<usize>,
    properties: Values,
    tile_data: Vec<TileData>,
    animations: Vec<Animation>,
    rules: Vec<RuleDetails>,
}

#[derive(Serialize)]
struct Picture {
    path: Option<String>,
    size: Option<[u32; 2]>,
    missing: bool,
    color_key: Option<String>,
}

#[derive(Serialize)]
struct TileData {
    cell: u32,
    class: String,
    properties: Values,
    shapes: usize,
}

#[derive(Serialize)]
struct Animation {
    name: String,
    target: u32,
    #[serde(flatten)]
    steps: Steps,
    description: Option<String>,
}

pub(super) fn describe(tileset: &Tileset, extras: &Extras<'_>) -> TilesetDetails {
    let animations = tileset.animations().iter().map(|animation| Animation {
        name: animation.name().into(),
        target: animation.target().0,
        steps: drawable::steps(animation.timeline(), |cell| cell.0),
        description: extras.describe(&Part::Clip(animation.name(), None)),
    });
    let rules =
        tileset.rules().map(|(name, rule)| rules::describe(name, rule, extras.describe(&Part::Rule(name))));
    let tile_data = tileset.all_tile_data().map(|(cell, data)| TileData {
        cell: cell.0,
        class: data.class.clone(),
        properties: json::values(&data.properties),
        shapes: data.collision.len(),
    });
    let (layout, pivot, offset) = (tileset.layout(), tileset.pivot(), tileset.alignment().offset);
    let (grid, collection) = (layout.grid(), tileset.is_collection());
    let even = |across, down| (across == down).then_some(across);
    TilesetDetails {
        shared: drawable::shared((!collection).then_some(layout), Some([pivot.x, pivot.y]), extras),
        format: "manifest",
        files: Vec::new(),
        images: Vec::new(),
        name: tileset.name().into(),
        class: tileset.class().into(),
        collection,
        tile_size: pair(tileset.tile_size()),
        tiles: tileset.cells().len(),
        columns: if collection { 0 } else { grid.columns() },
        margin: even(grid.origin().x, grid.origin().y),
        spacing: even(grid.spacing().width, grid.spacing().height),
        offset: annotations::downward(offset),
        probabilities: None,
        properties: json::values(tileset.properties()),
        tile_data: tile_data.collect(),
        animations: animations.collect(),
        rules: rules.collect(),
    }
}

pub(super) fn baked(tileset: &Tileset, extras: &Extras<'_>) -> TilesetDetails {
    TilesetDetails { format: "pack", ..describe(tileset, extras) }
}

pub(super) fn tiled(read: &ImportedTileset, source: &Directory) -> TilesetDetails {
    let mut details = describe(&read.tileset, &Extras::default());
    let place = |rule: &RuleDetails| read.wang_sets.iter().position(|set| set.rule == rule.name());
    details.rules.sort_by_cached_key(place);
    for (rule, set) in details.rules.iter_mut().zip(&read.wang_sets) {
        rule.labeled_tiles = Some(set.labels.len());
    }
    let picture = |it: &ImportedImage| Picture {
        path: it.path.as_ref().map(|path| source.display(path)),
        size: it.image.as_ref().map(|image| pair(image.size())),
        missing: it.image.is_none(),
        color_key: it.color_key.map(json::hex),
    };
    TilesetDetails {
        format: read.format.0,
        files: read.files.iter().map(|file| source.display(file)).collect(),
        images: read.images.iter().map(picture).collect(),
        probabilities: Some(read.probabilities.len()),
        ..details
    }
}

impl TilesetDetails {
    pub(super) fn summary(&self) -> Vec<String> {
        let most = if self.collection { "up to " } else { "" };
        let tiles = format!("{} of {most}{}", count(self.tiles, "tile"), text::size(self.tile_size));
        let rest = counts([
            (self.animations.len(), "animation"),
            (self.rules.len(), "rule"),
            (self.shared.views.len(), "view"),
        ]);
        [vec![tiles], rest].concat()
    }

    fn file(&self) -> Option<&String> {
        self.files.first()
    }

    pub(super) fn facts(&self) -> [(&'static str, Option<String>); 6] {
        let [x, y] = self.offset;
        [
            ("format", self.file().map(|_| self.format.into())),
            ("files", filled(&some_of(&self.files))),
            ("name", filled(&self.name)),
            ("class", filled(&self.class)),
            ("properties", filled(&annotations::listed(&self.properties))),
            ("offset", (x != 0.0 || y != 0.0).then(|| format!("{x}, {y}"))),
        ]
    }

    pub(super) fn sections(&self, out: &mut dyn Write) -> io::Result<()> {
        let images = self.images.iter().map(|it| {
            let path = it.path.as_deref().unwrap_or(if it.missing { "missing" } else { "embedded" });
            let key = it.color_key.as_ref().map(|key| format!("colour key {key}"));
            [path.into(), it.size.map(text::size).unwrap_or_default(), key.unwrap_or_default()]
        });
        section(out, "images", images)?;
        let animations = self.animations.iter().map(|it| {
            let [frames, timing] = text::steps(&it.steps, None);
            let description = it.description.clone().unwrap_or_default();
            [it.name.clone(), format!("tile {}", it.target), frames, timing, description]
        });
        section(out, "animations", animations)?;
        let tiles = self.tile_data.iter().map(|it| {
            let shapes = counts([(it.shapes, "collision shape")]).concat();
            [it.cell.to_string(), it.class.clone(), shapes, annotations::listed(&it.properties)]
        });
        section(out, "tile data", tiles)?;
        self.rule_sections(out)?;
        text::layout(out, &self.shared)
    }

    pub(super) fn rule_sections(&self, out: &mut dyn Write) -> io::Result<()> {
        rules::sections(out, &self.rules)
    }
}
