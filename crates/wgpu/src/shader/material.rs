//! A material's `bindings.wgpu`, and the WGSL that it names.

use naga::valid::ModuleInfo;
use naga::{AddressSpace, Binding, Expression, GlobalVariable, Handle, Module, ShaderStage, Type, TypeInner};
use sprigg_diagnostic::{Code, Diagnostic, Span, Text, quote};
use sprigg_material::{MaterialRecipe, ParameterType, Payload, ShaderSource, Topology, VertexLayout};
use sprigg_render::RenderError;
use sprigg_render::device::Blending;
use sprigg_shader::{BindingsReader, BuiltIn, Checker, GlslType, Interface, Reflection, codes, refusal};

use super::Shader;
use super::reflect::{Leaf, causes, leaves, type_of};
use super::stage::{Field, MOST_BLOCKS, Picture, Stage, validate};
use crate::gpu::Gpu;
use crate::pipelines::{self, Fixed};

/// The name under which a material holds what it tells this backend.
pub const BINDINGS_NAME: &str = "wgpu";

const STAGES: [(ShaderStage, &str); 2] =
    [(ShaderStage::Vertex, "vertex"), (ShaderStage::Fragment, "fragment")];

/// The bindings for a material built in code: WGSL with one vertex and one fragment stage, and each parameter's key
/// with the name that it has there. That is a uniform variable, a member such as `camera.view`, or a texture.
///
/// ```
/// use sprigg_material::{MaterialRecipe, Parameter, Semantic, ShaderSource, Topology, VertexLayout};
///
/// let wgsl = ShaderSource::new("white.wgsl", "
///     @group(0) @binding(0) var<uniform> projection: mat4x4f;
///     @vertex fn place(@location(0) at: vec3f) -> @builtin(position) vec4f { return projection * vec4f(at, 1); }
///     @fragment fn shade() -> @location(0) vec4f { return vec4f(1); }");
/// let recipe = MaterialRecipe::builder(VertexLayout::PositionUv, Topology::TriangleStrip)
///     .parameter(Parameter::engine("projection", Semantic::Projection))
///     .binding(sprigg_wgpu::BINDINGS_NAME, sprigg_wgpu::bindings(&wgsl, [("projection", "projection")]))
///     .build()?;
/// # Ok::<(), sprigg_material::MaterialError>(())
/// ```
pub fn bindings<'a>(wgsl: &ShaderSource, uniforms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Payload {
    Payload::map([
        ("source", wgsl.name().into()),
        ("code", wgsl.text().into()),
        ("parameters", Payload::map(uniforms)),
    ])
}

pub(crate) struct Bindings<'a> {
    text: Text,
    /// The entry point of each stage, if it is named.
    entries: [Option<&'a str>; 2],
    uniforms: Vec<&'a str>,
}

impl<'a> Bindings<'a> {
    pub(crate) fn read(recipe: &'a MaterialRecipe) -> Result<Self, RenderError> {
        let mut reader = BindingsReader::new(recipe, BINDINGS_NAME, codes::WGPU_BINDINGS);
        let known = ["source", "code", "vertex", "fragment", "parameters"];
        let members = reader.whole("wgpu, which needs WGSL", &known, &["source", "parameters"]);
        let [source, code, vertex, fragment] = ["source", "code", "vertex", "fragment"].map(|key| {
            let Payload::String(text) = members?.get(key)? else {
                reader.problem(&[key], format!("`{key}` must be a string"), "put it in quotes".into());
                return None;
            };
            Some(text.as_str())
        });
        if let (Some(source), None) = (source, code) {
            let advice = "name a WGSL file of the tree, by its path from the `graphics` folder";
            reader.problem(&["source"], format!("{} has not been read", quote(source)), advice.into());
        }
        let (text, uniforms) =
            (Text::new(source.unwrap_or_default(), code.unwrap_or_default()), reader.parameters());
        reader.finish().map(|()| Self { text, entries: [vertex, fragment], uniforms })
    }
}

pub(crate) fn material(gpu: &Gpu, recipe: &MaterialRecipe) -> Result<Shader, RenderError> {
    let bindings = Bindings::read(recipe)?;
    let wgsl = Wgsl::read(&bindings, recipe)?;
    let mut checker = Checker::new(&wgsl, BINDINGS_NAME);
    checker.uniforms(recipe.parameters(), &bindings.uniforms);
    wgsl.check_stages(&mut checker, recipe.layout());
    wgsl.check_resources(&mut checker);
    checker.finish()?;

    let parameter_of = |name: &str| {
        let uniform = wgsl.reflection.uniform(name);
        bindings.uniforms.iter().position(|it| uniform.is_some() && wgsl.reflection.uniform(it) == uniform)
    };
    let bound = |Leaf { uniform, field }: &Leaf| {
        Some(Field { parameter: Some(parameter_of(&uniform.name)?), ..*field })
    };
    let fields: Vec<_> = wgsl.leaves.iter().filter_map(bound).collect();
    let build = || {
        let [vertex, fragment] = wgsl.entries.map(|entry| {
            let module =
                Module { entry_points: vec![wgsl.module.entry_points[entry].clone()], ..wgsl.module.clone() };
            Stage::new(gpu, module, &fields, &|name| {
                parameter_of(name).map_or(Picture::Own, Picture::Parameter)
            })
        });
        let (vertex, fragment, is_strip) = (vertex?, fragment?, recipe.topology() == Topology::TriangleStrip);
        let (inputs, blending, cull) = (BuiltIn::Textured, Blending::REPLACE, recipe.state().cull);
        // Whatever else the device would refuse is found now, and not in the middle of a frame.
        pipelines::create(
            gpu,
            [&vertex, &fragment],
            Fixed { inputs, is_strip, blending, depth: None, cull },
        )?;
        Ok(Shader { vertex: Some(vertex), fragment })
    };
    build().map_err(|error: RenderError| wgsl.refusal(codes::SHADER_LINK, error.to_string()))
}

