//! Builds our own shaders and effects, from the GLSL that OpenGL is given too.

use std::fmt::Write;

use naga::front::glsl::{ErrorKind, Frontend, Options};
use naga::{AddressSpace, GlobalVariable, Handle, Module, ResourceBinding, ShaderStage};
use sprigg_diagnostic::Diagnostic;
use sprigg_material::{Parameter, ParameterType, ShaderSource};
use sprigg_render::RenderError;
use sprigg_render::backend::{Batch, EffectInputs};
use sprigg_shader::scan::{find_word, without_comments, words};
use sprigg_shader::{BuiltIn, DrawValues, GlslProgram, OUR_PREFIX, Reflection, codes, refusal};

use super::Shader;
use super::dialect::{ESCAPE, RESOURCE, Rewritten, rewrite, varyings};
use super::mend::mend;
use super::reflect::{Leaf, causes, leaves};
use super::stage::{Field, MOST_BLOCKS, Picture, Stage, validate};
use crate::gpu::Gpu;

type Source = sprigg_shader::Stage;

/// An effect's values are copied from this into its variables, since a `bool` or a `float[]` cannot be a uniform.
const COPIED: &str = "sprigg_copied";

/// The stages of a kind of draw. An effect's fragment stage is not ours.
pub(super) fn built_in(
    gpu: &Gpu,
    kind: BuiltIn,
    batch: &Batch<'_>,
) -> Result<[Option<Stage>; 2], RenderError> {
    let (vertex, fragment) = kind.stages(false, batch);
    let build = |source: &Source, stage| {
        let code = rewrite(&source.code, &varyings(&vertex.code)).code;
        finish(gpu, parse(source, &code, stage)?.0, &[], Vec::new())
    };
    let fragment = fragment.map(|source| build(&source, ShaderStage::Fragment)).transpose()?;
    Ok([Some(build(&vertex, ShaderStage::Vertex)?), fragment])
}

pub(crate) fn effect(gpu: &Gpu, source: &ShaderSource) -> Result<(Shader, EffectInputs), RenderError> {
    let (vertex, source) = (BuiltIn::Effect.vertex(false), BuiltIn::effect(false, source));
    let mistakes =
        if source.mistakes.is_empty() { source.unfed_inputs(&vertex) } else { source.mistakes.clone() };
    if !mistakes.is_empty() {
        return Err(refusal(mistakes));
    }
    let Rewritten { code, values, start: first_values } = rewrite(&source.code, &varyings(&vertex.code));
    // Our `main` moves to the end, where it can see the effect's variables.
    let (start, rest) = code.split_at(code.find("vec4 effect(").unwrap_or_default());
    let (ours, theirs) = rest.split_at(rest.find('}').map_or(0, |end| end + 1));
    let (blanks, body) =
        ("\n".repeat(ours.matches('\n').count()), ours.split_once('{').unwrap_or_default().1);
    let with_main = |before: &str, first: &str| {
        format!("{start}{blanks}{theirs}\n{before}\nvoid main() {{ {first}{first_values}{body}")
    };
    let (module, used) = parse(&source, &with_main("", ""), ShaderStage::Fragment)?;

    let is_uniform = |variable: &GlobalVariable| match &module.types[variable.ty].inner {
        naga::TypeInner::Sampler { .. } => false,
        _ => variable.binding.is_some() || variable.name.as_ref().is_some_and(|name| values.contains(name)),
    };
    // A member of a struct is read only if something names it again.
    let is_named = |leaf: &Leaf| {
        let mut members = leaf.uniform.name.split('.').skip(1).filter_map(|member| member.split('[').next());
        members.all(|member| words(&code).filter(|(word, _)| *word == member).count() > 1)
    };
    let uniforms = used.into_iter().filter(|&it| is_uniform(&module.global_variables[it]));
    let found: Vec<_> = uniforms.flat_map(|it| leaves(&module, it)).filter(is_named).collect();
    let linked = found.iter().cloned().map(|Leaf { mut uniform, .. }| {
        uniform.name = uniform.name.replace(ESCAPE, "");
        uniform
    });
    let program = GlslProgram::new([vertex, source], Reflection::new(linked.collect(), Vec::new()));
    let inputs = program.effect_inputs()?;

    let plan = Plan::of(&found, &inputs.parameters);
    let start = format!("{RESOURCE} sprigg_Copied {{ uvec4 {COPIED}[{}]; }};", plan.vectors.max(1));
    let (module, _) = parse(&program.stages[1], &with_main(&start, &plan.copying), ShaderStage::Fragment)?;
    let fragment = finish(gpu, module, &inputs.parameters, plan.fields)
        .map_err(|error| refusal([mistake(&program.stages[1], None, &error.to_string())]))?;
    Ok((Shader { vertex: None, fragment }, inputs))
}

/// How an effect's values reach its variables.
#[derive(Default)]
struct Plan {
    /// Each with the name of the variable that it is to be in.
    fields: Vec<(String, Field)>,
    /// The statements that fill variables from [`COPIED`], and how long that is.
    copying: String,
    vectors: usize,
}

