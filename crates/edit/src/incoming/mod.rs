//! The files that are to be imported, read before any tree is touched.

mod convert;
mod detected;
mod files;
mod gather;
mod names;
mod numbered;
mod options;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use sprigg_diagnostic::Report;
use sprigg_import::{FormatId, SheetOption, SheetOptions};
use sprigg_manifest::Tileset;
use sprigg_source::Limits;

pub(crate) use self::files::{FileIndex, Files, digest};
pub(crate) use self::names::word;
pub(crate) use self::options::sprite_entry;
pub use self::options::{ImportOptions, Numbered};

/// Assets to [import](crate::Edit::import), in memory with every file that they refer to.
pub struct Incoming {
    pub(crate) assets: Vec<Asset>,
    pub(crate) files: Files,
    pub(crate) options: ImportOptions,
    pub(crate) warnings: Report,
    pub(crate) notes: Vec<String>,
    applicable: BTreeSet<SheetOption>,
}

pub(crate) struct Asset {
    /// The file that was given.
    pub(crate) given: PathBuf,
    /// A note on how its bare image seems to be laid out.
    pub(crate) seen: Option<String>,
    /// What it would be called.
    pub(crate) word: String,
    /// The name that `word` could not spell, if any.
    pub(crate) unspellable: Option<String>,
    /// The files that it is read from, which find one another by their places. The first is the one to list.
    pub(crate) files: Vec<FileIndex>,
    /// The highest folder that their paths pass through.
    pub(crate) top: PathBuf,
    pub(crate) form: Form,
}

/// What an asset becomes.
pub(crate) enum Form {
    Sprite {
        options: Box<SheetOptions>,
        palette: Option<FileIndex>,
        platform_pack: Option<FileIndex>,
    },
    Font {
        format: FormatId,
        fallbacks: Vec<FileIndex>,
    },
    Map,
    /// With all that a manifest would lose.
    Tileset {
        obstacles: Vec<String>,
    },
    /// A tileset that loses nothing as a manifest. Its one file is its image.
    Manifest(Box<Tileset>),
}

impl Incoming {
    /// Reads the files, and works out which of them belong together.
    ///
    /// A file that another one needs, such as a linked page or an export's image, makes no asset of its own. A
    /// map's tileset does, since only an asset has rules that a game can find.
    ///
    /// # Errors
    /// With the problems of every file that cannot be read, or whose options would leave some of its art out.
    pub fn read(
        files: &[impl AsRef<Path>],
        options: &ImportOptions,
        limits: &Limits,
    ) -> Result<Self, Report> {
        gather::read(&files.iter().map(AsRef::as_ref).collect::<Vec<_>>(), options, limits)
    }

    /// How many assets the files make.
    pub fn asset_count(&self) -> usize {
        self.assets.len()
    }

    /// Whether an option means something for any of the sheets.
    pub fn applies(&self, option: SheetOption) -> bool {
        self.applicable.contains(&option)
    }

    /// The format of each font.
    pub fn font_formats(&self) -> impl Iterator<Item = FormatId> {
        let format = |it: &Asset| if let Form::Font { format, .. } = it.form { Some(format) } else { None };
        self.assets.iter().filter_map(format)
    }
}

impl fmt::Debug for Incoming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.assets.iter().map(|asset| &asset.given)).finish()
    }
}

impl Form {
    pub(crate) const fn noun(&self) -> &'static str {
        match self {
            Self::Sprite { .. } => "sprite",
            Self::Font { .. } => "font",
            Self::Map => "map",
            Self::Tileset { .. } | Self::Manifest(_) => "tileset",
        }
    }

    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Self::Sprite { options, .. } if options.sequence)
    }
}
