//! Reading the stale assets of a tree, each apart from the rest, so that a broken one holds up no other.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_grid::PixelSize;
use sprigg_manifest::{Batch, BatchEntry};
use sprigg_source::LimitExceeded;

use super::Tree;
use crate::Stage;
use crate::sources::contents::{Contents, Draft, DraftPage, is_png, pixels_of};
use crate::sources::decoder::Decoder;
use crate::sources::pool::Pool;
use crate::sources::store::{Store, Stored};
use crate::sources::{fonts, light_maps, settings};
use crate::watch::subject::Update;

pub(super) struct Rebuild<'a> {
    tree: &'a mut Tree,
    due: &'a BTreeSet<String>,
    /// As [`Tree::unsettled`], with what the assets stop reading.
    unsettled: BTreeSet<String>,
    contents: Contents,
    store: Store,
    shown: Option<super::shelf::Shown>,
}

impl<'a> Rebuild<'a> {
    pub(super) fn new(tree: &'a mut Tree, due: &'a BTreeSet<String>, unsettled: BTreeSet<String>) -> Self {
        Self {
            store: tree.context.loader.store(),
            tree,
            due,
            unsettled,
            contents: Contents::default(),
            shown: None,
        }
    }

    /// Gives all that could be read. The problems of the rest are left with the tree.
    pub(super) fn read(&mut self) -> Result<Contents, Report> {
        let documents: BTreeSet<_> =
            self.due.iter().map(|id| self.tree.specs[id].document.as_str()).collect();
        let batch = self.tree.documents.batch.select(|path| documents.contains(path));
        let loader = self.tree.context.loader.clone();
        let exceeded = |limit: LimitExceeded| Diagnostic::from(limit).in_file(loader.source().display(""));

        let listed: Vec<_> = batch.entries().filter(|it| self.due.contains(it.asset.id().as_str())).collect();
        let pool = loader.pool(Stage::Reading, self.due.len());
        self.read_fonts(&batch, &pool).map_err(exceeded)?;
        self.read_settings(&batch);
        self.read_sprites(&batch, &pool).map_err(exceeded)?;
        self.read_maps(&batch, &pool).map_err(exceeded)?;

        let mut broken = self
            .decode(listed.iter().map(|entry| entry.texture.into()).collect(), &pool)
            .map_err(exceeded)?;
        let drafts = listed.iter().filter_map(|entry| {
            pool.finished(entry.texture);
            self.draft(&batch, *entry, &broken)
        });
        let drafts: Vec<_> = drafts.collect();
        self.contents.drafts.splice(..0, drafts);
        self.find_light_maps()?;

        // Only now is it known which images the assets have let go of.
        let (in_use, loose) = (self.images_in_use(), self.loose_images());
        self.contents.images.retain(|path, _| in_use.contains(path));
        broken.extend(self.decode(&in_use | &loose, &pool).map_err(exceeded)?);
        let pages = self.contents.drafts.iter().flat_map(|draft| &draft.pages);
        if let Some(problem) = pages.filter_map(DraftPage::path).find_map(|path| broken.remove(path)) {
            return Err(problem.into());
        }
        self.tree
            .broken_images
            .retain(|path, _| !self.unsettled.contains(path) && !self.tree.reads.has(path));
        self.tree.broken_images.extend(broken.into_iter().filter(|(path, _)| loose.contains(path)));
        Ok(take(&mut self.contents))
    }

    /// What was read has been packed, and goes to the game.
    pub(super) fn commit(self, update: &mut Update) {
        let loose = self.loose_images();
        let is_gone = |path: &String| !loose.contains(path) && !self.tree.reads.has(path);
        let gone = self.unsettled.into_iter().filter(is_gone).collect();
        if self.tree.documents.report.has_errors() {
            self.tree.unsettled = gone;
        } else {
            update.removed_images = gone;
        }
        if let Some(shown) = self.shown {
            let gone = self.tree.shelf.commit(shown);
            update.removed.extend(gone.into_iter().filter(|id| !self.tree.specs.contains_key(id)));
        }
    }

