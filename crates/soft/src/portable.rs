//! Sprites that a portable effect shades. It follows `effect.frag` and `portable.glsl`.

use std::array::from_fn;

use sprigg_material::Filter;
use sprigg_render::backend::{Channel, Fragment, FrameQuad, Instance, Portable, Texels};

use crate::bitmap::Pixel;
use crate::canvas::Canvas;
use crate::gradient::Plane;
use crate::normals::{floats, steps, turned};
use crate::sampler::{Detail, Sampler};
use crate::sprites::{Brush, Source, fill_quad};
use crate::vector::Vector;

impl Brush<'_> {
    pub(crate) fn shade<V: Vector>(&self, canvas: &mut Canvas<'_>, instance: &Instance, effect: &Portable) {
        let [quad, stored] = [0, 1].map(|entry| &self.frames[instance.quad() + entry]);
        let corners = self.corners(instance, quad);
        let Some(plane) = Plane::through([corners[0], corners[1], corners[2]]) else { return };
        let (page, FrameQuad { local: [left, top, right, bottom], .. }) = (&self.sampler.levels[0], *quad);
        let (whole, stored_limits) = (Source::new(quad, page), Source::new(stored, page).limits);
        let mapping = self.sampler.map(&plane, whole.places(), None);
        let local = [[left, right, right], [top, top, bottom]].map(|it| plane.gradient(it.map(f64::from)));
        let limits = whole.ends.map(|[a, b]| [a.min(b).floor() + 0.5, a.max(b).ceil() - 0.5]);
        let (tint, table) =
            (instance.tint.map(|it| f32::from(it) / 255.0), bytemuck::cast_slice(self.frames));
        let (sampler, is_turned, is_premultiplied) = (self.sampler, whole.is_turned, self.premultiplied);
        let shade = |x: usize, y: usize, span: &mut [Pixel]| {
            for (x, pixel) in (x..).zip(span) {
                let (texel, detail) = mapping.locate(x, y);
                let picture = &Picture {
                    sampler,
                    place: texel,
                    detail,
                    limits,
                    stored_limits,
                    is_turned,
                    is_premultiplied,
                };
                let within = local.map(|axis| (axis.at(x, y) * plane.depth(x, y)) as f32);
                let second = self
                    .second
                    .and_then(|it| it.pixels.get(texel[1] as usize * it.width + texel[0] as usize));
                let beside = second.map_or([0.0; 4], |pixel| floats(*pixel));
                let [red, green, blue, alpha] =
                    (effect.shade)(&Fragment { tint, place: within, table, stored, beside, picture });
                let own = matches!(self.channel, Channel::Normals | Channel::Glow)
                    .then(|| picture.clamped([0.0; 2]));
                let [red, green, blue] = match own {
                    None => [red, green, blue],
                    Some([.., 0.0]) => [0.0; 3],
                    Some(own) if self.channel == Channel::Normals => turned(own, steps(&mapping, x, y)),
                    Some(own) => from_fn(|n| own[n] * tint[n]),
                };
                let alpha = alpha * self.alpha;
                let dim = if is_premultiplied { alpha } else { 1.0 };
                let color = [red * dim, green * dim, blue * dim, alpha];
                *pixel = Pixel::from_le_bytes(color.map(|it| (it * 255.0 + 0.5) as u8));
            }
        };
        fill_quad(&plane, corners, |corners| canvas.fill::<V>(corners, None, &shade));
    }
}

struct Picture<'a> {
    sampler: Sampler<'a>,
    place: [f64; 2],
    detail: Detail,
    /// The centres of the outermost texels of the quad, and of what is stored.
    limits: [[f64; 2]; 2],
    stored_limits: [[f64; 2]; 2],
    is_turned: bool,
    is_premultiplied: bool,
}

fn within(place: [f64; 2], limits: [[f64; 2]; 2]) -> [f64; 2] {
    from_fn(|axis| place[axis].max(limits[axis][0]).min(limits[axis][1]))
}

impl Picture<'_> {
    fn moved(&self, offset: [f32; 2]) -> [f64; 2] {
        let ([right, down], [u, v]) = (offset.map(f64::from), self.place);
        if self.is_turned { [u - down, v - right] } else { [u + right, v - down] }
    }

    fn straight(&self, texel: Pixel) -> [f32; 4] {
        let [red, green, blue, alpha] = floats(texel);
        if !self.is_premultiplied || texel == 0 {
            return [red, green, blue, alpha];
        }
        let alpha = alpha.max(1.0 / 1024.0);
        [red / alpha, green / alpha, blue / alpha, alpha]
    }

    fn read(&self, inside: [f64; 2]) -> [f32; 4] {
        let stored = within(inside, self.stored_limits);
        let [across, up] = from_fn(|axis| {
            let share = (1.0 - (inside[axis] - stored[axis]).abs()).max(0.0) as f32;
            if self.is_smooth() { share } else { f32::from(share >= 0.5) }
        });
        if across * up == 0.0 {
            return [0.0; 4];
        }
        let [red, green, blue, alpha] = self.straight(self.sampler.read(stored, self.detail));
        [red, green, blue, alpha * across * up]
    }
}

impl Texels for Picture<'_> {
    fn at(&self, offset: [f32; 2]) -> [f32; 4] {
        let (place, slack) = (self.moved(offset), if self.is_smooth() { 0.504 } else { 0.5 });
        let inside = within(place, self.limits);
        if (0..2).any(|axis| (place[axis] - inside[axis]).abs() > slack) {
            [0.0; 4]
        } else {
            self.read(inside)
        }
    }

    fn clamped(&self, offset: [f32; 2]) -> [f32; 4] {
        self.read(within(self.moved(offset), self.limits))
    }

    fn is_smooth(&self) -> bool {
        self.detail.filter != Filter::Nearest
    }

    fn unmixed(&self) -> [([f32; 4], f32); 4] {
        let place = within(self.place, self.stored_limits).map(|it| it - 0.5);
        [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|side: [f64; 2]| {
            let texel =
                self.sampler.read(from_fn(|axis| place[axis].floor() + side[axis] + 0.5), Detail::CRISP);
            let share: f64 = (0..2).map(|axis| 1.0 - (side[axis] - place[axis].fract()).abs()).product();
            (self.straight(texel), share as f32)
        })
    }
}
