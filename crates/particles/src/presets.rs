use std::time::Duration;

use sprigg_grid::WorldVector;
use sprigg_material::Blend;
use sprigg_pixels::Color;

use crate::{Area, Burst, Dot, Emitter, Spread};

/// An emitter to start from. Each needs no art, and is sized for a screen of about 320 x 180.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// One puff, as under a foot.
    Dust,
    /// A steady spray that falls, and bounces off walls.
    Sparks,
    /// A small campfire.
    Fire,
    /// What rises from it.
    Smoke,
    /// A screen's worth, from a line that goes along its top.
    Rain,
    /// Likewise.
    Snow,
}

impl Preset {
    /// Each, with the name that files use.
    pub const NAMED: [(&str, Self); 6] = [
        ("dust", Self::Dust),
        ("sparks", Self::Sparks),
        ("fire", Self::Fire),
        ("smoke", Self::Smoke),
        ("rain", Self::Rain),
        ("snow", Self::Snow),
    ];

    /// Its values.
    pub fn emitter(self) -> Emitter {
        let (it, between, by) = (Emitter::default(), Spread::new, WorldVector::new);
        let colors = |all: &[u32]| all.iter().map(|it| Color::from(it.to_be_bytes())).collect();
        let (light, seconds) = (Blend::Additive, Duration::from_secs);
        match self {
            Self::Dust => Emitter {
                dot: Dot::Disc,
                rate: 0.0,
                bursts: vec![Burst { at: Duration::ZERO, count: 7 }],
                extent: by(6.0, 1.0),
                life: between(0.3, 0.55),
                speed: between(14.0, 36.0),
                direction: between(5.0, 175.0),
                drag: 5.0,
                scale: between(2.5, 4.5),
                sizes: vec![0.7, 1.0, 0.4],
                colors: colors(&[0xf4ea_d8e0, 0xe0d2_bcb0, 0xd0c0_a800]),
                ..it
            },
            Self::Sparks => Emitter {
                blend: light,
                unlit: true,
                rate: 40.0,
                life: between(0.5, 1.2),
                speed: between(50.0, 120.0),
                direction: between(50.0, 130.0),
                gravity: by(0.0, -220.0),
                drag: 0.6,
                collides: true,
                stretch: 0.025,
                colors: colors(&[0xfff4_c0ff, 0xffb0_30ff, 0xe040_1000]),
                ..it
            },
            Self::Fire => Emitter {
                dot: Dot::Glow,
                blend: light,
                unlit: true,
                rate: 70.0,
                warm_up: seconds(1),
                area: Area::Ellipse,
                extent: by(9.0, 3.0),
                life: between(0.4, 0.8),
                speed: between(6.0, 16.0),
                direction: between(75.0, 105.0),
                gravity: by(0.0, 45.0),
                scale: between(7.0, 11.0),
                sizes: vec![0.7, 1.0, 0.6, 0.2],
                colors: colors(&[0xffc8_50a0, 0xff80_20c0, 0xe038_1890, 0x7010_1000]),
                ..it
            },
            Self::Smoke => Emitter {
                dot: Dot::Glow,
                rate: 12.0,
                warm_up: seconds(4),
                extent: by(4.0, 2.0),
                life: between(2.2, 3.6),
                speed: between(12.0, 20.0),
                direction: between(78.0, 102.0),
                gravity: by(3.0, 3.0),
                drag: 0.4,
                scale: between(14.0, 24.0),
                sizes: vec![0.3, 0.8, 1.2],
                colors: colors(&[0x5850_5800, 0x7870_7890, 0x9890_9850, 0xb0ac_b400]),
                ..it
            },
            Self::Rain => Emitter {
                rate: 320.0,
                warm_up: seconds(1),
                extent: by(440.0, 0.0),
                life: between(0.5, 0.8),
                speed: between(240.0, 300.0),
                direction: between(257.0, 259.0),
                stretch: 0.025,
                colors: colors(&[0xb4d0_f0a0]),
                ..it
            },
            Self::Snow => Emitter {
                rate: 36.0,
                warm_up: seconds(12),
                extent: by(440.0, 0.0),
                life: between(9.0, 12.0),
                speed: between(14.0, 28.0),
                direction: between(240.0, 290.0),
                scale: between(1.0, 2.0),
                colors: colors(&[0xffff_ffff, 0xf0f4_ffe0, 0xf0f4_ffe0, 0xf0f4_ff00]),
                ..it
            },
        }
    }
}
