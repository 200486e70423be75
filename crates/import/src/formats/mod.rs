//! The one way in: what a format is, and the list of them.

mod built_in;
mod imported;
mod importer;
mod job;
mod maps;
mod probe;

use std::fmt;
use std::sync::Arc;

use sprigg_diagnostic::Diagnostic;
use sprigg_source::paths::has_extension;

pub use self::imported::{AssetKind, FormatId, Imported};
pub use self::importer::{Importer, Missing};
pub use self::job::Job;
pub use self::maps::{ImportedImage, ImportedMap, ImportedTileset, ImportedWangSet, ImportedWorld};
pub use self::probe::Probe;

/// One kind of file. Add yours to [`Formats`], and it works in trees, packs, the sprite cache and hot reload.
///
/// Options that are the format's own are fields of its value. Those that every sheet takes, such as a pivot and
/// tags, are applied for it.
///
/// ```
/// use sprigg_import::grid::{Anchor, PixelSize};
/// use sprigg_import::pixels::{Color, Image};
/// use sprigg_import::sheet::Sheet;
/// use sprigg_import::source::{Limits, Memory};
/// use sprigg_import::{AssetKind, Format, FormatId, Formats, Imported, Importer, Job};
///
/// /// A white bar, as long as its file.
/// struct Bar;
///
/// impl Format for Bar {
///     fn id(&self) -> FormatId { FormatId("bar") }
///     fn kind(&self) -> AssetKind { AssetKind::Sheet }
///     fn extensions(&self) -> &[&str] { &["bar"] }
///     fn read(&self, job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
///         let size = PixelSize::new(bytes.len() as u32, 1);
///         job.spend_pixels(size.area())?;
///         let sheet = Sheet::from_rects(size, [size.into()], Anchor::Center);
///         job.sheet(sheet, [Image::filled(size, Color::WHITE).into()])
///     }
/// }
///
/// let (formats, files) = (Formats::new().with(Bar), Memory::new().with("health.bar", b"====".as_slice()));
/// let read = Importer::new(&formats, &files, &Limits::default()).sheet("health.bar")?;
/// assert_eq!(read.sheet.pages(), [PixelSize::new(4, 1)]);
/// # Ok::<(), sprigg_import::diagnostic::Report>(())
/// ```
pub trait Format: Send + Sync {
    /// Its name for scripts.
    fn id(&self) -> FormatId;

    /// What a message calls one of its files, such as "a Tiled map".
    fn title(&self) -> &str {
        self.id().0
    }

    /// What its files hold.
    fn kind(&self) -> AssetKind;

    /// How its files' names end, in lower case and without the dot. A file that no format recognises goes to the first
    /// that has its extension, which can then say what is wrong with it.
    fn extensions(&self) -> &[&str];

    /// Whether a file is of this format. By default that goes by its extension.
    fn recognizes(&self, file: &Probe<'_>) -> bool {
        has_extension(file.path(), self.extensions())
    }

    /// Reads a file that holds `bytes`. Read any other through the `job`: that is how a pack and a watcher learn
    /// what this one needs. To give up, [report](Job::problem) why and give `None`.
    fn read(&self, job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported>;

    /// The source's paths of the files that one names without needing them to be drawn. They go wherever it does.
    fn links(&self, _job: &mut Job<'_>, _bytes: &[u8]) -> Vec<String> {
        Vec::new()
    }

    /// Why its files are refused, if the format is only known of, or needs a Cargo feature that is off.
    fn refusal(&self) -> Option<Diagnostic> {
        None
    }
}

/// The formats that files may be in: sprigg's own, after any that you add. Clones share them.
#[derive(Clone, Default)]
pub struct Formats(Vec<Arc<dyn Format>>);

impl Formats {
    /// Only sprigg's own.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a format, which is asked before all that are here.
    #[must_use]
    pub fn with(mut self, format: impl Format + 'static) -> Self {
        self.0.insert(0, Arc::new(format));
        self
    }

    /// All of them, in the order in which they are asked. That includes those which are [refused](Format::refusal).
    pub fn iter(&self) -> impl Iterator<Item = &dyn Format> {
        let built_in = built_in::ALL.iter().map(|format| format as &dyn Format);
        self.0.iter().map(|format| &**format as &dyn Format).chain(built_in)
    }

    /// The first that recognises a file, or else the first that has its extension.
    pub fn of(&self, file: &Probe<'_>) -> Option<&dyn Format> {
        self.iter().find(|format| format.recognizes(file)).or_else(|| self.named(file.path()))
    }

    /// What a file holds.
    ///
    /// # Errors
    /// If it is in no format, or in one that is [refused](Format::refusal).
    pub fn kind_of(&self, file: &Probe<'_>) -> Result<AssetKind, Diagnostic> {
        let format = self.of(file).map_or_else(|| built_in::last_resort(file, None), Ok)?;
        format.refusal().map_or(Ok(format.kind()), Err)
    }

    /// The first that has a path's extension.
    pub fn named(&self, path: &str) -> Option<&dyn Format> {
        self.iter().find(|format| has_extension(path, format.extensions()))
    }
}

impl fmt::Debug for Formats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Format::id)).finish()
    }
}
