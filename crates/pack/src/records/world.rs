use sprigg_grid::{WorldPoint, WorldRect};
use sprigg_tilemap::{Level, World};

use crate::wire::fields;

fields! {
    World { name, levels, classes, properties } = Self::default();
    Level { name, map, origin, bounds, depth } = Self::new("", "", WorldPoint::ZERO, WorldRect::default());
}
