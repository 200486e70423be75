//! The entries that a batch's imports files list.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_source::Source;

use super::checks::at_every;
use super::finder::{Finder, Found, Wanted};
use super::folder::Folder;
use super::{Batch, Listed};
use crate::json::Site;
use crate::read::{ImportOutline, Mention};
use crate::{FontImport, GraphicsPath, Id, Imports, MapImport, SettingsImport, SpriteImport, TilesetImport};

/// An entry of a [`Batch`]'s imports files, such as a [`SpriteImport`] or a [`FontImport`].
#[derive(Clone, Debug)]
pub struct BatchImport<'a, T> {
    /// `namespace:name`
    pub id: &'a Id,
    /// The entry, as written.
    pub written: &'a T,
    /// The source's path of the imports file that lists it.
    pub document: &'a str,
    /// The source's path of its file, which may lead above the root. For an entry that names none, the imports file's.
    pub path: &'a str,
    found: &'a BTreeMap<GraphicsPath, String>,
    key: &'a Site,
    options: &'a BTreeMap<String, Site>,
}

impl<'a, T> BatchImport<'a, T> {
    /// The source's path of a file that the entry names, such as a palette or a fallback. All of those exist.
    /// A path that its imports file does not name comes back as it is.
    pub fn resolve(&self, path: &'a GraphicsPath) -> &'a str {
        self.found.get(path).map_or(path.as_str(), String::as_str)
    }

    /// The source's path for one that the entry's own file names, if that is a manifest.
    #[doc(hidden)]
    pub fn resolve_within(&self, source: &dyn Source, path: &GraphicsPath) -> Option<String> {
        Folder::enclosing(source.root(), self.path).map(|folder| folder.resolve(path))
    }

    /// Ties a problem to this entry. One whose path is an option's key, such as `grid` or `tags.walk`, is placed
    /// at that option. Any other that is in a file keeps its place and gains a note.
    #[doc(hidden)]
    pub fn locate(&self, problem: Diagnostic) -> Diagnostic {
        match (problem.path().and_then(|key| self.options.get(key)), problem.file()) {
            (Some(option), _) => option.place(problem),
            (None, Some(_)) => self.key.note(problem, format!("imported here, as `{}`", self.id)),
            (None, None) => self.key.place(problem),
        }
    }
}

impl Batch {
    /// The imports files with their paths, in the order read.
    pub fn import_files(&self) -> impl Iterator<Item = (&str, &Imports)> {
        self.listed.iter().filter_map(|listed| Some((listed.path.as_str(), listed.imports.as_ref()?)))
    }

    /// Each imports file's sprites, in the order written.
    ///
    /// An entry is left out if it is unreadable, a file that it names is missing, or an earlier one has its
    /// id. Each of those is an error in the report.
    pub fn imported_sprites(&self) -> impl Iterator<Item = BatchImport<'_, SpriteImport>> {
        self.imported(|imports| &imports.sprites)
    }

    /// Each imports file's tilesets, as [`imported_sprites`](Self::imported_sprites) gives its sprites.
    pub fn imported_tilesets(&self) -> impl Iterator<Item = BatchImport<'_, TilesetImport>> {
        self.imported(|imports| &imports.tilesets)
    }

    /// Each imports file's maps, as [`imported_sprites`](Self::imported_sprites) gives its sprites.
    pub fn imported_maps(&self) -> impl Iterator<Item = BatchImport<'_, MapImport>> {
        self.imported(|imports| &imports.maps)
    }

    /// Each imports file's fonts, as [`imported_sprites`](Self::imported_sprites) gives its sprites.
    pub fn imported_fonts(&self) -> impl Iterator<Item = BatchImport<'_, FontImport>> {
        self.imported(|imports| &imports.fonts)
    }

    /// Each imports file's emitters, as [`imported_sprites`](Self::imported_sprites) gives its sprites.
    pub fn emitters(&self) -> impl Iterator<Item = BatchImport<'_, SettingsImport>> {
        self.imported(|imports| &imports.emitters)
    }

    /// Each imports file's lights, likewise.
    pub fn lights(&self) -> impl Iterator<Item = BatchImport<'_, SettingsImport>> {
        self.imported(|imports| &imports.lights)
    }

    fn imported<'a, T: 'a>(
        &'a self,
        map: fn(&Imports) -> &BTreeMap<Id, T>,
    ) -> impl Iterator<Item = BatchImport<'a, T>> {
        self.listed.iter().flat_map(move |listed| {
            let firsts =
                listed.outline.entries.iter().enumerate().filter(|(at, _)| !listed.duplicates.contains(at));
            firsts.filter_map(move |(_, entry)| {
                let ImportOutline { id, files, options } = entry.import.as_ref()?;
                let (id, written) = map(listed.imports.as_ref()?).get_key_value(id.as_ref()?)?;
                let found = &listed.imported;
                let mut paths = files.iter().map(|(_, file)| found.get(&file.path));
                let (document, path) =
                    (listed.path.as_str(), paths.next().unwrap_or(Some(&listed.path))?.as_str());
                let import = BatchImport { id, written, document, path, found, key: &entry.key, options };
                paths.all(|path| path.is_some()).then_some(import)
            })
        })
    }

    /// Looks for each imported file once, however many entries name it.
    pub(super) fn find_imported(
        &mut self,
        source: &dyn Source,
        finder: &mut Finder<'_>,
        report: &mut Report,
    ) {
        let mut searches = BTreeMap::<String, (Found, Vec<Site>)>::new();
        for Listed { path, outline, imported, .. } in self.listed.iter_mut().map(Arc::make_mut) {
            let Some(folder) = Folder::enclosing(source.root(), path) else { continue };
            let imports = outline.entries.iter().filter_map(|entry| entry.import.as_ref());
            for (noun, Mention { path, site }) in imports.flat_map(|import| &import.files) {
                let (found, sites) = searches.entry(folder.resolve(path)).or_insert_with_key(|path| {
                    (finder.any(Wanted { noun, path, folder: &folder, raw: site.unquoted() }), Vec::new())
                });
                sites.push(site.clone());
                imported.extend(found.path.clone().map(|real| (path.clone(), real)));
            }
        }
        report.extend(
            searches.into_values().filter_map(|(found, sites)| Some(at_every(found.problem?, &sites))),
        );
    }
}
