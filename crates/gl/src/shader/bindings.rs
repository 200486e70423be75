//! A material's `bindings.opengl`.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Diagnostic, did_you_mean, quote};
use sprigg_material::{MaterialRecipe, Payload};
use sprigg_render::{RenderError, ShaderProblem};

use super::reflect::stem;
use super::refuse_if_any;
use crate::codes;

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
        let mut reader = Reader(Vec::new());
        let mut bindings = Self { uniforms: Vec::new(), attributes: ATTRIBUTES.map(|(_, name)| name) };
        if let Some(payload) = recipe.bindings().get(BINDINGS_NAME) {
            reader.whole(recipe, payload, &mut bindings);
        } else {
            let advice = r#"add `"opengl": { "parameters": { … } }`, with the uniform of each parameter"#;
            reader.problem(&[], "the material has no bindings for OpenGL".into(), advice.into());
        }
        refuse_if_any(reader.0).map(|()| bindings)
    }
}

struct Reader(Vec<ShaderProblem>);

impl Reader {
    fn whole<'a>(&mut self, recipe: &'a MaterialRecipe, payload: &'a Payload, bindings: &mut Bindings<'a>) {
        let Some(members) = self.object(&[], payload, &["parameters", "attributes"], &["parameters"]) else {
            return;
        };
        if let Some(payload) = members.get("parameters") {
            let keys: Vec<_> = recipe.parameters().iter().map(|parameter| parameter.key.as_str()).collect();
            bindings.uniforms =
                self.names("parameters", payload, &keys, &keys).into_iter().flatten().collect();
        }
        if let Some(payload) = members.get("attributes") {
            let names = self.names("attributes", payload, &ATTRIBUTES.map(|(role, _)| role), &[]);
            for (slot, name) in bindings.attributes.iter_mut().zip(&names) {
                *slot = name.unwrap_or(slot);
            }
            // A role that is left out still has its usual name.
            let kept = || ATTRIBUTES.iter().zip(&names).filter(|(_, name)| name.is_none());
            for ((role, _), name) in ATTRIBUTES.iter().zip(&names) {
                if let Some(((owner, usual), _)) = kept().find(|((_, usual), _)| Some(*usual) == *name) {
                    let message = format!("`{owner}` and `{role}` are both bound to `{usual}`");
                    self.problem(&["attributes", role], message, "give each a name of its own".into());
                }
            }
        }
    }

    /// The distinct, non-empty name that an object gives each of `keys`.
    fn names<'a>(
        &mut self,
        object: &str,
        payload: &'a Payload,
        keys: &[&str],
        required: &[&str],
    ) -> Vec<Option<&'a str>> {
        let Some(members) = self.object(&[object], payload, keys, required) else { return Vec::new() };
        let mut owners = BTreeMap::new();
        let name = |&key: &&str| match members.get(key)? {
            Payload::String(name) if !name.is_empty() => {
                if let Some(owner) = owners.insert(stem(name), key.to_owned()) {
                    let message =
                        format!("{} and {} are both bound to {}", quote(&owner), quote(key), quote(name));
                    self.problem(&[object, key], message, "give each a name of its own".into());
                }
                Some(name.as_str())
            }
            _ => {
                let message = format!("{} must be bound to a name", quote(key));
                self.problem(
                    &[object, key],
                    message,
                    "write the name that the shader uses, as a string".into(),
                );
                None
            }
        };
        keys.iter().map(name).collect()
    }

    fn object<'a>(
        &mut self,
        path: &[&str],
        payload: &'a Payload,
        known: &[&str],
        required: &[&str],
    ) -> Option<&'a BTreeMap<String, Payload>> {
        let whole = quote(&[&["bindings", BINDINGS_NAME], path].concat().join("."));
        let Payload::Map(members) = payload else {
            self.problem(path, format!("{whole} must be an object"), "write `{ … }`".into());
            return None;
        };
        let mut absent: Vec<_> = known.iter().copied().filter(|&key| !members.contains_key(key)).collect();
        for key in members.keys().filter(|key| !known.contains(&key.as_str())) {
            // A misspelt key is one mistake, not an unknown key and a missing one.
            let meant = did_you_mean(key, absent.iter().copied());
            absent.retain(|&other| Some(other) != meant);
            let advice = match meant {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None if known.is_empty() => "remove it: the material declares no parameters".into(),
                None => format!(
                    "remove it: the keys here are {}",
                    known.iter().map(|key| quote(key)).collect::<Vec<_>>().join(", ")
                ),
            };
            self.problem(&[path, &[key]].concat(), format!("unknown key {} in {whole}", quote(key)), advice);
        }
        for key in absent.into_iter().filter(|key| required.contains(key)) {
            let value = if path.is_empty() { "{ … }" } else { "\"…\"" };
            let advice = format!("add `{key:?}: {value}`: every parameter needs the name of its uniform");
            self.problem(path, format!("{whole} lacks {}", quote(key)), advice);
        }
        Some(members)
    }

    fn problem(&mut self, path: &[&str], message: String, advice: String) {
        let diagnostic = Diagnostic::new(codes::OPENGL_BINDINGS, message).with_advice(advice);
        self.0.push(ShaderProblem::new(diagnostic, &[&["bindings", BINDINGS_NAME], path].concat()));
    }
}
