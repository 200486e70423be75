//! Rewrites GLSL 330 as the GLSL for Vulkan that naga reads. Every line moves down by one, for the version.

use std::collections::BTreeSet;
use std::fmt::Write;

use sprigg_shader::OUR_PREFIX;
use sprigg_shader::scan::{directive, words};

use super::code::{Code, is_name};
use super::gaps;

/// Starts a name that is free in GLSL 330, but not for naga.
pub(super) const ESCAPE: &str = "sprigg_author_";
const NEWER_KEYWORDS: [&str; 11] = [
    "buffer",
    "coherent",
    "patch",
    "precise",
    "readonly",
    "restrict",
    "sample",
    "sampler",
    "shared",
    "volatile",
    "writeonly",
];
/// Every binding is numbered afterwards.
pub(super) const RESOURCE: &str = "layout(set = 0, binding = 0) uniform";

pub(super) struct Rewritten {
    pub(super) code: String,
    /// The uniforms that are no samplers. They have become plain global variables.
    pub(super) values: BTreeSet<String>,
    /// What `main` must do first.
    pub(super) start: String,
}

/// What a vertex stage of ours gives its fragment stage, in the order of their locations.
pub(super) fn varyings(vertex: &str) -> Vec<&str> {
    vertex.lines().filter_map(varying).filter(|(way, _)| *way == "out").map(|(_, name)| name).collect()
}

fn varying(line: &str) -> Option<(&str, &str)> {
    match line.trim_start_matches("flat ").strip_suffix(';')?.split(' ').collect::<Vec<_>>()[..] {
        [way @ ("in" | "out"), _, name] if name.starts_with(OUR_PREFIX) => Some((way, name)),
        _ => None,
    }
}

/// `code` has no comments.
pub(super) fn rewrite(code: &str, varyings: &[&str]) -> Rewritten {
    let mut lines = String::from("#version 450\n");
    for line in code.lines() {
        if let Some((_, name)) = varying(line) {
            // A fragment stage's one output is no varying.
            _ = write!(
                lines,
                "layout(location = {}) ",
                varyings.iter().position(|it| *it == name).unwrap_or(0)
            );
        }
        let mut line = String::from(match directive(line).and_then(|mut words| words.next()) {
            Some("version") => gaps::HELPERS,
            Some("extension") => "",
            _ if line == "invariant gl_Position;" => "",
            _ => line,
        });
        let newer: Vec<_> =
            words(&line).filter(|it| NEWER_KEYWORDS.contains(&it.0)).map(|it| it.1.start).collect();
        newer.into_iter().rev().for_each(|at| line.insert_str(at, ESCAPE));
        _ = writeln!(lines, "{}", line.replace("gl_VertexID", "int(gl_VertexIndex)"));
    }
    let ((code, start), mut values) = (gaps::close(&lines), BTreeSet::new());
    let code = Code::edit(&code, |code| {
        for [first, name, _] in code.declarations() {
            if code.get(first) == "uniform" && texture_type(code.get(first + 1)).is_none() {
                values.insert(code.get(name).to_owned());
                code.set(first, "");
            }
        }
    });
    Rewritten { code: Code::edit_with_macros(&code, split_samplers), values, start }
}

/// A `sampler2D` becomes a texture and a sampler, wherever it is declared, passed or read.
fn split_samplers(code: &mut Code<'_>) {
    // Each name that has been declared, whether it is a sampler's, and the tokens that can see it.
    let globals =
        code.all().filter(|&at| code.before(at) == "uniform" && texture_type(code.get(at)).is_some());
    let mut names: Vec<_> = globals.map(|at| (code.get(at + 1), true, code.all())).collect();
    for at in code.all().filter(|&at| is_name(code.get(at)) && code.before(at) != ".").collect::<Vec<_>>() {
        let (name, ty) = (code.get(at), code.before(at));
        let pair = format!("{name}, {name}_sprigg_sampler");
        if is_name(ty) && !matches!(ty, "return" | "else") && code.before(at - 1) != "define" {
            let outer = code.next(at, &[]);
            // A parameter is seen in the block after its brackets, and a variable after its own first value.
            let seen = match [code.get(outer), code.get(outer + 1)] {
                [")", "{"] => outer..code.next(outer + 2, &[]),
                _ => code.next(at, &[";"])..outer,
            };
            names.push((name, texture_type(ty).is_some(), seen));
            let Some(texture) = texture_type(ty) else { continue };
            let is_uniform = code.before(at - 1) == "uniform";
            if is_uniform {
                code.set(at - 2, RESOURCE);
            }
            code.set(at - 1, texture);
            code.set(
                at,
                pair.replace(
                    ',',
                    &if is_uniform { format!("; {RESOURCE} sampler") } else { ", sampler".into() },
                ),
            );
        } else if names.iter().rfind(|it| it.0 == name && it.2.contains(&at)).is_some_and(|it| it.1) {
            match if ty == "(" { code.before(at - 1) } else { "" } {
                "texelFetch" | "texelFetchOffset" | "textureSize" => {}
                function if is_lookup(function) => code.set(at, format!("sampler2D({pair})")),
                _ => code.set(at, pair),
            }
        }
    }
}

fn texture_type(sampler: &str) -> Option<&'static str> {
    [("sampler2D", "texture2D"), ("usampler2D", "utexture2D")]
        .iter()
        .find(|it| it.0 == sampler)
        .map(|it| it.1)
}

fn is_lookup(function: &str) -> bool {
    let parts = ["Offset", "Grad", "Lod", "Proj"];
    parts.iter().fold(function, |rest, part| rest.strip_suffix(part).unwrap_or(rest)) == "texture"
}