#[derive(Debug)]
struct Wgsl<'a> {
    text: &'a Text,
    module: Module,
    info: ModuleInfo,
    /// The indices of the vertex and the fragment stage.
    entries: [usize; 2],
    /// What the two read.
    leaves: Vec<Leaf>,
    reflection: Reflection,
}

impl<'a> Wgsl<'a> {
    fn read(
        Bindings { text, entries, uniforms }: &'a Bindings<'_>,
        recipe: &MaterialRecipe,
    ) -> Result<Self, RenderError> {
        let mistake = |message: String, span: Option<naga::Span>| {
            let error = Diagnostic::new(codes::SHADER_COMPILE, message);
            refusal([match span.and_then(naga::Span::to_range) {
                Some(span) => error.at(text, span),
                None => error.in_file(text.name()),
            }])
        };
        let module = naga::front::wgsl::parse_str(text.as_str())
            .map_err(|error| mistake(error.message().into(), error.labels().next().map(|it| it.0)))?;
        let info = validate(&module)
            .map_err(|error| mistake(causes(error.as_inner()), error.spans().last().map(|it| it.0)))?;
        let entry = |n: usize| {
            let ((stage, key), named) = (STAGES[n], entries[n]);
            let suits = |it: &naga::EntryPoint| it.stage == stage && named.is_none_or(|name| name == it.name);
            match (0..module.entry_points.len())
                .filter(|&at| suits(&module.entry_points[at]))
                .collect::<Vec<_>>()[..]
            {
                [only] => Ok(only),
                [] => Err(format!(
                    "there is no `@{key}` function{}",
                    named.map_or(String::new(), |it| format!(" {}", quote(it)))
                )),
                _ => Err(format!(
                    "there are several `@{key}` functions: name one as `{key}` in `bindings.wgpu`"
                )),
            }
            .map_err(|message| mistake(message, None))
        };
        let entries = [entry(0)?, entry(1)?];
        let reflection = Reflection::new(Vec::new(), Vec::new());
        let mut wgsl = Self { text, module, info, entries, leaves: Vec::new(), reflection };
        let values =
            wgsl.resources().filter(|&it| !wgsl.is_sampler(it)).flat_map(|it| leaves(&wgsl.module, it));
        wgsl.leaves = values.filter(|leaf| wgsl.is_read(leaf)).collect();
        let flags = recipe.parameters().iter().zip(uniforms).filter(|(it, _)| it.ty == ParameterType::Bool);
        let flags: Vec<_> = flags.map(|(_, name)| *name).collect();
        let reflected = wgsl.leaves.iter().cloned().map(|Leaf { mut uniform, field }| {
            let space = wgsl.module.global_variables[field.variable].space;
            if !matches!(space, AddressSpace::Uniform | AddressSpace::Handle) {
                uniform.ty = GlslType::from_code(0);
            } else if uniform.ty.parameter_type() == Some(ParameterType::Uint)
                && flags.contains(&&*uniform.name)
            {
                // WGSL has no `bool` uniforms.
                uniform.ty = GlslType::named("bool").unwrap_or(uniform.ty);
            }
            uniform
        });
        wgsl.reflection = Reflection::new(reflected.collect(), Vec::new());
        Ok(wgsl)
    }

    fn refusal(&self, code: Code, message: String) -> RenderError {
        refusal([Diagnostic::new(code, message).in_file(self.text.name())])
    }

    /// The bound variables that either stage uses.
    fn resources(&self) -> impl Iterator<Item = Handle<GlobalVariable>> {
        let bound = self.module.global_variables.iter().filter(|(_, it)| it.binding.is_some()).map(|it| it.0);
        bound.filter(|&variable| self.users(variable) > 0)
    }

    fn users(&self, variable: Handle<GlobalVariable>) -> usize {
        self.entries.iter().filter(|&&entry| !self.info.get_entry_point(entry)[variable].is_empty()).count()
    }

    fn is_sampler(&self, variable: Handle<GlobalVariable>) -> bool {
        matches!(
            self.module.types[self.module.global_variables[variable].ty].inner,
            TypeInner::Sampler { .. }
        )
    }

