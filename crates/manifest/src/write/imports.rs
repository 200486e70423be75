use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::sprites::{duration, pivot, size};
use super::{Json, Members};
use crate::{
    FontImport, GraphicsPath, Id, ImportFace, ImportGrid, ImportOrder, ImportPlatform, ImportTag, Imports,
    SpriteImport,
};

pub(crate) fn imports(imports: &Imports) -> String {
    Members::new()
        .optional("$schema", imports.schema.as_ref().map(Json::string))
        .with("version", Imports::VERSION)
        .optional("namespace", imports.namespace.as_ref().map(Json::string))
        .optional("sprites", section(imports, &imports.sprites, sprite))
        .optional(
            "tilesets",
            section(imports, &imports.tilesets, |it| described(&it.path, it.description.as_deref())),
        )
        .optional(
            "maps",
            section(imports, &imports.maps, |it| described(&it.path, it.description.as_deref())),
        )
        .optional("fonts", section(imports, &imports.fonts, font))
        .into_text()
}

fn section<T>(imports: &Imports, entries: &BTreeMap<Id, T>, write: fn(&T) -> Json) -> Option<Json> {
    let is_own = |id: &Id| imports.namespace.as_ref().is_some_and(|own| own == id.namespace());
    let members = entries.iter().fold(Members::new(), |members, (id, entry)| {
        members.with(if is_own(id) { id.name() } else { id.as_str() }, write(entry))
    });
    (!entries.is_empty()).then_some(Json::Listing(members))
}

fn described(path: &GraphicsPath, description: Option<&str>) -> Json {
    match description {
        None => Json::string(path),
        Some(_) => Members::new().with("path", Json::string(path)).description(description).into(),
    }
}

fn font(font: &FontImport) -> Json {
    if *font == FontImport::new(font.path.clone()) {
        return Json::string(&font.path);
    }
    Members::new()
        .with("path", Json::string(&font.path))
        .description(font.description.as_deref())
        .optional("face", (font.face > 0).then_some(font.face))
        .optional("fallbacks", (!font.fallbacks.is_empty()).then(|| Json::array(&font.fallbacks, fallback)))
        .optional("last_resort", (!font.last_resort).then_some(false))
        .optional("ascii_height", font.ascii_height.map(|height| u32::from(height.get())))
        .optional("widths", font.widths.as_ref().map(Json::string))
        .into()
}

fn fallback(fallback: &ImportFace) -> Json {
    match fallback.face {
        0 => Json::string(&fallback.path),
        face => Members::new().with("path", Json::string(&fallback.path)).with("face", face).into(),
    }
}

fn sprite(sprite: &SpriteImport) -> Json {
    if *sprite == SpriteImport::new(sprite.path.clone()) {
        return Json::string(&sprite.path);
    }
    let names = |names: &Vec<String>| Json::array(names, Json::string);
    Members::new()
        .with("path", Json::string(&sprite.path))
        .description(sprite.description.as_deref())
        .optional("shader", sprite.shader.as_ref().map(Json::string))
        .optional("pivot", sprite.pivot.map(pivot))
        .optional("pivot_slice", sprite.pivot_slice.as_ref().map(Json::string))
        .optional("layers", sprite.layers.as_ref().map(names))
        .optional("exclude_layers", Some(&sprite.exclude_layers).filter(|it| !it.is_empty()).map(names))
        .optional("grid", sprite.grid.map(grid))
        .optional("sequence", sprite.sequence.then_some(true))
        .optional("encoding", sprite.encoding.map(|it| Json::string(it.name())))
        .optional("byte_order", sprite.byte_order.map(|it| Json::string(it.name())))
        .optional("platform", sprite.platform.as_ref().map(platform))
        .optional("platform_mode", sprite.platform_mode.as_ref().map(Json::string))
        .optional("ignore_pixel_aspect", sprite.ignore_pixel_aspect.then_some(true))
        .optional("directions", sprite.directions.map(|count| u32::from(count.get())))
        .optional("palette", sprite.palette.as_ref().map(Json::string))
        .optional("cycle_colors", sprite.cycle_colors.then_some(true))
        .optional("state", sprite.state.as_ref().map(Json::string))
        .optional("action", sprite.action.as_ref().map(Json::string))
        .optional("frame_duration_ms", sprite.frame_duration.map(duration))
        .optional_map("tags", &sprite.tags, tag)
        .into()
}

fn grid(grid: ImportGrid) -> Members {
    Members::new()
        .with("frame", size(grid.frame))
        .optional("margin", (grid.margin > 0).then_some(grid.margin))
        .optional("spacing", (grid.spacing > 0).then_some(grid.spacing))
        .optional("count", grid.count)
}

fn tag(tag: &ImportTag) -> Members {
    let ends = |from: u32, to: u32| Members::new().with("from", from).with("to", to);
    let run = |run: RangeInclusive<u32>| match run.into_inner() {
        (from, to) if from == to => Json::from(from),
        (from, to) => ends(from, to).into(),
    };
    let frames = if tag.rest.is_empty() {
        ends(tag.from, tag.to)
    } else {
        Members::new()
            .with("frames", Json::array([tag.from..=tag.to].into_iter().chain(tag.rest.clone()), run))
    };
    frames
        .optional("order", (tag.order != ImportOrder::Forward).then(|| Json::string(tag.order.name())))
        .optional("repeat", tag.repeat.map(u32::from))
}

fn platform(platform: &ImportPlatform) -> Json {
    match platform {
        ImportPlatform::BuiltIn(name) => Json::string(name),
        ImportPlatform::Pack(path) => Members::new().with("path", Json::string(path)).into(),
    }
}
