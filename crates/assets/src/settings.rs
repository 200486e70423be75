//! Looking up emitters and lights. Both are values, so ask again after a reload.

use sprigg_pack::PackedSettings;
#[cfg(feature = "lights")]
use sprigg_render::lights::{Light, Lighting};
#[cfg(feature = "particles")]
use sprigg_render::{Sprite, particles::Emissions, particles::Emitter};

use crate::assets::Drawable;
use crate::internal::{self, Kind};
use crate::{AssetError, Assets};

impl Assets {
    fn settings(&self, kind: Kind, id: &str) -> Result<PackedSettings, AssetError> {
        self.drawable(kind, id, |it| match it {
            Drawable::Settings(settings) if it.kind() == kind => Some(settings.clone()),
            _ => None,
        })
    }
}

#[cfg(feature = "particles")]
impl Assets {
    /// The emitter `namespace:name`, and the sprite that it shows if it names one.
    ///
    /// # Errors
    /// If no emitter has this id, or its sprite is not here.
    pub fn emitter(&self, id: &str) -> Result<(Emitter, Option<Sprite>), AssetError> {
        let emitter: Emitter = internal::made_of(&self.settings(Kind::Emitter, id)?)?;
        let sprite =
            Some(&emitter.sprite).filter(|id| !id.is_empty()).map(|id| self.sprite(id)).transpose()?;
        Ok((emitter, sprite))
    }

    /// Every emitter that has a [mark](Emitter::mark), ready for marks to start.
    ///
    /// # Errors
    /// If the sprite of one is not here.
    pub fn emissions(&self) -> Result<Emissions<Option<Sprite>>, AssetError> {
        let (mut emissions, mut ids) = (Emissions::default(), Vec::new());
        ids.extend(
            self.cache
                .read()
                .drawables
                .iter()
                .filter(|it| it.1.drawable.kind() == Kind::Emitter)
                .map(|it| it.0.clone()),
        );
        ids.sort();
        for id in &ids {
            if !internal::made_of::<Emitter>(&self.settings(Kind::Emitter, id)?)?.mark.is_empty() {
                let (emitter, sprite) = self.emitter(id)?;
                emissions.add(emitter, sprite)?;
            }
        }
        Ok(emissions)
    }
}

#[cfg(feature = "lights")]
impl Assets {
    /// The light `namespace:name`.
    ///
    /// # Errors
    /// If no light has this id.
    pub fn light(&self, id: &str) -> Result<Light, AssetError> {
        internal::light_of(&self.settings(Kind::Light, id)?)
    }

    /// The lights that are placed in a map.
    ///
    /// # Errors
    /// As for [`Lighting::of_map`].
    pub fn lighting(&self, map: &sprigg_tilemap::Map) -> Result<Lighting, AssetError> {
        Ok(Lighting::of_map(map, |id| self.light(id).ok())?)
    }
}
