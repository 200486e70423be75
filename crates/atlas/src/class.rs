use std::borrow::Cow;
use std::fmt;

/// A kind of picture, such as `interface` or `map`. Pictures of different classes never share a page.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AtlasClass(Cow<'static, str>);

impl AtlasClass {
    /// The class named `default`, of pictures that ask for no other.
    pub const DEFAULT: Self = Self::from_static("default");

    /// The class of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(Cow::Owned(name.into()))
    }

    /// The class of this name, as a constant.
    pub const fn from_static(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Default for AtlasClass {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl From<&str> for AtlasClass {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl fmt::Display for AtlasClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
