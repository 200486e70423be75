//! Particles. A wave of them is one call with no instances: a device works each out from numbers in the frame table.

use bytemuck::{Pod, Zeroable};
use sprigg_grid::Anchor;
use sprigg_particles::{Dot, Emissions, Particle, Particles, Recipe, Wave};
use sprigg_sheet::{PageIndex, Picture};

use super::{Kind, TextureRef};
use crate::backend::{FrameQuad, Generator, Instance, Resource};
use crate::catalog::PageRef;
use crate::shading::Shading;
use crate::{Painter, Placement, RenderError, Sprite};

static PARTICLES: Generator = Generator { glsl: include_str!("particle.glsl"), instances };

/// Starts a wave's numbers. The states of particles that collide come straight after it. A list is its start in the frame
/// table and its length.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The low half, and the high.
    key: [f32; 2],
    age: f32,
    interval: f32,
    trail: [f32; 2],
    /// Each is the share of a life or of chance at which it ends, its entry of the frame table, and its index in its sheet.
    frames: [f32; 2],
    recipe: f32,
    collides: f32,
    has_clip: f32,
    scale: f32,
}

fn frame_of(frames: &[[f32; 4]], has_clip: bool, particle: &Particle) -> [f32; 4] {
    let share = if has_clip { particle.progress } else { particle.chance };
    frames[frames.partition_point(|frame| frame[0] < share).min(frames.len() - 1)]
}

fn instances(table: &[[f32; 4]], start: usize, count: usize, draw: &mut dyn FnMut(&[Instance])) {
    let header: &Header = bytemuck::from_bytes(bytemuck::cast_slice(&table[start..][..3]));
    let recipe: &Recipe =
        bytemuck::from_bytes(&bytemuck::cast_slice(&table[header.recipe as usize..])[..size_of::<Recipe>()]);
    let [trail, frames] =
        [header.trail, header.frames].map(|[start, length]| &table[start as usize..][..length as usize]);
    let wave = Wave {
        key: header.key[0] as u32 | (header.key[1] as u32) << 16,
        count,
        age: header.age,
        interval: header.interval,
    };
    let state = |index: usize| (header.collides > 0.0).then(|| table[start + 3 + index]);
    let mut all =
        (0..count).filter_map(|index| recipe.particle(&wave, index, trail, state(index))).map(|particle| {
            let placement = Placement::from(particle.placed).tint(particle.color).scale(header.scale);
            Instance::new(frame_of(frames, header.has_clip > 0.0, &particle)[1] as u32, &placement)
        });
    let mut ready = [Instance::zeroed(); 64];
    while let filled @ 1.. = ready.iter_mut().zip(&mut all).map(|(room, instance)| *room = instance).count() {
        draw(&ready[..filled]);
    }
}

