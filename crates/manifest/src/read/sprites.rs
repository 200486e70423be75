//! The root of a sprite/tileset document.

use std::collections::BTreeMap;

use super::entry::Context;
use super::profile::Profiles;
use super::{Budget, EntryOutline, Outline, grid, header};
use crate::json::{Field, Object, Read, Reported, Shape};
use crate::{Defaults, Name, SpriteDocument, codes};

const ROOT: Shape =
    Shape::new("a sprite document", &["$schema", "asset_class", "version", "namespace", "defaults"])
        .optional(&["texture", "shader", "animation_profiles", "sprites", "tilesets"])
        .examples(&[
            header::USUAL_VERSION,
            ("asset_class", r#""sprite-tileset""#),
            ("$schema", r#""sprite-tileset.schema.json""#),
        ])
        .misplaced(&[("description", "remove it, or move it into an entry: the root has no description")]);
const DEFAULTS: Shape = Shape::new("`defaults`", &["sprite", "tileset"]).examples(&[
    ("sprite", r#"{"pivot": {"x": 0.5, "y": 1}}"#),
    ("tileset", r#"{"pivot": {"x": 0.5, "y": 0.5}}"#),
]);
const DEFAULT: Shape = Shape::new("a default", &["pivot"]);

pub(super) fn document(
    root: Field<'_>,
    budget: &mut Budget<'_>,
    outline: &mut Outline,
) -> Read<SpriteDocument> {
    let object = root.object(&ROOT)?;
    _ = object.required("asset_class", header::class);
    _ = object.required("version", header::version);
    let schema = object.required("$schema", Field::owned_string).ok();
    let namespace = object.required("namespace", Field::parse);
    outline.namespace = namespace.clone().ok();
    let texture = object.optional("texture", |field| outline.mention_texture(field));
    let shader = object.optional("shader", |field| outline.mention_material(field));
    let defaults = object.required("defaults", defaults);
    let profiles = Profiles::read(&object);
    if !object.has("sprites") && !object.has("tilesets") {
        root.refuse(
            codes::MISSING_KEY,
            "a sprite document needs `sprites` or `tilesets`",
            "add at least one entry",
        );
    }

    let mut context = Context {
        budget,
        outline,
        profiles: &profiles,
        inherited_texture: texture,
        inherited_material: shader,
    };
    let sprites = entries(&object, "sprites", &mut context, Context::sprite);
    let tilesets = entries(&object, "tilesets", &mut context, Context::tileset);
    if sprites.is_empty() && tilesets.is_empty() {
        return Err(Reported);
    }
    // A mistake may be all that keeps a profile from being used.
    if !root.has_reported_errors() && sprites.len() + tilesets.len() == outline.entries.len() {
        profiles.warn_of_unused(&sprites);
    }
    Ok(SpriteDocument {
        schema,
        namespace: namespace?,
        texture: texture.unwrap_or_default().map(|index| outline.textures[index].path.clone()),
        shader: shader?.map(|index| outline.materials[index].id.clone()),
        defaults: defaults?,
        animation_profiles: profiles.into_values(),
        sprites,
        tilesets,
    })
}

/// The entries of one map that are whole. All of them go in the outline.
fn entries<'c, 'l, 'a, T>(
    root: &Object<'a>,
    map: &str,
    context: &mut Context<'c, 'l, 'a>,
    read: impl Fn(&mut Context<'c, 'l, 'a>, Field<'a>, &mut EntryOutline) -> Read<T>,
) -> BTreeMap<Name, T> {
    let mut pairs = root.required(map, |field| field.some_pairs("an entry")).unwrap_or_default();
    pairs.sort_by_key(|(key, _)| key.as_str());
    let mut entries = BTreeMap::new();
    for (position, &(key, value)) in pairs.iter().enumerate() {
        let is_overridden = pairs.get(position + 1).is_some_and(|(next, _)| next.as_str() == key.as_str());
        let name = key.parse().ok().filter(|_| !is_overridden);
        let mut outline = EntryOutline {
            name,
            is_tileset: map == "tilesets",
            key: key.site(),
            texture: None,
            material: None,
            grid: None,
            import: None,
        };
        let entry = read(context, value, &mut outline);
        entries.extend(outline.name.clone().zip(entry.ok()));
        context.outline.entries.push(outline);
    }
    entries
}

fn defaults(field: Field<'_>) -> Read<Defaults> {
    let object = field.object(&DEFAULTS)?;
    let pivot = |key| object.required(key, |half| half.object(&DEFAULT)?.required("pivot", grid::pivot));
    let (sprite, tileset) = (pivot("sprite"), pivot("tileset"));
    Ok(Defaults { sprite_pivot: sprite?, tileset_pivot: tileset? })
}
