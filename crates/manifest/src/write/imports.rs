use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::sprites::{duration, pivot, size};
use super::{Json, Members};
use sprigg_sheet::pixels::ByteOrder;
use sprigg_sheet::{FrameIndex, GridOptions, PlayOrder, Tag};

use crate::imports::{byte_order_word, encoding_word};
use crate::{
    FontImport, GraphicsPath, Id, ImportFace, ImportPlatform, Imports, SettingsImport, SpriteImport,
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
        .optional("emitters", section(imports, &imports.emitters, settings))
        .optional("lights", section(imports, &imports.lights, settings))
        .optional_map("bevels", &imports.bevels, |&width| width)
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

fn settings(it: &SettingsImport) -> Json {
    let members = Members::new()
        .description(it.description.as_deref())
        .optional("picture", it.picture.as_ref().map(Json::string));
    it.values
        .iter()
        .fold(members, |members, (key, value)| members.with(key, super::notes::property(value)))
        .into()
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
    let (options, order) = (&sprite.options, sprite.options.byte_order);
    let tags: BTreeMap<_, _> = options.tags.iter().map(|tag| (&tag.name, tag)).collect();
    let names = |names: &Vec<String>| Json::array(names, Json::string);
    let members = Members::new()
        .with("path", Json::string(&sprite.path))
        .description(sprite.description.as_deref())
        .optional("shader", sprite.shader.as_ref().map(Json::string))
        .optional("pivot", options.pivot.map(pivot))
        .optional("pivot_slice", options.pivot_slice.as_ref().map(Json::string))
        .optional("layers", options.layers.as_ref().map(names))
        .optional("exclude_layers", Some(&options.exclude_layers).filter(|it| !it.is_empty()).map(names))
        .optional("normal_layer", sprite.normal_layer.as_ref().map(Json::string))
        .optional("glow_layer", sprite.glow_layer.as_ref().map(Json::string))
        .optional("grid", options.grid.map(grid))
        .optional("sequence", options.sequence.then_some(true))
        .optional("encoding", options.encoding.map(encoding_word).map(Json::string))
        .optional("byte_order", (order != ByteOrder::default()).then(|| Json::string(byte_order_word(order))))
        .optional("platform", sprite.platform.as_ref().map(platform))
        .optional("platform_mode", options.platform_mode.as_ref().map(Json::string))
        .optional("ignore_pixel_aspect", options.ignore_pixel_aspect.then_some(true))
        .optional("directions", options.directions.map(|count| u32::from(count.get())))
        .optional("palette", sprite.palette.as_ref().map(Json::string))
        .optional("cycle_colors", options.cycle_colors.then_some(true))
        .optional("state", options.state.as_ref().map(Json::string))
        .optional("action", options.action.as_ref().map(Json::string))
        .optional("frame_duration_ms", options.frame_duration.map(duration))
        .optional_map("tags", &tags, |it| tag(it));
    super::notes::add(members, options).into()
}

fn grid(grid: GridOptions) -> Members {
    Members::new()
        .with("frame", size(grid.frame))
        .optional("margin", (grid.margin > 0).then_some(grid.margin))
        .optional("spacing", (grid.spacing > 0).then_some(grid.spacing))
        .optional("count", grid.count)
}

fn tag(tag: &Tag) -> Members {
    let ends = |from: FrameIndex, to: FrameIndex| Members::new().with("from", from.0).with("to", to.0);
    let run = |run: RangeInclusive<FrameIndex>| match run.into_inner() {
        (from, to) if from == to => Json::from(from.0),
        (from, to) => ends(from, to).into(),
    };
    let frames = if tag.rest.is_empty() {
        ends(*tag.frames.start(), *tag.frames.end())
    } else {
        Members::new().with("frames", Json::array(tag.runs(), run))
    };
    frames
        .optional("order", (tag.order != PlayOrder::Forward).then(|| Json::string(tag.order.name())))
        .optional("repeat", tag.repeat.map(u32::from))
}

fn platform(platform: &ImportPlatform) -> Json {
    match platform {
        ImportPlatform::BuiltIn(name) => Json::string(name),
        ImportPlatform::Pack(path) => Members::new().with("path", Json::string(path)).into(),
    }
}
