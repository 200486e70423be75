//! Plans an import: an id for each asset, a place for each file, and then the entries.
//!
//! No file is rewritten. Files that refer to one another keep their layout, in a folder where that collides with
//! nothing, so their references stay right and their editor still opens the copies.

mod bundles;
mod groups;
mod ids;
mod listing;
mod lone;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_manifest::{Id, Name, Namespace};
use sprigg_source::Source;

use self::bundles::Bundles;
use self::groups::Groups;
use self::ids::{Chosen, Standing};
use self::listing::IndexChanges;
use self::lone::Namesakes;
use crate::Entry;
use crate::codes::STRAY_FILE;
use crate::draft::{Draft, is_list};
use crate::incoming::{Asset, FileIndex, Form, Incoming};
use crate::paths::{join, split};
use crate::stage::Slot;
use crate::survey::{Member, Survey};

/// What an import does where the tree already has an asset's id, for something else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfTaken {
    /// It stops, since the file may be a newer copy of that asset or another of the same name.
    #[default]
    Refuse,
    /// It gives the new asset a numbered id, such as `game:hero_2`.
    KeepBoth,
    /// It replaces that asset. A file that any other asset uses stays as it is.
    Replace,
}

/// What [`Edit::import`](crate::Edit::import) planned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The assets, those that were already there too.
    pub assets: Vec<ImportedAsset>,
    /// The files that came along from outside the folders of those given, with no links in their paths. Show
    /// these: a file from a stranger may name any of yours.
    pub outside: Vec<PathBuf>,
    /// What is suspect in the files.
    pub warnings: Report,
    /// What was decided for the user, in sentences.
    pub notes: Vec<String>,
}

/// One asset of an import.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedAsset {
    /// What the tree calls it.
    pub id: Id,
    /// The absolute path of the file that was given for it, or of its first frame.
    pub file: PathBuf,
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) incoming: &'a Incoming,
    pub(crate) namespace: &'a Namespace,
    pub(crate) name: Option<&'a Name>,
    pub(crate) if_taken: IfTaken,
}

pub(crate) fn import(draft: &Draft, request: Request<'_>) -> Result<(Draft, Imported), Report> {
    match Planner::new(draft, request, true)?.run() {
        // Some formats pick up a file for merely being near, which an asset in a folder of its own cannot.
        Err(problems) if problems.codes() == [STRAY_FILE] => Planner::new(draft, request, false)?.run(),
        outcome => outcome,
    }
}

struct Planner<'a> {
    request: Request<'a>,
    incoming: &'a Incoming,
    draft: Draft,
    /// The namespace's folder.
    home: String,
    /// Whether new files may lie among those that are there.
    may_mingle: bool,
    /// The tree before this import.
    survey: Survey,
    /// The members of the survey that this import could replace: those of its imports file, and the manifests that
    /// tilesets became.
    own: HashMap<Id, usize>,
    groups: Groups,
    /// By identity, the files that only replaced assets use and that no incoming one has claimed.
    spare: HashMap<PathBuf, String>,
    copied: BTreeSet<FileIndex>,
    bundles: Bundles,
    namesakes: HashMap<String, Namesakes>,
    index: IndexChanges,
    notes: Vec<String>,
}

impl<'a> Planner<'a> {
    fn new(draft: &Draft, request: Request<'a>, may_mingle: bool) -> Result<Self, Report> {
        let (mut draft, incoming) = (draft.clone(), request.incoming);
        let home = draft.stage.spell(&join(&draft.folder, request.namespace.as_str()));
        let survey = Survey::new(draft.staged()?, &draft.stage.limits);
        let is_own = |&(at, member): &(usize, &Member)| {
            let is_lone = survey.lone_tilesets.get(&member.id).is_some_and(|(lone, _)| *lone == at);
            member.document == draft.imports.path || (is_lone && split(&member.document).0 == home)
        };
        let own =
            survey.members.iter().enumerate().filter(is_own).map(|(at, it)| (it.id.clone(), at)).collect();
        let (spare, copied, bundles, namesakes, index) = Default::default();
        let (groups, notes) = (Groups::new(incoming), incoming.notes.clone());
        Ok(Self {
            request,
            incoming,
            draft,
            home,
            may_mingle,
            survey,
            own,
            groups,
            spare,
            copied,
            bundles,
            namesakes,
            index,
            notes,
        })
    }

