use std::fmt;

use sprigg_grid::WorldRect;

use crate::object_index::ObjectIndex;
use crate::{Object, ObjectId, Revision, Shape};

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ObjectOrder {
    /// By position, from the top of the map, and then as listed.
    #[default]
    TopDown,
    /// As listed.
    Listed,
}

/// A list of [`Object`]s that can be searched by place.
#[derive(Clone, Default)]
pub struct ObjectLayer {
    order: ObjectOrder,
    objects: Vec<Object>,
    bounds: Vec<WorldRect>,
    index: ObjectIndex,
    revision: Revision,
    /// Of any tile object that it has held.
    longest_tile_side: f32,
}

impl ObjectLayer {
    /// A layer of these objects.
    pub fn new(order: ObjectOrder, objects: impl IntoIterator<Item = Object>) -> Self {
        let mut layer = Self { order, ..Self::default() };
        objects.into_iter().for_each(|object| layer.push(object));
        layer
    }

    /// The order in which they are drawn.
    pub const fn order(&self) -> ObjectOrder {
        self.order
    }

    /// The objects, as listed.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// What changes when any object does.
    pub const fn revision(&self) -> Revision {
        self.revision
    }

    /// The place in the list of the first object with this id. This searches the list.
    pub fn position(&self, id: ObjectId) -> Option<usize> {
        self.objects.iter().position(|object| object.id == id)
    }

    /// Adds an object to the end of the list.
    pub fn push(&mut self, object: Object) {
        self.objects.push(object);
        self.bounds.push(WorldRect::default());
        self.file(self.objects.len() - 1);
    }

    /// Changes the object at this place in the list, if there is one.
    pub fn edit<T>(&mut self, index: usize, change: impl FnOnce(&mut Object) -> T) -> Option<T> {
        let result = change(self.objects.get_mut(index)?);
        self.index.remove(index, self.bounds[index]);
        self.file(index);
        Some(result)
    }

    /// Removes the objects that `keep` turns down. The rest stay in order.
    pub fn retain(&mut self, keep: impl FnMut(&Object) -> bool) {
        let count = self.objects.len();
        self.objects.retain(keep);
        if self.objects.len() != count {
            *self = Self::new(self.order, std::mem::take(&mut self.objects));
        }
    }

    /// The objects whose [bounds](Object::bounds) touch `rect`, in the order in which they are drawn.
    /// The cost follows what is near the rectangle, which is in the layer's space.
    pub fn objects_in(&self, rect: WorldRect) -> impl ExactSizeIterator<Item = &Object> {
        let mut found = self.index.find(rect, &self.bounds);
        if self.order == ObjectOrder::TopDown {
            // Adding zero makes the two zeros one.
            let y = |index: usize| self.objects[index].position.y + 0.0;
            found.sort_by(|&a, &b| y(b).total_cmp(&y(a)));
        }
        found.into_iter().map(|index| &self.objects[index])
    }

    pub(crate) const fn longest_tile_side(&self) -> f32 {
        self.longest_tile_side
    }

    fn file(&mut self, index: usize) {
        let bounds = self.objects[index].bounds();
        if matches!(self.objects[index].shape, Shape::Tile { .. }) {
            self.longest_tile_side = self.longest_tile_side.max(bounds.size().x).max(bounds.size().y);
        }
        self.bounds[index] = bounds;
        self.index.insert(index, bounds);
        self.revision = Revision::fresh();
    }
}

/// By order and objects, whatever the revisions.
impl PartialEq for ObjectLayer {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order && self.objects == other.objects
    }
}

impl fmt::Debug for ObjectLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ObjectLayer");
        fields.field("order", &self.order).field("objects", &self.objects).finish_non_exhaustive()
    }
}
