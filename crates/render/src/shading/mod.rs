//! What decides a draw's colour: materials, effects, their values, and the style that picks them.

mod effect;
mod error;
mod material;
pub(crate) mod portable;
pub(crate) mod resolve;
mod style;
mod values;

pub use self::effect::Effect;
pub use self::error::{ShaderError, ShaderProblem};
pub use self::material::{Material, Program};
pub(crate) use self::style::Shading;
pub use self::style::Style;
pub use self::values::{ImageBinding, Value, Values};
