//! Sprites that stay with the backend from frame to frame, and animate there.

mod batch;
mod copies;
mod cues;
mod excerpts;
mod instance;
mod layer;
mod order;
mod playback;
mod regions;
mod steps;
mod stretch;
mod tree;

pub(crate) use self::batch::LayerDraw;
pub use self::batch::LayerSprites;
pub(crate) use self::copies::LayerCopies;
pub use self::instance::{LayerInstance, LayerRow};
pub use self::layer::SpriteLayer;
pub use self::order::InstanceId;
pub use self::playback::Playback;