    pub(super) fn abandon(self) {
        self.tree.unsettled = self.unsettled;
    }

    /// An asset that fails goes on depending on what its last good version read.
    fn record(&mut self, id: &str, paths: BTreeSet<String>, problems: Report) {
        if !problems.has_errors() {
            self.unsettled.extend(self.tree.reads.remove(id));
            if !self.tree.specs[id].is_shelved() {
                self.tree.shelf.remove(id);
            }
        }
        self.tree.reads.add(id, paths);
        if problems.is_empty() {
            self.tree.problems.remove(id);
        } else {
            self.tree.problems.insert(id.into(), problems);
        }
    }

    fn read_fonts(&mut self, batch: &Batch, pool: &Pool<'_>) -> Result<(), LimitExceeded> {
        let entries: Vec<_> = batch.imported_fonts().filter(|it| self.due.contains(it.id.as_str())).collect();
        let outcomes = pool.map(&entries, |entry| {
            let ((font, problems), paths) =
                self.tree.context.track_step(|loader| fonts::Reader::new(loader).entry(entry));
            pool.spend(font.as_ref().map_or(0, pixels_of));
            pool.finished(entry.path);
            (font, problems, paths)
        })?;
        for (entry, (font, problems, paths)) in entries.iter().zip(outcomes) {
            self.record(entry.id.as_str(), paths, problems);
            self.contents.fonts.extend(font);
        }
        Ok(())
    }

    fn read_settings(&mut self, batch: &Batch) {
        for (entry, kind) in settings::entries(batch).filter(|(it, _)| self.due.contains(it.id.as_str())) {
            let (read, paths) = self.tree.context.track_step(|loader| settings::read(loader, &entry, kind));
            self.record(entry.id.as_str(), paths, read.as_ref().err().cloned().unwrap_or_default());
            self.contents.settings.extend(read.ok());
        }
    }

    /// A warning is kept by its file, until that or its art is saved.
    fn find_light_maps(&mut self) -> Result<(), Report> {
        let Tree { context, documents, light_map_warnings, .. } = &mut *self.tree;
        let (report, _) = context.track_step(|loader| {
            light_maps::find(loader, Some(&documents.batch), &mut self.contents, &self.store)
        });
        let files = self.contents.drafts.iter().flat_map(|draft| &draft.asset.files).chain(&self.unsettled);
        files.for_each(|path| _ = light_map_warnings.remove(&context.loader.source().display(path)));
        if report.has_errors() {
            return Err(report);
        }
        light_map_warnings.extend(report.into_iter().map(|it| (it.file().unwrap_or_default().into(), it)));
        Ok(())
    }

    fn read_sprites(&mut self, batch: &Batch, pool: &Pool<'_>) -> Result<(), LimitExceeded> {
        let entries: Vec<_> =
            batch.imported_sprites().filter(|it| self.due.contains(it.id.as_str())).collect();
        let outcomes = pool.map(&entries, |entry| {
            let outcome = self.tree.context.track_step(|loader| {
                let decoder = Decoder::new(loader, loader.pool(Stage::Reading, 0), &self.store);
                let (draft, problems) = decoder.sprite(entry);
                pool.spend(decoder.pool.spent());
                (draft, problems, decoder.into_pages())
            });
            pool.finished(entry.path);
            outcome
        })?;
        for (entry, ((draft, problems, images), paths)) in entries.iter().zip(outcomes) {
            self.record(entry.id.as_str(), paths, problems);
            self.contents.drafts.extend(draft);
            self.contents.images.extend(images);
        }
        Ok(())
    }

