//! TexturePacker's hash JSON. The fields are its keys.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};
use sprigg_atlas::{Atlas, Location};
use sprigg_grid::PixelSize;
use sprigg_sheet::CanvasRect;

use crate::extras::Extras;
use crate::sprites::{NamedFrame, Sprites};

/// What `meta.app` says of an atlas that was written here.
pub const APP: &str = "sprigg";

/// What the pages' files are called: `NAME.json` and `NAME.png`, then `NAME-1.json` and `NAME-1.png`, and so on.
#[derive(Clone, Debug)]
pub struct PageNames {
    /// `NAME`.
    pub stem: String,
    /// The first page's JSON, which is the one that a game opens.
    pub first: String,
}

impl PageNames {
    /// The name of a page's JSON.
    pub fn json(&self, page: usize) -> String {
        if page == 0 {
            self.first.clone()
        } else {
            self.name(page, self.first.rsplit('.').next().unwrap_or_default())
        }
    }

    /// The name of a page's image.
    pub fn image(&self, page: usize) -> String {
        self.name(page, "png")
    }

    fn name(&self, page: usize, extension: &str) -> String {
        let stem = &self.stem;
        if page == 0 { format!("{stem}.{extension}") } else { format!("{stem}-{page}.{extension}") }
    }
}

#[derive(Serialize)]
struct Export<'a> {
    #[serde(serialize_with = "in_order")]
    frames: Vec<(&'a str, Entry)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    animations: BTreeMap<&'a str, Vec<&'a str>>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// Its size is the upright one, even if it is stored turned.
    frame: Rect,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Rect,
    source_size: Size,
    pivot: Point,
    /// The same point, under the name that Pixi reads.
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<Milliseconds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale9_borders: Option<Rect>,
}

#[derive(Serialize)]
struct Meta<'a> {
    app: &'static str,
    version: &'static str,
    image: String,
    format: &'static str,
    size: Size,
    scale: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_multi_packs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprigg: Option<&'a Extras>,
}

#[derive(Serialize)]
pub(crate) struct Rect {
    x: i64,
    y: i64,
    w: u32,
    h: u32,
}

#[derive(Serialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Clone, Copy, Serialize)]
struct Point {
    x: f32,
    y: f32,
}

/// The file of each page.
pub(crate) fn pages(sprites: &Sprites, atlas: &Atlas, names: &PageNames) -> serde_json::Result<Vec<Vec<u8>>> {
    let total = atlas.pages().len();
    let exports = atlas.pages().iter().enumerate().map(|(number, page)| Export {
        frames: Vec::new(),
        animations: BTreeMap::new(),
        meta: Meta {
            app: APP,
            version: "1.0",
            image: names.image(number),
            format: "RGBA8888",
            size: page.image().size().into(),
            scale: "1",
            related_multi_packs: (0..total).filter(|&it| it != number).map(|it| names.json(it)).collect(),
            sprigg: Some(&sprites.extras).filter(|extras| number == 0 && !extras.is_empty()),
        },
    });
    let mut exports: Vec<_> = exports.collect();
    let location = |frame: &NamedFrame| &atlas.locations()[frame.picture];
    for frame in &sprites.frames {
        exports[location(frame).page().0 as usize].frames.push((&frame.name, entry(frame, location(frame))));
    }
    for (name, steps) in &sprites.animations {
        // Some engines look for an animation's frames only in the file that lists it.
        let page = location(&sprites.frames[steps[0]]).page().0 as usize;
        exports[page].animations.insert(name, steps.iter().map(|&at| &*sprites.frames[at].name).collect());
    }
    exports.iter().map(|export| Ok((serde_json::to_string_pretty(export)? + "\n").into_bytes())).collect()
}

fn entry(frame: &NamedFrame, location: &Location) -> Entry {
    let (stored, content) = (location.rect(), location.content());
    let at = |x: u32, y: u32| Rect { x: x.into(), y: y.into(), w: content.width, h: content.height };
    let pivot = Point { x: frame.pivot.x, y: frame.pivot.y };
    Entry {
        frame: at(stored.x, stored.y),
        rotated: location.is_turned(),
        trimmed: location.is_trimmed(),
        sprite_source_size: at(content.x, content.y),
        source_size: location.logical_size().into(),
        pivot,
        anchor: frame.is_anchored.then_some(pivot),
        duration: frame.duration.map(Milliseconds),
        scale9_borders: frame.center.map(Rect::from),
    }
}

/// A whole number where that is exact. Twelve frames a second are not, and rounding each would change the speed.
pub(crate) struct Milliseconds(pub(crate) Duration);

impl Serialize for Milliseconds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let micros = (self.0.as_nanos() + 500) / 1000;
        if micros.is_multiple_of(1000) {
            out.serialize_u64((micros / 1000) as u64)
        } else {
            out.serialize_f64(micros as f64 / 1000.0)
        }
    }
}

impl From<CanvasRect> for Rect {
    fn from(rect: CanvasRect) -> Self {
        Self { x: rect.x.into(), y: rect.y.into(), w: rect.width, h: rect.height }
    }
}

impl From<PixelSize> for Size {
    fn from(size: PixelSize) -> Self {
        Self { w: size.width, h: size.height }
    }
}

fn in_order<S: Serializer>(frames: &[(&str, Entry)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(frames.iter().map(|(name, entry)| (name, entry)))
}
