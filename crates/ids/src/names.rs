//! Finds every name that a game might look up.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_prepare::internal::Kind;
use sprigg_prepare::{Model, Prepared};

/// Assets by namespace, and then by the rest of their ids.
pub(crate) type Names = BTreeMap<String, BTreeMap<String, Asset>>;

/// What has one id. A material or a program may share it with a sprite.
#[derive(Default)]
pub(crate) struct Asset {
    pub(crate) kinds: BTreeSet<&'static str>,
    /// The names within it, by the module that holds them.
    pub(crate) parts: BTreeMap<&'static str, BTreeSet<String>>,
    /// The id of each of a project's other worlds.
    pub(crate) worlds: BTreeMap<String, String>,
    /// The values of each enum of a map's project.
    pub(crate) enums: BTreeMap<String, BTreeSet<String>>,
    /// The named values of each grid layer.
    pub(crate) grids: BTreeMap<String, BTreeMap<String, u32>>,
}

impl Asset {
    pub(crate) fn add(&mut self, module: &'static str, names: impl IntoIterator<Item = impl Into<String>>) {
        for name in names {
            self.parts.entry(module).or_default().insert(name.into());
        }
    }
}

pub(crate) fn entry<'a>(names: &'a mut Names, id: &str, kind: &'static str) -> &'a mut Asset {
    let (namespace, name) = id.split_once(':').unwrap_or(("", id));
    let asset = names.entry(namespace.into()).or_default().entry(name.into()).or_default();
    asset.kinds.insert(kind);
    asset
}

pub(crate) fn gather(tree: &Prepared) -> Names {
    let mut names = Names::new();
    // Those with a `#` are a map's own tilesets and pictures, which come with the map.
    for found in tree.assets().iter().filter(|asset| !asset.id.contains('#')) {
        let (asset, layout) = match &found.model {
            Model::Sheet(sheet) => {
                let asset = entry(&mut names, &found.id, "sprite");
                for clip in sheet.clips() {
                    asset.add("clip", [clip.name()]);
                    asset.add("facing", clip.facing());
                }
                for slice in sheet.slices() {
                    asset.add("slice", [slice.name()]);
                }
                asset.add("mark", sheet.all_frames().iter().flat_map(|frame| &frame.marks));
                asset.add("frame", sheet.frames().iter().filter_map(|frame| frame.name.as_ref()));
                (asset, sheet.layout())
            }
            Model::Tileset(tileset) => {
                let asset = entry(&mut names, &found.id, "tileset");
                asset.add("rule", tileset.rules().map(|(name, _)| name));
                for animation in tileset.animations() {
                    asset.add("animation", [animation.name()]);
                }
                (asset, Some(tileset.layout()))
            }
            _ => (entry(&mut names, &found.id, "asset"), None),
        };
        if let Some(layout) = layout {
            asset.add("view", layout.views().map(|(name, _)| name));
            asset.add("orientation", layout.orientations().map(|(name, _)| name));
        }
    }
    for found in tree.worlds() {
        let (project, is_first) =
            found.id.split_once('#').map_or((&*found.id, true), |(project, _)| (project, false));
        let asset = entry(&mut names, project, "world");
        asset.add("level", found.world.levels.iter().map(|level| &level.name));
        asset.add("class", &found.world.classes);
        asset.worlds.extend((!is_first).then(|| (found.world.name.clone(), found.id.clone())));
    }
    let mut last = None;
    for found in tree.maps() {
        // The maps of a world mostly have the same layers, so their names are the world's.
        let (id, kind) = found.id.split_once('#').map_or((&*found.id, "map"), |(world, _)| (world, "world"));
        let asset = entry(&mut names, id, kind);
        for layer in &found.map.layers {
            asset.add("layer", [layer.path()]);
            for named in
                layer.grid().into_iter().flat_map(|grid| &*grid.legend).filter(|it| !it.name.is_empty())
            {
                asset
                    .grids
                    .entry(layer.path())
                    .or_default()
                    .entry(named.name.clone())
                    .or_insert(named.value.0);
            }
        }
        let objects = found.map.objects().map(|(_, object)| &object.name);
        asset.add("object", objects.filter(|name| !name.is_empty()));
        asset.add(
            "class",
            found.map.objects().map(|(_, object)| &object.class).filter(|class| !class.is_empty()),
        );
        let is_new = last.replace((id, &found.map.enums)) != Some((id, &found.map.enums));
        for (name, it) in found.map.enums.iter().filter(|_| is_new) {
            asset.enums.entry(name.clone()).or_default().extend(it.values.iter().cloned());
        }
    }
    for font in tree.fonts() {
        entry(&mut names, &font.id, "font");
    }
    for found in tree.settings() {
        entry(&mut names, &found.id, Kind::of_settings(&found.settings).noun());
    }
    for (id, _) in tree.programs() {
        entry(&mut names, id, "program");
    }
    for (id, material) in tree.materials() {
        let keys = material.recipe.parameters().iter().map(|parameter| &parameter.key);
        entry(&mut names, id, "material").add("parameter", keys);
    }
    names
}