    fn read_maps(&mut self, batch: &Batch, pool: &Pool<'_>) -> Result<(), LimitExceeded> {
        for entry in super::shelf::Entry::all(batch).filter(|it| self.due.contains(it.id())) {
            let Tree { context, shelf, .. } = &mut *self.tree;
            let ((outcome, images), mut paths) = context.track_step(|loader| {
                let decoder = Decoder::new(loader, loader.pool(Stage::Reading, 0), &self.store);
                let outcome = shelf.read(&entry, &decoder);
                pool.spend(decoder.pool.spent());
                (outcome, decoder.into_pages())
            });
            pool.finished(entry.path());
            pool.within_limit()?;
            // A tileset that was on the shelf has not been opened again.
            let problems = outcome.map(|files| paths.extend(files)).err().unwrap_or_default();
            self.record(entry.id(), paths, problems);
            self.contents.images.extend(images);
        }
        self.shown = self.tree.shelf.show(&self.tree.documents.batch, &mut self.contents);
        Ok(())
    }

    /// The unsettled paths that a full load would take as images of their own.
    fn loose_images(&self) -> BTreeSet<String> {
        let Tree { context, documents, reads, .. } = &*self.tree;
        let is_loose = |path: &&String| is_png(path) && documents.has_file(path) && !reads.has(path);
        self.unsettled.iter().filter(|_| context.loader.is_full()).filter(is_loose).cloned().collect()
    }

    /// The image files that go with what has been read.
    fn images_in_use(&self) -> BTreeSet<String> {
        let Tree { context, documents, .. } = &*self.tree;
        let (loader, drafts) = (&context.loader, &self.contents.drafts);
        let pages = drafts.iter().flat_map(|draft| &draft.pages).filter_map(DraftPage::path);
        let named = drafts.iter().flat_map(|draft| &draft.asset.files).filter(|_| loader.is_full());
        let kept =
            self.contents.fonts.iter().flat_map(|font| &font.files).filter(|it| loader.packing.keeps(it));
        let others = named.chain(kept).filter(|path| is_png(path) && documents.has_file(path));
        pages.map(String::from).chain(others.cloned()).collect()
    }

    /// Decodes those that no import has, and gives the problem of each that is broken.
    fn decode(
        &mut self,
        paths: BTreeSet<String>,
        pool: &Pool<'_>,
    ) -> Result<BTreeMap<String, Diagnostic>, LimitExceeded> {
        let paths: Vec<_> =
            paths.into_iter().filter(|path| !self.contents.images.contains_key(path)).collect();
        let images = pool.map(&paths, |path| {
            let image = self.tree.context.track(|loader| loader.file(path).read_image()).0?;
            pool.spend(image.size().area());
            Ok(self.store.put(image))
        })?;
        let mut broken = BTreeMap::new();
        for (path, image) in paths.into_iter().zip(images) {
            match image {
                Ok(image) => _ = self.contents.images.insert(path, image),
                Err(problem) => _ = broken.insert(path, problem),
            }
        }
        Ok(broken)
    }

    fn draft(
        &mut self,
        batch: &Batch,
        entry: BatchEntry<'_>,
        broken: &BTreeMap<String, Diagnostic>,
    ) -> Option<Draft> {
        let size = self.contents.images.get(entry.texture).map(Stored::size);
        let outcome = match size.filter(|&size| entry.asset.grid().fits(size)) {
            Some(size) => self.tree.context.loader.draft(entry, size).map_err(Report::from),
            // The other textures of the document are given a size that any grid fits.
            None => Err(batch.select(|path| path == entry.document).check_images(|path| match size {
                _ if path != entry.texture => Ok(PixelSize::new(u32::MAX, u32::MAX)),
                Some(size) => Ok(size),
                None => Err(broken[path].clone()),
            })),
        };
        let problems = outcome.as_ref().err().cloned().unwrap_or_default();
        self.record(entry.asset.id().as_str(), [entry.texture.into()].into(), problems);
        outcome.ok()
    }
}
