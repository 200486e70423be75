use sprigg_manifest::{
    FontImport, GraphicsPath, Id, ImportPlatform, Imports, MapImport, SettingsImport, SpriteImport,
    TilesetImport,
};

/// What an imports file says of one id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "most entries are sprites, and a box would hinder matching")]
pub enum Entry {
    /// One of its `sprites`.
    Sprite(SpriteImport),
    /// One of its `tilesets`.
    Tileset(TilesetImport),
    /// One of its `maps`.
    Map(MapImport),
    /// One of its `fonts`.
    Font(FontImport),
    /// One of its `emitters`.
    Emitter(SettingsImport),
    /// One of its `lights`.
    Light(SettingsImport),
}

impl Entry {
    /// The asset's own file. An emitter has none, and a light only its picture.
    pub const fn path(&self) -> Option<&GraphicsPath> {
        match self {
            Self::Sprite(it) => Some(&it.path),
            Self::Tileset(it) => Some(&it.path),
            Self::Map(it) => Some(&it.path),
            Self::Font(it) => Some(&it.path),
            Self::Emitter(it) | Self::Light(it) => it.picture.as_ref(),
        }
    }

    pub(crate) const fn noun(&self) -> &'static str {
        match self {
            Self::Sprite(_) => "sprite",
            Self::Tileset(_) => "Tiled tileset",
            Self::Map(_) => "map",
            Self::Font(_) => "font",
            Self::Emitter(_) => "emitter",
            Self::Light(_) => "light",
        }
    }

    /// Every file that it names, its own first.
    pub(crate) fn paths_mut(&mut self) -> Vec<&mut GraphicsPath> {
        match self {
            Self::Sprite(it) => {
                let pack =
                    if let Some(ImportPlatform::Pack(pack)) = &mut it.platform { Some(pack) } else { None };
                [Some(&mut it.path), it.palette.as_mut(), pack].into_iter().flatten().collect()
            }
            Self::Tileset(it) => vec![&mut it.path],
            Self::Map(it) => vec![&mut it.path],
            Self::Emitter(it) | Self::Light(it) => it.picture.iter_mut().collect(),
            Self::Font(it) => {
                let fallbacks = it.fallbacks.iter_mut().map(|face| &mut face.path);
                [&mut it.path].into_iter().chain(&mut it.widths).chain(fallbacks).collect()
            }
        }
    }

    /// As [`paths_mut`](Self::paths_mut), each in its shortest form.
    pub(crate) fn into_paths(mut self) -> Vec<String> {
        self.paths_mut().iter().map(|path| path.segments().collect::<Vec<_>>().join("/")).collect()
    }

    pub(crate) fn ids(imports: &Imports) -> impl Iterator<Item = &Id> {
        let Imports { sprites, tilesets, maps, fonts, emitters, lights, .. } = imports;
        sprites
            .keys()
            .chain(tilesets.keys())
            .chain(maps.keys())
            .chain(fonts.keys())
            .chain(emitters.keys())
            .chain(lights.keys())
    }

    pub(crate) fn get(imports: &Imports, id: &Id) -> Option<Self> {
        (imports.sprites.get(id).cloned().map(Self::Sprite))
            .or_else(|| imports.tilesets.get(id).cloned().map(Self::Tileset))
            .or_else(|| imports.maps.get(id).cloned().map(Self::Map))
            .or_else(|| imports.fonts.get(id).cloned().map(Self::Font))
            .or_else(|| imports.emitters.get(id).cloned().map(Self::Emitter))
            .or_else(|| imports.lights.get(id).cloned().map(Self::Light))
    }

    pub(crate) fn take(imports: &mut Imports, id: &Id) -> Option<Self> {
        (imports.sprites.remove(id).map(Self::Sprite))
            .or_else(|| imports.tilesets.remove(id).map(Self::Tileset))
            .or_else(|| imports.maps.remove(id).map(Self::Map))
            .or_else(|| imports.fonts.remove(id).map(Self::Font))
            .or_else(|| imports.emitters.remove(id).map(Self::Emitter))
            .or_else(|| imports.lights.remove(id).map(Self::Light))
    }

    /// Gives the entry, of whatever kind, that had the id.
    pub(crate) fn put(self, imports: &mut Imports, id: Id) -> Option<Self> {
        let old = Self::take(imports, &id);
        match self {
            Self::Sprite(it) => _ = imports.sprites.insert(id, it),
            Self::Tileset(it) => _ = imports.tilesets.insert(id, it),
            Self::Map(it) => _ = imports.maps.insert(id, it),
            Self::Font(it) => _ = imports.fonts.insert(id, it),
            Self::Emitter(it) => _ = imports.emitters.insert(id, it),
            Self::Light(it) => _ = imports.lights.insert(id, it),
        }
        old
    }
}
