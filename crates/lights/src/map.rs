//! The lights that are placed in a map, and the layers that it says cast shadows.

use std::collections::BTreeMap;

use sprigg_grid::{Transform, Walls, WorldPoint, WorldRect};
use sprigg_pixels::Color;
use sprigg_sheet::{FromProperty, Property};
use sprigg_tilemap::{Layer, Map, Object, Properties, Shape, Tile};

use crate::occluder::{sides, unless_around};
use crate::{Edge, Lamp, Light, Lighting, Occluder, SettingError, Settings};

/// The texts of a property, which may be a list.
fn texts<'a>(properties: &'a Properties, key: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let all = match properties.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)) {
        Some((_, Property::List(all))) => &all[..],
        other => other.map_or(&[][..], |(_, one)| std::slice::from_ref(one)),
    };
    all.iter().filter_map(<&str>::from_property).filter(|text| !text.is_empty())
}

fn is_light(object: &Object) -> bool {
    if object.class.is_empty() { &object.name } else { &object.class }.eq_ignore_ascii_case("light")
}

fn shadow_layers(map: &Map) -> impl Iterator<Item = &str> + Clone {
    let names = texts(&map.properties, "shadows").flat_map(|names| names.split(','));
    names.map(str::trim).filter(|name| !name.is_empty())
}

/// Whole cells join up, so that they do not shadow each other.
fn fills_its_cell(map: &Map, tile: Tile) -> bool {
    let cell = map.projection.cell_size();
    match map.data_of(tile).map_or(&[][..], |data| &data.collision) {
        [] => true,
        [only] => {
            matches!(only.shape, Shape::Rectangle(_))
                && <[f32; 2]>::from(only.bounds().size()) == [cell.width as f32, cell.height as f32]
                && map.tileset_of(tile).is_some_and(|it| it.tile_size() == cell)
        }
        _ => false,
    }
}

impl Lighting {
    /// The lights of a map: each visible object of the class `Light`, at its middle.
    ///
    /// An object starts from the light that `find` gives for its property `light`, if it has that. An ellipse gives the
    /// radius, its other properties set the fields of their names, and its rotation adds to the direction.
    ///
    /// # Errors
    /// With the first problem of a light, or if the map's `shadows` names a layer that it lacks.
    pub fn of_map(map: &Map, find: impl Fn(&str) -> Option<Light>) -> Result<Self, SettingError> {
        if let Some(name) = shadow_layers(map).find(|name| map.layer(name).is_none()) {
            let mut error = SettingError::new::<Light>("shadows", format!("it has no layer {name:?}"));
            error.noun = "map";
            return Err(error);
        }
        // Lamps that share a light share its picture.
        let mut found = BTreeMap::new();
        for id in map.objects().filter(|it| is_light(it.1)).flat_map(|it| texts(&it.1.properties, "light")) {
            found.entry(id).or_insert_with(|| find(id));
        }
        let lamp = |(layer, object): (&Layer, &Object)| {
            let named = |id: &str| {
                found[id]
                    .clone()
                    .ok_or_else(|| SettingError::new::<Light>("light", format!("there is no light {id:?}")))
            };
            let mut light =
                texts(&object.properties, "light").next().map_or_else(|| Ok(Light::default()), named)?;
            if let Shape::Ellipse(rect) = object.shape
                && rect.size().x.max(rect.size().y) >= 2.0
            {
                light.radius = rect.size().x.max(rect.size().y) / 2.0;
            }
            // Tiled saves a colour that is not set as a clear one.
            let mut own = object.properties.clone();
            own.retain(|_, value| *value != Property::Color(Color::CLEAR));
            let mut light = light.with_properties(&own).map_err(|mut all| all.swap_remove(0))?;
            light.direction += object.rotation.radians().to_degrees();
            Ok(Lamp { light, position: object.bounds().center() + layer.offset })
        };
        let placed = |it: (&Layer, &Object)| {
            lamp(it).map_err(|mut error: SettingError| {
                error.problem = format!(
                    "{} (at {}, {} in the layer {:?})",
                    error.problem,
                    it.1.position.x,
                    0.0 - it.1.position.y,
                    it.0.name
                );
                error
            })
        };
        let lights =
            map.objects().filter(|(layer, object)| layer.visible && object.visible && is_light(object));
        Ok(Self { lamps: lights.map(placed).collect::<Result<_, _>>()?, ..Self::new() })
    }
}

/// The layers that the map's property `shadows` lists, with commas between, cast shadows. A tile casts its collision shapes,
/// or else its whole cell. A grid with values casts the cells that have one, and an object its own shape.
impl Occluder for Map {
    fn edges(&self, near: WorldRect, eye: Option<WorldPoint>, add: &mut dyn FnMut(Edge)) {
        let shape = |shape: &Shape, placed: Transform, add: &mut dyn FnMut(Edge)| {
            unless_around(
                sides(shape.corners().map(|at| placed.point(at)), !matches!(shape, Shape::Polyline(_))),
                eye,
                add,
            );
        };
        let names = shadow_layers(self);
        let casts = |layer: &&Layer| {
            names
                .clone()
                .any(|name| name == layer.name || self.layer(name).is_some_and(|it| std::ptr::eq(it, *layer)))
        };
        for layer in self.layers.iter().filter(casts) {
            let has_values = layer.grid().is_some_and(|grid| grid.values.is_some());
            let has_whole_cells = layer.tiles().is_some() && self.walls(layer).is_some();
            match (self.walls(layer), layer.tiles()) {
                (Some(_), Some(tiles)) => {
                    let is_whole = |cell| tiles.get(cell).is_some_and(|tile| fills_its_cell(self, tile));
                    Walls::new(self.projection.cell_size(), is_whole)
                        .moved(layer.offset)
                        .edges(near, eye, add);
                }
                (Some(walls), None) => walls.edges(near, eye, add),
                (None, _) => {}
            }
            for collider in self.layer_colliders_in(layer, near).take_while(|_| !has_values) {
                if !(has_whole_cells && fills_its_cell(self, collider.tile)) {
                    shape(&collider.object.shape, collider.transform, add);
                }
            }
            let objects =
                layer.objects().into_iter().flat_map(|objects| objects.objects_in(near - layer.offset));
            for object in objects.filter(|it| {
                !is_light(it) && !matches!(it.shape, Shape::Point | Shape::Tile { .. } | Shape::Text { .. })
            }) {
                shape(
                    &object.shape,
                    Transform::translation(WorldPoint::ZERO + layer.offset) * object.transform(),
                    add,
                );
            }
        }
    }
}
