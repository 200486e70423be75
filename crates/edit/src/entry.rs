use sprigg_manifest::{
    FontImport, GraphicsPath, Id, ImportPlatform, Imports, MapImport, SpriteImport, TilesetImport,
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
}

impl Entry {
    /// The asset's own file.
    pub const fn path(&self) -> &GraphicsPath {
        match self {
            Self::Sprite(it) => &it.path,
            Self::Tileset(it) => &it.path,
            Self::Map(it) => &it.path,
            Self::Font(it) => &it.path,
        }
    }

    pub(crate) const fn noun(&self) -> &'static str {
        match self {
            Self::Sprite(_) => "sprite",
            Self::Tileset(_) => "Tiled tileset",
            Self::Map(_) => "map",
            Self::Font(_) => "font",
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
        let Imports { sprites, tilesets, maps, fonts, .. } = imports;
        sprites.keys().chain(tilesets.keys()).chain(maps.keys()).chain(fonts.keys())
    }

    pub(crate) fn get(imports: &Imports, id: &Id) -> Option<Self> {
        (imports.sprites.get(id).cloned().map(Self::Sprite))
            .or_else(|| imports.tilesets.get(id).cloned().map(Self::Tileset))
            .or_else(|| imports.maps.get(id).cloned().map(Self::Map))
            .or_else(|| imports.fonts.get(id).cloned().map(Self::Font))
    }

    pub(crate) fn take(imports: &mut Imports, id: &Id) -> Option<Self> {
        (imports.sprites.remove(id).map(Self::Sprite))
            .or_else(|| imports.tilesets.remove(id).map(Self::Tileset))
            .or_else(|| imports.maps.remove(id).map(Self::Map))
            .or_else(|| imports.fonts.remove(id).map(Self::Font))
    }

    /// Gives the entry, of whatever kind, that had the id.
    pub(crate) fn put(self, imports: &mut Imports, id: Id) -> Option<Self> {
        let old = Self::take(imports, &id);
        match self {
            Self::Sprite(it) => _ = imports.sprites.insert(id, it),
            Self::Tileset(it) => _ = imports.tilesets.insert(id, it),
            Self::Map(it) => _ = imports.maps.insert(id, it),
            Self::Font(it) => _ = imports.fonts.insert(id, it),
        }
        old
    }
}