    /// A member of a struct is read if something takes it, or the whole. So padding needs no parameter.
    fn is_read(&self, Leaf { field, .. }: &Leaf) -> bool {
        let TypeInner::Struct { members, .. } =
            &self.module.types[self.module.global_variables[field.variable].ty].inner
        else {
            return true;
        };
        let member = members.iter().rposition(|member| member.offset as usize <= field.offset);
        let stages = self.entries.iter().map(|&entry| &self.module.entry_points[entry].function);
        stages.chain(self.module.functions.iter().map(|it| it.1)).any(
            |naga::Function { expressions, .. }| {
                let is_whole = |it: Handle<_>| expressions[it] == Expression::GlobalVariable(field.variable);
                expressions.iter().any(|(_, expression)| match *expression {
                    Expression::AccessIndex { base, index } => {
                        is_whole(base) && Some(index as usize) == member
                    }
                    Expression::Load { pointer } => is_whole(pointer),
                    _ => false,
                })
            },
        )
    }

    /// The name, location and type of each of a stage's inputs, or its outputs.
    fn ports(&self, stage: usize, are_inputs: bool) -> Vec<(&str, u32, GlslType)> {
        let function = &self.module.entry_points[self.entries[stage]].function;
        let inputs =
            function.arguments.iter().filter(|_| are_inputs).map(|it| (&it.name, &it.binding, it.ty));
        let outputs = function.result.iter().filter(|_| !are_inputs).map(|it| (&None, &it.binding, it.ty));
        let spread = |port @ (.., ty): (_, _, Handle<Type>)| match &self.module.types[ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|it| (&it.name, &it.binding, it.ty)).collect()
            }
            _ => vec![port],
        };
        let ports = inputs.chain(outputs).flat_map(spread).filter_map(|(name, binding, ty)| {
            let &Some(Binding::Location { location, .. }) = binding else { return None };
            Some((name.as_deref().unwrap_or_default(), location, type_of(&self.module, ty)))
        });
        ports.collect()
    }

    fn check_stages(&self, checker: &mut Checker<'_>, layout: VertexLayout) {
        let given = [ParameterType::Vec3, ParameterType::Vec2, ParameterType::Vec4];
        let given = &given[..if layout == VertexLayout::PositionUvColor { 3 } else { 2 }];
        for (name, location, ty) in self.ports(0, true) {
            if given.get(location as usize).is_none_or(|&it| Some(it) != ty.parameter_type()) {
                let found = quote(&format!("{ty} {name}"));
                let message = format!(
                    "the vertex stage reads {found} at location {location}, which the material does not give"
                );
                let advice = "position is a `vec3f` at 0, the texture coordinate a `vec2f` at 1, and colour, in the colour layout only, a `vec4f` at 2";
                checker.report(codes::ATTRIBUTE_MISMATCH, message, advice, name, &["vertex_layout"]);
            }
        }
        for (name, location, ty) in self.ports(1, true) {
            if !self.ports(0, false).iter().any(|it| (it.1, it.2) == (location, ty)) {
                let message = format!("the vertex stage does not give the input {}", quote(name));
                let advice = "give the vertex stage an output of the same location and type";
                checker.report(codes::SHADER_LINK, message, advice, name, &[]);
            }
        }
    }

    fn check_resources(&self, checker: &mut Checker<'_>) {
        let variables = &self.module.global_variables;
        let mut refuse = |variable: Handle<GlobalVariable>, message: &str, advice| {
            let name = variables[variable].name.as_deref().unwrap_or_default();
            checker.report(
                codes::UNSUPPORTED_UNIFORM,
                format!("{} {message}", quote(name)),
                advice,
                name,
                &[],
            );
        };
        let mut blocks = 0;
        for variable in self.resources() {
            let pairs =
                self.entries.iter().flat_map(|&entry| self.info.get_entry_point(entry).sampling_set.iter());
            let mut images = pairs.filter(|pair| pair.sampler == variable).map(|pair| pair.image);
            if images.next().is_some_and(|first| images.any(|other| other != first)) {
                refuse(
                    variable,
                    "samples several textures",
                    "give each a sampler, since each has its own sampling",
                );
            }
            if variables[variable].space == AddressSpace::Uniform {
                let before = blocks;
                blocks += self.users(variable);
                if before <= MOST_BLOCKS && blocks > MOST_BLOCKS {
                    refuse(
                        variable,
                        "is one uniform variable more than a device must allow",
                        "gather them in a struct",
                    );
                }
            }
        }
    }
}

impl Interface for Wgsl<'_> {
    fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    fn is_idle(&self, _: &str) -> bool {
        false
    }

    /// Every variable, member and argument is declared as its name and then a colon.
    fn find(&self, name: &str) -> Option<(&Text, Span)> {
        let name = name.rsplit('.').next()?.split('[').next()?;
        let code = sprigg_shader::scan::without_comments(self.text.as_str());
        let mut declared =
            sprigg_shader::scan::words(&code).filter(|(_, at)| code[at.end..].trim_start().starts_with(':'));
        declared.find(|(word, _)| *word == name).map(|(_, span)| (self.text, span))
    }
}
