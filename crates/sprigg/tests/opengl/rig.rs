//! Short ways to make shaders and materials, and to draw with them.

pub(crate) use sprigg::diagnostic::{Diagnostic, Report};
#[cfg(not(target_family = "wasm"))]
pub(crate) use sprigg::gl::GlBackend;
pub(crate) use sprigg::gl::codes;
pub(crate) use sprigg::material::*;
pub(crate) use sprigg::prelude::*;
pub(crate) use sprigg::render::{
    Effect, ImageBinding, Material, Program, RenderError, Style, Texture, Values,
};

pub(crate) use crate::stage::{FIRST, Stage, art, at, on_each_context, on_each_gl, on_each_gpu, text};

pub(crate) const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
pub(crate) const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
pub(crate) const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
pub(crate) const WHITE: [f32; 4] = [1.0; 4];

pub(crate) const VERTEX: &str = "#version 330 core
layout(location = 0) in vec3 in_Position;
layout(location = 1) in vec2 in_Texcoord;
uniform mat4 projection, view, model;
uniform float scale;
out vec2 uv;
void main() {
    uv = in_Texcoord;
    gl_Position = projection * view * model * vec4(in_Position * scale, 1.0);
}";

/// A fragment stage with `declarations` on line 4.
pub(crate) fn fragment(declarations: &str, color: &str) -> String {
    format!(
        "#version 330 core\nin vec2 uv;\nout vec4 result;\n{declarations}\nvoid main() {{ result = {color}; }}\n"
    )
}

/// A recipe for [`VERTEX`] and these parameters, each bound to the uniform that its key names.
pub(crate) fn recipe(parameters: impl IntoIterator<Item = Parameter>) -> MaterialBuilder {
    recipe_for(VertexLayout::PositionUv, Topology::TriangleStrip, parameters)
}

pub(crate) fn recipe_for(
    layout: VertexLayout,
    topology: Topology,
    parameters: impl IntoIterator<Item = Parameter>,
) -> MaterialBuilder {
    let engine = [Semantic::Projection, Semantic::View, Semantic::Model, Semantic::Scale];
    let all: Vec<_> = engine
        .map(|semantic| Parameter::engine(semantic.name(), semantic))
        .into_iter()
        .chain(parameters)
        .collect();
    let bindings = sprigg::gl::bindings(all.iter().map(|parameter| (&*parameter.key, &*parameter.key)));
    let builder = MaterialRecipe::builder(layout, topology).binding(sprigg::gl::BINDINGS_NAME, bindings);
    all.into_iter().fold(builder, MaterialBuilder::parameter)
}

pub(crate) fn vec4(key: &str) -> Parameter {
    Parameter::new(key, ParameterType::Vec4)
}

pub(crate) fn sampler(key: &str) -> Parameter {
    Parameter::new(key, ParameterType::Sampler2d)
}

pub(crate) fn one(key: &str, value: impl Into<sprigg::render::Value>) -> Values {
    Values::new().with(key, value)
}

/// For a material that reads no image.
pub(crate) fn flat(material: &Material) -> Style {
    Style::new().material(material).without_image()
}

pub(crate) fn pass(width: u32, height: u32) -> Pass {
    Pass::new(&Camera::new(PixelSize::new(width, height)))
}

pub(crate) fn report<T: std::fmt::Debug>(result: Result<T, RenderError>) -> Report {
    match result {
        Err(RenderError::Shader(error)) => {
            println!("{error}");
            error.report()
        }
        other => panic!("expected a shader error, not {other:?}"),
    }
}

/// The one problem that `result` must have.
pub(crate) fn problem<T: std::fmt::Debug>(result: Result<T, RenderError>) -> Diagnostic {
    let report = report(result);
    assert_eq!(report.len(), 1);
    report.into_iter().next().unwrap()
}

pub(crate) fn assert_near(actual: Color, expected: [u8; 4]) {
    let close = <[u8; 4]>::from(actual).iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(close, "{actual:?} is not {expected:?}");
}

pub(crate) fn first(image: &Image) -> Color {
    image.pixels().next().unwrap()
}

impl Stage<'_> {
    pub(crate) fn link(&mut self, vertex: &str, fragment: &str) -> Result<Program, RenderError> {
        let (vertex, fragment) = (ShaderSource::new("a.vert", vertex), ShaderSource::new("a.frag", fragment));
        self.backend.create_program(&ProgramRecipe::new(vertex, fragment))
    }

    pub(crate) fn build(
        &mut self,
        vertex: &str,
        fragment: &str,
        recipe: MaterialBuilder,
    ) -> Result<Material, RenderError> {
        let program = self.link(vertex, fragment).unwrap();
        self.backend.create_material(&program, &recipe.build().unwrap())
    }

    pub(crate) fn shade(
        &mut self,
        declarations: &str,
        color: &str,
        recipe: MaterialBuilder,
    ) -> Result<Material, RenderError> {
        self.build(VERTEX, &fragment(declarations, color), recipe)
    }

    /// A material that draws its required parameter `color`.
    pub(crate) fn solid(&mut self, state: State) -> Material {
        self.shade("uniform vec4 color;", "color", recipe([vec4("color")]).state(state)).unwrap()
    }

    /// A material that draws its image.
    pub(crate) fn textured(&mut self) -> Material {
        self.shade("uniform sampler2D image;", "texture(image, uv)", recipe([sampler("image")])).unwrap()
    }

    pub(crate) fn compile(&mut self, source: &str) -> Result<Effect, RenderError> {
        self.backend.create_effect(&ShaderSource::new("a.glsl", source))
    }

    pub(crate) fn effect(&mut self, declarations: &str, color: &str) -> Effect {
        let function =
            format!("vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {{ return {color}; }}");
        self.compile(&format!("{declarations}\n{function}")).unwrap()
    }

    pub(crate) fn texture(&mut self, letters: &str) -> Texture {
        self.backend.create_texture(&art(letters), Sampling::CRISP).unwrap()
    }

    pub(crate) fn sprite(&mut self, letters: &str) -> Sprite {
        self.image(&art(letters), Anchor::BottomLeft)
    }

    /// One white pixel drawn with `style`, in a pass that has `values`.
    pub(crate) fn dot(&mut self, values: Values, style: &Style) -> Result<Image, RenderError> {
        let (dot, mut list) = (self.sprite("w"), DrawList::new(&self.catalog));
        list.pass(pass(1, 1).values(values)).styled(style)?.sprite(dot.id(), FIRST, at(0.0, 0.0))?;
        self.backend.picture(&list, PixelSize::new(1, 1))
    }

    /// The letter of that pixel, or the error as text.
    pub(crate) fn letter(&mut self, values: Values, style: &Style) -> String {
        self.dot(values, style).map_or_else(|error| error.to_string(), |image| text(&image))
    }

    pub(crate) fn show(
        &mut self,
        [width, height]: [u32; 2],
        sprite: &Sprite,
        style: &Style,
        placement: Placement,
    ) -> Image {
        self.paint(width, height, |p| p.styled(style)?.sprite(sprite.id(), FIRST, placement))
    }
}
