//! `sprigg-imports.json`

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroU32};

use sprigg_diagnostic::{Report, Text, quote};
use sprigg_grid::PixelSize;
use sprigg_source::Limits;

use super::{EntryOutline, ImportOutline, Mention, Outline, clip, grid};
use crate::json::{Field, Object, Read, Reader, Reported, Shape, every};
use crate::{
    GraphicsPath, Id, ImportByteOrder, ImportEncoding, ImportGrid, ImportOrder, ImportPlatform, ImportTag,
    Imports, Namespace, SpriteImport, codes,
};

const ROOT: Shape = Shape::new("an imports file", &["version"])
    .optional(&["$schema", "namespace", "sprites"])
    .examples(&[("version", "1")])
    .misplaced(&[("asset_class", "remove it: only the definitions that an index lists have a class")]);
const SPRITE: Shape = Shape::new("an imported sprite", &["path"])
    .optional(&[
        "description",
        "shader",
        "pivot",
        "pivot_slice",
        "frame_duration_ms",
        "tags",
        "layers",
        "exclude_layers",
        "grid",
        "sequence",
        "encoding",
        "byte_order",
        "platform",
        "platform_mode",
        "ignore_pixel_aspect",
        "directions",
        "palette",
        "cycle_colors",
        "state",
        "action",
    ])
    .misplaced(&[("animations", "an imported sprite's own clips go in `tags`")]);
