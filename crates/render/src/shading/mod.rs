//! What decides a draw's colour: programs, materials, and the errors in building them.

mod error;
mod material;

pub use self::error::{ShaderError, ShaderProblem};
pub use self::material::{Material, Program};
