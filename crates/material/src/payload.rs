use std::collections::BTreeMap;

/// What a material tells one backend. Only that backend interprets it.
///
/// ```
/// use sprigg_material::Payload;
///
/// let opengl = Payload::map([("parameters", Payload::map([("image", "u_image")]))]);
/// assert_eq!(opengl.get("parameters").and_then(|all| all.get("image")), Some(&"u_image".into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Payload {
    /// Nothing.
    Null,
    /// True or false.
    Bool(bool),
    /// A number written without a fraction or an exponent.
    Integer(i128),
    /// Any other number.
    Float(f64),
    /// Text.
    String(String),
    /// Values in order.
    List(Vec<Payload>),
    /// Values by name.
    Map(BTreeMap<String, Payload>),
}

impl Payload {
    /// A map from pairs.
    pub fn map(members: impl IntoIterator<Item = (impl Into<String>, impl Into<Self>)>) -> Self {
        Self::Map(members.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }

    /// A member, if this is a map and has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        if let Self::Map(members) = self { members.get(name) } else { None }
    }
}

impl From<&str> for Payload {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}
