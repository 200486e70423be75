//! Reads what `inspect` is pointed at. No image is opened.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::bail;
use sprigg::assets::Model;
use sprigg::diagnostic::{Diagnostic, Report, Text, quote};
use sprigg::manifest::codes::{NO_INDEX, UNKNOWN_MATERIAL, UNKNOWN_PROGRAM, WRONG_CASE};
use sprigg::manifest::{Asset, Batch, Definition, Document, Id, Index, SpriteDocument};
use sprigg::source::codes::FILE_NOT_FOUND;
use sprigg::source::{Directory, Limits, Source};

use super::drawable::{self, Extras, Part};
use super::item::{Details, Item, Tree};
use super::shader::{self, ProgramDetails};
use crate::{console, files, tree};

pub(super) fn tree(path: &Path) -> anyhow::Result<Tree> {
    let shown = path.to_string_lossy().into_owned();
    let mut tree = Tree { path: shown, indexes: Vec::new(), documents: Vec::new(), assets: Vec::new() };
    let limits = Limits::default();
    if path.is_dir() {
        let source = Directory::new(path);
        let (batch, report) = Batch::read(&source, &limits);
        if report.codes().contains(&NO_INDEX) {
            let whole = tree::enclosing(path).filter(|root| root.join(Index::FILE_NAME).is_file());
            let hint = whole.map(|root| format!("; it is part of {}", quote(&root.to_string_lossy())));
            let (path, index) = (quote(&tree.path), Index::FILE_NAME);
            bail!("{path} has no `{index}`, so it is not a graphics tree{}", hint.unwrap_or_default());
        }
        accept(report, is_missing_image)?;
        add_batch(&mut tree, &source, &batch)?;
    } else if path.is_file() && path.file_name().is_some_and(|name| name == Index::FILE_NAME) {
        let folder = path.parent().unwrap_or(path);
        let source = Directory::new(tree::enclosing(folder).as_deref().unwrap_or(folder));
        let (batch, report) = Batch::read_focused(&source, source.relative(path).as_slice(), &limits);
        // Another index may well define these.
        let is_elsewhere =
            |problem: &Diagnostic| [UNKNOWN_MATERIAL, UNKNOWN_PROGRAM].contains(&problem.code());
        accept(report, |problem| is_missing_image(problem) || is_elsewhere(problem))?;
        add_batch(&mut tree, &source, &batch)?;
    } else {
        let document = read_document(path, &limits)?;
        warn_of_missing_images(path, &document);
        add_document(&mut tree, path.to_string_lossy().into_owned(), &document)?;
    }
    Ok(tree)
}

fn read_document(path: &Path, limits: &Limits) -> anyhow::Result<Document> {
    let (name, bytes) = (path.to_string_lossy(), files::read(path, limits)?);
    let text = Text::decode(&*name, &bytes);
    let is_json = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    // A page of syntax errors would not help someone who named a picture or a table.
    if !is_json && !text.as_ref().is_ok_and(|text| text.as_str().trim_start().starts_with('{')) {
        bail!("{} is not a graphics tree, an index or a manifest", quote(&name));
    }
    match Document::read(&text?, limits) {
        (Some(document), report) => accept(report, |_| false).map(|()| document).map_err(Into::into),
        (None, report) => Err(report.into()),
    }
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

fn add_batch(tree: &mut Tree, source: &Directory, batch: &Batch) -> anyhow::Result<()> {
    tree.indexes.extend(batch.indexes().map(|(path, _)| source.display(path)));
    batch.documents().try_for_each(|(path, document)| add_document(tree, source.display(path), document))
}

fn add_document(tree: &mut Tree, path: String, document: &Document) -> anyhow::Result<()> {
    let mut add = |id: Id, description, details| {
        tree.assets.push(Item { id: id.to_string(), document: path.clone(), description, details });
    };
    for asset in document.as_sprites().into_iter().flat_map(SpriteDocument::assets) {
        let details = match Model::from_manifest(asset)? {
            Model::Sheet(sheet) => Details::Sheet(drawable::sheet(&sheet, &extras(asset))),
            Model::Tileset(tileset) => Details::Tileset(drawable::tileset(&tileset, &extras(asset))),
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
    }
}
