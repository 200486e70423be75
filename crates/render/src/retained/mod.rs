//! Sprites that stay with the backend from frame to frame, and animate there.

mod batch;
mod cues;
mod instance;
mod layer;
mod mirror;
mod order;
mod playback;
mod steps;
mod stretch;
mod tree;

pub(crate) use self::batch::LayerDraw;
pub use self::batch::LayerSprites;
pub use self::instance::{LayerInstance, LayerRow};
pub use self::layer::SpriteLayer;
pub use self::mirror::LayerMirror;
pub use self::order::InstanceId;
pub use self::playback::Playback;
