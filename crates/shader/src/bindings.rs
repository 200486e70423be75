//! Reads what a material's `bindings` tell one backend.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Code, Diagnostic, did_you_mean, quote};
use sprigg_material::{MaterialRecipe, Payload};
use sprigg_render::{RenderError, ShaderProblem};

use crate::reflect::stem;
use crate::refuse_if_any;

#[derive(Debug)]
pub struct BindingsReader<'a> {
    recipe: &'a MaterialRecipe,
    backend: &'a str,
    code: Code,
    problems: Vec<ShaderProblem>,
}

impl<'a> BindingsReader<'a> {
    pub const fn new(recipe: &'a MaterialRecipe, backend: &'a str, code: Code) -> Self {
        Self { recipe, backend, code, problems: Vec::new() }
    }

    /// The backend's object. `title` is what people call the backend.
    pub fn whole(
        &mut self,
        title: &str,
        known: &[&str],
        required: &[&str],
    ) -> Option<&'a BTreeMap<String, Payload>> {
        let Some(payload) = self.recipe.bindings().get(self.backend) else {
            let members = required.iter().map(|key| member(key, true)).collect::<Vec<_>>().join(", ");
            let advice =
                format!("add `{:?}: {{ {members} }}`, with the uniform of each parameter", self.backend);
            self.problem(&[], format!("the material has no bindings for {title}"), advice);
            return None;
        };
        self.object(&[], payload, known, required)
    }

    /// The uniform of each parameter, in the material's order.
    pub fn parameters(&mut self) -> Vec<&'a str> {
        let keys: Vec<_> = self.recipe.parameters().iter().map(|parameter| parameter.key.as_str()).collect();
        let payload = self.recipe.bindings().get(self.backend).and_then(|it| it.get("parameters"));
        payload.into_iter().flat_map(|it| self.names("parameters", it, &keys, &keys)).flatten().collect()
    }

    pub fn finish(self) -> Result<(), RenderError> {
        refuse_if_any(self.problems)
    }

    /// The distinct, non-empty name that an object gives each of `keys`.
    pub fn names(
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

    fn object(
        &mut self,
        path: &[&str],
        payload: &'a Payload,
        known: &[&str],
        required: &[&str],
    ) -> Option<&'a BTreeMap<String, Payload>> {
        let whole = quote(&[&["bindings", self.backend], path].concat().join("."));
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
            let is_source = path.is_empty() && key != "parameters";
            let why = if is_source { "" } else { ": every parameter needs the name of its uniform" };
            let advice = format!("add `{}`{why}", member(key, path.is_empty()));
            self.problem(path, format!("{whole} lacks {}", quote(key)), advice);
        }
        Some(members)
    }

    pub fn problem(&mut self, path: &[&str], message: String, advice: String) {
        let diagnostic = Diagnostic::new(self.code, message).with_advice(advice);
        self.problems.push(ShaderProblem::new(diagnostic, &[&["bindings", self.backend], path].concat()));
    }
}

/// How a key is written. At the top of the bindings, `parameters` holds an object.
fn member(key: &str, is_top: bool) -> String {
    format!("{key:?}: {}", if is_top && key == "parameters" { "{ … }" } else { "\"…\"" })
}
