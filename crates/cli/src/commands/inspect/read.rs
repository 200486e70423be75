//! Reads what `inspect` is pointed at. No manifest's image is opened.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::bail;
use sprigg::assets::{Model, manifest_model};
use sprigg::diagnostic::{Diagnostic, Report, quote};
use sprigg::manifest::codes::{NO_INDEX, WRONG_CASE};
use sprigg::manifest::{Asset, Batch, Definition, Document, Id, Index, SpriteDocument};
use sprigg::source::codes::FILE_NOT_FOUND;
use sprigg::source::{Directory, Limits, Source};

use super::drawable::{self, Extras, Part};
use super::item::{Details, Item, Tree};
use super::shader::{self, ProgramDetails};
use super::{font, imported, tileset};
use crate::input::{self, Kind};
use crate::{console, progress, tree};

pub(super) fn tree(path: &Path, kind: Kind, limits: &Limits) -> anyhow::Result<Tree> {
    let shown = path.to_string_lossy().into_owned();
    let mut tree = Tree { path: shown, indexes: Vec::new(), documents: Vec::new(), assets: Vec::new() };
    if kind == Kind::Tree {
        let source = tree::open(path);
        let (batch, report) = progress::during("reading manifests", || Batch::read(&source, limits));
        if report.codes().contains(&NO_INDEX) {
            let whole = tree::enclosing(path).filter(|root| root.join(Index::FILE_NAME).is_file());
            let hint = whole.map(|root| format!("; it is part of {}", quote(&root.to_string_lossy())));
            let (path, index) = (quote(&tree.path), Index::FILE_NAME);
            bail!("{path} has no `{index}`, so it is not a graphics tree{}", hint.unwrap_or_default());
        }
        accept(report, is_missing_image)?;
        add_batch(&mut tree, &source, &batch, limits)?;
    } else if matches!(kind, Kind::Index | Kind::Imports) {
        let source = input::root_of(path);
        let (batch, report) = Batch::read_focused(&source, source.relative(path).as_slice(), limits);
        accept(report, |problem| is_missing_image(problem) || input::may_be_defined_elsewhere(problem))?;
        add_batch(&mut tree, &source, &batch, limits)?;
    } else {
        let document = input::manifest(path, limits)?;
        warn_of_missing_images(path, &document);
        add_document(&mut tree, path.to_string_lossy().into_owned(), &document)?;
    }
    Ok(tree)
}

fn is_missing_image(problem: &Diagnostic) -> bool {
    [FILE_NOT_FOUND, WRONG_CASE].contains(&problem.code())
        && problem.path().is_some_and(|path| path.ends_with(".texture"))
}

/// Shows the warnings, and with them the errors that do not stop a description. Fails on any other.
fn accept(mut report: Report, is_harmless: impl Fn(&Diagnostic) -> bool) -> Result<(), Report> {
    report.sort();
    let (harmless, rest): (Vec<_>, Vec<_>) = report.into_iter().partition(is_harmless);
    for problem in harmless {
        let place = problem.file().zip(problem.line()).map(|(file, line)| format!("{file}:{line}: "));
        let advice = problem.advice().map(|advice| format!("; {advice}"));
        let [place, advice] = [place, advice].map(Option::unwrap_or_default);
        console::warning(&format!("{place}{}{advice}", problem.message()));
    }
    let rest = Report::from_iter(rest);
    if rest.has_errors() {
        return Err(rest);
    }
    console::problems(&rest);
    Ok(())
}

fn warn_of_missing_images(path: &Path, document: &Document) {
    let (Some(root), Some(sprites)) = (tree::enclosing(path), document.as_sprites()) else { return };
    let textures: BTreeSet<_> = sprites.assets().map(|asset| root.join(asset.texture().as_str())).collect();
    for missing in textures.iter().filter(|texture| !texture.is_file()) {
        console::warning(&format!("the texture {} does not exist", quote(&missing.to_string_lossy())));
    }
}

fn add_batch(tree: &mut Tree, source: &Directory, batch: &Batch, limits: &Limits) -> anyhow::Result<()> {
    tree.indexes.extend(batch.indexes().map(|(path, _)| source.display(path)));
    batch.documents().try_for_each(|(path, document)| add_document(tree, source.display(path), document))?;
    tree.documents.extend(batch.import_files().map(|(path, _)| source.display(path)));
    let mut report = Report::new();
    let mut items = imported::entries(batch, source, &mut report);
    items.extend(font::entries(batch, source, limits, &mut report)?);
    items.extend(super::settings::entries(batch, source, &mut report));
    // Each imports file's entries go together, whatever their kinds.
    let places: BTreeMap<_, _> = tree.documents.iter().zip(0..).collect();
    items.sort_by_cached_key(|item| places.get(&item.document).copied());
    // An entry that adds to a manifest's sprite stands in for it.
    let ids: BTreeSet<_> = items.iter().map(|item| &item.id).collect();
    tree.assets.retain(|item| !matches!(item.details, Details::Sheet(_)) || !ids.contains(&item.id));
    tree.assets.extend(items);
    Ok(accept(report, |_| false)?)
}

fn add_document(tree: &mut Tree, path: String, document: &Document) -> anyhow::Result<()> {
    let mut add = |id: Id, description, details| {
        tree.assets.push(Item { id: Some(id.to_string()), document: path.clone(), description, details });
    };
    for asset in document.as_sprites().into_iter().flat_map(SpriteDocument::assets) {
        let details = match manifest_model(asset)? {
            Model::Sheet(sheet) => Details::Sheet(drawable::sheet(&sheet, &extras(asset)).into()),
            Model::Tileset(tileset) => Details::Tileset(tileset::describe(&tileset, &extras(asset)).into()),
            _ => bail!("{} is of a kind that cannot be described", quote(asset.id().as_str())),
        };
        add(asset.id(), asset.entry().description.clone(), details);
    }
    if let Some(shaders) = document.as_shaders() {
        for program in shaders.programs() {
            let [vertex, fragment] = [&program.vertex, &program.fragment].map(ToString::to_string);
            let details = Details::Program(ProgramDetails { vertex, fragment });
            add(Id::new(shaders.namespace(), &program.name), None, details);
        }
        for material in shaders.materials() {
            let details = Details::Material(shader::material(material.program.as_str(), &material.recipe));
            add(Id::new(shaders.namespace(), &material.name), None, details);
        }
    }
    tree.documents.push(path);
    Ok(())
}

fn extras(asset: Asset<'_>) -> Extras<'_> {
    let mut parts = Vec::new();
    for (name, view) in &asset.entry().views {
        parts.push((Part::View(name.as_str()), view.description.as_deref()));
    }
    for clip in asset.clips() {
        parts.push((Part::Clip(clip.name.as_str(), clip.facing.map(AsRef::as_ref)), clip.description));
    }
    if let Definition::Tileset(tileset) = asset.definition() {
        for (name, tile) in &tileset.animations {
            parts.push((Part::Clip(name.as_str(), None), tile.clip.description()));
        }
        for (name, autotile) in &tileset.autotiles {
            parts.push((Part::Rule(name.as_str()), autotile.description.as_deref()));
        }
    }
    Extras {
        texture: Some(asset.texture().as_str()),
        material: asset.shader().map(Id::as_str),
        descriptions: parts.into_iter().filter_map(|(part, text)| Some((part, text?))).collect(),
        ..Extras::default()
    }
}
