use super::checker::Object;

/// The fields of one JSON object that a [`PixelRecord`](super::PixelRecord) does not know, kept as they
/// were written.
#[derive(Clone, Debug, Default)]
pub struct UnknownFields(pub(super) Box<[UnknownField]>);

#[derive(Clone, Debug)]
pub(super) struct UnknownField {
    /// How many known fields are written before it.
    pub(super) position: usize,
    /// With its quotes and escapes.
    pub(super) key: Box<str>,
    pub(super) json: Box<str>,
}

impl UnknownFields {
    pub(super) fn of(object: &Object<'_>) -> Self {
        let fields = object.others.iter().map(|other| UnknownField {
            position: other.position,
            key: other.key.json.into(),
            json: other.value.json.into(),
        });
        Self(fields.collect())
    }

    /// The JSON text of a field's value. Of two with one name, the last counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named =
            |field: &&UnknownField| serde_json::from_str::<String>(&field.key).is_ok_and(|key| key == name);
        self.0.iter().rfind(is_named).map(|field| &*field.json)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|field| (&*field.key, &*field.json))
    }
}

/// The same fields in the same order, wherever they sit among the known ones.
impl PartialEq for UnknownFields {
    fn eq(&self, other: &Self) -> bool {
        self.pairs().eq(other.pairs())
    }
}

impl Eq for UnknownFields {}
