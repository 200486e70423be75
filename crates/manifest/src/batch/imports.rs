//! The sprites that a batch's imports files list.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_source::Source;

use super::checks::at_every;
use super::finder::{Finder, Found, Wanted};
use super::folder::Folder;
use super::{Batch, Listed};
use crate::json::Site;
use crate::read::{ImportOutline, Mention};
use crate::{Id, Imports, SpriteImport};

/// An imported sprite of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub struct BatchImport<'a> {
    /// `namespace:name`
    pub id: &'a Id,
    /// Its entry, as written.
    pub sprite: &'a SpriteImport,
    /// The source's path of the imports file that lists it.
    pub document: &'a str,
    /// The source's path of its file, which may lead above the root.
    pub path: &'a str,
    /// The source's path of its platform pack, if it names one.
    pub platform_pack: Option<&'a str>,
    /// The source's path of its palette, if it names one.
    pub palette: Option<&'a str>,
    key: &'a Site,
    platform: Option<&'a Site>,
}

impl BatchImport<'_> {
    /// Ties a problem to this entry. One that is in a file keeps its place and gains a note.
    pub fn locate(&self, problem: Diagnostic) -> Diagnostic {
        match problem.file() {
            Some(_) => self.key.note(problem, format!("imported here, as `{}`", self.id)),
            None => self.key.place(problem),
        }
    }

    /// Places a problem at the entry's `platform`.
    pub fn locate_platform(&self, problem: Diagnostic) -> Diagnostic {
        self.platform.unwrap_or(self.key).place(problem)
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
    pub fn imports(&self) -> impl Iterator<Item = BatchImport<'_>> {
        self.listed.iter().flat_map(|listed| {
            let firsts =
                listed.outline.entries.iter().enumerate().filter(|(at, _)| !listed.duplicates.contains(at));
            firsts.filter_map(|(_, entry)| {
                let ImportOutline { id, file, platform, pack, palette } = entry.import.as_ref()?;
                let (id, sprite) = listed.imports.as_ref()?.sprites.get_key_value(id.as_ref()?)?;
                let found = |mention: &Mention| listed.imported.get(&mention.path).map(String::as_str);
                let if_named =
                    |it: &Option<Mention>| it.as_ref().map_or(Some(None), |it| found(it).map(Some));
                let (platform_pack, palette) = (if_named(pack)?, if_named(palette)?);
                let (document, path) = (listed.path.as_str(), found(file.as_ref()?)?);
                let (key, platform) = (&entry.key, platform.as_ref());
                Some(BatchImport { id, sprite, document, path, platform_pack, palette, key, platform })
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
        for Listed { path, outline, imported, .. } in &mut self.listed {
            let Some(folder) = Folder::enclosing(source.root(), path) else { continue };
            let imports = outline.entries.iter().filter_map(|entry| entry.import.as_ref());
            for (noun, mention) in imports
                .flat_map(|it| [("file", &it.file), ("platform pack", &it.pack), ("palette", &it.palette)])
            {
                let Some(Mention { path, site }) = mention else { continue };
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
