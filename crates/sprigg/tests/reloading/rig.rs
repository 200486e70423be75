//! A tree in a temporary folder, and a game that watches it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use serde_json::{Value, json};
pub(crate) use sprigg::assets::{Reload, WatchOptions, Watcher};
pub(crate) use sprigg::prelude::*;
pub(crate) use sprigg::soft::SoftBackend;
use tempfile::TempDir;

/// Only a failing test waits this long.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

const PALETTE: [(char, Color); 5] = [
    ('.', Color::CLEAR),
    ('r', Color::rgb(255, 0, 0)),
    ('g', Color::rgb(0, 255, 0)),
    ('b', Color::rgb(0, 0, 255)),
    ('w', Color::WHITE),
];

/// An image with a letter for each pixel, and blanks between rows.
pub(crate) fn png(text: &str) -> Vec<u8> {
    let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
    sprigg_testing::png(rows[0].len() as u32, rows.len() as u32, |x, y| {
        PALETTE.iter().find(|entry| entry.0 == char::from(rows[y as usize][x as usize])).unwrap().1
    })
}

pub(crate) fn letters(image: &Image) -> String {
    let letter = |color: Color| {
        PALETTE.iter().find(|entry| entry.1.premultiply() == color.premultiply()).map_or('?', |entry| entry.0)
    };
    let letters: Vec<_> = image.pixels().map(letter).collect();
    letters.chunks(image.size().width as usize).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

pub(crate) fn index(documents: &[&str]) -> String {
    json!({ "version": "2.0", "manifests": documents }).to_string()
}

/// A row of square frames.
pub(crate) fn strip(texture: &str, side: u32, columns: u32) -> Value {
    json!({ "texture": texture, "grid": {
        "origin": { "x": 0, "y": 0 }, "frame": { "width": side, "height": side }, "spacing": { "x": 0, "y": 0 },
        "rows": 1, "columns": columns, "cell_order": "row-major",
    } })
}

/// Sprites in the namespace `game`, with their pivots at the bottom left.
pub(crate) fn document(sprites: &Value) -> String {
    let document = json!({
        "$schema": "schema.json", "asset_class": "sprite-tileset", "version": "2.0", "namespace": "game",
        "defaults": { "sprite": { "pivot": { "x": 0, "y": 1 } }, "tileset": { "pivot": { "x": 0, "y": 0 } } },
        "sprites": sprites,
    });
    format!("{document:#}")
}

pub(crate) fn cast() -> Value {
    json!({ "hero": strip("art/hero.png", 1, 2), "bat": strip("art/bat.png", 1, 1) })
}

pub(crate) const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 in_Position;
layout(location = 1) in vec2 in_Texcoord;
uniform mat4 projection, view, model;
out vec2 uv;
void main() { uv = in_Texcoord; gl_Position = projection * view * model * vec4(in_Position, 1.0); }";

/// Shows its image's channels in this order.
pub(crate) fn fragment(channels: &str) -> String {
    format!(
        "#version 330 core\nin vec2 uv;\nout vec4 result;\nuniform sampler2D image;\n\
         void main() {{ result = texture(image, uv).{channels}; }}\n"
    )
}

pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// `game:hero` has a red frame and a green one, and `game:bat` is white.
    pub(crate) fn new() -> Self {
        let project = Self::empty();
        project.fill();
        project
    }

    pub(crate) fn fill(&self) {
        self.save("art/hero.png", png("rg"));
        self.save("art/bat.png", png("w"));
        self.save("cast.json", document(&cast()));
        self.save("graphics-manifests.json", index(&["cast.json"]));
    }

    /// Adds `game:ghost`, which is red and is drawn with the material `fx:lit`.
    pub(crate) fn with_ghost(self) -> Self {
        let matrix = |name| json!({ "key": name, "type": "mat4", "semantic": name });
        let shaders = json!({
            "asset_class": "shader", "version": "2.0", "namespace": "fx",
            "programs": [{ "name": "main", "stages": { "vertex": "a.vert", "fragment": "a.frag" } }],
            "materials": [{
                "name": "lit", "program": "fx:main", "vertex_layout": "position3_uv2", "topology": "triangle_strip",
                "parameters": [
                    matrix("projection"), matrix("view"), matrix("model"), { "key": "image", "type": "sampler2d" },
                ],
                "bindings": { "opengl": { "parameters": {
                    "projection": "projection", "view": "view", "model": "model", "image": "image",
                } } },
            }],
        });
        let mut ghost = strip("art/ghost.png", 1, 1);
        ghost["shader"] = "fx:lit".into();
        self.save("art/ghost.png", png("r"));
        self.save("a.vert", VERTEX);
        self.save("a.frag", fragment("rgba"));
        self.save("fx.json", shaders.to_string());
        self.save("ghost.json", document(&json!({ "ghost": ghost })));
        self.save("graphics-manifests.json", index(&["cast.json", "fx.json", "ghost.json"]));
        self
    }

    pub(crate) fn root(&self) -> PathBuf {
        self.0.path().join("graphics")
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("../").map_or_else(|| self.root().join(path), |beside| self.0.path().join(beside))
    }

    /// All at once, so that a watcher sees one version of the file or the next.
    pub(crate) fn save(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let (file, temporary) = (self.path(path), self.0.path().join("saving"));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&temporary, bytes).unwrap();
        patiently(|| fs::rename(&temporary, &file));
    }

    pub(crate) fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub(crate) fn delete(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }
}

