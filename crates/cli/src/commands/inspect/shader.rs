//! Programs and materials, described.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use sprigg::material::{Literal, MaterialRecipe, Payload, Sampling};

#[derive(Serialize)]
pub(super) struct ProgramDetails {
    pub(super) vertex: String,
    pub(super) fragment: String,
}

#[derive(Serialize)]
pub(super) struct MaterialDetails {
    pub(super) program: String,
    pub(super) vertex_layout: &'static str,
    pub(super) topology: &'static str,
    pub(super) state: State,
    pub(super) parameters: Vec<Parameter>,
    pub(super) sampling: BTreeMap<String, BTreeMap<&'static str, &'static str>>,
    pub(super) bindings: BTreeMap<String, Value>,
}

#[derive(Serialize)]
pub(super) struct State {
    pub(super) blend: &'static str,
    pub(super) depth: &'static str,
    pub(super) depth_write: bool,
    pub(super) cull: &'static str,
}

#[derive(Serialize)]
pub(super) struct Parameter {
    pub(super) key: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) semantic: &'static str,
    pub(super) required: bool,
    /// The material's default, or else the parameter's own.
    pub(super) default: Option<Value>,
}

pub(super) fn material(program: &str, recipe: &MaterialRecipe) -> MaterialDetails {
    let parameters = recipe.parameters().iter().map(|parameter| Parameter {
        key: parameter.key.clone(),
        kind: parameter.type_name(),
        semantic: parameter.semantic.name(),
        required: parameter.required,
        default: recipe.defaults().get(&parameter.key).or(parameter.default.as_ref()).map(literal),
    });
    let mut bindings: BTreeMap<_, _> =
        recipe.bindings().iter().map(|(key, value)| (key.clone(), payload(value))).collect();
    // A pack holds the text of the file that `source` names.
    if let Some(Value::Object(wgpu)) = bindings.get_mut("wgpu").filter(|it| it.get("source").is_some()) {
        wgpu.remove("code");
    }
    let state = recipe.state();
    MaterialDetails {
        program: program.into(),
        vertex_layout: recipe.layout().name(),
        topology: recipe.topology().name(),
        state: State {
            blend: state.blend.name(),
            depth: state.depth.name(),
            depth_write: state.depth_write,
            cull: state.cull.name(),
        },
        parameters: parameters.collect(),
        sampling: recipe.sampling().iter().map(|(key, value)| (key.clone(), sampling(*value))).collect(),
        bindings,
    }
}

fn sampling(sampling: Sampling) -> BTreeMap<&'static str, &'static str> {
    BTreeMap::from([
        ("minification", sampling.minification.name()),
        ("magnification", sampling.magnification.name()),
        ("mipmaps", sampling.mipmaps.name()),
        ("wrap_u", sampling.wrap_u.name()),
        ("wrap_v", sampling.wrap_v.name()),
        ("anisotropy", sampling.anisotropy.name()),
    ])
}

fn literal(value: &Literal) -> Value {
    // Through its shortest decimal, since widening would turn 0.1 into 0.10000000149011612.
    let float = |number: &f32| json!(number.to_string().parse::<f64>().ok());
    let floats = |numbers: &[f32]| numbers.iter().map(float).collect();
    match value {
        Literal::Float(number) => float(number),
        Literal::Int(number) => json!(number),
        Literal::Uint(number) => json!(number),
        Literal::Bool(flag) => json!(flag),
        Literal::Vec2(numbers) => floats(numbers),
        Literal::Vec3(numbers) => floats(numbers),
        Literal::Vec4(numbers) => floats(numbers),
        Literal::Mat4(numbers) => floats(numbers),
        Literal::Array(elements) => elements.iter().map(literal).collect(),
        _ => Value::Null,
    }
}

fn payload(value: &Payload) -> Value {
    match value {
        Payload::Null => Value::Null,
        Payload::Bool(flag) => json!(flag),
        Payload::Integer(number) => crate::json::integer(*number),
        Payload::Float(number) => json!(number),
        Payload::String(text) => json!(text),
        Payload::List(items) => items.iter().map(payload).collect(),
        Payload::Map(members) => members.iter().map(|(key, value)| (key.clone(), payload(value))).collect(),
    }
}
