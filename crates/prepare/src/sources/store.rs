//! Where a load keeps its images: in memory up to `resident_bytes`, and beyond that in a temporary file.
//!
//! Decoding the files again would need no disk, but they may have changed by then, and a page that was put
//! together from layers or frames has no file.

use std::borrow::Cow;
use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PixelRect, PixelSize};
use sprigg_pack::Page;
use sprigg_pixels::{Color, Image};
use sprigg_source::codes::UNREADABLE_FILE;

/// Rows that lie no further apart than this are read in one call, with what is between them.
const NEAR_BYTES: usize = 2048;

/// The folder for large temporary files. `/tmp` is often memory itself.
pub(crate) fn scratch_folder() -> PathBuf {
    let on_disk = PathBuf::from("/var/tmp");
    let serves = cfg!(target_os = "linux")
        && env::var_os("TMPDIR").is_none()
        && tempfile::tempfile_in(&on_disk).is_ok();
    if serves { on_disk } else { env::temp_dir() }
}

pub(crate) struct Store {
    /// How many more bytes may stay in memory. With none, no pixels are kept at all.
    room: Option<AtomicU64>,
    /// It has no name, so nothing else can change it, and it goes with its last image.
    file: OnceLock<Option<Arc<Mutex<File>>>>,
}

impl Store {
    pub(crate) const fn new(room: u64) -> Self {
        Self { room: Some(AtomicU64::new(room)), file: OnceLock::new() }
    }

    /// One that keeps only each image's size.
    pub(crate) const fn of_sizes() -> Self {
        Self { room: None, file: OnceLock::new() }
    }

    pub(crate) fn put(&self, image: Image) -> Stored {
        let Some(room) = &self.room else { return Stored::Dropped(image.size()) };
        let take = |room: u64| room.checked_sub(image.bytes().len() as u64);
        let fits = room.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok();
        // With no disk to be had, the load still works wherever the memory is there.
        (!fits).then(|| self.set_aside(&image)).flatten().unwrap_or_else(|| Stored::Here(image.into()))
    }

    fn set_aside(&self, image: &Image) -> Option<Stored> {
        let open = || Some(Arc::new(Mutex::new(tempfile::tempfile_in(scratch_folder()).ok()?)));
        let file = self.file.get_or_init(open).clone()?;
        let mut out = file.lock();
        let offset = out.seek(SeekFrom::End(0)).ok()?;
        out.write_all(image.bytes()).inspect_err(|_| _ = out.set_len(offset)).ok()?;
        drop(out);
        Some(Stored::Aside { size: image.size(), file, offset })
    }
}

/// An image of a [`Store`].
#[derive(Clone)]
pub(crate) enum Stored {
    Here(Arc<Image>),
    Aside { size: PixelSize, file: Arc<Mutex<File>>, offset: u64 },
    Dropped(PixelSize),
}

impl Stored {
    pub(crate) fn size(&self) -> PixelSize {
        match self {
            Self::Here(image) => image.size(),
            Self::Aside { size, .. } | Self::Dropped(size) => *size,
        }
    }

    /// Leaves only its size here.
    pub(crate) fn take(&mut self) -> Self {
        let size = self.size();
        std::mem::replace(self, Self::Dropped(size))
    }

    pub(crate) fn read(&self) -> Result<Cow<'_, Image>, Diagnostic> {
        match self {
            Self::Here(image) => Ok(Cow::Borrowed(image)),
            _ => self.crop(self.size().into()).map(Cow::Owned),
        }
    }

    pub(crate) fn into_image(self) -> Result<Image, Diagnostic> {
        match self {
            Self::Here(image) => Ok(Arc::unwrap_or_clone(image)),
            _ => self.crop(self.size().into()),
        }
    }

    pub(crate) fn into_page(self) -> Page {
        match self {
            Self::Here(image) => Page::whole(Arc::unwrap_or_clone(image)),
            _ => Page::deferred(self.size(), move || self.crop(self.size().into())),
        }
    }

    /// Reads little more than `area`, since a large sheet is cropped once for each of its frames.
    pub(crate) fn crop(&self, area: PixelRect) -> Result<Image, Diagnostic> {
        let outside = || io::Error::other(format!("{area} lies outside it"));
        let cropped = match self {
            Self::Here(image) => image.crop(area).ok_or_else(outside),
            Self::Aside { size, .. } if !size.contains(area) => Err(outside()),
            Self::Aside { size, file, offset } => read_area(&mut file.lock(), *offset, size.width, area),
            Self::Dropped(_) => Err(io::Error::other("this load kept no pixels")),
        };
        cropped.map_err(|cause| {
            Diagnostic::new(UNREADABLE_FILE, format!("cannot read back an image of {}: {cause}", self.size()))
        })
    }
}

/// A part of the image of this `width` that starts at `offset`.
fn read_area(file: &mut File, offset: u64, width: u32, area: PixelRect) -> io::Result<Image> {
    let (stride, wanted) = (width as usize * 4, area.width as usize * 4);
    let is_near = stride - wanted <= NEAR_BYTES;
    let read = if is_near { PixelRect { x: 0, width, ..area } } else { area };
    let mut image = Image::filled(read.size(), Color::CLEAR);
    let run = if is_near { image.bytes().len() } else { wanted };
    for (row, bytes) in (u64::from(read.y)..).zip(image.bytes_mut().chunks_mut(run.max(1))) {
        file.seek(SeekFrom::Start(offset + row * stride as u64 + u64::from(read.x) * 4))?;
        file.read_exact(bytes)?;
    }
    Ok((read != area).then(|| image.crop(PixelRect { y: 0, ..area })).flatten().unwrap_or(image))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_that_was_set_aside_crops_as_it_did() {
        let paint =
            |blue| Image::from_fn(PixelSize::new(700, 9), |at| Color::rgba(at.x as u8, at.y as u8, blue, 9));
        let (store, images) = (Store::new(700 * 9 * 4), [1, 2, 3].map(paint));
        let stored = images.clone().map(|image| store.put(image));
        assert!(matches!(stored, [Stored::Here(_), Stored::Aside { .. }, Stored::Aside { .. }]));
        for (image, stored) in images.iter().zip(&stored) {
            for [x, y, width, height] in
                [[0, 0, 700, 9], [0, 8, 700, 1], [3, 2, 600, 7], [690, 1, 10, 8], [1, 0, 700, 1]]
            {
                let area = PixelRect::new(x, y, width, height);
                assert_eq!(stored.crop(area).ok(), image.crop(area), "{area}");
            }
        }
    }
}