    fn run(mut self) -> Result<(Draft, Imported), Report> {
        let assets = &self.incoming.assets;
        let chosen = self.choose_ids()?;
        self.find_spare_files(&chosen);
        self.claim_files_in_tree();
        if self.draft.imports.original().is_none() && Entry::ids(&self.draft.imports.value).next().is_none() {
            let is_listed = |asset: &Asset| !matches!(asset.form, Form::Manifest(_));
            self.draft.imports.value.namespace =
                assets.iter().any(is_listed).then(|| self.request.namespace.clone());
        }
        let mut expected = HashMap::new();
        for (at, Chosen { id, standing }) in chosen.iter().enumerate() {
            let paths = match (self.in_tree(&assets[at]), standing) {
                (Some(paths), _) => paths,
                (None, Standing::Same(paths)) => paths.clone(),
                (None, _) => self.place(at, id)?,
            };
            if self.list(&assets[at], id, standing, &paths)? || !matches!(standing, Standing::Same(_)) {
                expected.insert(id, paths);
            }
            let sprite = self.draft.imports.value.sprites.get(id);
            let is_whole =
                sprite.is_some_and(|it| it.options.grid.is_none() && it.options.regions.is_empty());
            self.notes.extend(assets[at].seen.clone().filter(|_| is_whole || self.incoming.options.detect));
        }
        self.update_index()?;
        self.check_for_strays(&expected)?;
        self.note_unused();

        let files = &self.incoming.files;
        let outside: BTreeSet<_> =
            self.copied.iter().filter_map(|&file| files[file].outside.clone()).collect();
        let assets = chosen
            .into_iter()
            .zip(assets)
            .map(|(it, asset)| ImportedAsset { id: it.id, file: asset.given.clone() });
        let (outside, warnings) = (outside.into_iter().collect(), self.incoming.warnings.clone());
        Ok((self.draft, Imported { assets: assets.collect(), outside, warnings, notes: self.notes }))
    }

    fn place(&mut self, at: usize, id: &Id) -> Result<Vec<String>, Diagnostic> {
        let asset = &self.incoming.assets[at];
        let is_lone = asset.files.len() == 1 && self.groups.of(at).is_none();
        if matches!(asset.form, Form::Manifest(_)) || (is_lone && self.may_mingle) {
            Ok(vec![self.place_main_file(asset, id)?])
        } else {
            self.place_bundle(at, id)
        }
    }

    fn find_spare_files(&mut self, chosen: &[Chosen]) {
        let replaced = chosen.iter().filter(|it| matches!(it.standing, Standing::Replaced));
        let members: BTreeSet<_> = replaced.map(|it| self.own[&it.id]).collect();
        if members.is_empty() {
            return;
        }
        self.draft.replaced.extend(members.iter().map(|&at| self.survey.members[at].id.clone()));
        let (stage, used) = (&self.draft.stage, self.survey.used_by(members.iter().copied()));
        // An asset that reaches outside the tree would not load from the stand-ins for its files.
        if used.iter().any(|path| path.starts_with("../")) {
            return;
        }
        self.spare = used.into_iter().map(|path| (stage.identity(&path), path)).collect();
        let kept = self.survey.used_by((0..self.survey.members.len()).filter(|at| !members.contains(at)));
        for path in kept.iter().chain(&self.survey.definitions) {
            self.spare.remove(&stage.identity(path));
        }
    }

    /// Keeps a file of the tree as it is from now on.
    fn claim(&mut self, path: &str) {
        if !self.spare.is_empty() {
            self.spare.remove(&self.draft.stage.identity(path));
        }
    }

    fn is_spare(&mut self, path: &str) -> bool {
        let stage = &mut self.draft.stage;
        !self.spare.is_empty()
            && stage.slot(path) == Slot::File
            && self.spare.contains_key(&stage.identity(path))
    }

