//! The fields of entities and levels, as properties.

use sprigg_diagnostic::quote;
use sprigg_tilemap::{Properties, Property};

use super::Project;
use super::values::{color, name, several, warn};
use crate::json::{Node, Object};
use crate::locate;

impl Project<'_, '_> {
    /// With the owner's iid. A field that is null is left out.
    pub(super) fn fields(&mut self, owner: &Object) -> Properties {
        let mut all = Properties::from_iter(
            owner.get("iid").and_then(name).map(|it| ("__iid".into(), Property::String(it))),
        );
        for field in owner.objects("fieldInstances") {
            all.extend(self.field(&field).filter(|(_, value)| *value != Property::Null));
        }
        all
    }

    fn field(&mut self, it: &Object) -> Option<(String, Property)> {
        let (kind, node) = (it.need("__type")?.string()?, it.get("__value")?);
        let value = match kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>')) {
            Some(kind) => Property::List(
                node.array()?.iter().map(|it| self.value(kind, it).unwrap_or(Property::Null)).collect(),
            ),
            None => self.value(&kind, node)?,
        };
        Some((name(it.need("__identifier")?)?, value))
    }

    fn value(&mut self, kind: &str, node: &Node) -> Option<Property> {
        let whole = |number: u32| Property::Integer(number.into());
        let members = |pairs: Vec<(&str, Property)>| {
            Property::Map(pairs.into_iter().map(|(key, it)| (key.into(), it)).collect())
        };
        Some(match kind.split('.').next().filter(|_| !node.is_null())? {
            "Int" => Property::Integer(node.number()? as i128),
            "Float" => Property::Float(node.number()?),
            "Bool" => Property::Bool(node.boolean()?),
            "String" | "Multilines" | "LocalEnum" | "ExternEnum" => Property::String(node.string()?),
            "Color" => Property::Color(color(node)?),
            "FilePath" => {
                let named = node.string()?;
                let path =
                    locate::at_path(self.job.path, &named).into_iter().next().filter(|_| !named.is_empty());
                self.named_files.extend(path.map(|path| (path, node.clone())));
                Property::File(named)
            }
            "Point" => {
                let point = node.object()?;
                let [column, row] =
                    ["cx", "cy"].map(|key| Property::Integer(point.or(key, 0, Node::signed).into()));
                members(vec![("column", column), ("row", row)])
            }
            "Tile" => {
                let it = node.object()?;
                let rect = rectangle(&it)?;
                let tile = self.cutting(&it, rect).map(|(tile, _)| ("tile", whole(tile.to_bits())));
                members(["x", "y", "width", "height"].into_iter().zip(rect.map(whole)).chain(tile).collect())
            }
            "EntityRef" => {
                let Some(to) = self.entities.get(&node.object()?.need("entityIid")?.string()?) else {
                    warn(
                        node,
                        "this refers to an entity that is gone, so it is left empty",
                        "choose it again in LDtk",
                    );
                    return None;
                };
                let [world, level] = [&to.world, &to.level].map(|name| Property::String(name.to_string()));
                members(vec![("world", world), ("level", level), ("object", whole(to.object.0))])
            }
            _ => {
                let message =
                    format!("fields of type {} are unknown, so this is kept as its JSON", quote(kind));
                warn(node, message, "use another type, or parse this text");
                Property::String(node.source().into())
            }
        })
    }
}

/// A rectangle of a tileset.
pub(super) fn rectangle(it: &Object) -> Option<[u32; 4]> {
    match it.get("srcRect") {
        Some(old) => several(old, Node::unsigned),
        None => Some(["x", "y", "w", "h"].map(|key| it.or(key, 0, Node::unsigned))),
    }
}
