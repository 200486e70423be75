mod emit;
mod map;
mod mesh;
mod nine_slice;
mod painter;
mod pass;
mod pieces;
mod queue;
mod ranking;
mod runs;
mod scissor;
mod shapes;
mod sort;
mod sprite_layer;
#[cfg(feature = "text")]
mod text;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::map::IndexedDraw;
use self::map::MapState;
pub use self::map::{MapArt, MapOptions};
pub use self::mesh::Vertex;
pub use self::nine_slice::NineSlice;
pub use self::painter::Painter;
pub use self::pass::{Constraints, Pass};
pub use self::pieces::Art;
pub(crate) use self::runs::{Kind, Run, Runs};
pub use self::scissor::Scissor;
pub use self::sort::SortOrder;
use crate::backend::{FrameQuad, Instance, Uniform};
use crate::catalog::{PageRef, Snapshot};
use crate::retained::LayerDraw;
use crate::{Catalog, Material, Style, Texture};

/// One frame's drawing, recorded on the CPU. Build it on any thread and send it to the backend's.
///
/// It sees its catalog as that was when the list was begun, and keeps alive all that it draws with.
/// Keep one list and [`begin`](Self::begin) it each frame: a steady frame then allocates nothing.
#[derive(Debug)]
pub struct DrawList {
    catalog: Catalog,
    pub(crate) snapshot: Arc<Snapshot>,
    /// Each pass, and the index of its first run.
    pub(crate) passes: Vec<(Pass, usize)>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) runs: Runs,
    pub(crate) vertices: Vec<Vertex>,
    /// Quads of this list alone, such as crops. In the frame table they follow the snapshot's.
    pub(crate) quads: Vec<FrameQuad>,
    /// Textures that are drawn directly, not through the catalog.
    pub(crate) textures: Vec<Texture>,
    pub(crate) packets: Vec<(Material, Range<usize>)>,
    pub(crate) uniforms: Vec<Uniform>,
    pub(crate) maps: MapState,
    pub(crate) layers: Vec<LayerDraw>,
    scratch: Scratch,
}

/// What a [`Painter`] applies to each of its draws.
#[derive(Debug)]
pub(crate) struct Setting {
    pub(crate) style: Style,
    pub(crate) scissor: Option<Scissor>,
    /// The pass's view times the style's model.
    pub(crate) view: [f32; 16],
    /// The uniforms of the style's effect.
    pub(crate) uniforms: Range<usize>,
}

/// Names a texture that the list keeps alive, without counting a reference to it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TextureRef {
    Page(PageRef),
    Direct(usize),
}

/// Memory that sorting uses again each frame.
#[derive(Debug, Default)]
struct Scratch {
    ranking: ranking::Ranking,
    runs: Vec<Run>,
    instances: Vec<Instance>,
    values: Vec<[f32; 4]>,
    vertices: Vec<Vertex>,
}

/// How far back to look for an equal setting or texture before keeping another.
const RECENT: usize = 16;

impl DrawList {
    /// An empty list, already begun.
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            catalog: catalog.clone(),
            snapshot: catalog.snapshot(),
            passes: Vec::new(),
            settings: Vec::new(),
            runs: Runs::default(),
            vertices: Vec::new(),
            quads: Vec::new(),
            textures: Vec::new(),
            packets: Vec::new(),
            uniforms: Vec::new(),
            maps: MapState::default(),
            layers: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Empties the list, keeping its memory, and looks at the catalog afresh. What the last frame
    /// drew with is let go.
    pub fn begin(&mut self) {
        self.snapshot = self.catalog.snapshot();
        self.passes.clear();
        self.maps.begin();
        self.roll_back(&Mark::default());
    }

    /// Starts a pass after those already recorded.
    pub fn pass(&mut self, pass: Pass) -> Painter<'_> {
        self.settings.push(Setting { style: Style::new(), scissor: None, view: pass.view, uniforms: 0..0 });
        self.runs.close();
        self.passes.push((pass, self.runs.all.len()));
        Painter::new(self)
    }

    pub(crate) fn texture(&self, texture: TextureRef) -> &Texture {
        match texture {
            TextureRef::Page(page) => self.snapshot.texture(page),
            TextureRef::Direct(index) => &self.textures[index],
        }
    }

    fn keep(&mut self, texture: &Texture) -> TextureRef {
        let recent =
            (0..self.textures.len()).rev().take(RECENT).find(|&index| self.textures[index] == *texture);
        let index = recent.unwrap_or_else(|| {
            self.textures.push(texture.clone());
            self.textures.len() - 1
        });
        TextureRef::Direct(index)
    }

    fn mark(&mut self) -> Mark {
        Mark {
            runs: self.runs.mark(),
            settings: self.settings.len(),
            vertices: self.vertices.len(),
            quads: self.quads.len(),
            textures: self.textures.len(),
            packets: self.packets.len(),
            uniforms: self.uniforms.len(),
            maps: self.maps.mark(),
            layers: self.layers.len(),
        }
    }

    fn roll_back(&mut self, mark: &Mark) {
        self.runs.roll_back(&mark.runs);
        self.settings.truncate(mark.settings);
        self.vertices.truncate(mark.vertices);
        self.quads.truncate(mark.quads);
        self.textures.truncate(mark.textures);
        self.packets.truncate(mark.packets);
        self.uniforms.truncate(mark.uniforms);
        self.maps.roll_back(&mark.maps);
        self.layers.truncate(mark.layers);
    }
}

/// How much had been recorded at some moment.
#[derive(Default)]
struct Mark {
    runs: runs::Mark,
    settings: usize,
    vertices: usize,
    quads: usize,
    textures: usize,
    packets: usize,
    uniforms: usize,
    maps: map::Mark,
    layers: usize,
}
