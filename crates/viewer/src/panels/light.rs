//! A light, in a map that has it or among some stones.

use egui::{Key, Ui};
use sprigg::grid::{PixelSize, WorldPoint, WorldRect};
use sprigg::lights::{Light, Lighting, Outlines};
use sprigg::material::Sampling;
use sprigg::pack::SettingsKind;
use sprigg::pixels::{Color, Image};
use sprigg::render::{MapArt, MapOptions, Texture};
use sprigg::tilemap::Map;

use super::parts::{Clock, Tuner, ids_of};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{hint, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Lights",
    ids: |prepared| ids_of(prepared, SettingsKind::Light),
    open: || Box::<LightPanel>::default(),
};

const ROOM: [f32; 2] = [240.0, 160.0];
const BALLS: [[f32; 2]; 3] = [[-56.0, 30.0], [30.0, -24.0], [-30.0, -34.0]];
const BLOCKS: [[f32; 2]; 2] = [[28.0, 16.0], [-16.0, 40.0]];

#[derive(Default)]
struct LightPanel {
    tuner: Tuner<Light>,
    /// The first in which it is placed.
    map: Option<(Map, MapArt)>,
    is_alone: bool,
    position: WorldPoint,
    ball: Option<Texture>,
    clock: Clock,
}

impl Panel for LightPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        if self.tuner.update(subject, || Ok(subject.prepared.light(subject.id)?))? {
            let has_it = |map: &Map| {
                let is_found = std::cell::Cell::new(false);
                Lighting::of_map(map, |id| {
                    Some(Light::default()).inspect(|_| is_found.set(is_found.get() || id == subject.id))
                })
                .is_ok()
                    && is_found.get()
            };
            self.map = subject
                .prepared
                .maps()
                .iter()
                .find(|it| has_it(&it.map))
                .map(|it| subject.assets.map(&it.id))
                .transpose()?;
        }
        if self.ball.is_none() {
            let is_inside = |x: u32, y: u32| (x as f32 - 11.5).hypot(y as f32 - 11.5) < 12.0;
            let ball = Image::from_fn(PixelSize::new(24, 24), |at| {
                Color::rgba(210, 210, 210, 255 * u8::from(is_inside(at.x, at.y)))
            });
            let normals =
                subject.backend.create_texture(&ball.bevel_normals(12.0, false), Sampling::CRISP)?;
            self.ball = Some(
                subject
                    .backend
                    .create_texture(&ball, Sampling::CRISP)?
                    .with_light_maps(Some(normals), None)?,
            );
        }
        let light = &self.tuner.shown;
        self.clock.advance(subject.delta, light.spin != 0.0 || light.flicker > 0.0 || self.scene().is_some());
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        if self.map.is_some() {
            toggle(ui, &mut self.is_alone, "Without its map", Key::M);
        }
        if self.scene().is_none() {
            hint(ui, "Drag on the picture to move it.");
        }
        self.clock.control(ui);
        self.tuner.controls(ui, subject);
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self
            .scene()
            .map_or(WorldRect::from_center(WorldPoint::ZERO, ROOM.into()), |(map, _)| map.bounds()))
    }

    fn takes_drags(&self) -> bool {
        self.scene().is_none()
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let (bounds, now) = (self.bounds(subject)?, self.clock.now);
        self.clock.keep_going(canvas);
        if let Some((map, art)) = self.scene() {
            let mut lighting = Lighting::of_map(map, |id| {
                if id == subject.id {
                    Some(self.tuner.shown.clone())
                } else {
                    subject.prepared.light(id).ok()
                }
            })?;
            lighting.time = now;
            return Ok(canvas.painter.lit(&lighting, map, |painter| {
                painter.fill_rect(bounds, map.background.unwrap_or(Color::CLEAR))?;
                painter.map(map, art, MapOptions::new(now).parallax(false))
            })?);
        }
        self.position =
            canvas.pointer.filter(|pointer| pointer.left).map_or(self.position, |pointer| pointer.at);
        let (mut lighting, mut outlines, ball) =
            (Lighting::new(), Outlines::new(), self.ball.as_ref().ok_or("It is not loaded.")?);
        lighting.time = now;
        lighting.add(&Light::ambient(Color::rgb(16, 16, 20)), self.position);
        lighting.add(&self.tuner.shown, self.position);
        let blocks = BLOCKS.map(|[x, y]| WorldRect::new(x, y, 16.0, 16.0));
        for block in blocks {
            outlines.polygon(&block.corners());
        }
        canvas.painter.lit(&lighting, &outlines, |painter| {
            painter.fill_rect(bounds, Color::rgb(180, 180, 180))?;
            blocks.into_iter().try_for_each(|block| painter.fill_rect(block, Color::WHITE))?;
            BALLS.into_iter().try_for_each(|at| painter.image(ball, WorldPoint::from(at)))
        })?;
        canvas.cross(self.position, ink::YELLOW);
        if let Some(pointer) = canvas.pointer {
            canvas.status = format!("Brightness {:.2}", lighting.brightness_at(pointer.at, &outlines));
        }
        Ok(())
    }
}

impl LightPanel {
    fn scene(&self) -> Option<&(Map, MapArt)> {
        self.map.as_ref().filter(|_| !self.is_alone)
    }
}
