//! Describes a material as plain data, and reads it as a renderer of your own would: to declare its
//! uniforms, set its state and check the values that a draw gives.
//!
//! `cargo run -p sprigg-material --example material_alone`

use sprigg_material::{
    Blend, Literal, MaterialError, MaterialRecipe, Parameter, ParameterType, Sampling, Semantic, State,
    Topology, VertexLayout,
};

fn main() -> Result<(), MaterialError> {
    let glow = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::TriangleStrip)
        .parameter(Parameter::engine("projection", Semantic::Projection))
        .parameter(Parameter::new("image", ParameterType::Sampler2d))
        .parameter(Parameter::new("color", ParameterType::Vec3))
        .parameter(Parameter::new("strength", ParameterType::Float).with_default(0.5))
        .state(State::new(Blend::Additive))
        .sampling("image", Sampling::LINEAR)
        .build()?;

    println!("Draw a {} of {} with {} blending.\n", glow.topology(), glow.layout(), glow.state().blend);
    for parameter in glow.parameters() {
        let source = match (&parameter.default, parameter.semantic) {
            (Some(value), _) => format!("the draw, or else {value:?}"),
            (None, Semantic::Custom) => "the draw".into(),
            (None, _) => "the renderer".into(),
        };
        println!("uniform {} {}; // from {source}", parameter.type_name(), parameter.key);
    }

    println!();
    let given: [(&str, Literal); 4] = [
        ("color", [1.0, 0.8, 0.3].into()),
        ("strength", true.into()),
        ("projection", 1.0.into()),
        ("size", 2.0.into()),
    ];
    for (key, value) in given {
        let parameter = glow.parameter(key).ok_or_else(|| MaterialError::UnknownKey(key.into()));
        match parameter.and_then(|parameter| parameter.check(&value)) {
            Ok(()) => println!("accepted: {key} = {value:?}"),
            Err(error) => println!("refused: {error}"),
        }
    }
    Ok(())
}
