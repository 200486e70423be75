//! Uses the viewer as a person would, with no window and a clock that moves only when told.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, pos2, vec2};
use sprigg::grid::{PixelPoint, PixelSize, WorldPoint};
use sprigg::pixels::{Color, Image};
use sprigg::render::Backend;
use sprigg::soft::SoftBackend;

use crate::Viewer;
use crate::bridge::Input;
use crate::canvas::ink;
use crate::session::{Frame, Screen, Session};

pub(crate) const SIZE: PixelSize = PixelSize::new(1280, 900);
/// A part of the window that is canvas whichever panel shows, while the problems are hidden.
pub(crate) const CANVAS: Rect = Rect::from_min_max(pos2(240.0, 50.0), pos2(990.0, 700.0));

/// The project's own tree.
pub(crate) fn graphics() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../graphics")
}

/// A `graphics` folder of these files, which lasts as long as the first value.
pub(crate) fn tree(files: &[(&str, &[u8])]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("graphics");
    fs::create_dir(&root).unwrap();
    for (path, bytes) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
    (folder, root)
}

/// The least rectangle around the pixels of the [`CANVAS`] that pass a test.
pub(crate) fn extent(passes: impl Fn(PixelPoint) -> bool) -> Option<Rect> {
    let across = |y| (CANVAS.min.x as u32..CANVAS.max.x as u32).map(move |x| PixelPoint::new(x, y));
    let found = (CANVAS.min.y as u32..CANVAS.max.y as u32).flat_map(across).filter(|at| passes(*at));
    found.map(|at| Rect::from_min_size(pos2(at.x as f32, at.y as f32), vec2(1.0, 1.0))).reduce(Rect::union)
}

pub(crate) struct Driver {
    session: Session,
    backend: Box<dyn Backend>,
    now: Duration,
    pub(crate) frame: Frame,
}

impl Driver {
    /// A tree's asset, drawn on the CPU.
    pub(crate) fn open(root: impl AsRef<Path>, id: &str) -> Self {
        Self::new(Viewer::new(root.as_ref()).select(id), Box::new(SoftBackend::new()))
    }

    pub(crate) fn new(viewer: Viewer, mut backend: Box<dyn Backend>) -> Self {
        let mut session = Session::start(viewer, Duration::MAX, &mut *backend).unwrap();
        let screen = Screen { size: SIZE, scale: 1.0 };
        let frame = session.frame(screen, Duration::ZERO, Vec::new(), &mut *backend).unwrap();
        let mut driver = Self { session, backend, now: Duration::ZERO, frame };
        driver.send([]);
        driver
    }

    /// Gives each event a frame of its own, and then lets the interface settle.
    pub(crate) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for events in events.into_iter().map(|event| vec![event]).chain([vec![], vec![]]) {
            let screen = Screen { size: SIZE, scale: 1.0 };
            self.frame = self.session.frame(screen, self.now, events, &mut *self.backend).unwrap();
        }
    }

    pub(crate) fn wait(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        self.send([]);
    }

    /// Takes in saves until one brings a text to the screen.
    #[track_caller]
    pub(crate) fn reload_until(&mut self, text: &str) {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(30) {
            if self.session.reload(Duration::from_millis(100), &mut *self.backend).unwrap() {
                self.send([]);
                if self.shows(text) {
                    return;
                }
            }
        }
        panic!("no reload brought {text:?}; the screen has {:?}", self.texts());
    }

    /// Takes in the save that the last gesture made.
    #[track_caller]
    pub(crate) fn saved(&mut self) {
        assert!(!self.shows("Nothing was changed"), "{:?}", self.texts());
        self.wait(10_000);
        self.reload_until("Reloaded");
    }

    pub(crate) fn drop_file(&mut self, file: &Path) {
        self.session.take_files(&[file.into()], &mut *self.backend).unwrap();
    }

    /// Types into the field that reads so.
    #[track_caller]
    pub(crate) fn enter(&mut self, field: &str, text: &str) {
        self.click(field);
        self.type_text(text);
        self.key(Key::Enter);
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.send([true, false].map(|pressed| Input::stroke(key, pressed, Modifiers::NONE)));
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
    }

    /// Clicks the first thing that reads exactly so.
    #[track_caller]
    pub(crate) fn click(&mut self, text: &str) {
        self.click_at(self.find(text).center());
    }

    pub(crate) fn click_at(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, at, at);
    }

    pub(crate) fn hover(&mut self, at: Pos2) {
        self.send([Event::PointerMoved(at)]);
    }

    pub(crate) fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.send([Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)]);
    }

    pub(crate) fn wheel(&mut self, at: Pos2, notches: f32) {
        self.send([Event::PointerMoved(at), Input::wheel(vec2(0.0, notches), Modifiers::NONE)]);
    }

    /// Every text that can be seen, in the order drawn.
    pub(crate) fn texts(&self) -> Vec<String> {
        self.placed_texts().into_iter().map(|(text, _)| text).collect()
    }

    /// Whether any text holds this one.
    pub(crate) fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, part: &str) {
        assert!(self.shows(part), "{part:?} is not among {:?}", self.texts());
    }

    #[track_caller]
    pub(crate) fn find(&self, text: &str) -> Rect {
        let Some((_, rect)) = self.placed_texts().into_iter().find(|(other, _)| other == text) else {
            panic!("{text:?} is not among {:?}", self.texts())
        };
        rect
    }

    /// Where a point of the canvas's world is in the window.
    pub(crate) fn to_screen(&self, x: f32, y: f32) -> Pos2 {
        let at = self.session.shell.camera().unwrap().to_screen(WorldPoint::new(x, y));
        pos2(at.x, at.y)
    }

    /// Why the panel could not draw, as the canvas says in red.
    pub(crate) fn complaint(&self) -> Option<String> {
        self.frame.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text)
                if text.fallback_color == ink::RED && clipped.clip_rect.contains(CANVAS.center()) =>
            {
                Some(text.galley.text().to_owned()).filter(|_| text.galley.job.wrap.max_width.is_finite())
            }
            _ => None,
        })
    }

    pub(crate) fn picture(&mut self) -> Image {
        self.backend.picture(self.session.list(), SIZE).unwrap()
    }

    /// The least rectangle around the pixels of a colour on the [`CANVAS`].
    pub(crate) fn extent_of(&mut self, color: Color) -> Option<Rect> {
        let picture = self.picture();
        extent(|at| picture.get(at) == Some(color))
    }

    fn placed_texts(&self) -> Vec<(String, Rect)> {
        fn gather(shape: &Shape, clip: Rect, texts: &mut Vec<(String, Rect)>) {
            match shape {
                Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, clip, texts)),
                Shape::Text(text) => {
                    let rect = text.galley.rect.translate(text.pos.to_vec2()).intersect(clip);
                    texts.extend(rect.is_positive().then(|| (text.galley.text().to_owned(), rect)));
                }
                _ => {}
            }
        }
        let mut texts = Vec::new();
        for ClippedShape { clip_rect, shape, .. } in &self.frame.shapes {
            gather(shape, *clip_rect, &mut texts);
        }
        texts
    }
}
