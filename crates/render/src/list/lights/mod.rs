//! Lit scopes. Their draws go to a target, and again to two more if any has normals or glows. One draw then lights every
//! pixel, so every kind of draw takes light in the same way.

use sprigg_grid::{PixelSize, Transform, WorldPoint, WorldRect, WorldVector};
use sprigg_lights::{Lighting, Occluder, Table};
use sprigg_material::{Blend, Sampling};
use sprigg_pixels::Color;
use sprigg_tilemap::LayerMode;

use super::{Kind, Run, Setting};
use crate::backend::{Channel, Fragment, Portable, Reach, Uniform};
use crate::{Camera, DrawList, ImageBinding, Painter, Pass, RenderError, Style, Target};

/// Its numbers are the step in the world for a pixel right and one down; the place of the top left, whether to keep to the
/// world's own pixels, and whether there are normals; and then a [`Table`].
static LIGHT: Portable = Portable { glsl: include_str!("light.glsl"), shade };

fn shade(pixel: &Fragment<'_>) -> [f32; 4] {
    let ([red, green, blue, alpha], numbers) = (pixel.picture.clamped([0.0; 2]), pixel.numbers());
    if red + green + blue == 0.0 {
        return [0.0, 0.0, 0.0, alpha];
    }
    let (steps, [left, top, is_blocky, has_normals]) = (numbers[0], numbers[1]);
    let (right, down) = (WorldVector::new(steps[0], steps[1]), WorldVector::new(steps[2], steps[3]));
    let place = WorldVector::new(left, top)
        + right * (pixel.place[0].floor() + 0.5)
        + down * (pixel.place[1].floor() + 0.5);
    let place =
        if is_blocky > 0.0 { WorldVector::new(place.x.floor() + 0.5, place.y.floor() + 0.5) } else { place };
    let [x, y] = [0, 1].map(|n| (pixel.beside[n] * 255.0 - pixel.beside[2] * 128.0) / 127.0 * has_normals);
    let (tilt, out) =
        ((right * x - down * y) / right.dot(right).sqrt(), (1.0 - x * x - y * y).max(0.0).sqrt());
    // Lights and corners are mostly at whole numbers, so rays through pixels' centres would often graze them exactly.
    let light = Table::shade(
        &numbers[2..],
        pixel.table,
        place + WorldVector::new(0.0037, 0.0023),
        [tilt.x, tilt.y, out],
    );
    [red * light[0], green * light[1], blue * light[2], alpha]
}

/// What a list keeps for its lit scopes.
#[derive(Debug, Default)]
pub(super) struct Lit {
    /// For colours, normals and glow, at each size of output, with whether this frame has used them.
    targets: Vec<([Target; 3], bool)>,
    table: Table,
    runs: Vec<Run>,
}

impl Lit {
    pub(super) fn begin(&mut self) {
        self.targets.retain_mut(|(_, is_used)| std::mem::take(is_used));
    }

    fn targets(&mut self, size: PixelSize) -> [Target; 3] {
        let index = self.targets.iter().position(|it| it.0[0].size() == size).unwrap_or_else(|| {
            self.targets.push(([(); 3].map(|()| Target::new(size, Sampling::CRISP)), true));
            self.targets.len() - 1
        });
        self.targets[index].1 = true;
        self.targets[index].0.clone()
    }
}

