//! What a material may and may not declare.
#![cfg(test)]

use sprigg_material::ParameterType::*;
use sprigg_material::*;

fn with(parameters: impl IntoIterator<Item = Parameter>) -> MaterialBuilder {
    let builder = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::Triangles);
    parameters.into_iter().fold(builder, MaterialBuilder::parameter)
}

fn refusal(builder: MaterialBuilder) -> String {
    builder.build().unwrap_err().to_string()
}

#[test]
fn each_literal_fits_its_own_type_and_no_other() {
    let literals: [Literal; 8] = [
        1.0.into(),
        1.into(),
        1_u32.into(),
        true.into(),
        [0.0; 2].into(),
        [0.0; 3].into(),
        [0.0; 4].into(),
        [0.0; 16].into(),
    ];
    for (row, &ty) in ParameterType::ALL.iter().enumerate() {
        for (column, literal) in literals.iter().enumerate() {
            assert_eq!(Parameter::new("p", ty).check(literal).is_ok(), row == column, "{ty} and {literal:?}");
        }
    }
}

#[test]
fn an_array_needs_its_exact_type_and_length() {
    let pair = Parameter::new("p", Float).array_of(2);
    assert_eq!(pair.check(&Literal::array([1.0, 2.0])), Ok(()));
    for (value, found) in [
        (Literal::array([1.0]), "float[1]"),
        (Literal::array([1, 2]), "int[2]"),
        (Literal::Float(1.0), "float"),
        (Literal::array([Literal::Float(1.0), Literal::Int(2)]), "an array with no one type"),
    ] {
        assert_eq!(pair.check(&value), Err(pair.wrong_type(found)));
    }
    assert!(refusal(with([Parameter::new("p", Float).array_of(0)])).starts_with("array"));
    assert!(refusal(with([Parameter::new("p", Sampler2d).array_of(2)])).starts_with("array"));
}

#[test]
fn broken_recipes_are_refused() {
    let (float, alpha) = (|key| Parameter::new(key, Float), |key| Parameter::engine(key, Semantic::Alpha));
    let mut float_model = float("m");
    float_model.semantic = Semantic::Model;
    let mut blind_write = State::default();
    blind_write.depth_write = true;
    for (builder, message) in [
        (with([float("")]), "a parameter's key is empty"),
        (with([float("a"), float("a")]), r#"parameter "a" is given twice"#),
        (with([alpha("a"), alpha("b")]), "two parameters have the semantic alpha"),
        (with([float_model]), r#"parameter "m" has the semantic model, so it must be mat4"#),
        (
            with([alpha("a").with_default(1.0)]),
            r#"parameter "a" is filled by the renderer, and takes no value"#,
        ),
        (
            with([alpha("a")]).default_value("a", 1.0),
            r#"parameter "a" is filled by the renderer, and takes no value"#,
        ),
        (with([]).default_value("a", 1.0), r#"the shader has no parameter "a""#),
        (with([float("a")]).default_value("a", 1), r#"parameter "a" is float, but its value is int"#),
        (with([]).sampling("a", Sampling::CRISP), r#"the shader has no parameter "a""#),
        (
            with([float("a")]).sampling("a", Sampling::CRISP),
            r#"parameter "a" is not a sampler2d, so it takes no sampling"#,
        ),
        (with([]).state(blind_write), "depth cannot be written while the depth test is disabled"),
    ] {
        assert_eq!(refusal(builder), message);
    }
}
