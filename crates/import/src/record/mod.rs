//! The JSON of layered pixel records, and of platform packs.

mod checker;
mod coloring;
mod platform;
mod read;
mod unknown;
mod write;

use std::fmt;

use sprigg_pixels::Drawing;

pub use self::platform::read_platform;
pub use self::read::read_record;
pub(crate) use self::read::{at_mode, at_pixel, parse};
pub use self::unknown::UnknownFields;

/// A [`Drawing`] with all else that its file held, so that it can be edited and written back.
///
/// ```
/// use sprigg_grid::PixelSize;
/// use sprigg_import::{SheetOptions, read_record};
///
/// let file = br#"{ "w": 1, "h": 1, "frames": [
///     { "hold": 1.50, "layers": [{ "pixels": [4294967295], "visible": true }] }
/// ] }"#;
/// let mut record = read_record("dot.json", file, &Default::default())?;
/// record.drawing_mut().resize(PixelSize::new(2, 1))?;
/// record.drawing_mut().duplicate_frame(0)?;
///
/// let image = record.drawing().composite(1, &record.coloring(&SheetOptions::default())?)?;
/// assert_eq!(image.bytes(), [255, 255, 255, 255, 0, 0, 0, 0]);
/// assert_eq!(record.to_json().matches(r#""hold": 1.50"#).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelRecord {
    drawing: Drawing<UnknownFields>,
    mode: Mode,
    unknown: UnknownFields,
    wrapper: Option<Wrapper>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Mode {
    Missing,
    Null,
    Named(String),
}

/// The object around `data`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Wrapper {
    id: Option<RecordId>,
    unknown: UnknownFields,
}

impl PixelRecord {
    /// A record with no id and no mode.
    pub fn new(drawing: Drawing<UnknownFields>) -> Self {
        Self { drawing, mode: Mode::Missing, unknown: UnknownFields::default(), wrapper: None }
    }

    /// Its id. The data alone has none.
    pub fn id(&self) -> Option<&RecordId> {
        self.wrapper.as_ref()?.id.as_ref()
    }

    /// Gives it an id, so that it is written as `id` and `data`.
    pub fn set_id(&mut self, id: RecordId) {
        self.wrapper.get_or_insert_default().id = Some(id);
    }

    /// The platform mode that it names, as written.
    pub fn mode(&self) -> Option<&str> {
        match &self.mode {
            Mode::Named(name) => Some(name),
            Mode::Missing | Mode::Null => None,
        }
    }

    /// Names a mode, or none. The pixels' values stay as they are.
    pub fn set_mode(&mut self, mode: Option<&str>) {
        if mode != self.mode() {
            self.mode = mode.map_or(Mode::Missing, |name| Mode::Named(name.into()));
        }
    }

    /// The frames and layers.
    pub const fn drawing(&self) -> &Drawing<UnknownFields> {
        &self.drawing
    }

    /// The frames and layers, to edit.
    pub const fn drawing_mut(&mut self) -> &mut Drawing<UnknownFields> {
        &mut self.drawing
    }
}

/// The id of a [`PixelRecord`]: 32 hexadecimal digits, in the letter case that they were written in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(Box<str>);

impl RecordId {
    /// `None` unless `id` is 32 hexadecimal digits.
    pub fn new(id: &str) -> Option<Self> {
        (id.len() == 32 && id.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(id.into()))
    }

    /// The digits.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
