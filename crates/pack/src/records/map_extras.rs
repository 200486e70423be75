//! What a map may have beyond its own record. Most have none of it, and their packs open in any release.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprigg_diagnostic::quote;
use sprigg_grid::PixelSize;
use sprigg_tilemap::{Enumeration, Fit, Layer, LayerContent, LayerMode, Map, ObjectLayer, ObjectPicture};

use super::object::Finite;
use crate::PackedMap;
use crate::wire::{Put, Reader, Result, Take, Writer, fields, invalid, keywords, unknown};

keywords!(LayerMode);

fields! {
    Enumeration { values, is_flags } = Self::default();
    MapExtras { size, layers, objects, enums_of, enums };
    LayerExtras { layer, mode, parallax_scale, image_scale };
    ObjectExtras { layer, object, opacity, picture };
}

pub(crate) struct MapExtras {
    size: Option<PixelSize>,
    layers: Vec<LayerExtras>,
    objects: Vec<ObjectExtras>,
    /// The id of an earlier map whose enums it shares.
    enums_of: Option<String>,
    enums: BTreeMap<String, Enumeration>,
}

struct LayerExtras {
    layer: u32,
    mode: LayerMode,
    parallax_scale: Option<Finite>,
    image_scale: Option<(Finite, Finite)>,
}

struct ObjectExtras {
    layer: u32,
    object: u32,
    opacity: Finite,
    picture: Option<ObjectPicture>,
}

impl MapExtras {
    /// `earlier` is the map that was written last, with its id.
    pub(crate) fn of(map: &Map, earlier: Option<(&String, &Map)>) -> Option<Self> {
        let (mut layers, mut objects) = (Vec::new(), Vec::new());
        for (layer, it) in (0..).zip(&map.layers) {
            let (mode, parallax_scale) = (it.mode, it.parallax_scale.map(Finite));
            let image_scale = it.image().and_then(|image| image.scale).map(|[x, y]| (Finite(x), Finite(y)));
            if mode != LayerMode::Normal || parallax_scale.is_some() || image_scale.is_some() {
                layers.push(LayerExtras { layer, mode, parallax_scale, image_scale });
            }
            for (object, it) in (0..).zip(it.objects().into_iter().flat_map(ObjectLayer::objects)) {
                if it.opacity != 1.0 || it.picture.is_some() {
                    objects.push(ObjectExtras {
                        layer,
                        object,
                        opacity: Finite(it.opacity),
                        picture: it.picture,
                    });
                }
            }
        }
        let has_any = map.size.is_some() || layers.len() + objects.len() + map.enums.len() > 0;
        let enums_of = earlier
            .filter(|(_, it)| !map.enums.is_empty() && it.enums == map.enums)
            .map(|(id, _)| id.clone());
        has_any.then(|| Self {
            size: map.size,
            layers,
            objects,
            enums: if enums_of.is_some() { BTreeMap::new() } else { BTreeMap::clone(&map.enums) },
            enums_of,
        })
    }

    pub(crate) fn add_to(self, id: &str, maps: &mut BTreeMap<String, PackedMap>) -> Result<()> {
        let missing = |id: &str| invalid(format!("no earlier section is the map {}", quote(id)));
        let enums = match &self.enums_of {
            Some(other) => maps.get(other).ok_or_else(|| missing(other))?.map.enums.clone(),
            None => self.enums.into(),
        };
        let map = Arc::make_mut(&mut maps.get_mut(id).ok_or_else(|| missing(id))?.map);
        let lacks = |what: &str| invalid(format!("the map has no such {what}"));
        for extras in self.layers {
            let layer = map.layers.get_mut(extras.layer as usize).ok_or_else(|| lacks("layer"))?;
            (layer.mode, layer.parallax_scale) = (extras.mode, extras.parallax_scale.map(|it| it.0));
            if let LayerContent::Image(image) = &mut layer.content {
                image.scale = extras.image_scale.map(|(x, y)| [x.0, y.0]);
            }
        }
        for ObjectExtras { layer, object, opacity, picture } in self.objects {
            let objects = map.layers.get_mut(layer as usize).and_then(Layer::objects_mut);
            objects
                .and_then(|all| {
                    all.edit(object as usize, |it| (it.opacity, it.picture) = (opacity.0, picture))
                })
                .ok_or_else(|| lacks("object"))?;
        }
        (map.size, map.enums) = (self.size, enums);
        Ok(())
    }
}

const PLAIN_FITS: [Fit; 6] =
    [Fit::Stretch, Fit::Inside, Fit::Cover, Fit::Cropped, Fit::Uncropped, Fit::Repeat];

impl Put for ObjectPicture {
    fn put(&self, out: &mut Writer) {
        out.put((self.tile, Finite(self.pivot.x), Finite(self.pivot.y)));
        match (self.fit, PLAIN_FITS.iter().position(|&fit| fit == self.fit)) {
            (_, Some(number)) => out.put(number as u8),
            (Fit::NineSlice(borders), _) => out.put((6_u8, borders)),
            _ => out.refuse("this way of fitting a picture"),
        };
    }
}

impl Take for ObjectPicture {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let (tile, Finite(x), Finite(y)) = input.take()?;
        let fit = match input.take()? {
            6 => Fit::NineSlice(input.take()?),
            other => *PLAIN_FITS.get(usize::from(other)).ok_or_else(|| unknown("fit", other))?,
        };
        let mut picture = Self::new(tile, fit);
        (picture.pivot.x, picture.pivot.y) = (x, y);
        Ok(picture)
    }
}
