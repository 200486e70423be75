//! Reading maps and tilesets on any number of threads, and each external tileset once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use sprigg_diagnostic::Report;
use sprigg_import::{AssetKind, Imported, ImportedImage, ImportedMap, ImportedTileset};
use sprigg_tilemap::{Chunk, Layer, Map, Tileset, World};

use crate::sources::contents::DraftPage;
use crate::sources::decoder::Decoder;

/// A tileset whose images the load has taken over.
pub(crate) struct ReadTileset {
    pub(crate) imported: Arc<ImportedTileset>,
    pub(crate) pages: Vec<DraftPage>,
}

/// Each picture's file and page, by the name that its layers give.
type Pictures = BTreeMap<String, (Option<String>, DraftPage)>;

/// A map whose images the load has taken over.
#[derive(Clone)]
pub(crate) struct ReadMap {
    pub(crate) map: Map,
    pub(crate) tilesets: Vec<Arc<ReadTileset>>,
    pub(crate) images: Pictures,
    pub(crate) files: Vec<String>,
    pub(crate) named_files: Vec<String>,
}

/// What is listed among a tree's maps: one map, or worlds with their maps by name.
#[derive(Clone)]
pub(crate) struct ReadEntry {
    pub(crate) maps: Vec<(String, ReadMap)>,
    pub(crate) worlds: Vec<World>,
    pub(crate) files: Vec<String>,
    /// A world's.
    pub(crate) named_files: Vec<String>,
    /// All but those of its external tilesets.
    pub(crate) warnings: Report,
}

type Outcome = Result<Arc<ReadTileset>, Report>;

pub(crate) struct Reader<'a> {
    decoder: &'a Decoder<'a>,
    /// By path. A thread that wants one which another is reading waits for it.
    external: Mutex<BTreeMap<String, Arc<OnceLock<Outcome>>>>,
}

impl<'a> Reader<'a> {
    pub(crate) const fn new(decoder: &'a Decoder<'a>) -> Self {
        Self { decoder, external: Mutex::new(BTreeMap::new()) }
    }

    /// One that takes these external tilesets, by path, as read.
    #[cfg(feature = "reload")]
    pub(crate) fn knowing(decoder: &'a Decoder<'a>, known: &BTreeMap<String, Arc<ReadTileset>>) -> Self {
        let slots = known.iter().map(|(path, read)| (path.clone(), Arc::new(Ok(read.clone()).into())));
        Self { decoder, external: Mutex::new(slots.collect()) }
    }

    /// The external tilesets that were sound.
    #[cfg(feature = "reload")]
    pub(crate) fn into_known(self) -> BTreeMap<String, Arc<ReadTileset>> {
        let slots = self.external.into_inner().into_iter();
        slots.filter_map(|(path, slot)| Some((path, slot.get()?.as_ref().ok()?.clone()))).collect()
    }

    pub(crate) fn tileset(&self, path: &str) -> Outcome {
        let (loader, slot) =
            (self.decoder.loader, self.external.lock().entry(path.into()).or_default().clone());
        let read = || loader.importer().tileset(path);
        slot.get_or_init(|| read().map(|imported| self.take_over(imported))).clone()
    }

    pub(crate) fn entry(&self, path: &str) -> Result<ReadEntry, Report> {
        let shared = RefCell::new(Vec::new());
        // A broken tileset is left for the map to read again, so that its errors say where the map names it.
        let known = |path: &str| {
            let read = self.tileset(path).ok()?;
            shared.borrow_mut().push(read.clone());
            Some(read.imported.clone())
        };
        let importer = self.decoder.loader.importer().sharing(&known);
        let read = importer.read(path, Some(AssetKind::Map))?;
        let (files, warnings) = (read.files().to_vec(), read.warnings().clone());
        let (maps, worlds, images, named_files) = match read {
            Imported::World(read) => (
                read.maps,
                [read.world].into_iter().chain(read.others).collect(),
                read.images,
                read.named_files,
            ),
            Imported::Map(read) => ([(String::new(), *read)].into(), Vec::new(), BTreeMap::new(), Vec::new()),
            _ => return Err(importer.map(path).err().unwrap_or_default()),
        };
        let mut tilesets =
            shared.take().into_iter().map(|it| (Arc::as_ptr(&it.imported.tileset), it)).collect();
        let images = self.pages(images);
        let maps =
            maps.into_iter().map(|(name, read)| (name, self.map(read, &mut tilesets, &images))).collect();
        Ok(ReadEntry { maps, worlds, files, named_files, warnings })
    }

    /// `known` has the external tilesets, and those of the world's earlier maps. `shared` are the world's pictures.
    fn map(
        &self,
        read: ImportedMap,
        known: &mut BTreeMap<*const Tileset, Arc<ReadTileset>>,
        shared: &Pictures,
    ) -> ReadMap {
        // A cell takes as much memory as a pixel, and the importer bounds only one map's.
        let chunks = read.map.layers.iter().filter_map(Layer::tiles).map(|tiles| tiles.chunks().len() as u64);
        self.decoder.pool.spend(chunks.sum::<u64>() * Chunk::CELLS as u64);
        let tilesets = read.tilesets.into_iter().map(|tileset| {
            let read = known.entry(Arc::as_ptr(&tileset.tileset)).or_insert_with(|| {
                let mut embedded = Arc::unwrap_or_clone(tileset);
                embedded.warnings = Report::new();
                self.take_over(embedded)
            });
            read.clone()
        });
        let shown = read.map.layers.iter().filter_map(|layer| shared.get_key_value(&layer.image()?.image));
        let images =
            shown.map(|(name, it)| (name.clone(), it.clone())).chain(self.pages(read.images)).collect();
        ReadMap {
            tilesets: tilesets.collect(),
            images,
            map: read.map,
            files: read.files,
            named_files: read.named_files,
        }
    }

    fn pages(&self, images: BTreeMap<String, ImportedImage>) -> Pictures {
        images
            .into_iter()
            .filter_map(|(name, mut it)| self.page(&mut it).map(|page| (name, (it.path, page))))
            .collect()
    }

    fn take_over(&self, mut imported: ImportedTileset) -> Arc<ReadTileset> {
        let pages = imported.images.iter_mut().filter_map(|image| self.page(image)).collect();
        Arc::new(ReadTileset { imported: Arc::new(imported), pages })
    }

    fn page(&self, image: &mut ImportedImage) -> Option<DraftPage> {
        // With a colour key, the pixels are no longer those of the file.
        let path = image.path.clone().filter(|_| image.color_key.is_none());
        Some(self.decoder.page(path, image.image.take()?))
    }
}