    /// Has `path` hold an incoming file. The caller has seen that it may.
    fn copy(&mut self, file: FileIndex, path: &str) -> Result<(), Diagnostic> {
        if !self.holds(path, file) {
            let home = self.draft.stage.slot(&self.home);
            if !matches!(home, Slot::Folder | Slot::Vacant) || !(self.is_vacant(path) || self.is_spare(path))
            {
                let advice = format!(
                    "it is the copy of {}; rename one of them",
                    quote(&self.incoming.files[file].path.to_string_lossy())
                );
                let problem = self.draft.stage.in_the_way(path);
                return Err(if home == Slot::Folder { problem.with_advice(advice) } else { problem });
            }
            self.draft.stage.put(path, self.incoming.files[file].bytes.clone())?;
        }
        self.claim(path);
        self.copied.insert(file);
        Ok(())
    }

    fn holds(&mut self, path: &str, file: FileIndex) -> bool {
        let stage = &mut self.draft.stage;
        stage.slot(path) == Slot::File
            && stage.bytes(path).as_deref() == Some(&self.incoming.files[file].bytes)
    }

    fn is_vacant(&mut self, path: &str) -> bool {
        self.draft.stage.slot(path) == Slot::Vacant && !is_list(split(path).1)
    }

    /// The tree's path of an incoming file that is in it already.
    fn path_in_tree(&self, file: FileIndex) -> Option<String> {
        let (stage, file) = (&self.draft.stage, &self.incoming.files[file]);
        let path = stage.find(&stage.tree.relative(&file.path)?, &stage.limits)?;
        (stage.bytes(&path).as_deref() == Some(&file.bytes)).then_some(path)
    }

    fn in_tree(&self, asset: &Asset) -> Option<Vec<String>> {
        asset.files.iter().map(|&file| self.path_in_tree(file)).collect()
    }

    /// The assets that are in the tree are only listed, so nothing that they use may be written over.
    fn claim_files_in_tree(&mut self) {
        let listed = self.incoming.assets.iter().filter(|asset| self.in_tree(asset).is_some());
        let start: Vec<_> = listed.flat_map(|asset| asset.files.iter().copied()).collect();
        for file in self.incoming.files.closure(&start, |_| true) {
            if let Some(path) = self.path_in_tree(file) {
                self.claim(&path);
            } else {
                let shown = quote(&self.incoming.files[file].path.to_string_lossy());
                self.notes.push(format!(
                    "a property names {shown}, which is outside the tree and will not ship with it"
                ));
            }
        }
    }

    /// Refuses a plan in which an imported asset reads more than its `expected` files, or another asset reads a
    /// new one.
    fn check_for_strays(&self, expected: &HashMap<&Id, Vec<String>>) -> Result<(), Report> {
        let stage = &self.draft.stage;
        let survey = Survey::new(self.draft.staged()?, &stage.limits);
        let new: HashSet<_> = self.new_paths().collect();
        for at in 0..survey.members.len() {
            let member = &survey.members[at];
            let own = expected.get(&member.id).filter(|own| own[0] == member.named[0]);
            if own.is_none() && new.is_empty() {
                continue;
            }
            let allowed: Option<HashSet<_>> =
                own.map(|own| own.iter().chain(&member.named).map(|it| stage.identity(it)).collect());
            let is_stray = |path: &String| {
                allowed
                    .as_ref()
                    .map_or_else(|| new.contains(&**path), |it| !it.contains(&stage.identity(path)))
            };
            let id = member.id.clone();
            if let Some(stray) = survey.files(at).into_iter().find(is_stray) {
                let message =
                    format!("`{id}` would also read {}, which was not given for it", stage.shown(&stray));
                let advice = "give that file too, or move it away";
                return Err(Diagnostic::new(STRAY_FILE, message).with_advice(advice).into());
            }
        }
        Ok(())
    }

    /// The files that this import adds.
    fn new_paths(&self) -> impl Iterator<Item = &str> {
        let added =
            self.draft.stage.changes().filter(|step| step.old.is_none()).map(|step| step.path.as_str());
        added.filter(|path| self.survey.lacks(path))
    }

    fn note_unused(&mut self) {
        let stage = &self.draft.stage;
        let unused: BTreeSet<_> = self.spare.values().filter(|path| stage.bytes(path).is_some()).collect();
        let note = |path: &String| format!("{} is no longer used, and can be deleted", stage.shown(path));
        self.notes.extend(unused.into_iter().map(note));
    }
}
