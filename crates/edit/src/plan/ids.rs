//! A different id for each incoming asset.

use std::collections::{HashMap, HashSet, VecDeque};

use sprigg_diagnostic::{Diagnostic, Report, quote};
use sprigg_manifest::{Id, Imports};

use super::{IfTaken, Planner};
use crate::Entry;
use crate::codes::{ID_TAKEN, INVALID_IMPORT};
use crate::incoming::{Asset, Form, digest};
use crate::paths::numbered;

pub(super) struct Chosen {
    pub(super) id: Id,
    pub(super) standing: Standing,
}

pub(super) enum Standing {
    /// Nothing has the id, or only an entry whose file is gone.
    New,
    /// The tree has the asset already, in these files.
    Same(Vec<String>),
    Replaced,
}

/// What an asset is known by again, when it is imported twice.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    /// The path of one that was in the tree.
    Place(String),
    /// The digests of a copy's files.
    Content(Vec<u64>),
}

/// The assets that have the ids `hero`, `hero_2` and so on, each with its files.
type Family = HashMap<Likeness, VecDeque<(Id, Vec<String>)>>;

struct Naming {
    /// What each asset would be called.
    words: Vec<String>,
    wanted: HashSet<String>,
    in_tree: HashSet<Id>,
    given_out: HashSet<Id>,
}

