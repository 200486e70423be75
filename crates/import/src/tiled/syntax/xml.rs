//! TMX, TSX and TX.

use roxmltree::Node;
use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::Limits;

use super::{Element, Place, Scalar};
use crate::xml;

pub(super) fn parse(text: &Text, limits: &Limits) -> Result<Element, Diagnostic> {
    Ok(element(xml::parse(text, limits)?.root_element(), text))
}

fn element(node: Node<'_, '_>, text: &Text) -> Element {
    let mut made = Element::new(node.tag_name().name(), Place::new(text, xml::opening(node)));
    for attribute in node.attributes() {
        let scalar = Scalar { value: attribute.value().into(), place: Place::new(text, attribute.range()) };
        made.attributes.push((attribute.name().into(), scalar));
    }
    for child in node.children() {
        if child.is_element() {
            made.children.push(element(child, text));
        } else if child.is_text() {
            let empty = || Scalar { value: String::new(), place: Place::new(text, child.range()) };
            made.content.get_or_insert_with(empty).value.push_str(child.text().unwrap_or_default());
        }
    }
    made
}
