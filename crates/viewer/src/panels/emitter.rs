//! A particle emitter, running.

use std::time::Duration;

use egui::Ui;
use sprigg::grid::{PixelSize, Walls, WorldPoint, WorldRect};
use sprigg::pack::SettingsKind;
use sprigg::particles::{Emitter, Particles};
use sprigg::pixels::Color;

use super::parts::{Clock, Tuner, ids_of};
use crate::canvas::Canvas;
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::hint;

pub(crate) const KIND: Kind = Kind {
    heading: "Emitters",
    ids: |prepared| ids_of(prepared, SettingsKind::Emitter),
    open: || Box::<EmitterPanel>::default(),
};

/// How far below the origin the floor is, for particles that collide.
const FLOOR: u32 = 24;

#[derive(Default)]
struct EmitterPanel {
    tuner: Tuner<Emitter>,
    particles: Option<Particles>,
    bounds: WorldRect,
    clock: Clock,
}

impl Panel for EmitterPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        let is_new = self.tuner.update(subject, || Ok(subject.prepared.emitter(subject.id)?))?;
        let (emitter, before) = (&self.tuner.shown, self.clock.now);
        let floor = Walls::new(PixelSize::new(FLOOR, FLOOR), |cell| cell.row >= 1);
        if is_new {
            let mut trial = Particles::new(emitter.clone(), WorldPoint::ZERO, 0)?;
            trial.advance_among(Duration::from_secs_f32(emitter.life.min * 0.9), &floor);
            let around =
                trial.iter().take(2000).map(|it| it.placed.bounds(WorldRect::new(-1.0, -1.0, 2.0, 2.0)));
            self.bounds = around.fold(WorldRect::new(-32.0, -32.0, 64.0, 64.0), WorldRect::union).grown(8.0);
            self.particles.get_or_insert(trial);
        }
        let particles = self.particles.as_mut().ok_or("It is not loaded.")?;
        if **particles.emitter() != *emitter {
            particles.set_emitter(emitter.clone())?;
        }
        if particles.is_finished() {
            particles.restart(particles.position, self.clock.now.subsec_millis());
        }
        self.clock.advance(subject.delta, true);
        particles.advance_among(self.clock.now.saturating_sub(before), &floor);
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        hint(ui, "Drag on the picture to move it.");
        self.clock.control(ui);
        self.tuner.controls(ui, subject);
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.bounds)
    }

    fn takes_drags(&self) -> bool {
        true
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, subject: &mut Subject<'_>) -> Outcome {
        let particles = self.particles.as_mut().ok_or("It is not loaded.")?;
        particles.position =
            canvas.pointer.filter(|pointer| pointer.left).map_or(particles.position, |pointer| pointer.at);
        let (emitter, seen) = (particles.emitter(), canvas.visible());
        if emitter.collides {
            let top = WorldPoint::new(seen.max.x, -(FLOOR as f32));
            canvas.painter.fill_rect(
                WorldRect { min: WorldPoint::new(seen.min.x, seen.min.y.min(top.y)), max: top },
                Color::rgb(70, 66, 80),
            )?;
        }
        let sprite = Some(&emitter.sprite)
            .filter(|id| !id.is_empty())
            .map(|id| subject.assets.sprite(id))
            .transpose()?;
        canvas.painter.particles(particles, sprite.as_ref())?;
        self.clock.keep_going(canvas);
        Ok(())
    }
}