pub(crate) struct Game<B> {
    pub(crate) assets: Assets,
    pub(crate) watcher: Watcher,
    pub(crate) backend: B,
}

impl Game<Box<SoftBackend>> {
    pub(crate) fn new(path: impl AsRef<Path>) -> Self {
        Self::with(path, WatchOptions::new())
    }

    /// Watches a tree of the project, which may reach all that is beside it.
    pub(crate) fn reaching_out(project: &Project, tree: &str) -> Self {
        Self::with(project.path(tree), WatchOptions::new().allow(project.root().parent().unwrap()))
    }

    pub(crate) fn with(path: impl AsRef<Path>, options: WatchOptions) -> Self {
        Self::on(Box::new(SoftBackend::new()), path, options)
    }
}

impl<B: std::ops::DerefMut<Target: Backend + Sized>> Game<B> {
    /// Has applied the first load.
    pub(crate) fn on(backend: B, path: impl AsRef<Path>, options: WatchOptions) -> Self {
        let mut game =
            Self { assets: Assets::new(), watcher: Watcher::open_with(path, options).unwrap(), backend };
        game.next();
        game
    }

    #[track_caller]
    pub(crate) fn next(&mut self) -> Reload {
        assert!(
            self.watcher.wait(PATIENCE),
            "no reload came, and these stand:\n{}",
            self.watcher.diagnostics()
        );
        self.watcher.apply(&self.assets, &mut *self.backend).unwrap().unwrap()
    }

    /// Applies reloads until something is so, and gives the ids that changed on the way.
    #[track_caller]
    pub(crate) fn until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) -> Vec<String> {
        let mut changed = BTreeSet::new();
        while !is_so(self) {
            changed.extend(self.next().changed().iter().cloned());
        }
        changed.into_iter().collect()
    }

    /// Until a sprite's frames look like this and nothing is wrong.
    #[track_caller]
    pub(crate) fn until_shown(&mut self, id: &str, frames: &str) -> Vec<String> {
        self.until(|game| !game.is_broken() && game.assets.sprite(id).is_ok() && game.frames(id) == frames)
    }

    #[track_caller]
    pub(crate) fn until_error(&mut self, words: &str) -> Vec<String> {
        self.until(|game| game.is_broken() && game.watcher.diagnostics().to_string().contains(words))
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.watcher.diagnostics().has_errors()
    }

    pub(crate) fn paint(
        &mut self,
        size: PixelSize,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
    ) -> String {
        let mut list = DrawList::new(self.assets.catalog());
        draw(&mut list.pass(Pass::new(&Camera::new(size)))).unwrap();
        letters(&self.backend.picture(&list, size).unwrap())
    }

    /// Every frame of a sprite whose frames are one pixel each, as drawn.
    pub(crate) fn frames(&mut self, id: &str) -> String {
        let sprite = self.assets.sprite(id).unwrap();
        (0..sprite.sheet().frames().len() as u32).map(|frame| self.pixel(sprite.id(), frame)).collect()
    }

    pub(crate) fn pixel(&mut self, sprite: SpriteId, frame: u32) -> String {
        self.paint(PixelSize::new(1, 1), |painter| {
            painter.sprite(sprite, FrameIndex(frame), WorldPoint::ZERO)
        })
    }
}

/// Wine and older Windows refuse to replace or delete what the watcher is reading, so editors try again.
pub(crate) fn patiently(change: impl Fn() -> std::io::Result<()>) {
    for _ in (0..200).take_while(|_| cfg!(windows)) {
        if change().is_ok() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    change().unwrap();
}
