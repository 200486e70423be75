//! A material or an effect beside the plain picture, with a control for each parameter.

mod art;
mod build;
mod knobs;

use std::collections::{BTreeMap, BTreeSet};

use egui::{Align2, Slider, Ui};
use sprigg::grid::{WorldPoint, WorldRect, WorldVector};
use sprigg::material::{Blend, Literal, Parameter, Sampling, Semantic};
use sprigg::render::{Art, ImageBinding, Placement, Style, Texture, Values};
use sprigg::sheet::{FrameIndex, Sheet};

pub(crate) use self::build::EFFECT_ENDING;
use self::build::Shader;
use super::parts::in_world;
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{facts, section};

pub(crate) const MATERIAL: Kind = Kind {
    heading: "Materials",
    ids: |prepared| prepared.materials().map(|(id, _)| id.to_owned()).collect(),
    open: || Box::<ShaderPanel>::default(),
};

pub(crate) const EFFECT: Kind = Kind {
    heading: "Effects",
    ids: |prepared| {
        prepared
            .files()
            .map(|file| file.path().to_owned())
            .filter(|path| path.ends_with(EFFECT_ENDING))
            .collect()
    },
    open: || Box::<ShaderPanel>::default(),
};

const NOT_BUILT: &str = "The shader is not built.";

struct ShaderPanel {
    built: Option<Built>,
    /// The sprite that is drawn, or else the test card.
    sprite: Option<String>,
    frame: u32,
    /// What the user has set, by key. The rest follow the files.
    values: BTreeMap<String, Literal>,
    /// The path of the image for each sampler, or else the test card.
    images: BTreeMap<String, Option<String>>,
    /// The keys of the floats that count seconds.
    clocks: BTreeSet<String>,
    alpha: f32,
    scale: f32,
    /// An effect's four numbers for each sprite.
    per_sprite: [f32; 4],
}

struct Built {
    revision: u64,
    /// The last that built.
    shader: Option<Shader>,
    /// Why the files as they are now do not build.
    failure: Option<String>,
    card: Texture,
}

impl Default for ShaderPanel {
    fn default() -> Self {
        Self {
            built: None,
            sprite: None,
            frame: 0,
            values: BTreeMap::new(),
            images: BTreeMap::new(),
            clocks: BTreeSet::new(),
            alpha: 1.0,
            scale: 1.0,
            per_sprite: [1.0, 1.0, 1.0, 0.5],
        }
    }
}

impl Panel for ShaderPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        let prepared = subject.prepared;
        if self.built.is_none() {
            let names_it =
                |id: &&str| prepared.asset(id).is_ok_and(|it| it.material.as_deref() == Some(subject.id));
            self.sprite = art::sprites(prepared).find(names_it).map(str::to_owned);
        }
        if self.built.as_ref().is_none_or(|built| built.revision != subject.revision) {
            let card = subject.backend.create_texture(&art::test_card(), Sampling::CRISP)?;
            let (shader, failure) = match Shader::new(subject.id, prepared, subject.backend) {
                Ok(shader) => (Some(shader), None),
                Err(error) => {
                    (self.built.take().and_then(|built| built.shader), Some(build::plainly(&*error)))
                }
            };
            self.built = Some(Built { revision: subject.revision, shader, failure, card });
        }
        self.sprite.take_if(|id| prepared.sheet(id).is_err());
        for key in &self.clocks {
            if let Some(Literal::Float(seconds)) = self.values.get_mut(key) {
                *seconds += subject.delta.as_secs_f32();
            }
        }
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        if let Some((_, material)) = subject.prepared.materials().find(|&(id, _)| id == subject.id) {
            let recipe = &material.recipe;
            let vertices = format!("{}, {}", recipe.layout(), recipe.topology());
            let blend = recipe.state().blend.to_string();
            facts(ui, [("Program", material.program.clone()), ("Vertices", vertices), ("Blend", blend)]);
        }
        let Some(Built { shader: Some(shader), failure, .. }) = &self.built else { return Ok(()) };
        if let Some(failure) = failure {
            ui.colored_label(ink::RED, "This is the last version that built.");
            ui.label(failure);
        }
        let shader = shader.clone();

        section(ui, "Picture");
        art::choose(ui, "sprite", &mut self.sprite, art::sprites(subject.prepared));
        let frames = self.sprite.as_ref().and_then(|id| subject.prepared.sheet(id).ok());
        let last = frames.map_or(0, |sheet| sheet.all_frames().len() as u32 - 1);
        if last > 0 {
            ui.add(Slider::new(&mut self.frame, 0..=last).text("Frame"));
        }
        for (semantic, value, most, name) in [
            (Semantic::Alpha, &mut self.alpha, 1.0, "Alpha"),
            (Semantic::Scale, &mut self.scale, 2.0, "Scale"),
        ] {
            if shader.heeds(semantic) {
                ui.add(Slider::new(value, 0.0..=most).fixed_decimals(2).text(name));
            }
        }

        section(ui, "Parameters");
        if matches!(shader, Shader::Effect(_)) {
            title(ui, "value", "vec4, for each sprite");
            knobs::vector(ui, &mut self.per_sprite);
        } else if shader.inputs().next().is_none() {
            ui.weak("It has none but those that the renderer fills.");
        }
        for parameter in shader.inputs() {
            ui.push_id(&parameter.key, |ui| self.parameter(ui, &shader, parameter, subject));
        }
        ui.add_space(8.0);
        if ui.button("Reset").on_hover_text("Go back to the values in the files").clicked() {
            *self = Self { built: self.built.take(), sprite: self.sprite.take(), ..Self::default() };
        }
        Ok(())
    }

    fn bounds(&self, subject: &Subject<'_>) -> Outcome<WorldRect> {
        let (rect, step) = self.arrangement(subject);
        let margin = rect.size() * 0.15;
        Ok(WorldRect { min: rect.min - margin, max: rect.max + step + margin })
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let style = self.style(subject)?;
        let sprite = self.sprite.as_ref().map(|id| subject.assets.sprite(id)).transpose()?;
        let art: Art<'_> = match &sprite {
            Some(sprite) => (sprite.id(), self.frame_of(sprite.sheet())).into(),
            None => (&self.built.as_ref().ok_or(NOT_BUILT)?.card).into(),
        };
        let (rect, step) = self.arrangement(subject);
        let shaded = Placement::at(WorldPoint::ZERO + step).value(self.per_sprite);
        canvas.painter.styled(&style)?.image(art, shaded)?;
        // A blend mode of its own sets aside the material that the sprite names.
        canvas.painter.styled(&Style::new().blend(Blend::StraightAlpha))?.image(art, WorldPoint::ZERO)?;
        let below = WorldPoint::new(rect.center().x, rect.min.y - 8.0 / canvas.zoom());
        canvas.label(below, Align2::CENTER_TOP, "plain", ink::TEXT);
        canvas.label(below + step, Align2::CENTER_TOP, subject.id, ink::TEXT);
        if !self.clocks.is_empty() {
            canvas.animate();
        }
        Ok(())
    }
}

