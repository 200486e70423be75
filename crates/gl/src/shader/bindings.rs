//! A material's `bindings.opengl`.

use sprigg_material::{MaterialRecipe, Payload};
use sprigg_render::RenderError;
use sprigg_shader::{BindingsReader, codes};

/// The name under which a material holds what it tells this backend.
pub const BINDINGS_NAME: &str = "opengl";

pub(super) const ATTRIBUTES: [(&str, &str); 3] =
    [("position", "in_Position"), ("texcoord", "in_Texcoord"), ("color", "in_Color")];

/// The bindings for a material built in code, from each parameter's key and its uniform's name.
/// The attributes are `in_Position`, `in_Texcoord` and `in_Color`.
///
/// ```
/// use sprigg_material::{MaterialRecipe, Parameter, Semantic, Topology, VertexLayout};
///
/// let recipe = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::TriangleStrip)
///     .parameter(Parameter::engine("projection", Semantic::Projection))
///     .binding(sprigg_gl::BINDINGS_NAME, sprigg_gl::bindings([("projection", "u_projection")]))
///     .build()?;
/// # Ok::<(), sprigg_material::MaterialError>(())
/// ```
pub fn bindings<'a>(uniforms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Payload {
    Payload::map([("parameters", Payload::map(uniforms))])
}

pub(crate) struct Bindings<'a> {
    /// The uniform of each parameter, in the material's order.
    pub(super) uniforms: Vec<&'a str>,
    /// The name at each location.
    pub(super) attributes: [&'a str; 3],
}

impl<'a> Bindings<'a> {
    pub(crate) fn read(recipe: &'a MaterialRecipe) -> Result<Self, RenderError> {
        let mut reader = BindingsReader::new(recipe, BINDINGS_NAME, codes::OPENGL_BINDINGS);
        let members = reader.whole("OpenGL", &["parameters", "attributes"], &["parameters"]);
        let mut bindings =
            Self { uniforms: reader.parameters(), attributes: ATTRIBUTES.map(|(_, name)| name) };
        if let Some(payload) = members.and_then(|it| it.get("attributes")) {
            let names = reader.names("attributes", payload, &ATTRIBUTES.map(|(role, _)| role), &[]);
            for (slot, name) in bindings.attributes.iter_mut().zip(&names) {
                *slot = name.unwrap_or(slot);
            }
            // A role that is left out still has its usual name.
            let kept = || ATTRIBUTES.iter().zip(&names).filter(|(_, name)| name.is_none());
            for ((role, _), name) in ATTRIBUTES.iter().zip(&names) {
                if let Some(((owner, usual), _)) = kept().find(|((_, usual), _)| Some(*usual) == *name) {
                    let message = format!("`{owner}` and `{role}` are both bound to `{usual}`");
                    reader.problem(&["attributes", role], message, "give each a name of its own".into());
                }
            }
        }
        reader.finish().map(|()| bindings)
    }
}
