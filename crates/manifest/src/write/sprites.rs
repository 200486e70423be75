use std::time::Duration;

use sprigg_animation::Repeat;
use sprigg_autotile::{Direction, Rule, Terrain, WangTile};
use sprigg_grid::{CellIndex, Grid, Pivot, PixelSize, TileFlip};

use super::{Json, Members, header};
use crate::{Autotile, Clip, Entry, EntryView, Profile, ProfileClip, Sprite, SpriteDocument, Tileset};

pub(crate) fn sprites(document: &SpriteDocument) -> String {
    let default = |it| Members::new().with("pivot", pivot(it));
    let defaults = Members::new()
        .with("sprite", default(document.defaults.sprite_pivot))
        .with("tileset", default(document.defaults.tileset_pivot));
    header(Some(document.schema().unwrap_or(SpriteDocument::SCHEMA)), "sprite-tileset", &document.namespace)
        .optional("texture", document.texture().map(Json::string))
        .optional("shader", document.shader().map(Json::string))
        .with("defaults", defaults)
        .optional_map("animation_profiles", &document.animation_profiles, profile)
        .optional_map("sprites", &document.sprites, sprite)
        .optional_map("tilesets", &document.tilesets, tileset)
        .into_text()
}

fn sprite(sprite: &Sprite) -> Members {
    entry(&sprite.entry)
        .optional("animation_profile", sprite.animation_profile.as_ref().map(Json::string))
        .optional_map("animations", &sprite.animations, |it| clip(it, None))
}

fn tileset(tileset: &Tileset) -> Members {
    entry(&tileset.entry)
        .optional_map("animations", &tileset.animations, |it| clip(&it.clip, Some(it.target)))
        .optional_map("autotiles", &tileset.autotiles, autotile)
}

fn entry(entry: &Entry) -> Members {
    Members::new()
        .description(entry.description.as_deref())
        .optional("texture", entry.texture.as_ref().map(Json::string))
        .optional("shader", entry.shader.as_ref().map(Json::string))
        .optional("pivot", entry.pivot.map(pivot))
        .with("grid", grid(&entry.grid))
        .optional_map("views", &entry.views, view)
        .optional_map("orientations", &entry.orientations, |&it| cell(it))
}

pub(super) fn pair<T: Into<Json>>(x: T, y: T) -> Members {
    Members::new().with("x", x).with("y", y)
}

pub(super) fn size(size: PixelSize) -> Members {
    Members::new().with("width", size.width).with("height", size.height)
}

pub(super) fn pivot(pivot: Pivot) -> Members {
    pair(pivot.x, pivot.y)
}

fn grid(grid: &Grid) -> Members {
    let (origin, frame, spacing) = (grid.origin(), grid.cell_size(), grid.spacing());
    Members::new()
        .with("origin", pair(origin.x, origin.y))
        .with("frame", size(frame))
        .with("spacing", pair(spacing.width, spacing.height))
        .with("rows", grid.rows())
        .with("columns", grid.columns())
        .with("cell_order", Json::string("row-major"))
}

fn cell(cell: CellIndex) -> Members {
    Members::new().with("index", cell.0)
}

fn view(EntryView { description, view }: &EntryView) -> Members {
    Members::new()
        .description(description.as_deref())
        .with("row", view.row())
        .with("column", view.column())
        .with("rows", view.rows())
        .with("columns", view.columns())
}

fn clip(clip: &Clip, target: Option<CellIndex>) -> Members {
    let frames = Json::array(clip.frames(), |step| {
        Members::new().with("cell", cell(step.frame)).with("duration_ms", duration(step.duration))
    });
    Members::new()
        .description(clip.description())
        .optional("target", target.map(cell))
        .with("frames", frames)
        .with("loop", repeat(clip.timeline().repeat()))
}

pub(super) fn duration(duration: Duration) -> Json {
    match duration.subsec_nanos() % 1_000_000 {
        0 => duration.as_millis().into(),
        nanos => {
            Json::Scalar(format!("{}.{nanos:06}", duration.as_millis()).trim_end_matches('0').to_owned())
        }
    }
}

fn repeat(repeat: Repeat) -> Json {
    match repeat {
        Repeat::Once => false.into(),
        Repeat::Forever => true.into(),
        _ => Json::null(),
    }
}

fn profile(profile: &Profile) -> Members {
    Members::new()
        .description(profile.description.as_deref())
        .with("facings", Json::map(&profile.facings, |&offset| offset))
        .with("clips", Json::map(&profile.clips, profile_clip))
}

fn profile_clip(clip: &ProfileClip) -> Members {
    Members::new()
        .description(clip.description.as_deref())
        .with("row_offset", clip.row_offset)
        .with("columns", Json::array(&clip.columns, |&column| column))
        .with("frame_duration_ms", duration(clip.frame_duration))
        .with("loop", repeat(clip.repeat))
}

fn autotile(Autotile { description, rule }: &Autotile) -> Members {
    let directions = |all: &[Direction]| Json::array(all, |direction| Json::string(direction.name()));
    let start =
        Members::new().description(description.as_deref()).with("type", Json::string(rule.type_name()));
    match rule {
        Rule::Wang(rule) => start
            .with("slot_order", directions(&Direction::ALL))
            .with("terrains", Json::array(rule.terrains(), terrain))
            .with("tiles", Json::array(rule.tiles(), tile)),
        Rule::Bitmask(rule) => start
            .with("bit_order", directions(rule.bit_order()))
            .with("cases", Json::map(rule.cases().map(|(mask, it)| (mask.to_string(), it)), cell)),
        _ => start,
    }
}

fn terrain(terrain: &Terrain) -> Members {
    let color = terrain.color.map(|rgba| match u32::from_be_bytes(rgba) {
        opaque if opaque & 0xFF == 0xFF => format!("#{:06x}", opaque >> 8),
        rgba => format!("#{rgba:08x}"),
    });
    Members::new()
        .with("id", terrain.id.0)
        .with("name", Json::string(&terrain.name))
        .optional("color", color.map(Json::string))
        .optional("probability", Some(terrain.probability).filter(|&it| it != 1.0))
        .optional("representative", terrain.representative.map(cell))
}

fn tile(tile: &WangTile) -> Members {
    Members::new()
        .with("cell", cell(tile.cell))
        // The format has no flips. Leaving this out would give a rule that draws the tile the wrong way round.
        .optional("flip", (tile.flip != TileFlip::NONE).then_some(true))
        .with("wang", Json::array(tile.signature.0, |terrain| terrain.0))
        .optional("weight", Some(tile.weight).filter(|&it| it != 1.0))
}
