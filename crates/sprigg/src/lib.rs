//! The 2D art layer for Rust games: it loads what artists make, checks it, and draws it fast. It
//! owns no main loop, no entities and no global state.
//!
//! ```
//! use std::time::Duration;
//! use sprigg::prelude::*;
//!
//! # let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
//! # let backend = &mut sprigg::render::backend::Recorder::new();
//! // `backend` is `window.backend()`, or one on your own OpenGL context.
//! let assets = Assets::load(graphics, backend)?;
//! let gardener = assets.sprite("island:gardener")?;
//! let mut walk = gardener.sheet().clip_facing("walk", "east")?.cursor();
//! let camera = Camera::new(PixelSize::new(320, 180));
//! let mut list = DrawList::new(assets.catalog());
//!
//! // Each frame:
//! walk.advance(Duration::from_millis(16));
//! list.begin();
//! let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(150, 200, 90)));
//! painter.sprite(gardener.id(), walk.frame(), WorldPoint::new(160.0, 90.0))?;
//! backend.draw(&list, Output::Screen)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate only re-exports. Each module is a crate of its own, such as `sprigg-autotile`, that
//! you can depend on alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | `animation`, `atlas`, `autotile`, `diagnostic`, `grid`, `material`, `pixels`, `sheet`, `tilemap` |
//! | `render` | `render`: cameras and draw lists |
//! | `looks` (default) | `looks`: flashes, outlines, palette swaps, and a virtual screen with effects |
//! | `lights` (default) | `lights`: lights, shadows and normal maps, and drawing them |
//! | `particles` (default) | `particles`: emitters, and drawing them |
//! | `pack` | `assets`, `pack` and `source`: loading baked packs, with no decoder linked |
//! | `sources` (default) | That, `import` and `manifest`: loading and baking source trees, with PNG and BMFont |
//! | `aseprite`, `atlas-json`, `atlas-text`, `pixel-record` (default) | Native Aseprite files; JSON atlases; those of libGDX, Spine, Sparrow and cocos2d; pixel records |
//! | `tiled` (default) | Tiled's maps, tilesets, worlds and projects |
//! | `ldtk` (default) | LDtk's projects |
//! | `glam-0_34`, `mint-0_5` | Conversions of points and vectors to and from those crates' |
//! | `reload` | `assets::Watcher`: taking up each save while the game runs |
//! | `edit` | `edit`: importing files into a tree, and changing its entries |
//! | `fofrm` | FOFRM descriptors and Fallout's FRM |
//! | `bmp`, `gif`, `jpeg`, `tga`, `webp` | That kind of image |
//! | `terrain-csv` | Reading terrain to autotile from CSV |
//! | `text` | `text`, and drawing it. Each kind of font below turns this on |
//! | `shaping` | TrueType and OpenType fonts, with shaping, bidi and fallback |
//! | `fallback-font` (default) | That, and an embedded DejaVu Sans |
//! | `bitmap-font` (default) | Bitmap fonts, with no further dependency |
//! | `ascii-font` | That, and baking a font file's ASCII with no shaper |
//! | `two-bank-font` | Importing a 16 x 16 atlas with its table of widths |
//! | `word-dictionaries` | `shaping`, and wrapping scripts that put no spaces between words, such as Thai |
//! | `system-fonts` | Finding the fonts that are installed |
//! | `packed-jpeg` | Opening a small pack that holds JPEG files, with no other decoder |
//! | `serde` | Serialising a saved player, and reading a map's properties into a struct |
//! | `gl` | `gl`: drawing on an OpenGL context that you own |
//! | `glow-0_18` | That, and sharing your `glow::Context` |
//! | `soft` | `soft`: drawing on the CPU, with no driver |
//! | `headless` | Both of those, and `window` with only what needs no display |
//! | `wgpu` | `wgpu`: drawing with wgpu on a device that you own, and as a choice for `window` |
//! | `window` (default) | Windows and input, on a desktop or in a browser |
//! | `raw-window-handle-0_6` | That, and giving a window's handle to other libraries |

pub use sprigg_animation as animation;
#[cfg(feature = "pack")]
pub use sprigg_assets as assets;
pub use sprigg_atlas as atlas;
pub use sprigg_autotile as autotile;
pub use sprigg_diagnostic as diagnostic;
#[cfg(feature = "edit")]
pub use sprigg_edit as edit;
#[cfg(feature = "export")]
pub use sprigg_export as export;
#[cfg(feature = "gl")]
pub use sprigg_gl as gl;
pub use sprigg_grid as grid;
#[cfg(feature = "sources")]
pub use sprigg_import as import;
#[cfg(feature = "lights")]
pub use sprigg_lights as lights;
#[cfg(feature = "looks")]
pub use sprigg_looks as looks;
#[cfg(feature = "sources")]
pub use sprigg_manifest as manifest;
pub use sprigg_material as material;
#[cfg(feature = "pack")]
pub use sprigg_pack as pack;
#[cfg(feature = "particles")]
pub use sprigg_particles as particles;
pub use sprigg_pixels as pixels;
#[cfg(feature = "render")]
pub use sprigg_render as render;
pub use sprigg_sheet as sheet;
#[cfg(feature = "soft")]
pub use sprigg_soft as soft;
#[cfg(feature = "pack")]
pub use sprigg_source as source;
#[cfg(feature = "text")]
pub use sprigg_text as text;
pub use sprigg_tilemap as tilemap;
#[cfg(feature = "wgpu")]
pub use sprigg_wgpu as wgpu;
#[cfg(feature = "headless")]
pub use sprigg_window as window;

/// What most games use: `use sprigg::prelude::*`.
pub mod prelude {
    pub use crate::animation::{Cursor, FixedSteps};
    #[cfg(feature = "pack")]
    pub use crate::assets::Assets;
    #[cfg(feature = "sources")]
    pub use crate::assets::{Loader, Packing};
    pub use crate::autotile::TerrainId;
    pub use crate::grid::{
        Anchor, Angle, CellIndex, CellMap, MapCell, MapRect, Pivot, PixelPoint, PixelRect, PixelSize,
        Transform, WorldPoint, WorldRect, WorldVector,
    };
    #[cfg(feature = "lights")]
    pub use crate::lights::{Light, Lighting, Occluder};
    #[cfg(feature = "looks")]
    pub use crate::looks::{Look, Looks, Palette, ScreenEffect, VirtualScreen};
    pub use crate::material::{Blend, Sampling};
    #[cfg(feature = "particles")]
    pub use crate::particles::{Emitter, Particles};
    pub use crate::pixels::{Color, Image};
    #[cfg(feature = "render")]
    pub use crate::render::{
        Backend, Camera, Catalog, DrawList, Effect, Follower, ImageBinding, InstanceId, MapArt, MapOptions,
        Material, Output, Painter, Pass, Placement, Playback, RenderError, ScreenPoint, SortOrder, Sprite,
        SpriteId, SpriteLayer, Style, Target, Texture, Tiles, TilesId, Values,
    };
    #[cfg(all(feature = "render", feature = "text"))]
    pub use crate::render::{Label, TextPlacement};
    pub use crate::sheet::{FrameIndex, PlayEvent, Player, Property, PropertyValues, Sheet};
    #[cfg(feature = "text")]
    pub use crate::text::{Align, Font, TextStyle};
    pub use crate::tilemap::{Layer, Level, Map, Object, Solids, Tile, TileLayer};
    #[cfg(feature = "window")]
    pub use crate::window::{Button, Event, Key, Tick, Window, WindowOptions};
}
