//! `sprigg-imports.json`, which gives ids to the files that manifest 2.0 cannot describe.

mod font;
mod map;
mod settings;
mod sprite;

use std::collections::BTreeMap;

use sprigg_diagnostic::{Report, Text};
use sprigg_source::Limits;

pub use self::font::{FontImport, ImportFace};
pub use self::map::{MapImport, TilesetImport};
pub use self::settings::SettingsImport;
pub use self::sprite::{ImportPlatform, SpriteImport};
pub(crate) use self::sprite::{byte_order_word, encoding_word};
use crate::read::{self, Outline};
use crate::{Id, Namespace, write};

/// A `sprigg-imports.json`: other tools' files, each under an id. This crate never opens them.
///
/// ```
/// use sprigg_manifest::{Imports, SpriteImport};
///
/// let mut imports = Imports::default();
/// imports.namespace = Some("game".parse()?);
/// imports.sprites.insert("game:hero".parse()?, SpriteImport::new("art/hero.aseprite".parse()?));
/// assert!(imports.to_json()?.contains(r#""hero": "art/hero.aseprite""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Imports {
    /// `$schema`, a hint for editors. It is never opened.
    pub schema: Option<String>,
    /// The namespace that the file's keys may leave out. Changing it here changes no id.
    pub namespace: Option<Namespace>,
    /// The sprites.
    pub sprites: BTreeMap<Id, SpriteImport>,
    /// The tilesets.
    pub tilesets: BTreeMap<Id, TilesetImport>,
    /// The maps.
    pub maps: BTreeMap<Id, MapImport>,
    /// The fonts.
    pub fonts: BTreeMap<Id, FontImport>,
    /// The particle emitters.
    pub emitters: BTreeMap<Id, SettingsImport>,
    /// The lights.
    pub lights: BTreeMap<Id, SettingsImport>,
    /// How many pixels wide a bevel is made for sprites and tilesets with no normal map, by a pattern of their ids in which
    /// `*` stands for any text. The longest pattern that matches counts.
    pub bevels: BTreeMap<String, u32>,
}

impl Imports {
    /// The exact name that makes a file a list of imports.
    pub const FILE_NAME: &str = "sprigg-imports.json";

    /// The version that is written, and the newest that is read.
    pub const VERSION: u32 = 1;

    /// Reads the file on its own, without looking for the files that it lists.
    ///
    /// If the report has errors, the value is missing or lacks the broken entries.
    pub fn read(text: &Text, limits: &Limits) -> (Option<Self>, Report) {
        let mut report = Report::new();
        (read::imports(text, limits, &mut Outline::default(), &mut report).ok(), report)
    }

    /// The text of its file, which reads back equal.
    ///
    /// # Errors
    ///
    /// With every problem, if that would not be valid. Each is shown in the JSON that it would be.
    pub fn to_json(&self) -> Result<String, Report> {
        let json = write::imports(self);
        let (_, report) = Self::read(&Text::new(Self::FILE_NAME, json.as_str()), &Limits::default());
        if report.has_errors() { Err(report) } else { Ok(json) }
    }
}
