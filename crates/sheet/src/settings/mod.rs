//! Values that an artist tunes, such as a light or an emitter. Each lists its fields once, and files, maps, packs and the
//! viewer all work from that list.

mod setting;

use std::collections::BTreeMap;
use std::fmt;

pub use self::setting::{Burst, Choice, Setting, Spread};
use crate::Property;

/// A value whose fields can be listed, checked, and read from properties.
pub trait Settings: Clone + Default {
    /// What messages call one.
    const NOUN: &'static str;

    /// Every field, with its key.
    fn settings(&mut self) -> Vec<(&'static str, Setting<'_>)>;

    /// Those that the key `preset` can start from, by name.
    fn presets() -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// What is wrong between its fields, each with the key to blame.
    fn conflicts(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// Everything that is wrong with it.
    fn problems(&self) -> Vec<SettingError> {
        let mut copy = self.clone();
        let alone = copy.settings().into_iter().filter_map(|(key, setting)| Some((key, setting.problem()?)));
        let together = self.conflicts().into_iter().map(|(key, problem)| (key, problem.into()));
        alone.chain(together).map(|(key, problem)| SettingError::new::<Self>(key, problem)).collect()
    }

    /// Starts from the `preset` that these name, or from the default, and then [applies](Self::with_properties) them.
    ///
    /// # Errors
    /// With every problem. A key that it does not have is one.
    fn from_properties(properties: &BTreeMap<String, Property>) -> Result<Self, Vec<SettingError>> {
        let (presets, mut problems) = (Self::presets(), Vec::new());
        let (mut keys, mut start): (Vec<_>, _) =
            (Self::default().settings().iter().map(|it| it.0).collect(), 0);
        keys.extend(presets.first().map(|_| "preset"));
        for key in properties.keys().filter(|key| !keys.contains(&key.as_str())) {
            problems.push(SettingError {
                allowed: keys.clone(),
                ..SettingError::new::<Self>(key, "there is no such key".into())
            });
        }
        let choices: Vec<_> = presets.iter().zip(1..).map(|(preset, number)| (preset.0, number)).collect();
        let chosen = properties
            .get("preset")
            .filter(|_| !presets.is_empty())
            .map(|name| Setting::Choice(Choice::new(&mut start, choices)).set(name));
        problems
            .extend(chosen.and_then(Result::err).map(|problem| SettingError::new::<Self>("preset", problem)));
        let first =
            presets.into_iter().zip(1..).find(|it| it.1 == start).map(|it| it.0.1).unwrap_or_default();
        match first.with_properties(properties) {
            Ok(value) if problems.is_empty() => Ok(value),
            other => Err(problems.into_iter().chain(other.err().into_iter().flatten()).collect()),
        }
    }

    /// Sets each field that has a property of its name, in any letter case. Other properties are passed over.
    ///
    /// # Errors
    /// With every problem.
    fn with_properties(mut self, properties: &BTreeMap<String, Property>) -> Result<Self, Vec<SettingError>> {
        let mut problems = Vec::new();
        for (key, mut setting) in self.settings() {
            let given = properties
                .iter()
                .find(|(name, value)| name.eq_ignore_ascii_case(key) && **value != Property::Null);
            problems.extend(
                given
                    .and_then(|(_, value)| setting.set(value).err())
                    .map(|it| SettingError::new::<Self>(key, it)),
            );
        }
        problems.extend(self.problems());
        if problems.is_empty() { Ok(self) } else { Err(problems) }
    }

    /// Every field, as [`from_properties`](Self::from_properties) reads it back.
    fn to_properties(&self) -> BTreeMap<String, Property> {
        self.clone().settings().iter().map(|(key, setting)| ((*key).into(), setting.get())).collect()
    }
}

/// Why some [`Settings`] cannot be used.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingError {
    /// What they are of, such as `emitter`.
    pub noun: &'static str,
    /// The field at fault.
    pub key: String,
    /// What is wrong with it.
    pub problem: String,
    /// If the key is unknown, those that are known.
    pub allowed: Vec<&'static str>,
}

impl SettingError {
    /// A problem with one key of a `T`.
    pub fn new<T: Settings>(key: &str, problem: String) -> Self {
        Self { noun: T::NOUN, key: key.into(), problem, allowed: Vec::new() }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bad `{}` for this {}: {}", self.key.escape_debug(), self.noun, self.problem)
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for SettingError {}
