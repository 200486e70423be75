//! Definitions as their files state them. Nothing here knows its place in a file, so two that say the same
//! are equal however they are laid out.

use std::collections::BTreeMap;

use sprigg_autotile::Rule;
use sprigg_diagnostic::{Report, Text};
use sprigg_grid::{CellIndex, Grid, Pivot, View};
use sprigg_source::Limits;

use crate::read::{self, Budget};
use crate::{
    Asset, Clip, Definition, GraphicsPath, Id, Name, Namespace, Profile, ShaderDocument, TileClip, codes,
    write,
};

/// A definition that an index may list, by its `asset_class`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Document {
    /// `sprite-tileset`
    Sprites(SpriteDocument),
    /// `shader`
    Shaders(ShaderDocument),
}

impl Document {
    /// Reads a definition on its own, without the checks that involve other files.
    ///
    /// If the report has errors, the document is missing or lacks its broken entries, programs and materials.
    pub fn read(text: &Text, limits: &Limits) -> (Option<Self>, Report) {
        let mut report = Report::new();
        let (document, _) =
            read::definition(text, codes::OVERRIDDEN_KEY, &mut Budget::new(limits), &mut report);
        (document, report)
    }

    /// The text of its file, which reads back equal.
    pub fn to_json(&self) -> String {
        match self {
            Self::Sprites(document) => document.to_json(),
            Self::Shaders(document) => document.to_json(),
        }
    }

    /// The document, if it is of sprites and tilesets.
    pub fn as_sprites(&self) -> Option<&SpriteDocument> {
        if let Self::Sprites(document) = self { Some(document) } else { None }
    }

    /// The document, if it is of programs and materials.
    pub fn as_shaders(&self) -> Option<&ShaderDocument> {
        if let Self::Shaders(document) = self { Some(document) } else { None }
    }
}

/// A document of sprites and tilesets. It has at least one, and each has a texture and fits its profile.
///
/// [`SpriteDraft`](crate::SpriteDraft) makes and edits one.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteDocument {
    pub(crate) schema: Option<String>,
    pub(crate) namespace: Namespace,
    pub(crate) texture: Option<GraphicsPath>,
    pub(crate) shader: Option<Id>,
    pub(crate) defaults: Defaults,
    pub(crate) animation_profiles: BTreeMap<Name, Profile>,
    pub(crate) sprites: BTreeMap<Name, Sprite>,
    pub(crate) tilesets: BTreeMap<Name, Tileset>,
}

impl SpriteDocument {
    /// What is written for `$schema`, which this class needs, when nothing else is given.
    pub(crate) const SCHEMA: &str = "sprite-tileset.schema.json";

    /// `$schema`, a hint for editors. It is never opened, but only a document with errors lacks it.
    pub fn schema(&self) -> Option<&str> {
        self.schema.as_deref()
    }

    /// The first half of every entry's id.
    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }

    /// The texture of the entries that name none.
    pub fn texture(&self) -> Option<&GraphicsPath> {
        self.texture.as_ref()
    }

    /// The material of the entries that name none.
    pub fn shader(&self) -> Option<&Id> {
        self.shader.as_ref()
    }

    /// The pivots of the entries that have none.
    pub fn defaults(&self) -> Defaults {
        self.defaults
    }

    /// The profiles that this document's sprites may name.
    pub fn animation_profiles(&self) -> &BTreeMap<Name, Profile> {
        &self.animation_profiles
    }

    /// The sprites, as written.
    pub fn sprites(&self) -> &BTreeMap<Name, Sprite> {
        &self.sprites
    }

    /// The tilesets, as written.
    pub fn tilesets(&self) -> &BTreeMap<Name, Tileset> {
        &self.tilesets
    }

    /// Every entry with what it inherits: the sprites by name, then the tilesets by name.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        let sprites = self.sprites.iter().map(|(name, sprite)| (name, Definition::Sprite(sprite)));
        let tilesets = self.tilesets.iter().map(|(name, tileset)| (name, Definition::Tileset(tileset)));
        sprites.chain(tilesets).filter_map(|(name, definition)| Asset::new(self, name, definition))
    }

    /// The text of its file, which reads back equal.
    pub fn to_json(&self) -> String {
        write::sprites(self)
    }

    pub(crate) fn asset<'a>(&'a self, name: &'a Name, is_tileset: bool) -> Option<Asset<'a>> {
        let definition = if is_tileset {
            Definition::Tileset(self.tilesets.get(name)?)
        } else {
            Definition::Sprite(self.sprites.get(name)?)
        };
        Asset::new(self, name, definition)
    }
}

/// A document's `defaults`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Defaults {
    /// `sprite.pivot`
    pub sprite_pivot: Pivot,
    /// `tileset.pivot`
    pub tileset_pivot: Pivot,
}

/// What sprites and tilesets have in common. For the values after inheritance, see [`Asset`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Words for people.
    pub description: Option<String>,
    /// Its own texture, in place of the document's.
    pub texture: Option<GraphicsPath>,
    /// Its own material, in place of the document's.
    pub shader: Option<Id>,
    /// Its own pivot, in place of the document's default.
    pub pivot: Option<Pivot>,
    /// How the texture is cut into cells.
    pub grid: Grid,
    /// Named rectangles of cells.
    pub views: BTreeMap<Name, EntryView>,
    /// Named cells. The names are free labels, not only directions.
    pub orientations: BTreeMap<Name, CellIndex>,
}

impl Entry {
    fn new(grid: Grid) -> Self {
        Self {
            description: None,
            texture: None,
            shader: None,
            pivot: None,
            grid,
            views: BTreeMap::new(),
            orientations: BTreeMap::new(),
        }
    }
}

/// One of an entry's `views`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryView {
    /// Words for people.
    pub description: Option<String>,
    /// The cells.
    pub view: View,
}

impl EntryView {
    /// These cells, with no description.
    pub fn new(view: View) -> Self {
        Self { description: None, view }
    }
}

/// One of a document's `sprites`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What any entry has.
    pub entry: Entry,
    /// The profile that gives it a clip for each action and facing.
    pub animation_profile: Option<Name>,
    /// Its own clips, which have no facing.
    pub animations: BTreeMap<Name, Clip>,
}

impl Sprite {
    /// A sprite with no clips, which inherits all that it can.
    pub fn new(grid: Grid) -> Self {
        Self { entry: Entry::new(grid), animation_profile: None, animations: BTreeMap::new() }
    }
}

/// One of a document's `tilesets`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// What any entry has.
    pub entry: Entry,
    /// Its animated tiles. No two have the same target.
    pub animations: BTreeMap<Name, TileClip>,
    /// Its rules for choosing tiles.
    pub autotiles: BTreeMap<Name, Autotile>,
}

impl Tileset {
    /// A tileset with no animations or rules, which inherits all that it can.
    pub fn new(grid: Grid) -> Self {
        Self { entry: Entry::new(grid), animations: BTreeMap::new(), autotiles: BTreeMap::new() }
    }
}

/// One of a tileset's `autotiles`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Autotile {
    /// Words for people.
    pub description: Option<String>,
    /// The rule. Its cells all lie in the tileset's grid.
    pub rule: Rule,
}

impl Autotile {
    /// This rule, with no description.
    pub fn new(rule: Rule) -> Self {
        Self { description: None, rule }
    }
}
