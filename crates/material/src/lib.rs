//! Shader programs, materials and sampling, as plain data. Never knows a graphics API, or JSON.
//!
//! A *recipe* says what to build; a backend builds it. A [`MaterialRecipe`] is checked when it is
//! made, so a backend only has to compare it with the program that it links.
//!
//! ```
//! use sprigg_material::*;
//!
//! let glow = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::TriangleStrip)
//!     .parameter(Parameter::engine("projection", Semantic::Projection))
//!     .parameter(Parameter::new("image", ParameterType::Sampler2d))
//!     .parameter(Parameter::new("strength", ParameterType::Float).with_default(0.5))
//!     .state(State::new(Blend::Additive))
//!     .sampling("image", Sampling::LINEAR)
//!     .build()?;
//! assert_eq!(glow.parameter("strength").unwrap().default, Some(Literal::Float(0.5)));
//!
//! let wrong = Parameter::new("strength", ParameterType::Float).with_default(true);
//! let error = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::Triangles).parameter(wrong).build();
//! assert_eq!(error.unwrap_err().to_string(), r#"parameter "strength" is float, but its value is bool"#);
//! # Ok::<(), MaterialError>(())
//! ```

mod error;
mod keyword;
mod literal;
mod parameter;
mod payload;
mod program;
mod recipe;
mod sampling;
mod state;

pub use error::MaterialError;
pub use literal::Literal;
pub use parameter::{Parameter, ParameterType, Semantic};
pub use payload::Payload;
pub use program::{ProgramRecipe, ShaderSource};
pub use recipe::{MaterialBuilder, MaterialRecipe, Topology, VertexLayout};
pub use sampling::{Anisotropy, Filter, Mipmaps, Sampling, Wrap};
pub use state::{Blend, Cull, Depth, State};
