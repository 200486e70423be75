use std::fmt;

use sprigg_animation::Timeline;
use sprigg_grid::{CellIndex, Grid, Pivot};

use crate::{Entry, GraphicsPath, Id, Name, Sprite, SpriteDocument, Tileset};

/// A sprite or tileset together with what it inherits from its document.
#[derive(Clone, Copy)]
pub struct Asset<'a> {
    document: &'a SpriteDocument,
    name: &'a Name,
    definition: Definition<'a>,
    texture: &'a GraphicsPath,
}

/// An [`Asset`] as it is written. Version 2.0 has exactly these two kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Definition<'a> {
    /// One of `sprites`.
    Sprite(&'a Sprite),
    /// One of `tilesets`.
    Tileset(&'a Tileset),
}

/// A clip of a sprite, whether its own or expanded from its profile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetClip<'a> {
    /// The clip's name. A sprite's own clip may share it with those of its profile.
    pub name: &'a Name,
    /// The facing, which a profile's clips have and a sprite's own do not.
    pub facing: Option<&'a Name>,
    /// Words for people.
    pub description: Option<&'a str>,
    /// The cells in play order, shortened if need be as in [`Clip::timeline`](crate::Clip::timeline).
    pub timeline: Timeline<CellIndex>,
}

impl<'a> Definition<'a> {
    fn entry(self) -> &'a Entry {
        match self {
            Self::Sprite(sprite) => &sprite.entry,
            Self::Tileset(tileset) => &tileset.entry,
        }
    }
}

impl<'a> Asset<'a> {
    pub(crate) fn new(
        document: &'a SpriteDocument,
        name: &'a Name,
        definition: Definition<'a>,
    ) -> Option<Self> {
        let texture = definition.entry().texture.as_ref().or(document.texture())?;
        Some(Self { document, name, definition, texture })
    }

    /// `namespace:name`
    pub fn id(self) -> Id {
        Id::new(self.document.namespace(), self.name)
    }

    /// Its key in the document.
    pub fn name(self) -> &'a Name {
        self.name
    }

    /// Whether it is a sprite or a tileset, and all that is written for it.
    pub fn definition(self) -> Definition<'a> {
        self.definition
    }

    /// The part of the definition that both kinds have.
    pub fn entry(self) -> &'a Entry {
        self.definition.entry()
    }

    /// How the texture is cut into cells.
    pub fn grid(self) -> Grid {
        self.entry().grid
    }

    /// Its own texture, or else the document's.
    pub fn texture(self) -> &'a GraphicsPath {
        self.texture
    }

    /// Its own material, or else the document's. `None` leaves the choice to whoever draws it.
    pub fn shader(self) -> Option<&'a Id> {
        self.entry().shader.as_ref().or(self.document.shader())
    }

    /// Its own pivot, or else the document's default for its kind.
    pub fn pivot(self) -> Pivot {
        self.entry().pivot.unwrap_or(match self.definition {
            Definition::Sprite(_) => self.document.defaults().sprite_pivot,
            Definition::Tileset(_) => self.document.defaults().tileset_pivot,
        })
    }

    /// A sprite's clips: its own by name, then its profile's by name and facing.
    ///
    /// A tileset has none: its animations are [`Tileset::animations`].
    pub fn clips(self) -> impl Iterator<Item = AssetClip<'a>> {
        let sprite = match self.definition {
            Definition::Sprite(sprite) => Some(sprite),
            Definition::Tileset(_) => None,
        };
        let own = sprite.into_iter().flat_map(|sprite| &sprite.animations).map(|(name, clip)| AssetClip {
            name,
            facing: None,
            description: clip.description(),
            timeline: clip.timeline().clone(),
        });
        let profile = sprite
            .and_then(|sprite| self.document.animation_profiles.get(sprite.animation_profile.as_ref()?));
        let expanded = profile.into_iter().flat_map(move |profile| {
            profile.clips.iter().flat_map(move |(name, clip)| {
                profile.facings.iter().filter_map(move |(facing, &offset)| {
                    let timeline = clip.expand(offset, &self.entry().grid)?;
                    Some(AssetClip {
                        name,
                        facing: Some(facing),
                        description: clip.description.as_deref(),
                        timeline,
                    })
                })
            })
        });
        own.chain(expanded)
    }
}

impl fmt::Debug for Asset<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Asset")
            .field("id", &self.id())
            .field("definition", &self.definition)
            .finish_non_exhaustive()
    }
}
