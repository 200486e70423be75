//! Rewrites GLSL 330 as the GLSL for Vulkan that naga reads. Every line moves down by one, for the version.

use std::collections::BTreeSet;
use std::fmt::Write;

use sprigg_diagnostic::Span;
use sprigg_shader::OUR_PREFIX;
use sprigg_shader::scan::{directive, words};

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
const SAMPLER_ENDING: &str = "_sprigg_sampler";

const MAT2_OF_ONE: &str = "mat2 sprigg_mat2(vec4 v) { return mat2(v.xy, v.zw); } \
    mat2 sprigg_mat2(float n) { return mat2(n, 0, 0, n); } mat2 sprigg_mat2(mat2 m) { return m; } \
    mat2 sprigg_mat2(mat3 m) { return mat2(m[0].xy, m[1].xy); } mat2 sprigg_mat2(mat4 m) { return mat2(m[0].xy, m[1].xy); }";

pub(super) struct Rewritten {
    pub(super) code: String,
    /// The uniforms that are no samplers. They have become plain global variables.
    pub(super) values: BTreeSet<String>,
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
        lines.push_str(match directive(line).and_then(|mut words| words.next()) {
            Some("version") => MAT2_OF_ONE,
            Some("extension") => "",
            _ if line == "invariant gl_Position;" => "",
            _ => line,
        });
        lines.push('\n');
    }
    let renamed = words(&lines).filter_map(|(word, span)| match word {
        "gl_VertexID" => Some((span, "int(gl_VertexIndex)".into())),
        _ => NEWER_KEYWORDS.contains(&word).then(|| (span, format!("{ESCAPE}{word}"))),
    });
    split_samplers(&mend_constructors(&edited(&lines, renamed)))
}

/// naga 31 gets two constructors of one argument wrong: `vec4(a < b)` stays a scalar, and `mat2(vector)` is invalid.
fn mend_constructors(code: &str) -> String {
    let mut edits = Vec::new();
    for (word, span) in words(code) {
        let is_vector = matches!(word.trim_start_matches(['i', 'u']), "vec2" | "vec3" | "vec4");
        let Some(end) = (is_vector || word == "mat2").then(|| lone_argument_end(&code[span.end..])).flatten()
        else {
            continue;
        };
        if is_vector {
            edits.push((span.start..span.start, format!("({word}(1) * ")));
            edits.push((span.end + end..span.end + end, ")".into()));
        } else if !words(code[..span.start].rsplit(';').next().unwrap_or_default()).any(|it| it.0 == "const")
        {
            edits.push((span, "sprigg_mat2".into()));
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    edited(code, edits)
}

/// Where a call's brackets end, if they hold one argument that is not simply a number.
fn lone_argument_end(call: &str) -> Option<usize> {
    let (inside, mut depth) = (call.trim_start().strip_prefix('(')?, 1_usize);
    let length = inside.find(|mark| {
        depth = depth + usize::from(mark == '(') - usize::from(mark == ')');
        depth == 0 || (depth == 1 && mark == ',')
    })?;
    let is_lone = depth == 0
        && words(&inside[..length]).any(|(word, _)| !word.starts_with(|it: char| it.is_ascii_digit()));
    is_lone.then_some(call.len() - inside.len() + length + 1)
}

/// A `sampler2D` becomes a texture and a sampler, wherever it is declared, passed or read.
fn split_samplers(code: &str) -> Rewritten {
    let (mut edits, mut values) = (Vec::new(), BTreeSet::new());
    let (mut globals, mut locals, mut done) = (BTreeSet::new(), BTreeSet::new(), 0);
    let (all, mut depth, mut seen) = (words(code).collect::<Vec<_>>(), 0_usize, 0);
    for (index, (word, span)) in all.iter().cloned().enumerate() {
        for mark in code[seen..span.start].chars() {
            depth = if mark == '{' { depth + 1 } else { depth.saturating_sub(usize::from(mark == '}')) };
            if depth == 0 && matches!(mark, '}' | ';') {
                locals.clear();
            }
        }
        seen = span.start;
        let (before, previous) = (code[..span.start].trim_end(), all[index.saturating_sub(1)].0);
        if span.start < done || before.ends_with('.') {
            continue;
        }
        if word == "uniform" {
            let statement = code[span.end..].split(';').next().unwrap_or_default();
            let mut rest =
                words(statement).filter(|(word, _)| !matches!(*word, "lowp" | "mediump" | "highp"));
            let Some((ty, _)) = rest.next().filter(|_| !statement.contains('{')) else { continue };
            let Some(texture) = texture_type(ty).filter(|_| !statement.contains('[')) else {
                // Not an array's length, nor part of a first value.
                let is_name = |at: &Span| {
                    !statement[..at.start].rsplit(',').next().unwrap_or_default().contains(['[', '='])
                };
                values.extend(rest.filter(|(_, at)| is_name(at)).map(|(name, _)| name.to_owned()));
                edits.push((span, String::new()));
                continue;
            };
            let mut declarations = "\n".repeat(statement.matches('\n').count());
            for (name, _) in rest {
                globals.insert(name);
                _ = write!(
                    declarations,
                    "{RESOURCE} {texture} {name}; {RESOURCE} sampler {name}{SAMPLER_ENDING}; "
                );
            }
            done = code.len().min(span.end + statement.len() + 1);
            edits.push((span.start..done, declarations));
        } else if word == "precision" {
            done = code[span.end..].find([';', '\n']).map_or(code.len(), |at| span.end + at);
            done += usize::from(code[done..].starts_with(';'));
            edits.push((span.start..done, String::new()));
        } else if let Some(texture) = texture_type(word) {
            edits.push((span, texture.into()));
        } else if texture_type(previous).is_some() && before.ends_with(previous) {
            locals.insert(word);
            edits.push((span, format!("{word}, sampler {word}{SAMPLER_ENDING}")));
        } else if globals.contains(word) || locals.contains(word) {
            let is_first = before.strip_suffix('(').is_some_and(|call| call.trim_end().ends_with(previous));
            let pair = format!("{word}, {word}{SAMPLER_ENDING}");
            match previous {
                "texelFetch" | "texelFetchOffset" | "textureSize" if is_first => {}
                _ if is_first && is_lookup(previous) => edits.push((span, format!("sampler2D({pair})"))),
                _ if before.ends_with(['(', ',']) => edits.push((span, pair)),
                _ => {}
            }
        }
    }
    Rewritten { code: edited(code, edits), values }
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

/// The edits come in order, and do not overlap.
fn edited(code: &str, edits: impl IntoIterator<Item = (Span, String)>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        result.extend([&code[copied..span.start], &new]);
        copied = span.end;
    }
    result + &code[copied..]
}