impl Planner<'_> {
    pub(super) fn choose_ids(&mut self) -> Result<Vec<Chosen>, Report> {
        let (assets, words) = (&self.incoming.assets, self.words()?);
        let in_tree = self.survey.members.iter().map(|member| member.id.clone()).collect();
        let mut naming =
            Naming { wanted: words.iter().cloned().collect(), words, in_tree, given_out: HashSet::new() };

        // Those that are there already go first, so that the order of the files decides nothing for them.
        let (mut families, mut known) = (HashMap::new(), Vec::new());
        for (asset, word) in assets.iter().zip(&naming.words) {
            if !families.contains_key(word) {
                families.insert(word, self.family(word, &naming)?);
            }
            let likeness = self.in_tree(asset).map_or_else(
                || {
                    Likeness::Content(
                        asset.files.iter().map(|&file| self.incoming.files[file].digest).collect(),
                    )
                },
                |mut paths| Likeness::Place(paths.swap_remove(0)),
            );
            let mut none = VecDeque::new();
            let alike = families.get_mut(word).and_then(|it| it.get_mut(&likeness)).unwrap_or(&mut none);
            let same =
                self.recognize(asset, alike, &naming.given_out, matches!(likeness, Likeness::Place(_)))?;
            naming.given_out.extend(same.iter().map(|it| it.id.clone()));
            known.push(same);
        }

        let (mut all, mut numbers, mut problems) = (Vec::new(), HashMap::new(), Report::new());
        for (at, (asset, known)) in assets.iter().zip(known).enumerate() {
            let word = &naming.words[at];
            match known
                .map_or_else(|| self.next_id(asset, word, &naming, numbers.entry(word).or_insert(0)), Ok)
            {
                Ok(chosen) => {
                    naming.given_out.insert(chosen.id.clone());
                    self.note_name(asset, word, &chosen.id);
                    all.push(chosen);
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(all) } else { Err(problems) }
    }

    fn words(&self) -> Result<Vec<String>, Diagnostic> {
        let (assets, namespace) = (&self.incoming.assets, self.request.namespace);
        if let Some(name) = self.request.name {
            let refusal =
                || Diagnostic::new(INVALID_IMPORT, format!("one name cannot do for {} assets", assets.len()));
            return (assets.len() == 1).then(|| vec![name.to_string()]).ok_or_else(refusal);
        }
        let listed =
            self.draft.imports.value.maps.keys().filter(|id| namespace == id.namespace()).map(Id::name);
        let incoming = assets.iter().filter(|it| matches!(it.form, Form::Map)).map(|it| it.word.as_str());
        let maps: HashSet<_> = listed.chain(incoming).collect();
        let word = |Asset { word, form, .. }: &Asset| match form {
            Form::Tileset { .. } | Form::Manifest(_) if maps.contains(word.as_str()) => {
                format!("{word}_tiles")
            }
            _ => word.clone(),
        };
        Ok(assets.iter().map(word).collect())
    }

    fn id(&self, name: &str) -> Result<Id, Diagnostic> {
        Ok(Id::new(self.request.namespace, &name.parse()?))
    }

    fn family(&mut self, word: &str, naming: &Naming) -> Result<Family, Diagnostic> {
        let is_exact = self.request.name.is_some() && self.request.if_taken != IfTaken::KeepBoth;
        let mut family = Family::new();
        for number in 1..if is_exact { 2 } else { usize::MAX } {
            let id = self.id(&numbered(word, number))?;
            if !naming.in_tree.contains(&id) {
                break;
            }
            let is_anothers = number > 1 && naming.wanted.contains(id.name());
            let Some(&member) = self.own.get(&id).filter(|_| !is_anothers) else { continue };
            let (mut files, named) = (self.survey.files(member), &self.survey.members[member].named);
            if let Some(Entry::Sprite(_)) = Entry::get(&self.draft.imports.value, &id) {
                files.retain(|file| !named[1..].contains(file));
            }
            let digests = files.iter().map(|path| self.draft.stage.bytes(path).map(|bytes| digest(&bytes)));
            let content = digests.collect::<Option<_>>().map(Likeness::Content);
            for likeness in content.into_iter().chain([Likeness::Place(files[0].clone())]) {
                family.entry(likeness).or_default().push_back((id.clone(), files.clone()));
            }
        }
        Ok(family)
    }

    /// Takes from `alike` the one that is this asset.
    fn recognize(
        &mut self,
        asset: &Asset,
        alike: &mut VecDeque<(Id, Vec<String>)>,
        given_out: &HashSet<Id>,
        is_in_tree: bool,
    ) -> Result<Option<Chosen>, Diagnostic> {
        let is_forced = self.request.if_taken == IfTaken::Replace;
        for at in 0..alike.len() {
            let id = &alike[at].0;
            if !given_out.contains(id)
                && self.has_form(asset, id)
                && (is_forced || is_in_tree || self.completes(asset, id)?)
            {
                let standing = |files| if is_forced { Standing::Replaced } else { Standing::Same(files) };
                return Ok(alike.remove(at).map(|(id, files)| Chosen { id, standing: standing(files) }));
            }
        }
        Ok(None)
    }

    /// Whether the asset that has `id` is of this one's kind, and if it is a manifest, says the same.
    fn has_form(&self, asset: &Asset, id: &Id) -> bool {
        match (&asset.form, Entry::get(&self.draft.imports.value, id)) {
            (Form::Manifest(tileset), None) => {
                let (member, old) = &self.survey.lone_tilesets[id];
                let new = self.manifest(id, tileset, &self.survey.members[*member].named[0]);
                new.is_ok_and(|new| new.tilesets() == old.tilesets())
            }
            (Form::Sprite { .. }, Some(Entry::Sprite(_)))
            | (Form::Font { .. }, Some(Entry::Font(_)))
            | (Form::Map, Some(Entry::Map(_)))
            | (Form::Tileset { .. }, Some(Entry::Tileset(_))) => true,
            _ => false,
        }
    }

    /// `number` counts the ids of this word that have been tried.
    fn next_id(
        &self,
        asset: &Asset,
        word: &str,
        naming: &Naming,
        number: &mut usize,
    ) -> Result<Chosen, Diagnostic> {
        loop {
            *number += 1;
            let id = self.id(&numbered(word, *number))?;
            if naming.given_out.contains(&id) || (*number > 1 && naming.wanted.contains(id.name())) {
                continue;
            }
            let old = self.own.get(&id).map(|&at| &self.survey.members[at]);
            let standing = match (old, self.request.if_taken, *number) {
                _ if !naming.in_tree.contains(&id) => Standing::New,
                (_, IfTaken::KeepBoth, _) | (_, IfTaken::Refuse, 2..) | (None, _, 2..) => continue,
                // Another list has it, as the check of the tree will show.
                (None, ..) => Standing::New,
                (Some(_), IfTaken::Replace, 1) => Standing::Replaced,
                (Some(_), IfTaken::Replace, _) => {
                    let message = format!(
                        "several files would be `{}`, and {} may or may not be the one to replace `{id}`",
                        self.id(word)?,
                        shown(asset)
                    );
                    let advice = "import it alone, with `--name`";
                    return Err(Diagnostic::new(ID_TAKEN, message).with_advice(advice));
                }
                (Some(old), ..) if self.survey.lacks(&old.named[0]) && self.has_form(asset, &id) => {
                    Standing::New
                }
                (Some(old), ..) => {
                    let noun = Entry::get(&self.draft.imports.value, &id).map_or("manifest", |it| it.noun());
                    let how = format!(
                        "as a {noun} from {}, and {} is different",
                        self.draft.stage.shown(&old.named[0]),
                        shown(asset)
                    );
                    return Err(taken(&id, &how));
                }
            };
            return Ok(Chosen { id, standing });
        }
    }

    fn note_name(&mut self, asset: &Asset, word: &str, id: &Id) {
        if id.name() != word {
            let (file, name) = (shown(asset), id.name());
            self.notes.push(format!(
                "{file} is `{id}`, as its name is taken; to replace it later, give `--name {name}`"
            ));
        }
        if let Some(name) = asset.unspellable.as_ref().filter(|_| self.request.name.is_none()) {
            self.notes.push(format!(
                "an id cannot spell {}, so this is `{id}`; `--name` chooses another",
                quote(name)
            ));
        }
    }
}

fn shown(asset: &Asset) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    quote(&asset.given.strip_prefix(here).unwrap_or(&asset.given).to_string_lossy())
}

pub(super) fn taken(id: &Id, how: &str) -> Diagnostic {
    Diagnostic::new(ID_TAKEN, format!("`{id}` is already imported {how}")).with_advice(format!(
        "to keep both, choose another `--name` or give `--keep-both`; `--force` replaces it, and would lose any \
         edits made to it; to change only its options, edit `{}`",
        Imports::FILE_NAME
    ))
}
