//! One level, as a map.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Text, quote};
use sprigg_grid::{MapCell, MapRect, PixelSize, WorldVector};
use sprigg_tilemap::{ImageLayer, Layer, Map, ObjectId, Projection};

use super::Project;
use super::values::{Uid, color, measure, name, refuse, several, size, uid};
use crate::json::{Node, Object};
use crate::locate;

/// A level whose file has been opened.
pub(super) struct Opened {
    /// As the project lists it.
    pub(super) listed: Object,
    whole: Object,
    /// From the back to the front, each with its entities.
    pub(super) layers: Vec<(Object, Vec<(ObjectId, Object)>)>,
}

/// What a level's layers are read against.
pub(super) struct Scene {
    pub(super) map: Map,
    /// The values of each of its fields that names biomes.
    pub(super) words: BTreeMap<Uid, Vec<String>>,
}

impl Project<'_, '_> {
    pub(super) fn open_level(&mut self, listed: Object) -> Option<Opened> {
        let whole = match listed.get("externalRelPath").filter(|_| listed.get("layerInstances").is_none()) {
            Some(named) => self.external(named)?,
            None => listed.clone(),
        };
        whole.need("layerInstances")?;
        let mut ids = (1..).map(ObjectId);
        let layers = whole.objects("layerInstances").rev().map(|layer| {
            let entities = layer.objects("entityInstances").zip(&mut ids).map(|(it, id)| (id, it)).collect();
            (layer, entities)
        });
        Some(Opened { layers: layers.collect(), listed, whole })
    }

    fn external(&mut self, named: &Node) -> Option<Object> {
        let written = named.string()?;
        let Ok(path) = self.job.search(None).run(&locate::at_path(self.job.path, &written), &[]) else {
            let message = format!("cannot find the level {}", quote(&written));
            return named.refuse(
                sprigg_source::codes::FILE_NOT_FOUND,
                message,
                "keep the levels' folder beside the project",
            );
        };
        let folded = |path: &str| sprigg_source::paths::shortest(self.job.source.root(), path);
        if folded(&path) == folded(self.job.path) || !self.level_files.insert(folded(&path)) {
            return refuse(
                named,
                format!("{} is the project itself, or the file of another level", quote(&written)),
            );
        }
        let bytes = self.job.read(&path)?;
        let text = self.job.check(Text::decode(self.job.source.display(&path), &bytes))?;
        let root = self.job.check(Node::root_of_cells(&text, self.job.limits))?;
        self.roots.push(root.clone());
        root.object()
    }

    pub(super) fn level(&mut self, Opened { whole: it, layers, .. }: &Opened) -> Option<Map> {
        let (size, cell) = (size(it)?, self.definitions.cell_side);
        let projection = Projection::orthogonal(PixelSize::new(cell, cell));
        let mut map = Map::new(projection.map_or_else(|cause| refuse(&it.node, cause.to_string()), Some)?);
        map.size = Some(size);
        map.area = Some(MapRect::new(MapCell::ZERO, size.width.div_ceil(cell), size.height.div_ceil(cell)));
        map.parallax_origin = map.bounds().center();
        (map.background, map.properties) = (it.get("__bgColor").and_then(color), self.fields(it));
        map.enums = self.definitions.enums.clone();
        map.layers.extend(self.background(it));
        let mut scene =
            Scene { map, words: it.objects("fieldInstances").filter_map(|it| words(&it)).collect() };
        for (layer, entities) in layers {
            let layer = self.layer(layer, entities, &scene);
            scene.map.layers.extend(layer);
        }
        Some(scene.map)
    }

    /// Whatever the editor crops from it lies beyond the level, where a map with a size cuts it too.
    fn background(&mut self, level: &Object) -> Option<Layer> {
        let named = level.get("bgRelPath")?;
        let path = self.locate(named, None, self.job.allows_missing_scenery())?;
        if !self.backgrounds.contains_key(&path) {
            let image = self.image(named, &path, PixelSize::default(), PixelSize::default())?;
            self.backgrounds.insert(path.clone(), image);
        }
        let mut image = ImageLayer::new(&path, self.backgrounds[&path].image.as_ref()?.size());
        let mut corner = [0.0; 2];
        if let Some(place) = level.get("__bgPos").and_then(Node::object) {
            let [top_left, scale]: [[f32; 2]; 2] =
                [several(place.need("topLeftPx")?, measure)?, several(place.need("scale")?, measure)?];
            let crop: [f32; 4] = several(place.need("cropRect")?, measure)?;
            corner = [0, 1].map(|axis| top_left[axis] - crop[axis] * scale[axis]);
            image.scale = Some(scale).filter(|&scale| scale != [1.0; 2]);
        }
        if level.or("bgPos", String::new(), Node::string) == "Repeat" {
            let ([x, y], room) =
                (["bgPivotX", "bgPivotY"].map(|key| level.or(key, 0.5, measure)), size(level)?);
            corner = [
                x * (room.width as f32 - image.size.width as f32),
                y * (room.height as f32 - image.size.height as f32),
            ]
            .map(f32::trunc);
            (image.repeat_x, image.repeat_y, image.scale) = (true, true, None);
        }
        let mut layer = Layer::new("__background", image);
        layer.offset = WorldVector::new(corner[0], 0.0 - corner[1]);
        Some(layer)
    }
}

/// The values of a field, if it is of an enum.
fn words(field: &Object) -> Option<(Uid, Vec<String>)> {
    let uid = uid(field
        .get("defUid")
        .filter(|_| field.or("__type", String::new(), Node::string).contains("Enum."))?)?;
    let values = field
        .get("__value")
        .filter(|it| !it.is_array())
        .map_or_else(|| field.list("__value"), |it| vec![it.clone()]);
    Some((uid, values.iter().filter_map(name).collect()))
}
