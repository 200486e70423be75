//! Bringing Tiled's files into a tree: a tileset as a manifest if it can be one, and the rest as they are.

use anyhow::{Context, ensure};
use sprigg::diagnostic::quote;
use sprigg::import::{ImportedTileset, encode_png};
use sprigg::manifest::{Id, Imports, Index, SpriteDraft};
use sprigg::source::Source;

use super::gather::{Content, Found};
use super::stage::Stage;
use super::{Import, convert, join, place};
use crate::limits;

impl Found {
    /// The tileset, if it is to become a manifest.
    pub(super) fn convertible(&self) -> Option<&ImportedTileset> {
        let Content::Tileset(read) = &self.content else { return None };
        convert::obstacles(read).is_empty().then_some(read)
    }

    pub(super) fn is_listed_tiled(&self) -> bool {
        matches!(self.content, Content::Map | Content::Tileset(_)) && self.convertible().is_none()
    }
}

/// Where the manifest of a converted tileset goes.
fn document_path(home: &str, id: &Id) -> String {
    format!("{home}/{}.tileset.json", id.name())
}

pub(super) fn why_listed(id: &Id, read: &ImportedTileset) -> String {
    let mut obstacles = convert::obstacles(read);
    let last = obstacles.pop().unwrap_or_default();
    let all = if obstacles.is_empty() { last } else { format!("{} or {last}", obstacles.join(", ")) };
    format!(
        "`{id}` stays a Tiled tileset, listed in `{}`, as a manifest cannot hold {all}",
        Imports::FILE_NAME
    )
}

impl Import {
    /// Lists the manifests of converted tilesets, and takes out those whose ids go to something else.
    pub(super) fn update_index<'a>(
        &self,
        stage: &mut Stage,
        folder: &str,
        assets: impl Iterator<Item = (&'a Id, &'a Found)>,
        notes: &mut Vec<String>,
    ) -> anyhow::Result<()> {
        let (home, path) = (join(folder, self.namespace.as_str()), join(folder, Index::FILE_NAME));
        let documents =
            assets.map(|(id, found)| (id, document_path(&home, id), found.convertible().is_some()));
        let documents: Vec<_> =
            documents.filter(|(_, document, _)| stage.find(document, &limits::chosen()).is_some()).collect();
        if documents.is_empty() {
            return Ok(());
        }
        let before = stage.index(&path)?;
        let mut index = before.clone();
        for (id, document, is_wanted) in documents {
            let listed = place::listed(&document)?;
            match (is_wanted, index.manifests.contains(&listed)) {
                (true, false) => index.manifests.push(listed),
                (false, true) => {
                    self.replace(id, "as a manifest")?;
                    index.manifests.retain(|other| *other != listed);
                    notes.push(format!(
                        "{} is no longer listed, and can be deleted",
                        quote(&stage.display(&document))
                    ));
                }
                _ => {}
            }
        }
        if index == before { Ok(()) } else { stage.replace(&path, index.to_json()?.into_bytes()) }
    }

    /// Stages the manifest and, unless it is in the tree, the image.
    pub(super) fn convert(
        &self,
        stage: &mut Stage,
        found: &Found,
        read: &ImportedTileset,
        (home, id): (&str, &Id),
        notes: &mut Vec<String>,
    ) -> anyhow::Result<()> {
        let texture = if let Some(file) = found.files.get(1) {
            let extension = file.extension().map(|end| format!(".{}", end.to_string_lossy()));
            place::companion(stage, file, format!("{home}/{}{}", id.name(), extension.unwrap_or_default()))?
        } else {
            let embedded =
                read.images.first().and_then(|it| it.image.as_ref()).context("the tileset has no image")?;
            let path = format!("{home}/{}.png", id.name());
            stage.put(&path, encode_png(embedded)?)?;
            path
        };
        let mut draft = SpriteDraft::new(self.namespace.clone());
        draft.texture = Some(place::listed(&texture)?);
        draft.tilesets.insert(id.name().parse()?, convert::entry(read, notes)?);
        let path = document_path(home, id);
        ensure!(
            stage.tree().path_of(&path) != found.files[0],
            "the manifest would replace {}; choose another `--name`",
            quote(&stage.display(&path))
        );
        stage.put(&path, draft.build(&limits::chosen())?.to_json().into_bytes())
    }
}
