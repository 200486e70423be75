//! A map's tilesets, and the global ids that name their tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Report, quote};
use sprigg_grid::{CellIndex, TileFlip};
use sprigg_tilemap::{Tile, TilesetIndex};

use super::images::Stage;
use super::syntax::{Element, Place};
use super::{ImportedTileset, Job, tileset};

/// The tilesets of a map and of its templates.
#[derive(Default)]
pub(super) struct Tilesets {
    pub(super) loaded: Vec<Arc<ImportedTileset>>,
    by_path: BTreeMap<String, Slot>,
    failures: Vec<Failure>,
}

/// A tileset that cannot be read. As in Tiled, that stops nothing unless it is used.
struct Failure {
    place: Place,
    /// Until it is reported.
    why: Option<Report>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Loaded(usize),
    Failed(usize),
}

/// The tilesets that one file lists, by their first global ids.
#[derive(Default)]
pub(super) struct Gids(BTreeMap<u32, Slot>);

/// A global id that names no tile.
pub(super) struct Stray(pub(super) u32);

impl Gids {
    /// The first global id of each of `tilesets`. One that only a template lists follows the rest.
    pub(super) fn firsts(&self, tilesets: &[Arc<ImportedTileset>]) -> Vec<u32> {
        let mut next = 1;
        let first = |(index, imported): (usize, &Arc<ImportedTileset>)| {
            let listed = self.0.iter().find(|(_, slot)| **slot == Slot::Loaded(index));
            let first = listed.map_or(next, |(&first, _)| first);
            next = next.max(first.saturating_add(imported.tileset.layout().grid().cell_count()));
            first
        };
        tilesets.iter().enumerate().map(first).collect()
    }
}

impl Tilesets {
    /// Reads the tilesets that the `root` of `file` lists.
    pub(super) fn list(&mut self, job: &mut Job<'_>, file: &str, root: &Element) -> Option<Gids> {
        let mut gids = Gids::default();
        for element in root.all("tileset") {
            if self.loaded.len() + self.failures.len() > usize::from(Tile::MAX_TILESETS) {
                return job.refuse(
                    &element.place,
                    format!("a map can have {} tilesets at most", Tile::MAX_TILESETS),
                );
            }
            let first = if gids.0.is_empty() {
                job.unsigned(element, "firstgid").unwrap_or(1)
            } else {
                job.required(element, "firstgid")?
            };
            gids.0.insert(first, self.load(job, file, element));
        }
        Some(gids)
    }

    fn load(&mut self, job: &mut Job<'_>, file: &str, element: &Element) -> Slot {
        let Some(named) = element.filled("source") else {
            let read = job.apart(|job| tileset::read(job, file, element));
            return self.add(job, element, read);
        };
        let path = match job.apart(|job| job.locate(file, named, "tileset", None, None)) {
            Ok((path, _, warnings)) => {
                job.problems(warnings);
                path
            }
            Err(why) => return self.add(job, element, Err(why)),
        };
        if let Some(&slot) = self.by_path.get(&path) {
            return slot;
        }
        let known = (job.stage != Stage::Listing).then(|| (job.importer.known)(&path)).flatten();
        let slot = if let Some(known) = known.or_else(|| job.shared.borrow().tilesets.get(&path).cloned()) {
            self.share(job, known)
        } else {
            job.files.push(path.clone());
            let read = job.apart(|job| tileset::read_file(job, &path));
            self.add(job, element, read)
        };
        self.by_path.insert(path, slot);
        slot
    }

    fn add(
        &mut self,
        job: &mut Job<'_>,
        element: &Element,
        read: Result<(ImportedTileset, Vec<String>, Report), Report>,
    ) -> Slot {
        match read {
            Ok((tileset, files, warnings)) => {
                job.problems(warnings.clone());
                let tileset = Arc::new(ImportedTileset { files, warnings, ..tileset });
                job.shared
                    .borrow_mut()
                    .tilesets
                    .extend(tileset.path.clone().map(|path| (path, tileset.clone())));
                self.share(job, tileset)
            }
            Err(why) => {
                self.failures.push(Failure { place: element.place_of("source").clone(), why: Some(why) });
                Slot::Failed(self.failures.len() - 1)
            }
        }
    }

    fn share(&mut self, job: &mut Job<'_>, tileset: Arc<ImportedTileset>) -> Slot {
        job.files.extend_from_slice(&tileset.files);
        self.loaded.push(tileset);
        Slot::Loaded(self.loaded.len() - 1)
    }

    /// The tile that a global id and its flags name. Only a hexagonal map has turns of 120°.
    pub(super) fn tile(
        &mut self,
        job: &mut Job<'_>,
        gids: &Gids,
        flagged: u32,
        is_hexagonal: bool,
    ) -> Result<Option<Tile>, Stray> {
        let (gid, flag) = (flagged & 0x0FFF_FFFF, |bit: u32| flagged >> bit & 1 == 1);
        if gid == 0 {
            return Ok(None);
        }
        match gids.0.range(..=gid).next_back().ok_or(Stray(gid))? {
            (first, &Slot::Loaded(index)) => {
                let cell = CellIndex(gid - first);
                let tile = Tile::new(TilesetIndex(index as u16), cell)
                    .filter(|_| self.loaded[index].tileset.contains(cell));
                let flip = TileFlip::new(flag(31), flag(30), flag(29));
                Ok(Some(tile.ok_or(Stray(gid))?.with_flip(flip).with_rotation_120(is_hexagonal && flag(28))))
            }
            (_, &Slot::Failed(index)) => {
                job.problems(self.failures[index].why.take().unwrap_or_default());
                Ok(None)
            }
        }
    }

    /// Warns of each tileset that could not be read and was never needed.
    pub(super) fn warn_of_unused(&self, job: &mut Job<'_>) {
        for Failure { place, why } in &self.failures {
            if let Some(cause) = why.iter().flatten().find(|problem| problem.is_error()) {
                let message = format!(
                    "this tileset is left out, as no tile uses it and it cannot be read: {}",
                    cause.message()
                );
                let advice =
                    format!("remove it from the map, or mend {}", quote(cause.file().unwrap_or_default()));
                job.warn(place, message, &advice);
            }
        }
    }
}
