//! From a Tiled tileset to a manifest's, where version 2.0 can say all of it.

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_import::ImportedTileset;
use sprigg_import::autotile::{Rule, WangKind};
use sprigg_import::grid::TileFlip;
use sprigg_import::tilemap::{TileAlignment, TileData};
use sprigg_manifest::{Autotile, Clip, Name, TileClip, Tileset};

use super::names;

/// All that a manifest would lose, each as the object of "cannot hold".
pub(super) fn obstacles(read: &ImportedTileset) -> Vec<String> {
    let (tileset, alignment) = (&read.tileset, read.tileset.alignment());
    let any_tile = |has: fn(&TileData) -> bool| tileset.all_tile_data().any(|(_, data)| has(data));
    let has_class = !tileset.class().is_empty()
        || any_tile(|data| !data.class.is_empty())
        || read.wang_sets.iter().any(|set| !set.class.is_empty());
    let of_sets =
        read.wang_sets.iter().flat_map(|set| set.terrain_properties.iter().chain([&set.properties]));
    let has_properties = of_sets.chain([tileset.properties()]).any(|it| !it.is_empty())
        || any_tile(|data| !data.properties.is_empty());
    let whole = [
        (tileset.is_collection(), "a collection of images"),
        (read.images.iter().any(|image| image.color_key.is_some()), "a colour key"),
        (alignment.offset != TileAlignment::default().offset, "a drawing offset"),
        (alignment.object_anchor.is_some(), "an object alignment"),
        (alignment.fit_cell || alignment.keep_aspect, "a render size or fill mode"),
        (has_class, "classes"),
        (has_properties, "custom properties"),
        (any_tile(|data| !data.collision.is_empty()), "collision shapes"),
    ];
    let whole = whole.into_iter().filter(|(is_there, _)| *is_there).map(|(_, what)| what.to_owned());
    let rules = tileset.rules().filter_map(|(name, rule)| Some(format!("{} {}", fault(rule)?, quote(name))));
    whole.chain(rules).collect()
}

fn fault(rule: &Rule) -> Option<&'static str> {
    let Rule::Wang(rule) = rule else { return None };
    let faults = [
        (rule.kind() == WangKind::Mixed, "the mixed Wang set"),
        (rule.tiles().is_empty(), "the empty Wang set"),
        (rule.tiles().iter().any(|tile| tile.flip != TileFlip::NONE), "the flipped or turned tiles of"),
        (rule.terrains().iter().any(|terrain| terrain.probability <= 0.0), "a colour of probability 0 in"),
    ];
    faults.into_iter().find(|(is_there, _)| *is_there).map(|(_, what)| what)
}

/// The entry, with no texture yet. What differs from the file is added to `notes`.
pub(super) fn entry(read: &ImportedTileset, notes: &mut Vec<String>) -> Result<Tileset, Diagnostic> {
    let mut entry = Tileset::new(*read.tileset.layout().grid());
    for animation in read.tileset.animations() {
        if let Ok(clip) = Clip::new(animation.timeline().steps(), animation.timeline().repeat()) {
            entry.animations.insert(animation.name().parse()?, TileClip::new(animation.target(), clip));
        }
    }
    // Valid names go first, so that none is taken by a mended one.
    let (valid, invalid): (Vec<_>, Vec<_>) =
        read.tileset.rules().partition(|(name, _)| name.parse::<Name>().is_ok());
    for (name, rule) in valid {
        entry.autotiles.insert(name.parse()?, Autotile::new(rule.clone()));
    }
    for (name, rule) in invalid {
        let word = names::word(name).unwrap_or_else(|| "rule".into());
        let (mut mended, mut number) = (word.clone(), 1);
        while entry.autotiles.contains_key(mended.as_str()) {
            number += 1;
            mended = format!("{word}_{number}");
        }
        notes.push(format!("the Wang set {} is now the rule `{mended}`", quote(name)));
        let mut autotile = Autotile::new(rule.clone());
        autotile.description = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        entry.autotiles.insert(mended.parse()?, autotile);
    }
    for set in &read.wang_sets {
        let chosen = read.tileset.rule(&set.rule).map_or(0, |rule| rule.cells().count());
        if set.labels.len() > chosen {
            let tiles = match set.labels.len() - chosen {
                1 => "1 tile".into(),
                count => format!("{count} tiles"),
            };
            notes.push(format!("the Wang set {} is left without {tiles} of probability 0", quote(&set.rule)));
        }
    }
    Ok(entry)
}
