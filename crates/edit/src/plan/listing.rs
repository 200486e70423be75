//! The entry or the manifest of an asset whose files have their places.

use std::collections::HashSet;

use sprigg_diagnostic::{Diagnostic, Report};
use sprigg_import::FormatId;
use sprigg_manifest::{
    FontImport, Id, ImportFace, ImportPlatform, Imports, MapImport, SpriteDocument, SpriteDraft,
    SpriteImport, Tileset, TilesetImport,
};

use super::Planner;
use super::ids::{Standing, taken};
use crate::Entry;
use crate::incoming::{Asset, Form, sprite_entry};
use crate::paths::{ending, listed};

/// What the planner has to do to the index.
#[derive(Default)]
pub(super) struct IndexChanges {
    added: Vec<String>,
    dropped: HashSet<String>,
}

impl Planner<'_> {
    /// Gives whether the asset's entry is a new one, or has changed.
    pub(super) fn list(
        &mut self,
        asset: &Asset,
        id: &Id,
        standing: &Standing,
        paths: &[String],
    ) -> Result<bool, Report> {
        let old = Entry::take(&mut self.draft.imports.value, id);
        let old_manifest =
            self.own.get(id).filter(|_| old.is_none()).map(|&at| self.survey.members[at].document.clone());
        let path = listed(&paths[0])?;
        let new = match &asset.form {
            Form::Manifest(_) if matches!(standing, Standing::Same(_)) => return Ok(false),
            Form::Manifest(tileset) => {
                return self.write_manifest(id, tileset, &paths[0], old_manifest).map(|()| true);
            }
            Form::Sprite { options, palette, platform_pack } => {
                let mut sprite = sprite_entry(path, options)?;
                let mut place =
                    |file, ending| listed(&self.place_companion(file, (id.name(), ending), id)?);
                sprite.palette = palette.map(|file| place(file, ".pal")).transpose()?;
                let pack = platform_pack.map(|file| place(file, ".platform.json")).transpose()?;
                sprite.platform = pack.map(ImportPlatform::Pack).or(sprite.platform);
                Entry::Sprite(sprite)
            }
            Form::Font { format, fallbacks } => {
                let (mut font, options) = (FontImport::new(path), &self.incoming.options);
                if *format == FormatId::OUTLINE {
                    (font.face, font.ascii_height) = (options.face, options.ascii_height);
                } else if options.widths.is_some() && crate::reader::is_image(&asset.given) {
                    font.widths = paths.get(1).map(|path| listed(path)).transpose()?;
                }
                for &file in fallbacks {
                    // Under its own name, so that the fonts which share it have one copy.
                    let original = &self.incoming.files[file].path;
                    let stem = original.file_stem().unwrap_or_default().to_string_lossy();
                    let path = self.place_companion(file, (&stem, &ending(original)), id)?;
                    font.fallbacks.push(ImportFace::new(listed(&path)?));
                }
                Entry::Font(font)
            }
            Form::Map => Entry::Map(MapImport::new(path)),
            Form::Tileset { obstacles } => {
                self.notes.push(why_listed(id, obstacles));
                Entry::Tileset(TilesetImport::new(path))
            }
        };
        let is_forced = matches!(standing, Standing::Replaced);
        let new = match &old {
            Some(old) => merge(old.clone(), new, is_forced),
            None => new,
        };
        let is_changed = old.as_ref() != Some(&new);
        if is_changed && old.is_some() && !is_forced {
            return Err(taken(id, "with other options").into());
        }
        for path in new.clone().into_paths() {
            self.claim(&path);
        }
        new.put(&mut self.draft.imports.value, id.clone());
        self.index.dropped.extend(old_manifest);
        Ok(is_changed)
    }

    pub(super) fn manifest(
        &self,
        id: &Id,
        tileset: &Tileset,
        texture: &str,
    ) -> Result<SpriteDocument, Report> {
        let mut draft = SpriteDraft::new(self.request.namespace.clone());
        draft.texture = Some(listed(texture)?);
        draft.tilesets.insert(id.name().parse().map_err(Diagnostic::from)?, tileset.clone());
        draft.build(&self.draft.stage.limits)
    }

    pub(super) fn update_index(&mut self) -> Result<(), Report> {
        let IndexChanges { added, dropped } = std::mem::take(&mut self.index);
        if added.is_empty() && dropped.is_empty() {
            return Ok(());
        }
        let manifests = &mut self.draft.index()?.manifests;
        manifests.retain(|path| !dropped.contains(path.as_str()));
        manifests.extend(added.iter().map(|path| listed(path)).collect::<Result<Vec<_>, _>>()?);
        self.spare.extend(dropped.into_iter().map(|path| (self.draft.stage.identity(&path), path)));
        Ok(())
    }

    fn write_manifest(
        &mut self,
        id: &Id,
        tileset: &Tileset,
        texture: &str,
        old: Option<String>,
    ) -> Result<(), Report> {
        let text = self.manifest(id, tileset, texture)?.to_json();
        let path = if let Some(old) = old {
            old
        } else {
            let path = self.vacant_path(id.name(), ".tileset.json")?;
            self.index.added.push(path.clone());
            path
        };
        self.draft.stage.put(&path, text.into_bytes().into())?;
        self.draft.manifests.insert(path);
        Ok(())
    }
}

/// The new entry, with what only a person can have written in the old. With no options of its own it keeps all of
/// the old one's, unless its file is of another sort.
fn merge(mut old: Entry, new: Entry, is_forced: bool) -> Entry {
    let Some((old_path, path)) = old.path().zip(new.path().cloned()) else { return new };
    let (is_alike, has_moved) = (
        ending(old_path.as_str()).eq_ignore_ascii_case(&ending(path.as_str())),
        !old_path.segments().eq(path.segments()),
    );
    match (&old, new) {
        (Entry::Sprite(was), Entry::Sprite(mut new)) => {
            let mut bare = SpriteImport::new(path.clone());
            bare.options.sequence = was.options.sequence && (new.options.sequence || is_forced);
            if new != bare || !is_alike {
                (new.description, new.shader) = (was.description.clone(), was.shader.clone());
                (new.normal_layer, new.glow_layer) =
                    [&was.normal_layer, &was.glow_layer].map(|it| it.clone().filter(|_| is_alike)).into();
                let (options, mut was) = (&mut new.options, was.options.clone());
                was.clips.append(&mut options.clips);
                was.slices.append(&mut options.slices);
                was.properties.append(&mut options.properties);
                (options.clips, options.slices, options.properties) = (was.clips, was.slices, was.properties);
                options.borders = options.borders.or(was.borders);
                if options.frames.is_empty() {
                    options.frames = was.frames;
                }
                return Entry::Sprite(new);
            }
        }
        (Entry::Font(was), Entry::Font(mut new)) => {
            if new != FontImport::new(path.clone()) || !is_alike {
                new.description.clone_from(&was.description);
                new.last_resort =
                    was.last_resort || !is_alike || new.ascii_height.is_some() || new.widths.is_some();
                return Entry::Font(new);
            }
        }
        (Entry::Map(_), Entry::Map(_)) | (Entry::Tileset(_), Entry::Tileset(_)) => {}
        (_, new) => return new,
    }
    if has_moved {
        *old.paths_mut()[0] = path;
    }
    old
}

fn why_listed(id: &Id, obstacles: &[String]) -> String {
    let all = match obstacles {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => obstacles.concat(),
    };
    format!(
        "`{id}` stays a Tiled tileset, listed in `{}`, as a manifest cannot hold {all}",
        Imports::FILE_NAME
    )
}
