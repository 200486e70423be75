//! Entities, as objects.

use sprigg_grid::{Pivot, PixelSize, WorldPoint};
use sprigg_tilemap::{Object as MapObject, ObjectId, ObjectPicture, Property, Shape};

use super::Project;
use super::definitions::find;
use super::fields::rectangle;
use super::values::{measure, names, several};
use crate::json::{Node, Object};

impl Project<'_, '_> {
    pub(super) fn entity(&mut self, it: &Object, id: ObjectId) -> Option<MapObject> {
        let definitions = self.definitions.clone();
        let (_, definition) = find(&definitions.entities, it, "defUid", "entity")?;
        let [x, y] = several(it.need("px")?, measure)?;
        let pivot = it
            .get("__pivot")
            .and_then(|it| several(it, measure))
            .map_or(definition.pivot, |[x, y]| Pivot::new(x, y));
        let size = PixelSize::new(
            it.or("width", definition.size.width, Node::unsigned),
            it.or("height", definition.size.height, Node::unsigned),
        );
        let mut object = MapObject::new(WorldPoint::new(x, 0.0 - y), Shape::Rectangle(pivot.bounds(size)));
        (object.id, object.class, object.properties) = (id, definition.name.clone(), self.fields(it));
        let tags: Vec<_> = names(it, "__tags").into_iter().map(Property::String).collect();
        object.properties.extend((!tags.is_empty()).then(|| ("__tags".into(), Property::List(tags))));
        let shown = it.get("__tile").and_then(Node::object).and_then(|it| self.cutting(&it, rectangle(&it)?));
        if let Some((tile, own)) = shown {
            let mut picture = ObjectPicture::new(tile, definition.fit);
            picture.pivot = pivot;
            // Each copy of a picture that repeats takes the room of several values when it is drawn.
            let (frame, most) =
                (pivot.bounds(size), self.job.limits.document_values.saturating_sub(self.spent.copies));
            self.copy(&it.node, 8 * picture.parts(own, frame, frame).take(most as usize / 8 + 1).count())?;
            (object.picture, object.opacity) = (Some(picture), definition.opacity);
        }
        Some(object)
    }
}
