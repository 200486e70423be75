//! A backend that logs what it builds, and refuses what it is told to.

use sprigg_diagnostic::{Code, Diagnostic, Severity};
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::{MaterialRecipe, Payload, ProgramRecipe, Sampling};
use sprigg_pixels::Image;
use sprigg_render::backend::Recorder;
use sprigg_render::*;

#[derive(Default)]
pub(crate) struct Spy {
    pub(crate) recorder: Recorder,
    pub(crate) log: Vec<String>,
    /// The start of the steps to refuse, such as `material glow` or `vet`.
    pub(crate) refuse: Option<&'static str>,
    pub(crate) lacks_shaders: bool,
    pub(crate) on_vet: Option<Box<dyn Fn()>>,
}

impl Spy {
    fn allow(&self, step: String) -> Result<String, RenderError> {
        if !self.refuse.is_some_and(|start| step.starts_with(start)) {
            return Ok(step);
        }
        if step.starts_with("texture") {
            return Err(RenderError::Driver("no room".into()));
        }
        let problem = Diagnostic::new(Code::new("refused", Severity::Error, ""), step);
        Err(RenderError::Shader(ShaderError::new([ShaderProblem::new(problem, &["bindings", "spy"])])))
    }
}

fn name(recipe: &MaterialRecipe) -> &str {
    let Some(Payload::String(name)) = recipe.bindings()["spy"].get("name") else { unreachable!() };
    name
}

impl Backend for Spy {
    fn id(&self) -> BackendId {
        self.recorder.id()
    }

    fn max_texture_side(&self) -> u32 {
        self.recorder.max_texture_side()
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        self.log.push(self.allow(format!("texture {}", image.size()))?);
        self.recorder.create_texture(image, sampling)
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        self.recorder.update_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        self.recorder.write_texture(texture, at, image)
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        self.recorder.create_target(size, sampling)
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        self.recorder.read_texture(texture)
    }

    fn has_shaders(&self) -> bool {
        !self.lacks_shaders
    }

    fn check_material(&self, recipe: &MaterialRecipe) -> Result<(), RenderError> {
        self.on_vet.iter().for_each(|call| call());
        self.allow(format!("vet {}", name(recipe))).map(drop)
    }

    fn create_program(&mut self, recipe: &ProgramRecipe) -> Result<Program, RenderError> {
        self.log.push(self.allow(format!("program {}", recipe.fragment.text()))?);
        self.recorder.create_program(recipe)
    }

    fn create_material(
        &mut self,
        program: &Program,
        recipe: &MaterialRecipe,
    ) -> Result<Material, RenderError> {
        self.log.push(self.allow(format!("material {}", name(recipe)))?);
        self.recorder.create_material(program, recipe)
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        self.recorder.draw(list, output)
    }
}
