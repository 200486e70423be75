//! Only PICO-8 has official RGB values; the others are widespread conventions.
#![expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]

use sprigg_grid::PixelSize;

use super::{Platform, PlatformMode, fold};
use crate::{Color, PixelAspect};

// Both C64 palettes are Philip Timmermann's. VICE has a different table that it also calls "colodore".
const COLODORE: [u32; 16] = [
    0x000000, 0xffffff, 0x813338, 0x75cec8, 0x8e3c97, 0x56ac4d, 0x2e2c9b, 0xedf171, 0x8e5029, 0x553800,
    0xc46c71, 0x4a4a4a, 0x7b7b7b, 0xa9ff9f, 0x706deb, 0xb2b2b2,
];
const PEPTO: [u32; 16] = [
    0x000000, 0xffffff, 0x68372b, 0x70a4b2, 0x6f3d86, 0x588d43, 0x352879, 0xb8c76f, 0x6f4f25, 0x433900,
    0x9a6759, 0x444444, 0x6c6c6c, 0x9ad284, 0x6c5eb5, 0x959595,
];
const SPECTRUM: [u32; 16] = [
    0x000000, 0x0000d7, 0xd70000, 0xd700d7, 0x00d700, 0x00d7d7, 0xd7d700, 0xd7d7d7, 0x000000, 0x0000ff,
    0xff0000, 0xff00ff, 0x00ff00, 0x00ffff, 0xffff00, 0xffffff,
];
const GAME_BOY_GREEN: [u32; 4] = [0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f];
const GAME_BOY_GRAY: [u32; 4] = [0xffffff, 0xaaaaaa, 0x555555, 0x000000];
const PICO_8: [u32; 16] = [
    0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8, 0xff004d, 0xffa300,
    0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
];

impl Platform {
    /// The built-in packs. Every slot is opaque, slot 0 included.
    ///
    /// | Name | Palette | Modes |
    /// |---|---|---|
    /// | `c64`, `c64-pepto` | Colodore, Pepto | `High-res`, `Multicolour` |
    /// | `zx-spectrum` | Normal, then bright | `Ink and paper`, `All colours` |
    /// | `game-boy`, `game-boy-gray` | Four greens, four greys | `8x8`, `8x16` |
    /// | `pico-8` | Its sixteen | `16 colours` |
    pub fn built_ins() -> impl Iterator<Item = Self> {
        let tile = PixelSize::new(8, 8);
        let multicolor = PlatformMode::new("Multicolour", PixelSize::new(12, 21), [0, 2, 1, 14]);
        let c64 = [
            PlatformMode::new("High-res", PixelSize::new(24, 21), [0, 1]),
            PlatformMode { pixel_aspect: PixelAspect::WIDE, ..multicolor },
        ];
        let spectrum =
            [PlatformMode::new("Ink and paper", tile, [7, 0]), PlatformMode::new("All colours", tile, 0..16)];
        let game_boy =
            [PlatformMode::new("8x8", tile, 0..4), PlatformMode::new("8x16", PixelSize::new(8, 16), 0..4)];
        [
            pack("c64", &COLODORE, &c64),
            pack("c64-pepto", &PEPTO, &c64),
            pack("zx-spectrum", &SPECTRUM, &spectrum),
            pack("game-boy", &GAME_BOY_GREEN, &game_boy),
            pack("game-boy-gray", &GAME_BOY_GRAY, &game_boy),
            pack("pico-8", &PICO_8, &[PlatformMode::new("16 colours", tile, 0..16)]),
        ]
        .into_iter()
    }

    /// One of the [`built_ins`](Self::built_ins), whose name is matched as loosely as a [`mode`](Self::mode)'s.
    pub fn built_in(name: &str) -> Option<Self> {
        let name = fold(name);
        Self::built_ins().find(|platform| fold(&platform.name) == name)
    }
}

fn pack(name: &str, palette: &[u32], modes: &[PlatformMode]) -> Platform {
    let palette = palette.iter().map(|rgb| Color::from((rgb << 8 | 0xff).to_be_bytes())).collect();
    Platform { name: name.into(), palette, modes: modes.to_vec() }
}
