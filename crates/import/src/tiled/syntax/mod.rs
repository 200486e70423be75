//! One tree for both of Tiled's syntaxes. It has the shape of the XML, into which JSON is rearranged.

mod json;
mod xml;

use sprigg_diagnostic::{Diagnostic, Span, Text};
use sprigg_source::Limits;

/// An element, or the JSON that stands for one.
#[derive(Clone)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) attributes: Vec<(String, Scalar)>,
    pub(super) children: Vec<Element>,
    /// The text inside it.
    pub(super) content: Option<Scalar>,
}

/// A string, number or boolean, as text.
#[derive(Clone)]
pub(super) struct Scalar {
    pub(super) value: String,
    pub(super) place: Place,
}

/// Each part knows its own file, since an object takes parts from its template.
#[derive(Clone)]
pub(super) struct Place {
    text: Text,
    span: Span,
}

/// JSON does not name its root, which is then called `name`.
pub(super) fn parse(text: &Text, name: &str, limits: &Limits) -> Result<Element, Diagnostic> {
    if Place::new(text, 0..0).is_in_json() {
        json::parse(text, name, limits)
    } else {
        xml::parse(text, limits)
    }
}

impl Element {
    /// The class or enum of a property or a member, or nothing.
    pub(super) fn type_name(&self) -> &str {
        self.get("propertytype").or(self.get("propertyType")).map_or("", |it| &it.value)
    }

    fn new(name: &str, place: Place) -> Self {
        Self { name: name.into(), place, attributes: Vec::new(), children: Vec::new(), content: None }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Scalar> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute's text, which is empty if it is absent.
    pub(super) fn string(&self, name: &str) -> &str {
        self.get(name).map_or("", |scalar| &scalar.value)
    }

    /// An attribute that is neither absent nor blank.
    pub(super) fn filled(&self, name: &str) -> Option<&Scalar> {
        self.get(name).filter(|scalar| !scalar.value.trim().is_empty())
    }

    /// Where an attribute is, or else the element.
    pub(super) fn place_of(&self, name: &str) -> &Place {
        self.get(name).map_or(&self.place, |scalar| &scalar.place)
    }

    /// Tiled 1.9 alone wrote `class` for tiles and objects, which have `type` before and since.
    pub(super) fn class(&self) -> &str {
        self.filled("class").map_or(self.string("type"), |class| &class.value)
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The text of each element called `name`.
    pub(super) fn words<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.all(name).filter_map(|it| Some(&*it.content.as_ref()?.value))
    }

    /// The elements called `name` in those called `list`.
    pub(super) fn listed<'a>(&'a self, list: &'a str, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all(list).flat_map(move |list| list.all(name))
    }

    fn take(&mut self, name: &str) -> Option<Scalar> {
        let at = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(at).1)
    }

    /// Gives `from`'s attributes to this element, under the second name of each pair.
    fn adopt(&mut self, from: &mut Self, names: &[(&str, &str)]) {
        self.attributes.extend(names.iter().filter_map(|&(old, new)| Some((new.into(), from.take(old)?))));
    }

    /// About how many bytes of its file it stands for, to bound what templates multiply into.
    pub(super) fn weight(&self) -> u64 {
        let values = self.attributes.iter().map(|(_, value)| value).chain(&self.content);
        let own: usize = values.map(|scalar| 8 + scalar.value.len()).sum();
        8 + own as u64 + self.children.iter().map(Self::weight).sum::<u64>()
    }
}

impl Place {
    fn new(text: &Text, span: Span) -> Self {
        Self { text: text.clone(), span }
    }

    /// Puts a problem here. Underlining all of a layer's data would bury the message.
    pub(super) fn mark(&self, problem: impl Into<Diagnostic>) -> Diagnostic {
        let shown = self.written().bytes().take(80).take_while(|byte| !b"\r\n".contains(byte)).count();
        let end = self.text.as_str().ceil_char_boundary(self.span.start + shown.max(1));
        problem.into().at(&self.text, self.span.start..end)
    }

    /// The place of the `index`th of the values that commas divide this one into.
    pub(super) fn item(&self, index: usize) -> Self {
        let start =
            self.span.start + self.written().split(',').take(index).map(|item| item.len() + 1).sum::<usize>();
        let Some(item) = self.written().split(',').nth(index) else { return self.clone() };
        let start = start + item.len() - item.trim_start().len();
        Self::new(&self.text, start..start + item.trim().len())
    }

    pub(super) fn is_in_json(&self) -> bool {
        self.text.as_str().trim_start().starts_with('{')
    }

    fn written(&self) -> &str {
        self.text.as_str().get(self.span.clone()).unwrap_or_default()
    }
}
