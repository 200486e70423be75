//! The assets that a tree has, and the files that each one uses.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use sprigg_diagnostic::Report;
use sprigg_import::{AssetKind, FontOptions, Missing, SheetOptions};
use sprigg_manifest::{Batch, BatchImport, Id, SpriteDocument};
use sprigg_prepare::Loader;
use sprigg_source::{Limits, ReadError, Source};

use crate::Entry;
use crate::paths::join;
use crate::reader::{Followed, Reader, is_image};

/// One asset of a tree.
pub(crate) struct Member {
    pub(crate) id: Id,
    /// The imports file or manifest that gives it its id.
    pub(crate) document: String,
    /// The files that its entry names, its own first.
    pub(crate) named: Vec<String>,
    reading: Reading,
}

enum Reading {
    /// Its first file names no other, or is missing.
    Nothing,
    Sheet(Box<SheetOptions>),
    Font {
        has_widths: bool,
    },
    Whole(AssetKind),
}

pub(crate) struct Survey {
    pub(crate) members: Vec<Member>,
    /// The indexes, manifests and shader sources.
    pub(crate) definitions: Vec<String>,
    /// The manifests that hold one tileset and nothing else, by its id, with the tileset's place among the members.
    pub(crate) lone_tilesets: HashMap<Id, (usize, SpriteDocument)>,
    reader: Reader<Traced>,
    limits: Limits,
}

impl Survey {
    pub(crate) fn new(source: impl Source + 'static, limits: &Limits) -> Self {
        let source = Traced { inner: Arc::new(source), reads: Arc::default() };
        let (batch, _) = Batch::read(&source, limits);
        let (definitions, loader) = (source.take_reads(), Loader::new(source.clone()).limits(limits.clone()));

        let mut readings = HashMap::new();
        readings.extend(batch.imported_sprites().map(|it| {
            let options = loader.import_options(&it).unwrap_or_default();
            let is_one_file = is_image(it.path) && !options.sequence;
            keyed(&it, if is_one_file { Reading::Nothing } else { Reading::Sheet(options.into()) })
        }));
        let fonts = batch.imported_fonts();
        readings
            .extend(fonts.map(|it| keyed(&it, Reading::Font { has_widths: it.written.widths.is_some() })));
        readings.extend(batch.imported_maps().map(|it| keyed(&it, Reading::Whole(AssetKind::Map))));
        readings.extend(batch.imported_tilesets().map(|it| keyed(&it, Reading::Whole(AssetKind::Tileset))));

        let mut members = Vec::new();
        // These include the entries that cannot be read for want of a file.
        for (document, imports) in batch.import_files() {
            let start = format!("/{document}").rfind("/graphics/").map_or("", |at| &document[..at + 8]);
            for id in Entry::ids(imports) {
                let written = Entry::get(imports, id).map(Entry::into_paths).unwrap_or_default();
                // An emitter or a light may name no file.
                if written.is_empty() {
                    continue;
                }
                let paths = written.iter().map(|path| join(start, path));
                let named = paths.map(|path| source.find(&path, limits).unwrap_or(path)).collect();
                let reading = readings.remove(&(document, id)).unwrap_or(Reading::Nothing);
                members.push(Member { id: id.clone(), document: document.into(), named, reading });
            }
        }
        let (documents, mut lone_tilesets) = (batch.documents().collect::<HashMap<_, _>>(), HashMap::new());
        for entry in batch.entries() {
            let manifest = documents[entry.document].as_sprites();
            if let Some(manifest) = manifest.filter(|it| it.sprites().is_empty() && it.tilesets().len() == 1)
            {
                lone_tilesets.insert(entry.asset.id(), (members.len(), manifest.clone()));
            }
            let (document, named) = (entry.document.into(), vec![entry.texture.into()]);
            members.push(Member { id: entry.asset.id(), document, named, reading: Reading::Nothing });
        }
        Self {
            members,
            definitions,
            lone_tilesets,
            reader: Reader::new(source, limits),
            limits: limits.clone(),
        }
    }

    pub(crate) fn lacks(&self, path: &str) -> bool {
        matches!(self.reader.source.inner.read(path, &self.limits), Err(ReadError::NotFound))
    }

    /// The files that a member is read from, its own first. For a broken one, those that were reached.
    pub(crate) fn files(&self, member: usize) -> Vec<String> {
        let (Member { named, reading, .. }, limits) = (&self.members[member], &self.limits);
        let (path, source) = (&named[0], &self.reader.source);
        source.take_reads();
        let files = match reading {
            Reading::Nothing => Ok(vec![path.clone()]),
            Reading::Sheet(options) => {
                self.reader.importer().sheet_options(options).sheet(path).map(|read| read.files)
            }
            Reading::Font { has_widths } => {
                let widths = has_widths.then(|| &*named[1]);
                self.reader.font(path, widths, FontOptions::default()).map(|read| read.files)
            }
            Reading::Whole(kind) => self.reader.files(path, *kind, Missing::Nothing).map(|(files, _)| files),
        };
        files.unwrap_or_else(|_| {
            // A tileset that an earlier map has read would leave no trace.
            if let Reading::Whole(kind) = *reading {
                drop(Reader::new(source.clone(), limits).files(path, kind, Missing::Nothing));
            }
            [path.clone()].into_iter().chain(source.take_reads()).collect()
        })
    }

    /// Every file that any of these members reads or names, through properties too.
    pub(crate) fn used_by(&self, members: impl IntoIterator<Item = usize>) -> BTreeSet<String> {
        let (mut used, mut followed) = (BTreeSet::new(), Followed::new());
        for member in members {
            let files = self.files(member);
            let links = self.reader.follow_links(&files, &mut followed, &mut Report::new());
            used.extend(links.into_iter().flat_map(|(_, needs)| needs).chain(files));
            used.extend(self.members[member].named.iter().cloned());
        }
        used
    }
}

fn keyed<'a, T>(entry: &BatchImport<'a, T>, reading: Reading) -> ((&'a str, &'a Id), Reading) {
    ((entry.document, entry.id), reading)
}

/// A source that notes what is read from it.
#[derive(Clone)]
struct Traced {
    inner: Arc<dyn Source>,
    reads: Arc<Mutex<Vec<String>>>,
}

impl Traced {
    fn take_reads(&self) -> Vec<String> {
        std::mem::take(&mut self.reads.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Source for Traced {
    fn list(&self, limits: &Limits, report: &mut Report) -> Vec<String> {
        self.inner.list(limits, report)
    }

    fn list_folder(&self, folder: &str, limits: &Limits) -> Vec<String> {
        self.inner.list_folder(folder, limits)
    }

    fn list_starting(&self, start: &str, limits: &Limits) -> Vec<String> {
        self.inner.list_starting(start, limits)
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        let bytes = self.inner.read(path, limits)?;
        self.reads.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        Ok(bytes)
    }

    fn root(&self) -> &[String] {
        self.inner.root()
    }

    fn display(&self, path: &str) -> String {
        self.inner.display(path)
    }

    fn find(&self, path: &str, limits: &Limits) -> Option<String> {
        self.inner.find(path, limits)
    }
}
