//! The maps and tilesets of a watched tree, kept as they were read.
//!
//! A part has its id from the first map that uses it, so any save can rename parts. All are therefore named
//! afresh, which is quick, and only those that differ are packed again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::Report;
use sprigg_manifest::{Batch, BatchImport, MapImport, TilesetImport};
use sprigg_tilemap::Tileset;

use crate::kind::PART_MARK;
use crate::sources::contents::Contents;
use crate::sources::decoder::Decoder;
use crate::sources::imports::locate;
use crate::sources::maps::parts::Parts;
use crate::sources::maps::read::{ReadEntry, ReadTileset, Reader};
use crate::watch::reads::key as read_key;
use crate::{Model, PreparedMap};

pub(super) enum Entry<'a> {
    Tileset(BatchImport<'a, TilesetImport>),
    Map(BatchImport<'a, MapImport>),
}

impl<'a> Entry<'a> {
    pub(super) fn all(batch: &'a Batch) -> impl Iterator<Item = Self> {
        batch.imported_tilesets().map(Self::Tileset).chain(batch.imported_maps().map(Self::Map))
    }

    pub(super) fn id(&self) -> &'a str {
        match self {
            Self::Tileset(entry) => entry.id.as_str(),
            Self::Map(entry) => entry.id.as_str(),
        }
    }

    pub(super) const fn path(&self) -> &'a str {
        match self {
            Self::Tileset(entry) => entry.path,
            Self::Map(entry) => entry.path,
        }
    }

    fn locate(&self, report: Report) -> Report {
        match self {
            Self::Tileset(entry) => locate(entry, report),
            Self::Map(entry) => locate(entry, report),
        }
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    /// By path: those whose files have not changed since.
    external: BTreeMap<String, Arc<ReadTileset>>,
    /// By id: the last good version of each, and its document.
    tilesets: BTreeMap<String, (String, Arc<ReadTileset>)>,
    maps: BTreeMap<String, (String, ReadEntry)>,
    /// The ids that have been read or removed since the last commit.
    touched: BTreeSet<String>,
    shown: Shown,
}

/// What the game has been given, by id.
#[derive(Default)]
pub(super) struct Shown {
    tilesets: BTreeMap<String, Arc<Tileset>>,
    /// With their files.
    pictures: BTreeMap<String, Vec<String>>,
    /// With the ids of their parts. Worlds are among them.
    maps: BTreeMap<String, Vec<String>>,
    warnings: Report,
}

impl Shown {
    fn ids(&self) -> BTreeSet<String> {
        self.tilesets.keys().chain(self.pictures.keys()).chain(self.maps.keys()).cloned().collect()
    }
}

impl Shelf {
    /// Forgets the external tilesets that were read from the file with this key.
    pub(super) fn invalidate(&mut self, key: &str) {
        self.external.retain(|_, read| !read.imported.files.iter().any(|file| read_key(file) == key));
    }

    pub(super) fn forget_tilesets(&mut self) {
        self.external.clear();
    }

    pub(super) fn remove(&mut self, id: &str) {
        if self.tilesets.remove(id).is_some() | self.maps.remove(id).is_some() {
            self.touched.insert(id.into());
        }
    }

    /// Gives every file that the entry is made from. One that fails keeps its place.
    pub(super) fn read(&mut self, entry: &Entry<'_>, decoder: &Decoder<'_>) -> Result<Vec<String>, Report> {
        let (reader, id) = (Reader::knowing(decoder, &self.external), entry.id());
        let files = match entry {
            Entry::Tileset(entry) => reader.tileset(entry.path).map(|read| {
                self.maps.remove(id);
                self.tilesets.insert(id.into(), (entry.document.into(), read.clone()));
                read.imported.files.clone()
            }),
            Entry::Map(entry) => reader.entry(entry.path).map(|read| {
                let files = read.files.clone();
                self.tilesets.remove(id);
                self.maps.insert(id.into(), (entry.document.into(), read));
                files
            }),
        };
        // What only a broken map uses is not known to be depended on, and so could go stale unnoticed.
        if files.is_ok() {
            self.external = reader.into_known();
            self.touched.insert(id.into());
        }
        files.map_err(|report| entry.locate(report))
    }

    /// Adds to `contents` whatever the game lacks. Gives what to [`commit`](Self::commit) once it has that.
    pub(super) fn show(&self, batch: &Batch, contents: &mut Contents) -> Option<Shown> {
        if self.touched.is_empty() {
            return None;
        }
        let (parts, warnings) = self.name_parts(batch);
        let (drafts, maps) = (parts.drafts, parts.maps);
        let is_touched = |id: &str| self.touched.contains(id.split(PART_MARK).next().unwrap_or(id));
        let read_again: BTreeSet<_> =
            maps.iter().filter(|map| is_touched(&map.id)).flat_map(PreparedMap::parts).cloned().collect();
        let (mut shown, mut new_tilesets) = (Shown { warnings, ..Shown::default() }, BTreeSet::new());
        for draft in drafts {
            let (id, files) = (&draft.asset.id, &draft.asset.files);
            let is_new = if let Model::Tileset(tileset) = &draft.asset.model {
                shown.tilesets.insert(id.clone(), tileset.clone());
                let is_same = self.shown.tilesets.get(id).is_some_and(|old| Arc::ptr_eq(old, tileset));
                (!is_same || self.touched.contains(id)) && new_tilesets.insert(id.clone())
            } else {
                shown.pictures.insert(id.clone(), files.clone());
                self.shown.pictures.get(id) != Some(files) || read_again.contains(id)
            };
            contents.drafts.extend(is_new.then_some(draft));
        }
        for map in maps {
            let parts: Vec<_> = map.parts().cloned().collect();
            let is_new = is_touched(&map.id)
                || self.shown.maps.get(&map.id) != Some(&parts)
                || map.tilesets.iter().any(|id| new_tilesets.contains(id));
            shown.maps.insert(map.id.clone(), parts);
            contents.maps.extend(is_new.then_some(map));
        }
        shown.maps.extend(parts.worlds.iter().map(|world| (world.id.clone(), Vec::new())));
        contents.worlds.extend(parts.worlds.into_iter().filter(|world| is_touched(&world.id)));
        Some(shown)
    }

    /// Gives the ids that have gone.
    pub(super) fn commit(&mut self, shown: Shown) -> BTreeSet<String> {
        let gone = &self.shown.ids() - &shown.ids();
        self.shown = shown;
        self.touched.clear();
        self.external.retain(|_, read| Arc::strong_count(read) > 1);
        gone
    }

    pub(super) const fn warnings(&self) -> &Report {
        &self.shown.warnings
    }

    fn name_parts(&self, batch: &Batch) -> (Parts, Report) {
        let (mut parts, mut warnings) = (Parts::default(), Report::new());
        let entries: BTreeMap<_, _> = Entry::all(batch).map(|entry| (entry.id(), entry)).collect();
        let mut note = |id: &str, report: Report| match entries.get(id) {
            Some(entry) => warnings.extend(entry.locate(report)),
            None => warnings.extend(report),
        };
        for (id, (document, read)) in &self.tilesets {
            note(id, parts.add_tileset(id, document, read));
        }
        for (id, (document, read)) in &self.maps {
            note(id, parts.add_entry(id, document, read.clone()).unwrap_or_else(|errors| errors));
        }
        (parts, warnings)
    }
}
