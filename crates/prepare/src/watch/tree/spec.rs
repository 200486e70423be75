//! What the documents say of each asset, to compare from one save to the next.

use std::collections::BTreeMap;

use sprigg_grid::Pivot;
use sprigg_manifest::{
    Batch, BatchEntry, BatchImport, Definition, FontImport, Id, Name, Profile, SettingsImport, Sprite,
    SpriteImport, Tileset,
};

use sprigg_pack::SettingsKind;

use crate::sources::settings;

#[derive(PartialEq)]
pub(super) struct Spec {
    pub(super) document: String,
    /// Its texture, or the file that it imports.
    path: String,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Sprite(Inherited, Box<Sprite>, Option<Profile>),
    Tileset(Inherited, Box<Tileset>),
    ImportedSprite(Box<SpriteImport>),
    ImportedFont(FontImport),
    ImportedTileset,
    ImportedMap,
    Settings(SettingsKind, SettingsImport),
}

#[derive(PartialEq)]
struct Inherited {
    pivot: Pivot,
    material: Option<Id>,
}

impl Spec {
    pub(super) const fn is_shelved(&self) -> bool {
        matches!(self.kind, Kind::ImportedTileset | Kind::ImportedMap)
    }
}

/// Each asset that a batch defines, with its id.
pub(super) fn all(batch: &Batch) -> Vec<(String, Spec)> {
    let documents: BTreeMap<_, _> = batch.documents().collect();
    let profile = |entry: &BatchEntry<'_>, name: &Name| {
        documents.get(entry.document)?.as_sprites()?.animation_profiles().get(name).cloned()
    };
    let listed = batch.entries().map(|entry| {
        let inherited = Inherited { pivot: entry.asset.pivot(), material: entry.asset.shader().cloned() };
        let kind = match entry.asset.definition() {
            Definition::Sprite(sprite) => {
                let profile = sprite.animation_profile.as_ref().and_then(|name| profile(&entry, name));
                Kind::Sprite(inherited, sprite.clone().into(), profile)
            }
            Definition::Tileset(tileset) => Kind::Tileset(inherited, tileset.clone().into()),
        };
        (
            entry.asset.id().to_string(),
            Spec { document: entry.document.into(), path: entry.texture.into(), kind },
        )
    });
    listed
        .chain(
            batch.imported_sprites().map(|it| imported(&it, Kind::ImportedSprite(it.written.clone().into()))),
        )
        .chain(batch.imported_fonts().map(|it| imported(&it, Kind::ImportedFont(it.written.clone()))))
        .chain(batch.imported_tilesets().map(|it| imported(&it, Kind::ImportedTileset)))
        .chain(batch.imported_maps().map(|it| imported(&it, Kind::ImportedMap)))
        .chain(
            settings::entries(batch)
                .map(|(it, kind)| imported(&it, Kind::Settings(kind, it.written.clone()))),
        )
        .collect()
}

fn imported<T>(entry: &BatchImport<'_, T>, kind: Kind) -> (String, Spec) {
    (entry.id.to_string(), Spec { document: entry.document.into(), path: entry.path.into(), kind })
}
