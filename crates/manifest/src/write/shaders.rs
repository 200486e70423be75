use sprigg_material::{Literal, Parameter, Payload, Sampling, Semantic, State};

use super::{Json, Members, header};
use crate::{Material, Program, ShaderDocument};

pub(crate) fn shaders(document: &ShaderDocument) -> String {
    header(document.schema(), "shader", &document.namespace)
        .with("programs", Json::array(&document.programs, program))
        .with("materials", Json::array(&document.materials, material))
        .into_text()
}

fn program(Program { name, vertex, fragment }: &Program) -> Members {
    let stages = Members::new().with("vertex", Json::string(vertex)).with("fragment", Json::string(fragment));
    Members::new().with("name", Json::string(name)).with("stages", stages)
}

fn material(Material { name, program, recipe }: &Material) -> Members {
    Members::new()
        .with("name", Json::string(name))
        .with("program", Json::string(program))
        .with("vertex_layout", Json::string(recipe.layout().name()))
        .with("topology", Json::string(recipe.topology().name()))
        .with("parameters", Json::array(recipe.parameters(), parameter))
        .optional("state", Some(recipe.state()).filter(|&it| it != State::default()).map(state))
        .optional_map("defaults", recipe.defaults(), literal)
        .optional_map("sampling", recipe.sampling(), |&it| sampling(it))
        .with("bindings", Json::map(recipe.bindings(), payload))
}

/// A keyword, unless it is the one that leaving it out would give.
fn unless<T: PartialEq + ToString>(value: &T, default: &T) -> Option<Json> {
    (value != default).then(|| Json::string(value.to_string()))
}

fn parameter(parameter: &Parameter) -> Members {
    Members::new()
        .with("key", Json::string(&parameter.key))
        .with("type", Json::string(parameter.type_name()))
        .optional("semantic", unless(&parameter.semantic, &Semantic::Custom))
        .optional("required", (!parameter.required).then_some(false))
        .optional("default", parameter.default.as_ref().map(literal))
}

fn state(state: State) -> Members {
    let default = State::default();
    Members::new()
        .optional("blend", unless(&state.blend, &default.blend))
        .optional("depth", unless(&state.depth, &default.depth))
        .optional("depth_write", state.depth_write.then_some(true))
        .optional("cull", unless(&state.cull, &default.cull))
}

fn sampling(sampling: Sampling) -> Members {
    let default = Sampling::SMOOTH;
    Members::new()
        .optional("minification", unless(&sampling.minification, &default.minification))
        .optional("magnification", unless(&sampling.magnification, &default.magnification))
        .optional("mipmaps", unless(&sampling.mipmaps, &default.mipmaps))
        .optional("wrap_u", unless(&sampling.wrap_u, &default.wrap_u))
        .optional("wrap_v", unless(&sampling.wrap_v, &default.wrap_v))
        .optional("anisotropy", unless(&sampling.anisotropy, &default.anisotropy))
}

fn literal(value: &Literal) -> Json {
    let floats = |floats: &[f32]| Json::array(floats, |&float| float);
    match value {
        Literal::Float(value) => (*value).into(),
        Literal::Int(value) => (*value).into(),
        Literal::Uint(value) => (*value).into(),
        Literal::Bool(value) => (*value).into(),
        Literal::Vec2(values) => floats(values),
        Literal::Vec3(values) => floats(values),
        Literal::Vec4(values) => floats(values),
        Literal::Mat4(values) => floats(values),
        _ => Json::null(),
    }
}

fn payload(value: &Payload) -> Json {
    match value {
        Payload::Null => Json::null(),
        Payload::Bool(value) => (*value).into(),
        Payload::Integer(value) => (*value).into(),
        // Only its point or exponent tells it from an integer.
        Payload::Float(value) => Json::Scalar(format!("{value:?}")),
        Payload::String(text) => Json::string(text),
        Payload::List(items) => Json::array(items, payload),
        Payload::Map(members) => Json::map(members, payload),
    }
}