impl Painter<'_> {
    /// Records what `draw` does as these lights show it, with the shadows of `occluder`, or nothing if it fails. What was
    /// drawn before, the pass's clear colour too, is not lit.
    ///
    /// ```
    /// # use sprigg_render::{MapArt, Painter, RenderError, lights::Lighting, tilemap::Map};
    /// # fn scene(painter: &mut Painter<'_>, lighting: &Lighting, map: &Map, art: &MapArt) -> Result<(), RenderError> {
    /// painter.lit(lighting, map, |painter| painter.map(map, art, lighting.time))
    /// # }
    /// ```
    ///
    /// All the lights together take one draw call. Under a [pixel-perfect](Camera::pixel_perfect) camera, each pixel of
    /// the world is lit as one.
    ///
    /// # Errors
    /// With the error of `draw`; or if the pass has no [`Camera`], or this is inside a sorted scope, another lit one or a
    /// look.
    pub fn lit<T, E: From<RenderError>>(
        &mut self,
        lighting: &Lighting,
        occluder: &dyn Occluder,
        draw: impl FnOnce(&mut Painter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let outer = self.pass().clone();
        let is_nested =
            self.list.lit.targets.iter().any(|(targets, _)| outer.target.as_ref() == Some(&targets[0]));
        let camera = outer
            .camera
            .filter(|_| !is_nested && self.sorting.is_none() && !self.is_portable())
            .ok_or_else(|| {
                RenderError::Constraint(
                    "lights need a pass with a camera, and go outside any sorting, look or other lights"
                        .into(),
                )
            })?;
        let camera = Camera {
            viewport: PixelSize::new(camera.viewport.width.max(1), camera.viewport.height.max(1)),
            ..camera
        };
        self.group(|painter| {
            let (list, own) = (&mut *painter.list, painter.setting);
            let (targets, first) = (list.lit.targets(camera.viewport), list.runs.all.len());
            list.passes.push((outer.clone().clear(Color::CLEAR).target(&targets[0]), first));
            list.settings.push(list.settings[own].clone());
            let inner = list.settings.len() - 1;
            let made = draw(&mut Painter::new(list, inner))?;
            let drawn = list.replay(first, &outer, &targets);
            list.passes.push((Pass { clear: None, ..outer }, list.runs.all.len()));
            painter.light(lighting, occluder, &camera, &targets, drawn)?;
            Ok(made)
        })
    }

    fn light(
        &mut self,
        lighting: &Lighting,
        occluder: &dyn Occluder,
        camera: &Camera,
        targets: &[Target; 3],
        [has_normals, has_glow]: [bool; 2],
    ) -> Result<(), RenderError> {
        let (mut table, seen, height) = (
            std::mem::take(&mut self.list.lit.table),
            camera.visible().grown(1.0),
            camera.viewport.height as f32,
        );
        // The pattern of dithering repeats every four units, and must stay where it is in the world.
        let origin = WorldPoint::from(<[f32; 2]>::from(seen.min).map(|it| (it / 4.0).floor() * 4.0));
        table.fill(lighting, occluder, WorldRect { min: origin, ..seen }, &mut |pixels| self.share(pixels));
        let [right, down] = [[1.0, 0.0], [0.0, -1.0]]
            .map(|step| Transform::rotation(camera.rotation).vector(step.into()) / camera.shown_zoom());
        let corner = camera.anchor(sprigg_grid::Anchor::TopLeft) - origin;
        let is_blocky = camera.pixel_perfect && camera.rotation == sprigg_grid::Angle::ZERO;
        let header =
            [[right.x, right.y, down.x, down.y], [corner.x, corner.y, is_blocky.into(), has_normals.into()]];
        table.numbers.splice(..0, header);

        let (start, scissor) = (self.list.uniforms.len(), self.list.settings[self.setting].scissor);
        let normals = ImageBinding::new(targets[usize::from(has_normals)].texture(), 1);
        self.list.uniforms.push(Uniform { parameter: 0, value: normals.into() });
        let plain = Setting {
            style: Style::new(),
            scissor,
            view: Camera::new(camera.viewport).view(),
            uniforms: 0..0,
            portable: None,
        };
        let (lit, top_left) = (
            Setting { uniforms: start..start + 1, portable: Some(&LIGHT), ..plain.clone() },
            WorldPoint::new(0.0, height),
        );
        let drawn = self
            .with_new_setting(lit)
            .portable(&LIGHT, &table.numbers, Reach::default())
            .image(&targets[0], top_left);
        self.list.lit.table = table;
        if has_glow {
            self.with_new_setting(Setting { style: Style::new().blend(Blend::Additive), ..plain })
                .image(&targets[2], top_left)?;
        }
        // These settings are in pixels, and must not be taken for a later draw's.
        self.list.first_setting = self.list.settings.len();
        drawn
    }
}

impl DrawList {
    /// Shares the runs from `first` on among the three targets. Says whether the second and the third have anything.
    fn replay(&mut self, first: usize, outer: &Pass, targets: &[Target; 3]) -> [bool; 2] {
        self.runs.close();
        let mut runs = std::mem::take(&mut self.lit.runs);
        runs.extend(self.runs.all.drain(first..));
        let [_, has_normals, has_glow] = [Channel::Color, Channel::Normals, Channel::Glow].map(|side| {
            let start = self.runs.all.len();
            for run in &runs {
                // Until something is there, covering it changes nothing.
                let is_first = side != Channel::Color && self.runs.all.len() == start;
                let channel = self.channel_of(run, side).filter(|&it| !(is_first && it == Channel::Black));
                self.runs.all.extend(channel.map(|channel| Run { channel, ..run.clone() }));
            }
            let is_used = side != Channel::Color && self.runs.all.len() > start;
            let target = &targets[if side == Channel::Normals { 1 } else { 2 }];
            self.passes.extend(is_used.then(|| (outer.clone().clear(Color::CLEAR).target(target), start)));
            is_used
        });
        runs.clear();
        self.lit.runs = runs;
        [has_normals, has_glow]
    }

    /// How a run is drawn into the target for one side, if it is.
    fn channel_of(&self, run: &Run, side: Channel) -> Option<Channel> {
        let (style, texture) = (&self.settings[run.setting].style, self.textures_of(run).next());
        let blend = if let Kind::Packet(index) = run.kind {
            self.packets[index].0.recipe().state().blend
        } else {
            style.blend
        };
        let covers = style.mode == LayerMode::Normal
            && !matches!(blend, Blend::Additive | Blend::Multiply | Blend::Screen);
        let own = match side {
            Channel::Normals => {
                covers
                    && style.takes_light
                    && !matches!(run.kind, Kind::Triangles)
                    && texture.is_some_and(|it| it.normals().is_some())
            }
            // Shade darkens whatever is behind it, lit or glowing.
            _ if blend == Blend::Multiply => return Some(Channel::Color),
            Channel::Glow if style.gives_light => return Some(Channel::Color),
            Channel::Glow => texture.is_some_and(|it| it.glow().is_some()),
            _ => style.takes_light,
        };
        if own { Some(side) } else { covers.then_some(Channel::Black) }
    }
}