const GRID: Shape = Shape::new("an imported image's grid", &["frame"])
    .optional(&["margin", "spacing", "count"])
    .examples(&[("frame", r#"{"width": 16, "height": 16}"#)]);
const TAG: Shape = Shape::new("a tag", &["from", "to"])
    .optional(&["order", "repeat"])
    .misplaced(&[("loop", "remove it: a tag loops unless it has `repeat`, the number of plays")]);
const PACK: Shape = Shape::new("a platform pack", &["path"]);

/// Reads the entries that are whole. All of them go in the outline.
pub(crate) fn imports(
    text: &Text,
    limits: &Limits,
    outline: &mut Outline,
    report: &mut Report,
) -> Read<Imports> {
    Reader::run(text, limits, report, |root| {
        root.expect_object()?;
        // The rules below may not be those of another version.
        root.peek("version").filter(|field| field.is_number()).map(version).transpose()?;
        root.report_repeated_keys(codes::REPEATED_KEY);
        let object = root.object(&ROOT)?;
        _ = object.required("version", version);
        let schema = object.optional("$schema", Field::owned_string).unwrap_or_default();
        let namespace = object.optional("namespace", Field::parse::<Namespace>);
        let mut sprites = BTreeMap::new();
        let mut keys = BTreeMap::new();
        for (key, value) in object.required("sprites", Field::pairs).into_iter().flatten() {
            let id = id(key, &namespace).and_then(|id| unique(id, key, &mut keys));
            let mut import =
                ImportOutline { id: id.ok(), file: None, platform: None, pack: None, palette: None };
            let mut material = None;
            let sprite = sprite(value, outline, &mut import, &mut material);
            sprites.extend(import.id.clone().zip(sprite.ok()));
            outline.entries.push(EntryOutline {
                name: None,
                is_tileset: false,
                key: key.site(),
                texture: None,
                material,
                grid: None,
                import: Some(import),
            });
        }
        Ok(Imports { schema, namespace: namespace.unwrap_or_default(), sprites })
    })
}

fn version(field: Field<'_>) -> Read<()> {
    if !field.is_number() {
        return Err(field.wrong_type("an integer", Some(format!("write `{}`", Imports::VERSION))));
    }
    if field.integer(i128::MIN..=i128::MAX)? == Imports::VERSION.into() {
        return Ok(());
    }
    let message = format!("version {} is not supported", quote(field.raw()));
    let advice =
        format!("this sprigg reads version `{}`; a later one needs a newer sprigg", Imports::VERSION);
    Err(field.refuse(codes::UNSUPPORTED_VERSION, message, advice))
}

fn id(key: Field<'_>, namespace: &Read<Option<Namespace>>) -> Read<Id> {
    if key.key()?.contains(':') {
        return key.parse();
    }
    let name = key.parse()?;
    match namespace {
        Ok(Some(namespace)) => Ok(Id::new(namespace, &name)),
        Ok(None) => {
            let advice = format!("add `namespace` to the file, or write a whole id such as `game:{name}`");
            Err(key.refuse(codes::MISSING_KEY, format!("`{name}` has no namespace"), advice))
        }
        Err(Reported) => Err(Reported),
    }
}

fn unique<'a>(id: Id, key: Field<'a>, keys: &mut BTreeMap<Id, Field<'a>>) -> Read<Id> {
    match keys.insert(id.clone(), key) {
        None => Ok(id),
        // That is a repeated key, and has been reported.
        Some(earlier) if earlier.as_str() == key.as_str() => Err(Reported),
        Some(earlier) => {
            let problem = key.problem(codes::DUPLICATE_ID, format!("the id `{id}` is defined twice"));
            Err(key.report(earlier.note(problem, "first defined here").with_advice("rename one of them")))
        }
    }
}

fn mention(field: Field<'_>, slot: &mut Option<Mention>) -> Read<GraphicsPath> {
    Ok(slot.insert(Mention { path: field.parse()?, site: field.site() }).path.clone())
}

fn sprite(
    field: Field<'_>,
    outline: &mut Outline,
    import: &mut ImportOutline,
    material: &mut Option<usize>,
) -> Read<SpriteImport> {
    if field.as_str().is_some() {
        return mention(field, &mut import.file).map(SpriteImport::new);
    }
    if !field.is_object() {
        return Err(field.wrong_type("a path or an object", None));
    }
    let object = field.object(&SPRITE)?;
    let path = object.required("path", |field| mention(field, &mut import.file));
    let description = object.description();
    let shader = object.optional("shader", |field| outline.mention_material(field));
    *material = shader.unwrap_or_default();
    let pivot = object.optional("pivot", grid::pivot);
    let pivot_slice = object.optional("pivot_slice", Field::owned_string);
    let frame_duration = object.optional("frame_duration_ms", clip::duration);
    let tags = object.optional_map("tags", "a tag", tag);
    let [layers, exclude_layers] = ["layers", "exclude_layers"].map(|key| object.optional(key, layers));
    let grid = object.optional("grid", cut);
    let sequence = object.optional("sequence", |field| sequence(field, &object));
    let encoding = object.optional("encoding", |field| {
        field.keyword("an encoding", ImportEncoding::ALL, ImportEncoding::name)
    });
    let byte_order = object.optional("byte_order", |field| {
        field.keyword("a byte order", ImportByteOrder::ALL, ImportByteOrder::name)
    });
    let platform = object.optional("platform", |field| platform(field, import));
    let platform_mode = object.optional("platform_mode", Field::owned_string);
    let ignore_pixel_aspect = object.optional("ignore_pixel_aspect", Field::boolean);
    let directions = object.optional("directions", |field| field.integer(1..=u16::MAX));
    let palette = object.optional("palette", |field| mention(field, &mut import.palette));
    let cycle_colors = object.optional("cycle_colors", Field::boolean);
    let [state, action] = ["state", "action"].map(|key| object.optional(key, Field::owned_string));
    Ok(SpriteImport {
        path: path?,
        description: description?,
        shader: shader?.map(|index| outline.materials[index].id.clone()),
        pivot: pivot?,
        pivot_slice: pivot_slice?,
        frame_duration: frame_duration?,
        tags: tags?,
        layers: layers?,
        exclude_layers: exclude_layers?.unwrap_or_default(),
        grid: grid?,
        sequence: sequence?.unwrap_or_default(),
        encoding: encoding?,
        byte_order: byte_order?,
        platform: platform?,
        platform_mode: platform_mode?,
        ignore_pixel_aspect: ignore_pixel_aspect?.unwrap_or_default(),
        directions: directions?.and_then(NonZeroU16::new),
        palette: palette?,
        cycle_colors: cycle_colors?.unwrap_or_default(),
        state: state?,
        action: action?,
    })
}

fn layers(field: Field<'_>) -> Read<Vec<String>> {
    every(field.some_items("a layer's name")?.into_iter().map(Field::owned_string))
}

fn sequence(field: Field<'_>, sprite: &Object<'_>) -> Read<bool> {
    let is_sequence = field.boolean()?;
    if is_sequence && sprite.has("grid") {
        let advice = "remove `grid` if each file is one frame, or `sequence` if this file has them all";
        return Err(field.refuse(
            codes::INVALID_VALUE,
            "an image cannot be both a sequence and a grid",
            advice,
        ));
    }
    Ok(is_sequence)
}

fn cut(field: Field<'_>) -> Read<ImportGrid> {
    let object = field.object(&GRID)?;
    let frame = object.required("frame", grid::frame_size);
    let [margin, spacing, count] = [("margin", 0), ("spacing", 0), ("count", 1)]
        .map(|(key, least)| object.optional(key, |field| field.integer(least..=u32::MAX)));
    let (width, height) = frame?;
    Ok(ImportGrid {
        frame: PixelSize::new(width, height),
        margin: margin?.unwrap_or_default(),
        spacing: spacing?.unwrap_or_default(),
        count: count?,
    })
}

fn tag(field: Field<'_>) -> Read<ImportTag> {
    let object = field.object(&TAG)?;
    let [from, to] = ["from", "to"].map(|key| object.required(key, |field| field.integer(0..=u32::MAX)));
    let order =
        object.optional("order", |field| field.keyword("an order", ImportOrder::ALL, ImportOrder::name));
    let repeat = object.optional("repeat", |field| field.integer(1..=u32::MAX));
    let (from, to) = (from?, to?);
    if to < from {
        let message = format!("this tag ends at frame {to}, before it starts at {from}");
        let advice = "swap them; to play backwards, add `\"order\": \"reverse\"`";
        return Err(object.field("to")?.refuse(codes::OUT_OF_RANGE, message, advice));
    }
    let order = order?.unwrap_or(ImportOrder::Forward);
    Ok(ImportTag { from, to, order, repeat: repeat?.and_then(NonZeroU32::new) })
}

fn platform(field: Field<'_>, import: &mut ImportOutline) -> Read<ImportPlatform> {
    import.platform = Some(field.site());
    if field.as_str().is_some() {
        field.owned_string().map(ImportPlatform::BuiltIn)
    } else if field.is_object() {
        field
            .object(&PACK)?
            .required("path", |path| mention(path, &mut import.pack))
            .map(ImportPlatform::Pack)
    } else {
        Err(field.wrong_type("a platform's name, or an object with a pack's `path`", None))
    }
}
