//! Wang sets, and the terrains that came before them, as rules.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_autotile::{
    Direction, Signature, Terrain, TerrainId, Transformations, WangKind, WangRule, WangTile,
};
use sprigg_diagnostic::quote;
use sprigg_grid::{CellIndex, TileFlip};

use super::pictures::Pictures;
use super::syntax::Element;
use super::{ImportedWangSet, Job, properties, values};

/// What the sets of one tileset share.
pub(super) struct Sets<'a> {
    pub(super) tileset: &'a Element,
    pub(super) pictures: &'a Pictures,
    pub(super) probabilities: &'a BTreeMap<CellIndex, f64>,
}

/// A set as it is labelled, in whichever age of the format.
struct Labelled<'a> {
    element: &'a Element,
    name: &'a str,
    kind: WangKind,
    colors: Vec<&'a Element>,
    tiles: BTreeMap<(CellIndex, TileFlip), Signature>,
}

impl<'a> Sets<'a> {
    pub(super) fn read(&self, job: &mut Job<'_>) -> Vec<(ImportedWangSet, WangRule)> {
        let mut sets = Vec::from_iter(self.terrains(job));
        sets.extend(self.tileset.listed("wangsets", "wangset").map(|set| self.wang_set(job, set)));
        let flips = transformations(job, self.tileset);
        let (mut taken, mut made) = (BTreeSet::new(), Vec::new());
        for (index, set) in sets.iter().enumerate() {
            let mut name = if set.name.is_empty() { format!("set-{}", index + 1) } else { set.name.into() };
            while !taken.insert(name.clone()) {
                name = format!("{name}-{}", index + 1);
                let message =
                    format!("an earlier Wang set has this name, so this one is called {}", quote(&name));
                job.warn(set.element.place_of("name"), message, "rename one of them");
            }
            made.extend(self.rule(job, set, name, flips));
        }
        made
    }

    /// From before Tiled 1.5, which reads them as a corner set of this name.
    fn terrains(&self, job: &mut Job<'_>) -> Option<Labelled<'a>> {
        let element = self.tileset.child("terraintypes").filter(|list| list.child("terrain").is_some())?;
        let colors = element.all("terrain").collect();
        let mut set =
            Labelled { element, name: "Terrains", kind: WangKind::Corner, colors, tiles: BTreeMap::new() };
        for tile in self.tileset.all("tile") {
            if let Some(slots) = job.parsed(tile, "terrain", "four terrains or blanks", corners) {
                self.label(job, &mut set, tile, "id", TileFlip::NONE, slots);
            }
        }
        Some(set)
    }

    fn wang_set(&self, job: &mut Job<'_>, element: &'a Element) -> Labelled<'a> {
        let [edges, corners] =
            ["wangedgecolor", "wangcornercolor"].map(|name| element.all(name).count() as u32);
        let kinds = [("corner", WangKind::Corner), ("edge", WangKind::Edge), ("mixed", WangKind::Mixed)];
        let kind = job.choice(element, "type", &kinds).unwrap_or(match (edges, corners) {
            (0, 1..) => WangKind::Corner,
            (1.., 0) => WangKind::Edge,
            _ => WangKind::Mixed,
        });
        let colors =
            ["wangedgecolor", "wangcornercolor", "wangcolor"].into_iter().flat_map(|name| element.all(name));
        let name = element.string("name");
        let mut set = Labelled { element, name, kind, colors: colors.collect(), tiles: BTreeMap::new() };
        for tile in element.all("wangtile") {
            let Some(mut slots) = job.parsed(tile, "wangid", "eight colours", wang_id) else { continue };
            // Before Tiled 1.5, edges and corners each had their own list of colours.
            for (at, color) in
                slots.iter_mut().enumerate().filter(|(_, color)| edges + corners > 0 && **color > 0)
            {
                let (before, count) = if at % 2 == 0 { (0, edges) } else { (edges, corners) };
                *color = if *color <= count { before + *color } else { u32::MAX };
            }
            let [horizontal, vertical, diagonal] =
                ["hflip", "vflip", "dflip"].map(|name| job.switch(tile, name, false));
            self.label(job, &mut set, tile, "tileid", TileFlip::new(horizontal, vertical, diagonal), slots);
        }
        set
    }

