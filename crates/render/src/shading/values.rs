use std::sync::Arc;

use sprigg_material::{Literal, Sampling};

use crate::Texture;

/// Values for a material's or an effect's parameters, by key. Clones share them until one changes.
///
/// ```
/// # use sprigg_render::Values;
/// let values = Values::new().with("time", 1.5).with("glow", [1.0, 0.8, 0.2]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Values(Option<Arc<Vec<Keyed>>>);

type Keyed = (Arc<str>, Value);

impl Values {
    /// No values.
    pub const fn new() -> Self {
        Self(None)
    }

    /// These values and one more, which replaces any with its key.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets a value. Changing one that no list or clone still holds allocates nothing.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let entries = Arc::make_mut(self.0.get_or_insert_default());
        match entries.iter_mut().find(|(known, _)| **known == *key) {
            Some((_, old)) => *old = value.into(),
            None => entries.push((key.into(), value.into())),
        }
    }

    /// The value for a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find_map(|(known, value)| (known == key).then_some(value))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(key, value)| (&**key, value))
    }
}

/// What a parameter is given. Numbers, float arrays, [`Literal`]s and [`ImageBinding`]s convert to one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// For anything but a sampler.
    Literal(Literal),
    /// For a `sampler2d`.
    Image(ImageBinding),
}

impl<T: Into<Literal>> From<T> for Value {
    fn from(literal: T) -> Self {
        Self::Literal(literal.into())
    }
}

impl From<ImageBinding> for Value {
    fn from(image: ImageBinding) -> Self {
        Self::Image(image)
    }
}

/// A texture on a texture unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageBinding {
    /// What is read.
    pub texture: Texture,
    /// Below [`UNITS`](Self::UNITS), and different for each sampler of a draw. The draw's own image
    /// is on unit 0 unless its style moves it.
    pub unit: u32,
    /// How it is read. This beats the material's sampling, which beats the texture's own.
    pub sampling: Option<Sampling>,
}

impl ImageBinding {
    /// How many texture units there are: what every driver has, less one that backends keep.
    pub const UNITS: u32 = 31;

    /// A texture on a unit, sampled as the material or the texture says.
    pub fn new(texture: &Texture, unit: u32) -> Self {
        Self { texture: texture.clone(), unit, sampling: None }
    }

    /// The same binding with its own sampling.
    #[must_use]
    pub fn with_sampling(self, sampling: Sampling) -> Self {
        Self { sampling: Some(sampling), ..self }
    }
}
