//! Tiled's JSON of every age, rearranged into the elements that their XML would have.

use std::cell::Cell;
use std::collections::BTreeMap;

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::{LimitExceeded, Limits};

use super::{Element, Place, Scalar};
use crate::{codes, json};

type Made<T = Element> = Result<T, Diagnostic>;

/// A value of a file. A layer's cells never become values of their own, so only those that do are counted.
#[derive(Clone, Copy)]
struct Value<'a> {
    raw: json::Value<'a>,
    text: &'a Text,
    limits: &'a Limits,
    counted: &'a Cell<u64>,
}

pub(super) fn parse(text: &Text, name: &str, limits: &Limits) -> Made {
    element(name, Value { raw: json::check(text, limits, u64::MAX)?, text, limits, counted: &Cell::new(0) })
}

impl Value<'_> {
    fn place(self) -> Place {
        Place::new(self.text, self.raw.whole_span())
    }

    /// What Tiled would call a property of this value, where the file does not say.
    fn property_type(self) -> &'static str {
        match self.raw.json.as_bytes().first() {
            Some(b'{') => "class",
            Some(b'[') => "list",
            Some(b'"') => "string",
            Some(b't' | b'f') => "bool",
            _ if self.raw.json.parse::<i64>().is_ok() => "int",
            _ => "float",
        }
    }

    /// As XML would have it: a string without its quotes, and an array as a list with commas.
    fn scalar(self) -> Made<Scalar> {
        let mut place = self.place();
        if !self.raw.is_array() {
            return Ok(Scalar { value: self.raw.scalar(self.text)?, place });
        }
        place.span = place.span.start + 1..place.span.end - 1;
        Ok(Scalar { value: place.written().into(), place })
    }

    /// An object's members, in order.
    fn members(self) -> Made<Vec<(String, Self)>> {
        if self.raw.is_object() { self.entries() } else { Err(self.expected("an object")) }
    }

    /// An array's items, with empty keys, or an object's members. Those that are null are left out.
    fn entries(self) -> Made<Vec<(String, Self)>> {
        if !self.raw.is_object() && !self.raw.is_array() {
            return Err(self.expected("an array or an object"));
        }
        let items = self.raw.items().into_iter().flatten().map(|item| (None, item));
        let members = self.raw.members().into_iter().flatten().map(|(key, value)| (Some(key), value));
        let entry = |(key, raw): (Option<json::Value<'_>>, _)| {
            self.counted.update(|count| count + 1);
            LimitExceeded::check(
                self.counted.get(),
                "JSON values",
                "document_values",
                self.limits.document_values,
            )
            .map_err(|exceeded| self.place().mark(exceeded))?;
            Ok((key.map_or(Ok(String::new()), |key| key.scalar(self.text))?, Self { raw, ..self }))
        };
        items.chain(members).filter(|(_, raw)| !raw.is_null()).map(entry).collect()
    }

    fn expected(self, what: &str) -> Diagnostic {
        let problem = Diagnostic::new(codes::MALFORMED_JSON, format!("expected {what}"));
        self.place().mark(problem.with_advice("export the file again, or mend this value"))
    }
}

fn element(name: &str, value: Value<'_>) -> Made {
    let mut made = Element::new(name, value.place());
    let members = value.members()?;
    let find = |key: &str| members.iter().rev().find(|member| member.0 == key).map(|member| member.1);
    for (key, value) in &members {
        member(&mut made, key, *value)?;
    }
    if let Some(values) = find("properties") {
        made.children.push(properties(values, find("propertytypes"))?);
    }
    // Before Tiled 1.2, the tiles' properties were apart from the tiles.
    if let Some(tiles) = find("tileproperties") {
        let types = keyed(find("tilepropertytypes"))?;
        for (id, values) in tiles.entries()? {
            let mut tile = Element::new("tile", values.place());
            tile.children.push(properties(values, types.get(&id).copied())?);
            made.children.push(with(tile, "id", id));
        }
    }
    Ok(rearranged(made))
}