impl Painter<'_> {
    /// Draws particles as they are now. `sprite` is the one that their emitter names, if it names one. They take the
    /// emitter's blend, unless the style has chosen one, an effect or a material.
    ///
    /// The backend works them out, in a call for the stream and one for each burst. They are drawn one by one instead, as
    /// sprites are, where each must [sort](Self::sorted) by its own y, with a look, an effect or a material, and where the
    /// frames lie on several pages.
    ///
    /// # Errors
    /// If the sprite is missing or stale, or lacks the emitter's clip.
    pub fn particles(&mut self, particles: &Particles, sprite: Option<&Sprite>) -> Result<(), RenderError> {
        let (emitter, own) = (particles.emitter(), self.style().clone());
        let style = if own.shading == Shading::Inherited { own.blend(emitter.blend) } else { own };
        let style = if emitter.unlit { style.unlit() } else { style };
        let mut frames = std::mem::take(&mut self.list.scratch.frames);
        frames.clear();
        let drawn = self.restyled(style).group(|painter| {
            let texture = match sprite {
                Some(sprite) => painter.list_frames(sprite, &emitter.clip, &mut frames)?,
                None if emitter.sprite.is_empty() => Some(painter.list_dot(emitter.dot, &mut frames)),
                None => {
                    return Err(RenderError::Constraint(format!(
                        "these particles show the sprite {:?}: give it to the painter",
                        emitter.sprite
                    )));
                }
            };
            let is_plain = painter.style().shading == Shading::BuiltIn
                && !painter.is_portable()
                && !painter.sorts_by_own_y();
            if let Some(texture) = texture.filter(|_| is_plain) {
                return painter.waves(particles, texture, &frames);
            }
            particles.iter().try_for_each(|particle| {
                let [_, quad, frame, _] = frame_of(&frames, !emitter.clip.is_empty(), &particle);
                let placement = Placement::from(particle.placed).tint(particle.color);
                match sprite {
                    Some(sprite) => painter.frame(sprite.id().0, frame as u32, placement),
                    None => {
                        texture.map_or(Ok(()), |texture| painter.emit_quad(texture, quad as u32, placement))
                    }
                }
            })
        });
        self.list.scratch.frames = frames;
        drawn
    }

    /// Draws all that are running, the oldest first.
    ///
    /// # Errors
    /// As for [`particles`](Self::particles).
    pub fn emissions(&mut self, emissions: &Emissions<Option<Sprite>>) -> Result<(), RenderError> {
        self.group(|painter| {
            emissions.iter().try_for_each(|(particles, sprite)| painter.particles(particles, sprite.as_ref()))
        })
    }

    fn list_dot(&mut self, dot: Dot, frames: &mut Vec<[f32; 4]>) -> TextureRef {
        let (texture, quad) = (self.list.keep_dot(dot as usize), self.list.next_quad());
        let picture = Picture::new(PageIndex(0), self.list.texture(texture).size().into());
        self.list.quads.push(FrameQuad {
            position: [-0.5, 0.5, 0.5, -0.5],
            ..FrameQuad::new(&picture, Anchor::Center.into())
        });
        frames.push([1.0, quad as f32, 0.0, 0.0]);
        texture
    }

    /// Gives their texture, if they share one.
    fn list_frames(
        &mut self,
        sprite: &Sprite,
        clip: &str,
        frames: &mut Vec<[f32; 4]>,
    ) -> Result<Option<TextureRef>, RenderError> {
        let key = sprite.id().0;
        let (slot, entry) = self.list.snapshot.entry(key)?;
        let (sheet, mut end) = (entry.sheet()?, 0.0);
        let mut add = |frame: u32, length: f32| {
            end += length;
            frames.push([end, (slot.first + frame) as f32, frame as f32, 0.0]);
        };
        if clip.is_empty() {
            (0..sheet.frames().len() as u32).for_each(|frame| add(frame, 1.0));
        } else {
            let timeline = sheet.clip(clip).map_err(|_| RenderError::NoSuchClip)?.timeline();
            timeline.steps().for_each(|step| add(step.frame.0, step.duration.as_secs_f32()));
        }
        let mut first = None;
        let mut is_shared = true;
        for frame in &mut *frames {
            frame[0] /= end;
            let page =
                TextureRef::Page(PageRef { slot: key.index, page: entry.picture(frame[2] as u32)?.0.page() });
            is_shared &=
                self.list.texture(*first.get_or_insert(page)).handle() == self.list.texture(page).handle();
        }
        first
            .map(|first| Some(first).filter(|_| is_shared))
            .ok_or(RenderError::NoSuchFrame { index: 0, count: 0 })
    }

    fn waves(
        &mut self,
        particles: &Particles,
        texture: TextureRef,
        frames: &[[f32; 4]],
    ) -> Result<(), RenderError> {
        self.check_built_in()?;
        self.list.runs.close();
        let (emitter, scale) = (particles.emitter(), self.style().scale);
        let [trail, frames] =
            [particles.trail(), frames].map(|list| [self.push_numbers(list) as f32, list.len() as f32]);
        let recipe = self.push_numbers(bytemuck::cast_slice(std::slice::from_ref(particles.recipe()))) as f32;
        let (collides, has_clip) = (emitter.collides.into(), (!emitter.clip.is_empty()).into());
        for (index, Wave { key, count, age, interval }) in particles.waves() {
            let trail =
                particles.own_place(index).map_or(trail, |place| [self.push_numbers(&[place]) as f32, 1.0]);
            let header = Header {
                key: [key as u16, (key >> 16) as u16].map(f32::from),
                age,
                interval,
                trail,
                frames,
                recipe,
                collides,
                has_clip,
                scale,
            };
            let start = self.push_numbers(bytemuck::cast_slice(&[header]));
            if emitter.collides {
                let first = self.list.quads.len();
                self.list.quads.resize(first + count.div_ceil(3), FrameQuad::default());
                particles.write_states(index, bytemuck::cast_slice_mut(&mut self.list.quads[first..]));
            }
            self.check_numbers()?;
            self.push_run(Kind::Generated(start, &PARTICLES), Some(texture), 0..count, particles.position.y);
        }
        Ok(())
    }
}
