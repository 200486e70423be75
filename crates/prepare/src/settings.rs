//! Emitters and lights. They are kept as their values, so a game that uses neither links neither.

#[cfg(feature = "lights")]
use sprigg_lights::{Light, LightPicture, Lighting};
use sprigg_pack::PackedSettings;
#[cfg(feature = "particles")]
use sprigg_particles::Emitter;

use crate::Prepared;
#[cfg(any(feature = "lights", feature = "particles"))]
use crate::{AssetError, kind::Kind, kind::failed_lookup, sheet::settings::Settings};

/// An emitter or a light of a [`Prepared`] tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedSettings {
    /// `namespace:name`
    pub id: String,
    /// What it is.
    pub settings: PackedSettings,
    /// The path of the imports file that defines it, from the tree's root. One from a pack has none.
    pub document: String,
}

impl Prepared {
    /// Every emitter and light, in order of id.
    pub fn settings(&self) -> &[PreparedSettings] {
        &self.settings
    }

    pub(crate) fn find_settings(&self, id: &str) -> Option<&PackedSettings> {
        Some(&self.settings[self.settings.binary_search_by_key(&id, |it| &it.id).ok()?].settings)
    }

    #[cfg(any(feature = "lights", feature = "particles"))]
    fn settings_of(&self, kind: Kind, id: &str) -> Result<&PackedSettings, AssetError> {
        self.find_settings(id)
            .filter(|it| Kind::of_settings(it) == kind)
            .ok_or_else(|| failed_lookup(kind.noun(), id, self.ids()))
    }

    /// An emitter.
    ///
    /// # Errors
    /// If none has this id.
    #[cfg(feature = "particles")]
    pub fn emitter(&self, id: &str) -> Result<Emitter, AssetError> {
        made_of(self.settings_of(Kind::Emitter, id)?)
    }

    /// A light.
    ///
    /// # Errors
    /// If none has this id.
    #[cfg(feature = "lights")]
    pub fn light(&self, id: &str) -> Result<Light, AssetError> {
        light_of(self.settings_of(Kind::Light, id)?)
    }

    /// The lights that are placed in a map.
    ///
    /// # Errors
    /// As for [`Lighting::of_map`].
    #[cfg(feature = "lights")]
    pub fn lighting(&self, map: &sprigg_tilemap::Map) -> Result<Lighting, AssetError> {
        Ok(Lighting::of_map(map, |id| self.light(id).ok())?)
    }
}

/// # Errors
/// Only for a pack that a later release or another program made.
#[cfg(any(feature = "lights", feature = "particles"))]
pub fn made_of<T: Settings>(settings: &PackedSettings) -> Result<T, AssetError> {
    T::from_properties(&settings.values).map_err(|mut problems| problems.swap_remove(0).into())
}

/// # Errors
/// Likewise, or if its picture cannot be read.
#[cfg(feature = "lights")]
pub fn light_of(settings: &PackedSettings) -> Result<Light, AssetError> {
    let mut light: Light = made_of(settings)?;
    light.picture = settings
        .picture
        .as_ref()
        .map(|page| page.read().map(|image| LightPicture::new(&image)))
        .transpose()?;
    Ok(light)
}
