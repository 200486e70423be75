//! What a map may have beyond its own record. Most have none of it, and their packs open in any release.

use sprigg_tilemap::{Enumeration, Layer, LayerMode, Map, ObjectLayer};

use super::object::Finite;
use crate::wire::{Result, fields, invalid, keywords};

keywords!(LayerMode);

fields! {
    Enumeration { values, is_flags } = Self::default();
    MapExtras { modes, opacities, enums };
}

pub(crate) struct MapExtras {
    /// By layer.
    modes: Vec<(u32, LayerMode)>,
    /// By layer and object.
    opacities: Vec<(u32, u32, Finite)>,
    enums: Vec<(String, Enumeration)>,
}

impl MapExtras {
    pub(crate) fn of(map: &Map) -> Option<Self> {
        let (mut modes, mut opacities) = (Vec::new(), Vec::new());
        for (at, layer) in (0..).zip(&map.layers) {
            modes.extend((layer.mode != LayerMode::Normal).then_some((at, layer.mode)));
            let objects = (0..).zip(layer.objects().into_iter().flat_map(ObjectLayer::objects));
            opacities.extend(
                objects.filter(|it| it.1.opacity != 1.0).map(|(index, it)| (at, index, Finite(it.opacity))),
            );
        }
        let has_any = modes.len() + opacities.len() + map.enums.len() > 0;
        has_any.then(|| Self { modes, opacities, enums: map.enums.clone().into_iter().collect() })
    }

    pub(crate) fn add_to(self, map: &mut Map) -> Result<()> {
        let lacks = |what: &str| invalid(format!("the map has no such {what}"));
        for (at, mode) in self.modes {
            map.layers.get_mut(at as usize).ok_or_else(|| lacks("layer"))?.mode = mode;
        }
        for (at, index, Finite(opacity)) in self.opacities {
            let objects = map.layers.get_mut(at as usize).and_then(Layer::objects_mut);
            objects
                .and_then(|all| all.edit(index as usize, |it| it.opacity = opacity))
                .ok_or_else(|| lacks("object"))?;
        }
        map.enums.extend(self.enums);
        Ok(())
    }
}
