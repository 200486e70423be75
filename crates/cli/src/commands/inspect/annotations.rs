//! What an artist adds to a sheet or a map: slices, user data and custom properties.

use std::fmt;

use serde::Serialize;
use sprigg::grid::WorldVector;
use sprigg::sheet::{self, CanvasRect, UserData};

use crate::json::{Values, hex, values};

#[derive(Serialize)]
pub(super) struct Slice {
    pub(super) name: String,
    pub(super) keys: Vec<Key>,
    pub(super) data: Option<Data>,
}

#[derive(Serialize)]
pub(super) struct Key {
    pub(super) frame: u32,
    pub(super) bounds: [i64; 4],
    pub(super) center: Option<[i64; 4]>,
    pub(super) pivot: Option<[i32; 2]>,
}

#[derive(Serialize)]
pub(super) struct Data {
    text: Option<String>,
    color: Option<String>,
    properties: Values,
}

pub(super) fn slice(slice: &sheet::Slice) -> Slice {
    let four = |rect: CanvasRect| [rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into()];
    let keys = slice.keys().iter().map(|key| Key {
        frame: key.frame.0,
        bounds: four(key.bounds),
        center: key.center.map(four),
        pivot: key.pivot.map(|pivot| [pivot.x, pivot.y]),
    });
    Slice { name: slice.name().into(), keys: keys.collect(), data: data(slice.data()) }
}

pub(super) fn data(data: &UserData) -> Option<Data> {
    (*data != UserData::default()).then(|| Data {
        text: data.text.clone(),
        color: data.color.map(hex),
        properties: values(&data.properties),
    })
}

pub(super) fn listed(values: &Values) -> String {
    values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join("; ")
}

/// As editors show it, with y down and no negative zero.
pub(super) fn downward(offset: WorldVector) -> [f32; 2] {
    [offset.x + 0.0, 0.0 - offset.y]
}

/// The text and the properties. Editors give nearly everything a colour, so that is left out.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let properties = (!self.properties.is_empty()).then(|| listed(&self.properties));
        f.write_str(&self.text.clone().into_iter().chain(properties).collect::<Vec<_>>().join("; "))
    }
}
