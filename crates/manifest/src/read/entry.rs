//! One sprite or tileset.

use super::grid::{self, Cells};
use super::profile::Profiles;
use super::{Budget, EntryOutline, Outline, autotile, clip};
use crate::json::{Field, Object, Read, Shape};
use crate::{Entry, Sprite, Tileset, codes};

const SPRITE: Shape = Shape::new("a sprite", &["grid"])
    .optional(&[
        "description",
        "texture",
        "shader",
        "pivot",
        "views",
        "orientations",
        "animation_profile",
        "animations",
    ])
    .misplaced(&[("autotiles", "only a tileset has rules: move the entry to `tilesets`")]);
const TILESET: Shape = Shape::new("a tileset", &["grid"])
    .optional(&[
        "description",
        "texture",
        "shader",
        "pivot",
        "views",
        "orientations",
        "animations",
        "autotiles",
    ])
    .misplaced(&[("animation_profile", "only a sprite has a profile: move the entry to `sprites`")]);

/// What an entry needs of its document.
pub(super) struct Context<'c, 'l, 'a> {
    pub(super) budget: &'c mut Budget<'l>,
    pub(super) outline: &'c mut Outline,
    pub(super) profiles: &'c Profiles<'a>,
    pub(super) inherited_texture: Read<Option<usize>>,
    pub(super) inherited_material: Read<Option<usize>>,
}

impl<'a> Context<'_, '_, 'a> {
    pub(super) fn sprite(&mut self, field: Field<'a>, outline: &mut EntryOutline) -> Read<Sprite> {
        let object = field.object(&SPRITE)?;
        let (entry, cells) = self.entry(field, &object, outline);
        let profile =
            object.optional("animation_profile", |name| self.profiles.attach(name, cells, self.budget));
        let animations = object.optional_map("animations", "a clip", |field| clip::sprite_clip(field, cells));
        Ok(Sprite { entry: entry?, animation_profile: profile?, animations: animations? })
    }

    pub(super) fn tileset(&mut self, field: Field<'a>, outline: &mut EntryOutline) -> Read<Tileset> {
        let object = field.object(&TILESET)?;
        let (entry, cells) = self.entry(field, &object, outline);
        let mut targets = clip::Targets::new();
        let animations =
            object.optional_map("animations", "a clip", |field| clip::tile_clip(field, cells, &mut targets));
        let autotiles = object.optional_map("autotiles", "a rule", |field| autotile::autotile(field, cells));
        Ok(Tileset { entry: entry?, animations: animations?, autotiles: autotiles? })
    }

    fn entry(
        &mut self,
        field: Field<'a>,
        object: &Object<'a>,
        outline: &mut EntryOutline,
    ) -> (Read<Entry>, Cells) {
        let own_texture = object.optional("texture", |field| self.outline.mention_texture(field));
        let texture = own_texture.and_then(|own| match own {
            Some(own) => Ok(own),
            None => self.inherited_texture?.ok_or_else(|| {
                let advice = "add `texture` to the entry, or to the document for its entries to share";
                field.refuse(codes::NO_TEXTURE, "this entry has no texture", advice)
            }),
        });
        outline.texture = texture.ok();

        let (grid, cells) = grid::grid(object.field("grid"), self.budget);
        outline.grid = grid.ok().zip(object.field("grid").ok().map(Field::site));

        let description = object.description();
        let shader = object.optional("shader", |field| self.outline.mention_material(field));
        outline.material = shader.ok().and_then(|own| own.or(self.inherited_material.ok()?));
        let pivot = object.optional("pivot", grid::pivot);
        let views = object.optional_map("views", "a view", |field| cells.view(field));
        let orientations = object.optional_map("orientations", "a cell", |field| cells.cell(field));
        let entry = texture.and_then(|_| {
            Ok(Entry {
                description: description?,
                texture: own_texture?.map(|index| self.outline.textures[index].path.clone()),
                shader: shader?.map(|index| self.outline.materials[index].id.clone()),
                pivot: pivot?,
                grid: grid?,
                views: views?,
                orientations: orientations?,
            })
        });
        (entry, cells)
    }
}