impl ShaderPanel {
    /// The user's value while it still suits the parameter, or else the files', or else any. A sampler has none.
    fn value(&self, shader: &Shader, parameter: &Parameter) -> Option<Literal> {
        let own = self.values.get(&parameter.key).filter(|value| parameter.check(value).is_ok());
        own.cloned().or_else(|| shader.default_of(parameter)).or_else(|| knobs::neutral(parameter))
    }

    fn parameter(&mut self, ui: &mut Ui, shader: &Shader, parameter: &Parameter, subject: &Subject<'_>) {
        let key = &parameter.key;
        title(ui, key, &parameter.type_name());
        let Some(before) = self.value(shader, parameter) else {
            let images = subject.prepared.image_sizes().map(|(path, _)| path);
            return art::choose(ui, "image", self.images.entry(key.clone()).or_default(), images);
        };
        let (mut value, mut counts) = (before.clone(), self.clocks.remove(key));
        ui.horizontal(|ui| {
            ui.vertical(|ui| knobs::edit(ui, &mut value));
            if matches!(value, Literal::Float(_)) {
                ui.toggle_value(&mut counts, "Run").on_hover_text("Count seconds");
            }
        });
        if counts && matches!(value, Literal::Float(_)) {
            self.clocks.insert(key.clone());
        }
        if counts || value != before {
            self.values.insert(key.clone(), value);
        }
    }

    fn style(&self, subject: &Subject<'_>) -> Outcome<Style> {
        let built = self.built.as_ref().ok_or(NOT_BUILT)?;
        let shader = built.shader.as_ref().ok_or_else(|| built.failure.as_deref().unwrap_or(NOT_BUILT))?;
        let (mut values, mut unit) = (Values::new(), 0);
        for parameter in shader.inputs() {
            if let Some(value) = self.value(shader, parameter) {
                values.set(&parameter.key, value);
            } else {
                let path = self.images.get(&parameter.key).and_then(Option::as_deref);
                let texture = path.map(|path| subject.assets.texture(path)).transpose()?;
                unit += 1;
                values.set(&parameter.key, ImageBinding::new(texture.as_ref().unwrap_or(&built.card), unit));
            }
        }
        Ok(shader.style().values(values).alpha(self.alpha).scale(self.scale))
    }

    fn frame_of(&self, sheet: &Sheet) -> FrameIndex {
        FrameIndex(self.frame.min(sheet.all_frames().len() as u32 - 1))
    }

    /// Where the plain picture lies, and the step from it to the shaded one.
    fn arrangement(&self, subject: &Subject<'_>) -> (WorldRect, WorldVector) {
        let sheet = self.sprite.as_ref().and_then(|id| subject.prepared.sheet(id).ok());
        let rect = sheet.and_then(|sheet| {
            let frame = self.frame_of(sheet);
            Some(sheet.frame(frame)?.pivot.bounds(sheet.picture(frame)?.logical_size()))
        });
        let rect = rect.unwrap_or(in_world(art::CARD_SIZE));
        (rect, WorldVector::new((rect.size().x * 1.25).ceil(), 0.0))
    }
}

fn title(ui: &mut Ui, key: &str, kind: &str) {
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.strong(key);
        ui.weak(kind);
    });
}
