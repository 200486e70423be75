use sprigg_grid::{WorldPoint, WorldRect, WorldVector};

use crate::{ObjectId, Properties, Property, area};

/// Maps that lie side by side. It only names them, so that each can be loaded when it is near.
///
/// ```
/// use sprigg_grid::{MapCell, MapRect, PixelSize, WorldPoint};
/// use sprigg_tilemap::{Level, Map, Projection, World};
///
/// let mut room = Map::new(Projection::orthogonal(PixelSize::new(16, 16))?);
/// room.area = Some(MapRect::new(MapCell::ZERO, 10, 10));
/// let mut world = World::default();
/// for (name, x) in [("hall", 0.0), ("kitchen", 160.0), ("shed", 400.0)] {
///     world.levels.push(Level::new(name, "game:room", WorldPoint::new(x, 0.0), room.bounds()));
/// }
///
/// let hall = world.level_at(WorldPoint::new(8.0, -8.0)).unwrap();
/// assert!(world.neighbors(hall).map(|level| &level.name).eq(["kitchen"]));
/// # Ok::<(), sprigg_tilemap::MapError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct World {
    /// What its editor calls it, or nothing.
    pub name: String,
    /// From the back to the front.
    pub levels: Vec<Level>,
    /// The classes of object that its project defines, placed or not. Only a project's first world lists them.
    pub classes: Vec<String>,
    /// Custom values.
    pub properties: Properties,
}

/// A map's place in a [`World`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// No other level of its world has the same.
    pub name: String,
    /// Names the map: its id in a tree or a pack. Levels may share one.
    pub map: String,
    /// Where the map's own origin lies in the world.
    pub origin: WorldPoint,
    /// The map's [bounds](crate::Map::bounds) in the world.
    pub bounds: WorldRect,
    /// Which storey it is on. Higher ones are in front.
    pub depth: i32,
}

impl Level {
    /// Puts a map at `origin` and depth 0. `bounds` are [its own](crate::Map::bounds).
    pub fn new(
        name: impl Into<String>,
        map: impl Into<String>,
        origin: WorldPoint,
        bounds: WorldRect,
    ) -> Self {
        let (WorldRect { min, max }, by) = (bounds, origin - WorldPoint::ZERO);
        Self {
            name: name.into(),
            map: map.into(),
            origin,
            bounds: WorldRect { min: min + by, max: max + by },
            depth: 0,
        }
    }

    /// From its map to the world.
    pub const fn offset(&self) -> WorldVector {
        self.origin.to_vector()
    }

    /// Whether it overlaps `rect`, or meets it along an edge or at a corner.
    pub fn touches(&self, rect: WorldRect) -> bool {
        area::touches(self.bounds, rect)
    }
}

impl World {
    /// The level of this name.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| level.name == name)
    }

    /// Where a property leads, if it refers to an object in one of this world's levels. Such a property is a
    /// [`Property::Map`] with the level's name as `level`, and the id as `object`.
    pub fn follow(&self, reference: &Property) -> Option<(&Level, ObjectId)> {
        let Property::Map(members) = reference else { return None };
        match (members.get("level")?, members.get("object")?) {
            (Property::String(level), Property::Integer(id)) => {
                Some((self.level(level)?, ObjectId((*id).try_into().ok()?)))
            }
            _ => None,
        }
    }

    /// The frontmost level at a point. A border belongs to the level right of it or below it.
    pub fn level_at(&self, point: WorldPoint) -> Option<&Level> {
        let holds =
            |WorldRect { min, max }| (min.x..max.x).contains(&point.x) && min.y < point.y && point.y <= max.y;
        self.levels.iter().rfind(|level| holds(level.bounds))
    }

    /// The levels that overlap or touch `rect`, from the back to the front.
    pub fn levels_in(&self, rect: WorldRect) -> impl Iterator<Item = &Level> {
        self.levels.iter().filter(move |level| level.touches(rect))
    }

    /// The other levels of its depth that overlap or touch one, if only at a corner, and those of the next depths
    /// that overlap it.
    pub fn neighbors<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a Level> {
        self.levels_in(level.bounds).filter(move |other| match other.depth.abs_diff(level.depth) {
            0 => other.name != level.name,
            apart => apart == 1 && other.bounds.overlaps(level.bounds),
        })
    }

    /// The rectangle around all its levels.
    pub fn bounds(&self) -> WorldRect {
        area::around(self.levels.iter().flat_map(|level| [level.bounds.min, level.bounds.max]))
            .unwrap_or_default()
    }
}