    fn label(
        &self,
        job: &mut Job<'_>,
        set: &mut Labelled<'_>,
        tile: &Element,
        id: &str,
        flip: TileFlip,
        slots: [u32; 8],
    ) {
        let Some(cell) = job.required(tile, id).map(CellIndex) else { return };
        let slots = Direction::ALL.map(|slot| if set.kind.uses(slot) { slots[slot as usize] } else { 0 });
        let fault = if !self.pictures.has(cell) {
            "is not in the tileset"
        } else if slots.iter().any(|&color| color as usize > set.colors.len()) {
            "has a colour that the set lacks"
        } else {
            set.tiles.extend((slots != [0; 8]).then_some(((cell, flip), slots.into())));
            return;
        };
        let message = format!("tile {cell} {fault}, so it is left out of {}", quote(set.name));
        job.warn(&tile.place, message, "open the tileset in Tiled, check its terrain sets and save it");
    }

    fn rule(
        &self,
        job: &mut Job<'_>,
        set: &Labelled<'_>,
        name: String,
        flips: Transformations,
    ) -> Option<(ImportedWangSet, WangRule)> {
        let terrains: Vec<_> =
            (1..).zip(&set.colors).map(|(id, color)| self.terrain(job, id, color)).collect();
        let mut tiles = Vec::new();
        for (&(cell, flip), &signature) in &set.tiles {
            let colors = signature.0.iter().filter_map(|id| terrains.get((id.0 as usize).checked_sub(1)?));
            let own = self.probabilities.get(&cell).copied().unwrap_or(1.0);
            let weight = colors.fold(own, |weight, terrain| (weight * terrain.probability).min(f64::MAX));
            // An old file's flipped tile is labelled as it looks once flipped.
            let tile = WangTile::new(cell, signature.flipped(flip.inverse())).flipped(flip);
            tiles.extend((weight > 0.0).then(|| tile.with_weight(weight)));
        }
        let rule = match WangRule::new(set.kind, terrains, flips.expand(tiles)) {
            Ok(rule) => rule,
            Err(error) => return job.refuse(&set.element.place, error.to_string()),
        };
        let plain = set.tiles.iter().filter(|((_, flip), _)| *flip == TileFlip::NONE);
        let imported = ImportedWangSet {
            rule: name,
            class: set.element.string("class").into(),
            properties: properties::read(job, set.element, "wangset"),
            terrain_properties: set
                .colors
                .iter()
                .map(|color| properties::read(job, color, "wangcolor"))
                .collect(),
            labels: plain.map(|(&(cell, _), &signature)| (cell, signature)).collect(),
        };
        Some((imported, rule))
    }

    fn terrain(&self, job: &mut Job<'_>, id: u32, color: &Element) -> Terrain {
        let mut terrain = Terrain::new(TerrainId(id), color.string("name"));
        terrain.color = job.color(color, "color").map(|color| [color.r, color.g, color.b, color.a]);
        terrain.probability =
            job.number(color, "probability").map_or(1.0, |probability| probability.max(0.0));
        let shown = job.signed(color, "tile").and_then(|tile| u32::try_from(tile).ok()).map(CellIndex);
        terrain.representative = shown.filter(|&cell| self.pictures.has(cell));
        terrain
    }
}

/// North-west, north-east, south-west and south-east, counting terrains from 0.
fn corners(text: &str) -> Option<[u32; 8]> {
    let color = |item: &str| match item.trim() {
        "" | "-1" => Some(0),
        index => values::whole::<u32>(index)?.checked_add(1),
    };
    let [nw, ne, sw, se] = text.splitn(5, ',').map(color).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some([0, ne, 0, se, 0, sw, 0, nw])
}

/// Eight numbers, or before Tiled 1.5 eight hexadecimal digits with the lowest first.
fn wang_id(text: &str) -> Option<[u32; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|slot| packed >> (4 * slot) & 15));
    }
    text.splitn(9, ',').map(|item| values::whole(item.trim())).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn transformations(job: &mut Job<'_>, tileset: &Element) -> Transformations {
    let mut allows =
        |name| tileset.child("transformations").is_some_and(|element| job.switch(element, name, false));
    Transformations::new()
        .flip_horizontally(allows("hflip"))
        .flip_vertically(allows("vflip"))
        .rotate(allows("rotate"))
        .prefer_untransformed(allows("preferuntransformed"))
}