impl Plan {
    fn of(leaves: &[Leaf], parameters: &[Parameter]) -> Self {
        // Our own values take one block in each stage, and those that are copied another.
        let (mut plan, mut spare_blocks) = (Self::default(), MOST_BLOCKS - 3);
        for Leaf { uniform, field } in leaves {
            let key = uniform.name.replace(ESCAPE, "");
            let Some((index, parameter)) = parameters.iter().enumerate().find(|(_, it)| it.key == key) else {
                continue;
            };
            let field = Field { parameter: Some(index), ..*field };
            let (ty, name) = (parameter.ty, &uniform.name);
            if ty == ParameterType::Sampler2d {
                continue;
            }
            // A palette is read where it lies, rather than copied for each pixel.
            if field.stride >= 16 && !name.contains('.') && spare_blocks > 0 {
                spare_blocks -= 1;
                plan.fields.push((name.clone(), field));
                continue;
            }
            let each = if ty == ParameterType::Mat4 { 4 } else { 1 };
            plan.fields
                .push((String::new(), Field { offset: 16 * plan.vectors, stride: 16 * each, ..field }));
            for element in 0..field.count {
                let place = if uniform.array.is_some() { format!("{name}[{element}]") } else { name.clone() };
                _ = write!(plan.copying, "{place} = {}; ", copied(ty, plan.vectors));
                plan.vectors += each;
            }
        }
        plan
    }
}

/// The expression for a value that starts at this vector.
fn copied(ty: ParameterType, at: usize) -> String {
    let floats = |n: usize| format!("uintBitsToFloat({COPIED}[{}])", at + n);
    match ty {
        ParameterType::Mat4 => format!("mat4({})", [0, 1, 2, 3].map(floats).join(", ")),
        ParameterType::Int | ParameterType::Uint | ParameterType::Bool => format!("{ty}({COPIED}[{at}].x)"),
        _ => format!("{ty}({})", floats(0)),
    }
}

/// Makes uniforms of the variables that `fields` name, and of our own values. A field with no name is in [`COPIED`].
fn finish(
    gpu: &Gpu,
    mut module: Module,
    parameters: &[Parameter],
    mut fields: Vec<(String, Field)>,
) -> Result<Stage, RenderError> {
    let mut placed = Vec::new();
    for (variable, global) in module.global_variables.iter_mut() {
        let name = global.name.as_deref().unwrap_or_default();
        let start = placed.len();
        if name == DrawValues::NAME {
            placed.push(Field { parameter: None, variable, offset: 0, stride: 0, count: 1 });
        } else if !name.is_empty() || global.space == AddressSpace::Uniform {
            placed.extend(
                fields.extract_if(.., |it| it.0 == name).map(|(_, field)| Field { variable, ..field }),
            );
        }
        if placed.len() > start {
            (global.space, global.init) = (AddressSpace::Uniform, None);
            global.binding = Some(ResourceBinding { group: 0, binding: 0 });
        }
    }
    Stage::new(gpu, module, &placed, &|name| match name.strip_prefix(OUR_PREFIX) {
        Some("frames") => Picture::Frames,
        Some("index") => Picture::Chunks,
        Some("backdrop") => Picture::Backdrop,
        Some("rows") => Picture::Rows,
        Some(own) if let Some(Ok(page)) = own.strip_prefix("page").map(str::parse) => Picture::Page(page),
        _ => parameters
            .iter()
            .position(|it| it.key == name.replace(ESCAPE, ""))
            .map_or(Picture::Own, Picture::Parameter),
    })
}

/// Gives also the variables that the stage uses. `code` is the source's own, rewritten.
fn parse(
    source: &Source,
    code: &str,
    stage: ShaderStage,
) -> Result<(Module, Vec<Handle<GlobalVariable>>), RenderError> {
    let line_of = |span: naga::Span| {
        span.to_range().map(|range| code[..range.start].matches('\n').count().saturating_sub(1))
    };
    let mut module = Frontend::default().parse(&Options::from(stage), code).map_err(|failure| {
        let mut errors: Vec<_> =
            failure.errors.iter().map(|error| (line_of(error.meta), &error.kind)).collect();
        errors.dedup_by_key(|(line, _)| *line);
        refusal(errors.into_iter().map(|(line, kind)| match kind {
            ErrorKind::UnknownVariable(name) => mistake(source, line, &format!("`{name}` is not declared")),
            _ => mistake(source, line, &kind.to_string()),
        }))
    })?;
    let falls = "on wgpu a `case` cannot run on into the next: end it with `break` or `return`";
    mend(&mut module).map_err(|span| refusal([mistake(source, line_of(span), falls)]))?;
    let info = validate(&module).map_err(|error| {
        let line = error.spans().filter_map(|(span, _)| line_of(*span)).last();
        refusal([mistake(source, line, &causes(error.as_inner()))])
    })?;
    let used =
        module.global_variables.iter().map(|it| it.0).filter(|&it| !info.get_entry_point(0)[it].is_empty());
    let used = used.collect();
    Ok((module, used))
}

/// Places a message at its author's line, and at the name that it quotes if that is there.
fn mistake(source: &Source, line: Option<usize>, message: &str) -> Diagnostic {
    let (text, message) = (&source.text, message.replace(ESCAPE, ""));
    // Past the end is our `main`, which an unclosed brace runs into.
    let origin = line.map(|line| source.origins.get(line).copied().unwrap_or(Some(usize::MAX)));
    let is_past_the_end = origin == Some(Some(usize::MAX));
    if is_past_the_end && source.code.matches('{').count() == source.code.matches('}').count() {
        return source.wrong_signature();
    }
    let message = if is_past_the_end { "a `{` is never closed".into() } else { message };
    let error = Diagnostic::new(codes::SHADER_COMPILE, &message);
    let Some(line) = origin.flatten().and_then(|index| source.line(index)) else {
        return error.in_file(text.name());
    };
    let quoted = message.split(['`', '\'']).nth(1);
    let word = quoted.and_then(|name| find_word(&without_comments(text.as_str())[line.clone()], name));
    error.at(text, word.map_or(line.clone(), |word| line.start + word.start..line.start + word.end))
}
