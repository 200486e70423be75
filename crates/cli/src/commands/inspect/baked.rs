//! A pack, and its assets as they lie on its pages.

use std::path::Path;

use anyhow::bail;
use sprigg::assets::{Model, Prepared, PreparedAsset};
use sprigg::diagnostic::quote;
use sprigg::source::Limits;

use super::drawable::{self, Extras, pair};
use super::item::{AtlasPage, Details, Item, Pack, WholeImage};
use super::shader::{self, ProgramDetails};
use super::{font, map, tileset, world};

pub(super) fn pack(path: &Path, limits: &Limits) -> anyhow::Result<Pack> {
    let (pack, path) = (Prepared::open_pack(path, limits)?, path.to_string_lossy().into_owned());
    let mut assets = Vec::new();
    let mut add = |id: &str, details| {
        assets.push(Item { id: Some(id.into()), document: path.clone(), description: None, details });
    };
    for asset in pack.assets() {
        add(&asset.id, details(asset)?);
    }
    for it in pack.maps() {
        add(&it.id, Details::Map(map::baked(it).into()));
    }
    for it in pack.worlds() {
        let find = |id: &str| Some((pack.map(id).ok()?, id.to_owned()));
        add(&it.id, Details::World(world::describe((&it.world, &[]), "pack", Vec::new(), find)));
    }
    for it in pack.fonts() {
        add(&it.id, font::prepared(it, Vec::new())?);
    }
    for it in pack.settings() {
        add(&it.id, super::settings::describe(&it.settings));
    }
    for (id, program) in pack.programs() {
        let [vertex, fragment] = [&program.vertex, &program.fragment].map(|stage| stage.name().into());
        add(id, Details::Program(ProgramDetails { vertex, fragment }));
    }
    for (id, material) in pack.materials() {
        add(id, Details::Material(shader::material(&material.program, &material.recipe)));
    }
    let summary = pack.summary();
    let pages = summary.pages.iter().map(|page| AtlasPage {
        size: pair(page.size),
        class: page.class.clone(),
        pictures: page.pictures,
        occupancy: page.occupancy,
    });
    let images = pack.image_sizes().map(|(path, size)| WholeImage { path: path.into(), size: pair(size) });
    Ok(Pack {
        path,
        pages: pages.collect(),
        occupancy: (!summary.pages.is_empty()).then(|| summary.occupancy()),
        images: images.collect(),
        files: pack.files().map(|file| file.path().into()).collect(),
        assets,
    })
}

fn details(asset: &PreparedAsset) -> anyhow::Result<Details> {
    let mut extras = Extras { material: asset.material.as_deref(), ..Extras::default() };
    Ok(match &asset.model {
        Model::Sheet(sheet) => {
            extras.pages = vec![(None, false); sheet.pages().len()];
            let mut details = drawable::sheet(sheet, &extras);
            details.format = "pack";
            Details::Sheet(details.into())
        }
        Model::Tileset(tileset) => Details::Tileset(tileset::baked(tileset, &extras).into()),
        _ => bail!("{} is of a kind that cannot be described", quote(&asset.id)),
    })
}
