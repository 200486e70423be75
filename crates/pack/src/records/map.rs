use std::sync::Arc;

use sprigg_grid::{MapRect, PixelSize};
use sprigg_source::LimitExceeded;
use sprigg_tilemap::{
    GridLayer, Group, ImageLayer, Layer, LayerContent, Map, Orientation, Projection, RenderOrder, Stagger,
    TerrainLayer,
};

use super::object::Finite;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, numbered, unknown};

numbered! {
    RenderOrder "render order" [RightDown, RightUp, LeftDown, LeftUp];
    Stagger "stagger" [OddRows, EvenRows, OddColumns, EvenColumns];
}

fields! {
    Group { id, name, class, properties } = Self::default();
    ImageLayer { image, size, repeat_x, repeat_y } = Self::default();
}

/// Without its tilesets, which are assets of their own.
impl Put for Map {
    fn put(&self, out: &mut Writer) {
        out.put((self.projection, self.area));
        out.put((self.background, self.parallax_origin)).put((&self.class, &self.properties));
        let mut open: &[Arc<Group>] = &[];
        out.list_with(&self.layers, |out, layer| {
            let kept =
                open.iter().zip(&layer.groups).take_while(|(a, b)| Arc::ptr_eq(a, b) || a == b).count();
            open = &layer.groups;
            out.put(kept as u32).list(open[kept..].iter().map(|group| &**group));
            out.put((&layer.name, &layer.content)).put((layer.id, &layer.class, layer.offset));
            out.put((Finite(layer.opacity), layer.tint, layer.parallax.map(Finite)));
            out.put((layer.visible, &layer.properties));
        });
    }
}

impl Take for Map {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut map = Self::new(input.take()?);
        map.area = input.take()?;
        (map.background, map.parallax_origin) = input.take()?;
        (map.class, map.properties) = input.take()?;
        let mut open = Vec::new();
        map.layers = input.list_with(|input| layer(input, &mut open))?;
        Ok(map)
    }
}

/// `open` has the groups of the layer before.
fn layer(input: &mut Reader<'_>, open: &mut Vec<Arc<Group>>) -> Result<Layer> {
    let kept = input.take::<u32>()? as usize;
    if kept > open.len() {
        return Err(invalid(format!("a layer stays in {kept} groups, but the one before is in fewer")));
    }
    open.truncate(kept);
    open.extend(input.take::<Vec<Group>>()?.into_iter().map(Arc::new));
    LimitExceeded::check(open.len() as u64, "levels of groups", "nesting_depth", input.limits.nesting_depth)?;

    let (name, content) = input.take::<(String, LayerContent)>()?;
    let mut layer = Layer::new(name, content);
    layer.groups.clone_from(open);
    (layer.id, layer.class, layer.offset) = input.take()?;
    (Finite(layer.opacity), layer.tint, (Finite(layer.parallax[0]), Finite(layer.parallax[1]))) =
        input.take()?;
    (layer.visible, layer.properties) = input.take()?;
    Ok(layer)
}

impl Put for LayerContent {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Tiles(tiles) => out.put((0_u8, tiles)),
            Self::Objects(objects) => out.put((1_u8, objects)),
            Self::Image(image) => out.put((2_u8, image)),
            Self::Terrain(terrain) => out.put((3_u8, &**terrain)),
            Self::Grid(grid) => out.put((4_u8, &**grid)),
            _ => out.refuse("this kind of layer"),
        };
    }
}

impl Take for LayerContent {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => input.take().map(Self::Tiles),
            1 => input.take().map(Self::Objects),
            2 => input.take().map(Self::Image),
            3 => input.take::<TerrainLayer>().map(Self::from),
            4 => input.take::<GridLayer>().map(Self::from),
            other => Err(unknown("layer", other)),
        }
    }
}

impl Put for MapRect {
    fn put(&self, out: &mut Writer) {
        out.put((self.origin(), self.columns(), self.rows()));
    }
}

impl Take for MapRect {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.take().map(|(origin, columns, rows)| Self::new(origin, columns, rows))
    }
}

impl Put for Projection {
    fn put(&self, out: &mut Writer) {
        out.put(self.cell_size());
        match self.orientation() {
            Orientation::Orthogonal(order) => out.put((0_u8, order)),
            Orientation::Isometric { rows } => out.put((1_u8, rows)),
            Orientation::Staggered(stagger) => out.put((2_u8, stagger)),
            Orientation::Hexagonal { stagger, side } => out.put((3_u8, stagger, side)),
            Orientation::Oblique { order, skew: [x, y] } => out.put((4_u8, order, (x, y))),
            _ => out.refuse("this orientation of map"),
        };
    }
}

impl Take for Projection {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let size = input.take::<PixelSize>()?;
        let orientation = match input.take()? {
            0 => Orientation::Orthogonal(input.take()?),
            1 => Orientation::Isometric { rows: input.take()? },
            2 => Orientation::Staggered(input.take()?),
            3 => Orientation::Hexagonal { stagger: input.take()?, side: input.take()? },
            4 => Orientation::Oblique { order: input.take()?, skew: [input.take()?, input.take()?] },
            other => return Err(unknown("orientation", other)),
        };
        Self::new(orientation, size)
            .map_err(|_| invalid(format!("cells of {size} cannot be laid out that way")))
    }
}
