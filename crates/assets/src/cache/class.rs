use sprigg_material::Sampling;
use sprigg_pixels::{HitMask, SilhouetteOptions};

/// How a [`SpriteCache`](crate::SpriteCache) stores the sprites of one atlas class.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasClassOptions {
    /// The size of pages and the border around each picture. The default is 2048 x 2048, and one pixel.
    /// With mipmaps, set its `mip_levels` too.
    pub atlas: sprigg_atlas::AtlasOptions,
    /// How pages are sampled. The default is crisply.
    pub sampling: Sampling,
    /// Whether clear borders are cut off, as they are by default. Turn it off for sprites that are drawn
    /// with a material: then even frames that come trimmed are stored whole.
    pub trim: bool,
    /// A pixel is hit if its alpha is above this. The default is 127. With `None` there are no masks,
    /// and all of a frame is hit.
    pub hit_threshold: Option<u8>,
    /// How to trace meshes that cut overdraw. The default is to trace none.
    pub silhouettes: Option<SilhouetteOptions>,
}

impl Default for AtlasClassOptions {
    fn default() -> Self {
        Self {
            atlas: sprigg_atlas::AtlasOptions::new(),
            sampling: Sampling::CRISP,
            trim: true,
            hit_threshold: Some(HitMask::DEFAULT_THRESHOLD),
            silhouettes: None,
        }
    }
}
