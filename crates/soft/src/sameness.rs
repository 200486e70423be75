//! Neither the number of threads nor the width of the vectors changes a byte.

use std::num::NonZeroUsize;

use sprigg_grid::{Angle, PixelSize, WorldPoint};
use sprigg_material::{Blend, Mipmaps, Sampling};
use sprigg_pixels::{Color, Image};
use sprigg_render::{Backend, Camera, Catalog, DrawList, Output, Pass, Placement, Style};

use crate::SoftBackend;
use crate::bands::CAPACITY;
use crate::vector::Width;

const SIZE: PixelSize = PixelSize::new(203, 151);

struct Random(u64);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0 * 16_807 % 2_147_483_647;
        self.0 as u32 % limit
    }

    fn color(&mut self) -> Color {
        [(); 4].map(|()| self.below(256) as u8).into()
    }

    fn placement(&mut self) -> Placement {
        let at = [(); 2].map(|()| self.below(4000) as f32 / 16.0 - 30.0);
        let [x, y] = [(); 2].map(|()| [1.0, 1.0, 1.0, -1.0, 2.0, 0.4, -3.3][self.below(7) as usize]);
        let degrees = [0, 0, 90, self.below(360)][self.below(4) as usize];
        let tint = [Color::WHITE, self.color()][self.below(2) as usize];
        Placement::at(at).scale_xy(x, y).rotate(Angle::from_degrees(degrees as f32)).tint(tint)
    }
}

fn backend(threads: usize, lanes: usize) -> SoftBackend {
    let mut backend = SoftBackend::new();
    backend.set_threads(NonZeroUsize::new(threads).unwrap());
    backend.set_width(Width(lanes));
    backend.set_screen_size(SIZE).unwrap();
    backend
}

fn medley(backend: &mut SoftBackend, seed: u64) -> DrawList {
    let (mut random, mut list) = (Random(seed), DrawList::new(&Catalog::new()));
    let (mut bilinear, camera) = (Sampling::SMOOTH, Camera::new(SIZE));
    bilinear.mipmaps = Mipmaps::None;
    let mut painter = list.pass(Pass::new(&camera).clear(random.color()));
    // Too small to see, but enough work to be shared.
    let dot = backend.create_texture(&Image::filled(PixelSize::new(1, 1), Color::WHITE), bilinear).unwrap();
    (0..2000).for_each(|_| painter.image(&dot, Placement::at([9.0, 9.0]).scale(0.01)).unwrap());
    for _ in 0..24 {
        let size = PixelSize::new(1 + random.below(40), 1 + random.below(40));
        let sampling =
            [Sampling::CRISP, Sampling::CRISP, Sampling::SMOOTH, bilinear][random.below(4) as usize];
        let texture = backend.create_texture(&Image::from_fn(size, |_| random.color()), sampling).unwrap();
        let blend = Blend::ALL[random.below(6) as usize];
        let mut painter = painter.styled(&Style::new().blend(blend)).unwrap();
        (0..5).for_each(|_| painter.image(&texture, random.placement()).unwrap());
        let center = WorldPoint::new(random.below(200) as f32, random.below(150) as f32);
        painter.fill_circle(center, 17.0, random.color()).unwrap();
    }
    list
}

#[test]
fn every_thread_count_and_vector_width_draws_the_same_bytes() {
    for seed in 1..=12 {
        let picture = |threads, lanes| {
            let mut backend = backend(threads, lanes);
            let list = medley(&mut backend, seed);
            backend.picture(&list, SIZE).unwrap()
        };
        let expected = picture(1, 4);
        for (threads, lanes) in [(1, 8), (1, 16), (2, 4), (2, 16), (3, 8), (9, 16)] {
            assert!(picture(threads, lanes) == expected, "seed {seed}, {threads} threads, {lanes} lanes");
        }
    }
}

#[test]
fn more_sprites_than_can_wait_are_each_drawn_once_and_shared_without_allocating() {
    let (mut backend, mut list) = (backend(3, 16), DrawList::new(&Catalog::new()));
    let dot = Image::filled(PixelSize::new(1, 1), Color::rgb(10, 0, 0));
    let dot = backend.create_texture(&dot, Sampling::CRISP).unwrap();
    let mut painter = list.pass(Pass::new(&Camera::new(SIZE)).clear(Color::BLACK));
    let mut painter = painter.styled(&Style::new().blend(Blend::Additive)).unwrap();
    let count = 3 * SIZE.width * SIZE.height;
    assert!(count as usize > 2 * CAPACITY);
    for n in 0..count {
        let at = [n % SIZE.width, n / SIZE.width % SIZE.height + 1].map(|pixels| pixels as f32);
        painter.image(&dot, Placement::at(at)).unwrap();
    }
    let mut allocations =
        || allocation_counter::measure(|| assert!(backend.draw(&list, Output::Screen).is_ok())).count_total;
    assert!(allocations() > 0);
    assert_eq!(allocations(), 0);
    assert!(backend.read_screen() == Some(Image::filled(SIZE, Color::rgb(30, 0, 0))));
}