fn member(parent: &mut Element, key: &str, value: Value<'_>) -> Made<()> {
    let items = |name: &str| -> Made<Vec<Element>> {
        // Before Tiled 1.2, `tiles` was an object with ids for keys.
        let item = |(id, item): (String, _)| {
            element(name, item).map(|made| if id.is_empty() { made } else { with(made, "id", id) })
        };
        value.entries()?.into_iter().map(item).collect()
    };
    let wrapped = |list: &str, name: &str| -> Made<Vec<Element>> {
        Ok(vec![Element { children: items(name)?, ..Element::new(list, value.place()) }])
    };
    let children = match (&*parent.name, key) {
        (_, "properties") => Vec::new(),
        ("map", "tilesets") => items("tileset")?,
        ("map" | "layer", "layers") => items("layer")?,
        ("layer" | "objectgroup", "objects") => items("object")?,
        ("layer", "chunks") => wrapped("data", "chunk")?,
        ("tileset", "tiles") => items("tile")?,
        ("tileset", "terrains") => wrapped("terraintypes", "terrain")?,
        ("tileset", "wangsets") => wrapped("wangsets", "wangset")?,
        ("tile", "animation") => wrapped("animation", "frame")?,
        ("wangset", "colors") => items("wangcolor")?,
        ("wangset", "cornercolors") => items("wangcornercolor")?,
        ("wangset", "edgecolors") => items("wangedgecolor")?,
        ("wangset", "wangtiles") => items("wangtile")?,
        ("world", "maps") => items("level")?,
        ("world", "patterns") => items("pattern")?,
        ("project", "propertyTypes") => items("type")?,
        ("type", "members") => {
            value.entries()?.into_iter().map(|(_, it)| described("property", it)).collect::<Made<_>>()?
        }
        ("project", "folders") | ("type", "values" | "useAs") => {
            let word = |(_, it): (_, Value<'_>)| {
                Ok(Element { content: Some(it.scalar()?), ..Element::new(key, it.place()) })
            };
            value.entries()?.into_iter().map(word).collect::<Made<_>>()?
        }
        ("template", "tileset" | "object")
        | ("tileset", "tileoffset" | "grid" | "transformations")
        | ("tile", "objectgroup")
        | ("object", "text") => vec![element(key, value)?],
        ("object", "polygon" | "polyline") => {
            let pair = |point: &Element| format!("{},{}", point.string("x"), point.string("y"));
            let points: Vec<_> = items("point")?.iter().map(pair).collect();
            vec![with(Element::new(key, value.place()), "points", points.join(" "))]
        }
        ("object", "ellipse" | "point" | "capsule") => {
            Vec::from_iter((value.scalar()?.value == "true").then(|| Element::new(key, value.place())))
        }
        ("layer" | "chunk", "data") | ("text", "text") => {
            parent.content = Some(value.scalar()?);
            if value.raw.is_array() {
                parent
                    .attributes
                    .push(("array".into(), Scalar { value: "true".into(), place: value.place() }));
            }
            Vec::new()
        }
        _ => {
            if !value.raw.is_object() {
                parent.attributes.push((key.into(), value.scalar()?));
            }
            Vec::new()
        }
    };
    parent.children.extend(children);
    Ok(())
}

/// Moves into elements of their own what JSON keeps flat.
fn rearranged(mut made: Element) -> Element {
    if let Some(source) = made.get("image") {
        let mut image = Element::new("image", source.place.clone());
        image.adopt(&mut made, &[("image", "source"), ("transparentcolor", "trans")]);
        image.adopt(&mut made, &[("imagewidth", "width"), ("imageheight", "height")]);
        made.children.push(image);
    }
    if made.name != "layer" {
        return made;
    }
    let kind = made.take("type").map(|kind| kind.value).filter(|kind| kind != "tilelayer");
    made.name = kind.unwrap_or(made.name);
    let chunks = made.children.iter().position(|child| child.name == "data");
    let mut data = match (chunks, made.content.take()) {
        (Some(at), _) => made.children.remove(at),
        (None, Some(cells)) => Element { content: Some(cells.clone()), ..Element::new("data", cells.place) },
        (None, None) => return made,
    };
    data.adopt(&mut made, &[("encoding", "encoding"), ("compression", "compression"), ("array", "array")]);
    // An array is a list of numbers, whatever the layer says.
    if data.get("array").is_some() || data.children.iter().any(|chunk| chunk.get("array").is_some()) {
        data.attributes.clear();
        data = with(data, "encoding", "array".into());
    } else if data.filled("encoding").is_none() {
        data = with(data, "encoding", "base64".into());
    }
    made.children.push(data);
    made
}

/// From an array of properties, or from an object of bare values, as in a class or an old file.
fn properties(values: Value<'_>, types: Option<Value<'_>>) -> Made {
    let (mut list, types) = (Element::new("properties", values.place()), keyed(types)?);
    for (name, value) in values.entries()? {
        list.children.push(if values.raw.is_array() {
            described("property", value)?
        } else {
            let mut property = Element::new("property", value.place());
            if let Some(kind) = types.get(&name) {
                property.attributes.push(("type".into(), kind.scalar()?));
            }
            holding(with(property, "name", name), value)?
        });
    }
    Ok(list)
}

/// From an object that has a `type` and a `value`.
fn described(name: &str, description: Value<'_>) -> Made {
    let (mut made, mut held) = (Element::new(name, description.place()), None);
    for (key, value) in description.members()? {
        if key == "value" {
            held = Some(value);
        } else {
            made.attributes.push((key, value.scalar()?));
        }
    }
    match held {
        Some(value) => holding(made, value),
        None => Ok(made),
    }
}

fn holding(mut property: Element, value: Value<'_>) -> Made {
    if property.get("type").is_none() {
        property = with(with(property, "inferred", String::new()), "type", value.property_type().into());
    }
    if value.raw.is_object() {
        property.children.push(properties(value, None)?);
    } else if value.raw.is_array() {
        for (_, item) in value.entries()? {
            let bare = || holding(Element::new("item", item.place()), item);
            property.children.push(if item.raw.is_object() { described("item", item) } else { bare() }?);
        }
    } else {
        property.attributes.push(("value".into(), value.scalar()?));
    }
    Ok(property)
}

fn keyed(object: Option<Value<'_>>) -> Made<BTreeMap<String, Value<'_>>> {
    Ok(object.map(Value::entries).transpose()?.into_iter().flatten().collect())
}

fn with(mut element: Element, name: &str, value: String) -> Element {
    element.attributes.insert(0, (name.into(), Scalar { value, place: element.place.clone() }));
    element
}
