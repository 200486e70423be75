//! A cache over a folder that a test may change, with a factory that counts its calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use sprigg_assets::{AssetError, AtlasClassOptions, SheetImages, SpriteCache};
use sprigg_diagnostic::{Code, Diagnostic, Report, Severity};
use sprigg_grid::{Anchor, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_render::{Backend, Catalog, Sprite};
use sprigg_sheet::{CanvasRect, FrameIndex, Sheet, Slice, SliceKey, Tag};
use sprigg_source::{Directory, Limits, Source};

pub(crate) const BAD_SHADE: Code = Code::new("bad-shade", Severity::Error, "");

pub(crate) struct Rig {
    pub(crate) cache: SpriteCache,
    pub(crate) backend: Recorder,
    folder: tempfile::TempDir,
    reads: Arc<AtomicUsize>,
}

/// A `.red` file lists shades, and each is a frame of 6 x 6: with its border, a sixteenth of a page.
fn read_red(source: &dyn Source, path: &str, limits: &Limits) -> Result<SheetImages, Report> {
    let text = source.read_text(path, limits)?;
    let shades: Result<Vec<u8>, _> = text.as_str().split_whitespace().map(str::parse).collect();
    let shades = shades.map_err(|_| Diagnostic::new(BAD_SHADE, "that is not a shade"))?;
    let count = shades.len() as u32;
    let image =
        Image::from_fn(PixelSize::new(6 * count, 6), |at| Color::rgb(shades[at.x as usize / 6], 0, 0));
    let rects = (0..count).map(|at| PixelRect::new(6 * at, 0, 6, 6));
    let mut sheet = Sheet::from_rects(image.size(), rects, Anchor::BottomCenter);
    sheet.fill_durations(Duration::from_millis(100));
    sheet.set_role(Some("armed".into()), Some("run".into()));
    sheet.add_tag(Tag::new("first", FrameIndex(0)..=FrameIndex(0)));
    sheet.add_slice(Slice::new("hand", [SliceKey::new(FrameIndex(0), CanvasRect::new(1, 1, 2, 2))]));
    Ok(SheetImages::build(sheet, [image])?)
}

pub(crate) fn small_pages() -> AtlasClassOptions {
    let mut options = AtlasClassOptions::default();
    options.atlas = options.atlas.page_size(PixelSize::new(32, 32));
    options
}

impl Rig {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let (folder, reads) = (tempfile::tempdir().unwrap(), Arc::<AtomicUsize>::default());
        let mut cache = SpriteCache::new(Directory::new(folder.path()), &Catalog::new())
            .class("map", small_pages())
            .class("interface", small_pages());
        let counter = reads.clone();
        cache.register("red", move |source, path, limits| {
            counter.fetch_add(1, Ordering::Relaxed);
            read_red(source, path, limits)
        });
        let rig = Self { cache, backend: Recorder::new(), folder, reads };
        for (path, text) in files {
            rig.write(path, text);
        }
        rig
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub(crate) fn reads(&self) -> usize {
        self.reads.load(Ordering::Relaxed)
    }

    pub(crate) fn try_load(&mut self, path: &str, class: &str) -> Result<Sprite, AssetError> {
        self.cache.load(path, class, &mut self.backend)
    }

    pub(crate) fn load(&mut self, path: &str) -> Sprite {
        self.try_load(path, "map").unwrap()
    }

    /// The only problem of a load that must fail.
    pub(crate) fn problem(&mut self, path: &str, class: &str) -> Diagnostic {
        let Err(AssetError::Invalid(report)) = self.try_load(path, class) else { panic!("{path} loaded") };
        assert_eq!(report.len(), 1, "{report}");
        report.into_iter().next().unwrap()
    }

    /// A frame as its page holds it now.
    pub(crate) fn frame(&mut self, sprite: &Sprite, frame: u32) -> Image {
        let picture = sprite.sheet().picture(FrameIndex(frame)).unwrap();
        picture.extract(&self.backend.read_texture(&sprite.pages()[picture.page().0 as usize]).unwrap())
    }

    /// The shade of each frame, which must be all of one.
    pub(crate) fn shades(&mut self, sprite: &Sprite) -> Vec<u8> {
        let frames = (0..sprite.sheet().all_frames().len() as u32).map(|frame| self.frame(sprite, frame));
        let shade = |image: Image| {
            assert_eq!(image, Image::filled(PixelSize::new(6, 6), Color::rgb(image.bytes()[0], 0, 0)));
            image.bytes()[0]
        };
        frames.map(shade).collect()
    }
}
