//! Reading a batch: the scan, the indexes, the definitions, their ids and sources, and whether their textures exist.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Report, Text, did_you_mean, quote};
use sprigg_source::codes::{ESCAPES_ROOT, SKIPPED_FILE};
use sprigg_source::{Limits, Source};

use super::checks::{at_every, check_ids};
use super::finder::{Finder, Found, Wanted};
use sprigg_source::paths::{file_name, shortest};

use super::folder::Folder;
use super::shaders::check_shaders;
use super::{Batch, Listed};
use crate::json::Site;
use crate::read::{self, Budget, Mention, Outline};
use crate::{Imports, Index, codes};

pub(super) fn load(source: &dyn Source, focus: Option<&[&str]>, limits: &Limits) -> (Batch, Report) {
    let stand_in = source.for_one_load();
    let source = stand_in.as_deref().unwrap_or(source);
    let mut scan = Report::new();
    let mut files = source.list(limits, &mut scan);
    // A focused load hears of a link only if it follows it.
    let is_wanted = |it: &Diagnostic| focus.is_none() || ![ESCAPES_ROOT, SKIPPED_FILE].contains(&it.code());
    let report: Report = scan.into_iter().filter(is_wanted).collect();
    if files.is_empty() && report.has_errors() {
        return (Batch::default(), report);
    }
    // Look-ups rely on the order, and a source may be someone else's.
    files.sort_unstable();

    let mut loader = Loader {
        source,
        limits,
        finder: Finder::new(source, &files, limits),
        budget: Budget::new(limits),
        batch: Batch {
            is_listing_complete: focus.is_none() && !report.has_errors(),
            limits: limits.clone(),
            ..Batch::default()
        },
        is_any_missing: false,
        mentioned: BTreeSet::new(),
        report,
    };
    let indexes = match focus {
        Some(focus) => loader.focused_indexes(focus),
        None => loader.all_indexes(&files),
    };
    for path in &indexes {
        match file_name(path) {
            Imports::FILE_NAME => loader.read_imports(path),
            _ => loader.read_index(path),
        }
    }
    loader.batch.shaders = check_shaders(&loader.batch.listed, loader.is_any_missing, &mut loader.report);
    loader.batch.read_sources(source, &mut loader.finder, &mut loader.report);
    check_ids(&mut loader.batch.listed, source.root(), &mut loader.report);
    loader.batch.warn_of_shaders(&mut loader.report);
    loader.find_textures();
    loader.batch.find_imported(source, &mut loader.finder, &mut loader.report);
    let Loader { batch, report, .. } = loader;
    (Batch { files: files.into(), ..batch }, report)
}

/// The names of the files that a load starts from, in the order that a full one reads them.
const STARTS: [&str; 2] = [Index::FILE_NAME, Imports::FILE_NAME];

struct Loader<'a> {
    source: &'a dyn Source,
    limits: &'a Limits,
    finder: Finder<'a>,
    budget: Budget<'a>,
    batch: Batch,
    /// The definitions that have been looked for, as listed and as really spelt.
    mentioned: BTreeSet<String>,
    /// Whether an index or a definition was wanted but could not be read.
    is_any_missing: bool,
    report: Report,
}

