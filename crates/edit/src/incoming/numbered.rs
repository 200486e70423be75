//! Whether numbered images are the frames of one sprite.

use std::borrow::Cow;
use std::path::Path;

use sprigg_diagnostic::{Report, quote};
use sprigg_import::{SheetOptions, read_sheet};
use sprigg_source::{Directory, Limits, ReadError, Source};

/// Why images, in order of their numbers, do not look like frames.
pub(super) fn objection(images: &[(u128, &Path)], limits: &Limits) -> Option<&'static str> {
    let header = |file: &Path| {
        let file = Directory::new(file).unconfined();
        let sheet = read_sheet(&file, "", &SheetOptions::default(), limits).ok()?.sheet;
        Some((sheet.frames().len(), *sheet.pages().first()?))
    };
    // One that cannot be read is refused either way.
    let headers: Vec<_> = images.iter().filter_map(|(_, file)| header(file)).collect();
    if headers.iter().any(|header| header.0 > 1) {
        Some("some are animated")
    } else if headers.windows(2).any(|pair| pair[0].1 != pair[1].1) {
        Some("their sizes differ")
    } else if images.windows(2).any(|pair| pair[1].0 - pair[0].0 != 1) {
        Some("their numbers do not count up by one")
    } else {
        None
    }
}

/// Says what was made of images that nothing said to take one way or the other.
pub(super) fn note(images: &[(u128, &Path)], objection: Option<&str>) -> String {
    let [first, last] = [0, images.len() - 1].map(|at| quote(&images[at].1.to_string_lossy()));
    let all = format!("the {} images from {first} to {last}", images.len());
    match objection {
        Some(why) => format!("{all} are a sprite each, as {why}; `--sequence` makes them the frames of one"),
        None => format!("{all} are the frames of one sprite; `--separate` makes a sprite of each"),
    }
}

/// A folder that lists only the frames given, whatever else is beside them.
pub(super) struct Frames<'a> {
    pub(super) folder: &'a Directory,
    /// In ascending order.
    pub(super) names: Vec<String>,
}

impl Source for Frames<'_> {
    fn list(&self, _: &Limits, _: &mut Report) -> Vec<String> {
        self.names.clone()
    }

    fn read(&self, path: &str, limits: &Limits) -> Result<Cow<'_, [u8]>, ReadError> {
        self.folder.read(path, limits)
    }

    fn root(&self) -> &[String] {
        self.folder.root()
    }

    fn display(&self, path: &str) -> String {
        self.folder.display(path)
    }
}
