mod columns;
mod contours;
mod dots;
mod emit;
mod forks;
#[cfg(feature = "lights")]
mod lights;
mod map;
mod mesh;
mod nine_slice;
mod painter;
#[cfg(feature = "particles")]
mod particles;
mod pass;
mod pieces;
mod portable;
mod ranking;
mod runs;
mod scissor;
mod shapes;
mod shortcuts;
mod sight;
mod sort;
mod sprite_layer;
mod stroke;
#[cfg(feature = "text")]
mod text;

use std::collections::HashMap;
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
pub(crate) use self::runs::{Kind, Page, Run, Runs};
pub use self::scissor::Scissor;
pub use self::sort::SortOrder;
pub use self::stroke::{Join, Stroke};
use crate::backend::{FrameQuad, Instance, Portable, SharedNumbers, Uniform};
use crate::catalog::{PageRef, Snapshot};
use crate::retained::LayerDraw;
use crate::{Catalog, Material, RenderError, Style, Texture};

/// One frame's drawing, recorded on the CPU. Build it on any thread and send it to the backend's.
///
/// It sees its catalog as that was when the list was begun, and keeps alive all that it draws with.
/// Keep one list and [`begin`](Self::begin) it each frame: a steady frame then allocates nothing.
///
/// ```
/// # use sprigg_render::{*, grid::*, pixels::Color};
/// let (mut list, camera) = (DrawList::new(&Catalog::new()), Camera::new(PixelSize::new(320, 180)));
/// for frame in 0..3_u8 {
///     list.begin();
///     let mut painter = list.pass(Pass::new(&camera).clear(Color::BLACK));
///     painter.fill_circle(WorldPoint::new(f32::from(frame), 90.0), 8.0, Color::WHITE)?;
///     // Give the list to a window or a backend.
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct DrawList {
    catalog: Catalog,
    pub(crate) snapshot: Arc<Snapshot>,
    /// Each pass, and the index of its first run.
    pub(crate) passes: Vec<(Pass, usize)>,
    pub(crate) settings: Vec<Setting>,
    /// The first that this pass may use again.
    first_setting: usize,
    pub(crate) runs: Runs,
    sight: sight::Sight,
    /// Its own each time that it is begun, or in a fork that of the list which will join it.
    frame: u64,
    /// Whether it was last forked inside a sorted scope.
    is_sorted_fork: bool,
    pub(crate) vertices: Vec<Vertex>,
    /// Quads of this list alone, such as crops. In the frame table they follow the snapshot's.
    pub(crate) quads: Vec<FrameQuad>,
    /// Textures that are drawn directly, not through the catalog.
    pub(crate) textures: Vec<Texture>,
    pub(crate) packets: Vec<(Material, Range<usize>)>,
    pub(crate) uniforms: Vec<Uniform>,
    pub(crate) maps: MapState,
    pub(crate) layers: Vec<LayerDraw>,
    /// Where each lies in the frame table, by its address. Holding it keeps that address its own.
    shared: HashMap<usize, (u32, SharedNumbers)>,
    dots: [Option<Texture>; 3],
    #[cfg(feature = "lights")]
    lit: lights::Lit,
    #[cfg(feature = "text")]
    pub(crate) flats: text::Flats,
    scratch: Scratch,
}

/// What a [`Painter`] applies to each of its draws.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) style: Style,
    pub(crate) scissor: Option<Scissor>,
    /// The pass's view times the style's model.
    pub(crate) view: [f32; 16],
    /// The uniforms of the style's effect.
    pub(crate) uniforms: Range<usize>,
    pub(crate) portable: Option<&'static Portable>,
}

/// Names a texture that the list keeps alive, without counting a reference to it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TextureRef {
    Page(PageRef),
    Direct(usize),
}

/// Memory that is used again each frame.
#[derive(Debug, Default)]
struct Scratch {
    sort: sort::Workbench,
    /// A spare set for each depth of sorted scopes.
    streams: Vec<sort::Streams>,
    joined_pages: Vec<Page>,
    sketch: contours::Sketch,
    #[cfg(feature = "particles")]
    frames: Vec<[f32; 4]>,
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
            first_setting: 0,
            runs: Runs::default(),
            sight: sight::Sight::default(),
            frame: crate::backend::unique_number(),
            is_sorted_fork: false,
            vertices: Vec::new(),
            quads: Vec::new(),
            textures: Vec::new(),
            packets: Vec::new(),
            uniforms: Vec::new(),
            maps: MapState::default(),
            layers: Vec::new(),
            shared: HashMap::new(),
            dots: Default::default(),
            #[cfg(feature = "lights")]
            lit: lights::Lit::default(),
            #[cfg(feature = "text")]
            flats: text::Flats::default(),
            scratch: Scratch::default(),
        }
    }

    /// Empties the list, keeping its memory, and looks at the catalog afresh. What the last frame
    /// drew with is let go.
    pub fn begin(&mut self) {
        (self.snapshot, self.frame) = (self.catalog.snapshot(), crate::backend::unique_number());
        #[cfg(feature = "text")]
        self.catalog.text.begin_list();
        self.empty();
    }

    fn empty(&mut self) {
        #[cfg(feature = "lights")]
        self.lit.begin();
        self.maps.begin();
        self.scratch.sort.ranking.begin_frame();
        self.is_sorted_fork = false;
        #[cfg(feature = "text")]
        self.flats.begin();
        self.roll_back(&Mark::default());
    }

    /// Starts a pass after those already recorded.
    pub fn pass(&mut self, pass: Pass) -> Painter<'_> {
        let (style, view) = (Style::new(), pass.view);
        self.settings.push(Setting { style, scissor: None, view, uniforms: 0..0, portable: None });
        self.runs.close();
        self.passes.push((pass, self.runs.all.len()));
        let setting = self.settings.len() - 1;
        Painter::new(self, setting)
    }

    pub(crate) fn texture(&self, texture: TextureRef) -> &Texture {
        match texture {
            TextureRef::Page(page) => self.snapshot.texture(page),
            TextureRef::Direct(index) => &self.textures[index],
        }
    }

    fn page(&self, texture: TextureRef) -> Page {
        Page::new(texture, self.texture(texture))
    }

    /// The textures of a run.
    pub(crate) fn textures_of(&self, run: &Run) -> impl Iterator<Item = &Texture> {
        self.runs.pages[run.pages.clone()].iter().map(|page| self.texture(page.texture))
    }

    /// The place in the frame table of the next of this list's own quads.
    fn next_quad(&self) -> usize {
        self.snapshot.frame_count as usize + self.quads.len()
    }

    fn check_room(&self, quads: usize) -> Result<(), RenderError> {
        let too_many = RenderError::BadGeometry("a list may have about eight million pieces at most");
        if self.next_quad() + quads > Instance::MAX_QUADS { Err(too_many) } else { Ok(()) }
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
            passes: self.passes.len(),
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
        self.sight.plain_setting = None;
        self.passes.truncate(mark.passes);
        self.settings.truncate(mark.settings);
        self.first_setting = self.first_setting.min(mark.settings);
        self.vertices.truncate(mark.vertices);
        self.quads.truncate(mark.quads);
        let kept = if mark.quads == 0 { 0 } else { 3 * self.next_quad() as u32 };
        self.shared.retain(|_, (start, _)| *start < kept);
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
    passes: usize,
    settings: usize,
    vertices: usize,
    quads: usize,
    textures: usize,
    packets: usize,
    uniforms: usize,
    maps: map::Mark,
    layers: usize,
}
