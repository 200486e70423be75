//! Layers, with their groups folded in.

use std::sync::Arc;

use sprigg_diagnostic::quote;
use sprigg_grid::WorldVector;
use sprigg_pixels::{Color, Image};
use sprigg_tilemap::{Group, ImageLayer, Layer, LayerMode, TileLayer};

use super::images::image_of;
use super::map::Scene;
use super::pictures::stated_size;
use super::syntax::Element;
use super::{Job, cells, objects, properties};

/// From the back to the front.
pub(super) fn read(job: &mut Job<'_>, scene: &mut Scene<'_>, map: &Element) -> Vec<Layer> {
    let mut layers = Vec::new();
    add_children(job, scene, map, &Layer::new("", TileLayer::new()), &mut layers);
    layers
}

/// `outer` is an empty layer with the effects of all the groups so far.
fn add_children(
    job: &mut Job<'_>,
    scene: &mut Scene<'_>,
    parent: &Element,
    outer: &Layer,
    layers: &mut Vec<Layer>,
) {
    for element in &parent.children {
        if !matches!(&*element.name, "layer" | "objectgroup" | "imagelayer" | "group") {
            if !matches!(&*element.name, "tileset" | "properties" | "editorsettings") {
                let message =
                    format!("{} is not a known kind of layer, and is left out", quote(&element.name));
                job.warn(&element.place, message, "remove it");
            }
            continue;
        }
        let mut layer = within(job, element, outer);
        match &*element.name {
            "layer" => layer.content = cells::read(job, scene, element).unwrap_or_default().into(),
            "objectgroup" => layer.content = objects::layer(job, scene, element).into(),
            "imagelayer" => layer.content = image(job, scene, element).into(),
            _ => {
                let mut group = Group::default();
                (group.id, group.name, group.class) = (layer.id, layer.name.clone(), layer.class.clone());
                group.properties = std::mem::take(&mut layer.properties);
                layer.groups.push(Arc::new(group));
                add_children(job, scene, element, &layer, layers);
                continue;
            }
        }
        layers.push(layer);
    }
}

/// What every kind of layer has.
fn within(job: &mut Job<'_>, element: &Element, outer: &Layer) -> Layer {
    let mut layer = Layer::new(element.string("name"), TileLayer::new());
    layer.id = job.unsigned(element, "id").unwrap_or(0);
    layer.class = element.string("class").into();
    layer.properties = properties::read(job, element, "layer");
    layer.groups.clone_from(&outer.groups);
    // Before Tiled 0.15, an image layer's place was its `x` and `y`.
    let is_old = element.name == "imagelayer" && element.get("offsetx").or(element.get("offsety")).is_none();
    let [x, y] =
        if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }.map(|name| job.float(element, name, 0.0));
    layer.offset = outer.offset + WorldVector::new(x, -y);
    layer.opacity = outer.opacity * job.float(element, "opacity", 1.0).clamp(0.0, 1.0);
    layer.tint = multiplied(outer.tint, job.color(element, "tintcolor").unwrap_or(Color::WHITE));
    let [x, y] = ["parallaxx", "parallaxy"].map(|name| job.float(element, name, 1.0));
    layer.parallax = [outer.parallax[0] * x, outer.parallax[1] * y];
    layer.visible = job.switch(element, "visible", true) && outer.visible;
    if !layer.parallax.iter().chain(&[layer.offset.x, layer.offset.y]).all(|value| value.is_finite()) {
        job.refuse::<()>(
            &element.place,
            "with those of its groups, the layer's offset or parallax is too large",
        );
    }
    let modes: Vec<_> = LayerMode::ALL.iter().map(|&mode| (mode.name(), mode)).collect();
    layer.mode = job.choice(element, "mode", &modes).unwrap_or_default();
    layer
}

fn multiplied(one: Color, other: Color) -> Color {
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    Color::rgba(times(one.r, other.r), times(one.g, other.g), times(one.b, other.b), times(one.a, other.a))
}

fn image(job: &mut Job<'_>, scene: &mut Scene<'_>, element: &Element) -> ImageLayer {
    let mut layer = ImageLayer::default();
    [layer.repeat_x, layer.repeat_y] = ["repeatx", "repeaty"].map(|name| job.switch(element, name, false));
    let Some(element) = image_of(element) else { return layer };
    let image = job.image(scene.file, element, job.allows_missing_scenery());
    layer.size = image.image.as_ref().map(Image::size).or(stated_size(job, element)).unwrap_or_default();
    layer.image = image.path.as_deref().unwrap_or(element.string("source")).into();
    // One file with two colour keys is two pictures.
    let is_taken = scene.images.get(&layer.image).is_some_and(|other| other.color_key != image.color_key);
    if is_taken || layer.image.is_empty() {
        layer.image = format!("{}#{}", layer.image, scene.images.len());
    }
    scene.images.insert(layer.image.clone(), image);
    layer
}