impl Loader<'_> {
    fn all_indexes(&mut self, files: &[String]) -> Vec<String> {
        let named = |name| files.iter().filter(move |file| file_name(file) == name).cloned();
        let indexes: Vec<String> = STARTS.into_iter().flat_map(named).collect();
        if indexes.is_empty() {
            let near = files.iter().find_map(|file| Some((file, did_you_mean(file_name(file), STARTS)?)));
            let advice = match near {
                Some((file, Index::FILE_NAME)) => {
                    format!("if {} is the index, rename it", quote(&self.source.display(file)))
                }
                Some((file, name)) => format!("rename {} to `{name}`", quote(&self.source.display(file))),
                None => {
                    format!("list the definitions in a `{}` beneath a `graphics` folder", Index::FILE_NAME)
                }
            };
            let message = format!("there is no `{}`, so no definition is loaded", Index::FILE_NAME);
            let warning = Diagnostic::new(codes::NO_INDEX, message).with_advice(advice);
            self.report.push(warning.in_file(self.source.display("")));
            self.batch.is_listing_complete = false;
        }
        indexes
    }

    fn focused_indexes(&mut self, focus: &[&str]) -> Vec<String> {
        let not_an_index = |message| {
            Diagnostic::new(codes::NOT_AN_INDEX, message).with_advice(format!(
                "name a `{}` or a `{}`",
                Index::FILE_NAME,
                Imports::FILE_NAME
            ))
        };
        if focus.is_empty() {
            self.report.push(not_an_index("a focused load needs at least one index".to_owned()));
        }
        let root = Folder::root(self.source.root());
        let (mut indexes, mut seen) = (Vec::new(), BTreeSet::new());
        for &raw in focus {
            let path = shortest(self.source.root(), raw);
            let Found { path: real, problem } = if STARTS.contains(&file_name(&path)) {
                self.finder.scanned(Wanted { noun: "index", path: &path, folder: &root, raw })
            } else {
                Found { path: None, problem: Some(not_an_index(format!("{} is not an index", quote(raw)))) }
            };
            self.report.extend(problem.map(|problem| problem.in_file(self.source.display(&path))));
            indexes
                .extend(real.filter(|real| STARTS.contains(&file_name(real)) && seen.insert(real.clone())));
        }
        indexes
    }

    fn read_text(&mut self, path: &str) -> Option<Text> {
        let text = self.source.read_text(path, self.limits);
        self.is_any_missing |= text.is_err();
        text.map_err(|problem| self.report.push(problem)).ok()
    }

    fn outside_graphics(&self, noun: &str, path: &str) -> Diagnostic {
        Diagnostic::new(codes::OUTSIDE_GRAPHICS, format!("this {noun} is not beneath a `graphics` folder"))
            .in_file(self.source.display(path))
            .with_advice(
                "paths start from the nearest folder called exactly `graphics`; move the tree into one",
            )
    }

    fn read_imports(&mut self, path: &str) {
        let mut outline = Outline::default();
        let text = self.read_text(path);
        let imports =
            text.and_then(|text| read::imports(&text, self.limits, &mut outline, &mut self.report).ok());
        if Folder::enclosing(self.source.root(), path).is_none() {
            self.report.push(self.outside_graphics("file", path));
        }
        self.batch
            .listed
            .push(Listed { path: path.to_owned(), imports, outline, ..Listed::default() }.into());
    }

    fn read_index(&mut self, path: &str) {
        let mut problems = Report::new();
        let read = self.read_text(path).and_then(|text| read::index(&text, self.limits, &mut problems).ok());
        let folder = Folder::enclosing(self.source.root(), path);
        if folder.is_none() {
            problems.push(self.outside_graphics("index", path));
        }
        self.batch.is_listing_complete &= read.is_some() && !problems.has_errors();
        self.is_any_missing |= problems.has_errors();
        self.report.extend(problems);

        let Some((index, mentions)) = read else { return };
        Arc::make_mut(&mut self.batch.indexes).push((path.to_owned(), index));
        if let Some(folder) = folder {
            for mention in &mentions {
                self.read_definition(&folder, mention);
            }
        }
    }

    fn read_definition(&mut self, folder: &Folder<'_>, Mention { path, site }: &Mention) {
        let listed = folder.resolve(path);
        if !self.mentioned.insert(listed.clone()) {
            return;
        }
        if file_name(&listed) == Imports::FILE_NAME {
            let problem = site.problem(codes::NESTED_INDEX, "an index cannot list an imports file");
            return self.report.push(problem.with_advice("remove this line: a full load finds it by itself"));
        }
        let found =
            self.finder.scanned(Wanted { noun: "definition", path: &listed, folder, raw: site.unquoted() });
        self.report.extend(found.problem.map(|problem| site.place(problem)));
        self.batch.is_listing_complete &= found.path.is_some();
        self.is_any_missing |= found.path.is_none();
        let Some(path) = found.path.filter(|real| !STARTS.contains(&file_name(real))) else { return };
        if path != listed && !self.mentioned.insert(path.clone()) {
            return;
        }
        let (document, outline) = self
            .read_text(&path)
            .map(|text| read::definition(&text, codes::REPEATED_KEY, &mut self.budget, &mut self.report))
            .unwrap_or_default();
        let textures = vec![None; outline.textures.len()];
        self.batch.listed.push(Listed { path, document, outline, textures, ..Listed::default() }.into());
    }

    /// Looks for each texture once, however many places name it.
    fn find_textures(&mut self) {
        let mut searches = BTreeMap::<String, (Found, Vec<Site>)>::new();
        for Listed { path, outline, textures, .. } in self.batch.listed.iter_mut().map(Arc::make_mut) {
            let Some(folder) = Folder::enclosing(self.source.root(), path) else { continue };
            // A document's texture that every entry overrides is never opened.
            let used: BTreeSet<usize> = outline.entries.iter().filter_map(|entry| entry.texture).collect();
            for index in used {
                let Mention { path, site } = &outline.textures[index];
                let (found, sites) = searches.entry(folder.resolve(path)).or_insert_with_key(|path| {
                    let wanted = Wanted { noun: "texture", path, folder: &folder, raw: site.unquoted() };
                    (self.finder.any(wanted), Vec::new())
                });
                sites.push(site.clone());
                textures[index].clone_from(&found.path);
            }
        }
        for (found, sites) in searches.into_values() {
            self.report.extend(found.problem.map(|problem| at_every(problem, &sites)));
        }
    }
}
