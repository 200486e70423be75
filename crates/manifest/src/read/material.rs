//! One material: its geometry, state, sampling and bindings.

use sprigg_material::{
    Anisotropy, Blend, Cull, Depth, Filter, MaterialRecipe, Mipmaps, Sampling, State, Topology, VertexLayout,
    Wrap,
};

use super::parameter::Parameters;
use super::shaders::{NO_DESCRIPTION, Names};
use super::{Reference, ShaderRole};
use crate::json::{Field, Object, Read, Shape, every};
use crate::{Material, codes};

const NO_IMAGES: &str = "remove it: a material names no image; a sprite or a draw supplies it";

const MATERIAL: Shape =
    Shape::new("a material", &["name", "program", "vertex_layout", "topology", "parameters", "bindings"])
        .optional(&["state", "defaults", "sampling"])
        .examples(&[("parameters", "[]"), ("bindings", r#"{"opengl": {"parameters": {}}}"#)])
        .misplaced(&[NO_DESCRIPTION, ("texture", NO_IMAGES), ("blend", "move it into `state`")]);
const STATE: Shape = Shape::new("`state`", &[]).optional(&["blend", "depth", "depth_write", "cull"]);
const SAMPLING: Shape = Shape::new("a sampling object", &[])
    .optional(&["minification", "magnification", "mipmaps", "wrap_u", "wrap_v", "anisotropy"])
    .misplaced(&[
        ("filter", "write `minification` and `magnification`"),
        ("wrap", "write `wrap_u` and `wrap_v`"),
    ]);

pub(super) fn material<'a>(field: Field<'a>, names: &mut Names<'_, 'a>) -> Read<Material> {
    let object = names.open(field, &MATERIAL)?;
    let program = object.required("program", Reference::read);
    let layout = object.required("vertex_layout", |field| {
        Ok((field.keyword("a vertex layout", VertexLayout::ALL, VertexLayout::name)?, field.site()))
    });
    let topology = object.required("topology", |field| {
        Ok((field.keyword("a topology", Topology::ALL, Topology::name)?, field.site()))
    });
    let role = ShaderRole::Material {
        program: program.clone().ok(),
        layout: layout.clone().ok(),
        topology: topology.clone().ok(),
    };
    let name = names.declare(&object, role);

    let state = object.optional("state", state);
    let parameters = Parameters::read(object.field("parameters"));
    let defaults = object.optional("defaults", |field| {
        every(field.pairs()?.map(|(key, value)| parameters.default(key, value)))
    });
    let samplings = object.optional("sampling", |field| {
        every(field.pairs()?.map(|(key, value)| {
            let (key, sampling) = (parameters.sampler(key), sampling(value));
            Ok((key?, sampling?))
        }))
    });
    let bindings = object.required("bindings", |field| {
        every(field.pairs()?.map(|(backend, value)| {
            let (backend, payload) = (backend.key(), value.expect_object().and_then(|()| value.payload()));
            Ok((backend?, payload?))
        }))
    });

    let mut builder = MaterialRecipe::builder(layout?.0, topology?.0).state(state?.unwrap_or_default());
    for parameter in parameters.into_values()? {
        builder = builder.parameter(parameter);
    }
    for (key, value) in defaults?.unwrap_or_default() {
        builder = builder.default_value(key, value);
    }
    for (key, sampling) in samplings?.unwrap_or_default() {
        builder = builder.sampling(key, sampling);
    }
    for (backend, payload) in bindings? {
        builder = builder.binding(backend, payload);
    }
    let recipe = builder.build().map_err(|error| object.refuse(codes::INVALID_VALUE, &error));
    Ok(Material { name: name?, program: program?.id, recipe: recipe? })
}

/// Reads an optional keyword over the default that `slot` holds.
fn set<T: Copy>(
    object: &Object<'_>,
    key: &str,
    slot: &mut T,
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Read<()> {
    *slot = object.optional(key, |field| field.keyword(what, all, name))?.unwrap_or(*slot);
    Ok(())
}

fn state(field: Field<'_>) -> Read<State> {
    let object = field.object(&STATE)?;
    let mut state = State::default();
    let blend = set(&object, "blend", &mut state.blend, "a blend mode", Blend::IN_MANIFESTS, Blend::name);
    let depth = set(&object, "depth", &mut state.depth, "a depth test", Depth::ALL, Depth::name);
    let cull = set(&object, "cull", &mut state.cull, "a cull mode", Cull::ALL, Cull::name);
    state.depth_write = object.optional("depth_write", Field::boolean)?.unwrap_or(state.depth_write);
    if state.depth_write && depth.is_ok() && state.depth == Depth::Disabled {
        let message = "depth cannot be written while the depth test is disabled";
        let advice = "set `depth` to `less` or `less_equal`, or remove `depth_write`";
        return Err(object.field("depth_write")?.refuse(codes::DEPTH_WRITE_WITHOUT_TEST, message, advice));
    }
    blend.and(depth).and(cull).map(|()| state)
}

fn sampling(field: Field<'_>) -> Read<Sampling> {
    let object = &field.object(&SAMPLING)?;
    let mut it = Sampling::SMOOTH;
    every([
        set(object, "minification", &mut it.minification, "a filter", Filter::ALL, Filter::name),
        set(object, "magnification", &mut it.magnification, "a filter", Filter::ALL, Filter::name),
        set(object, "mipmaps", &mut it.mipmaps, "a mipmap mode", Mipmaps::ALL, Mipmaps::name),
        set(object, "wrap_u", &mut it.wrap_u, "a wrap mode", Wrap::ALL, Wrap::name),
        set(object, "wrap_v", &mut it.wrap_v, "a wrap mode", Wrap::ALL, Wrap::name),
        set(object, "anisotropy", &mut it.anisotropy, "an anisotropy", Anisotropy::ALL, Anisotropy::name),
    ])?;
    Ok(it)
}
