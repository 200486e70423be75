//! The files and limits that a target reads with.

use std::borrow::Cow;
use std::sync::LazyLock;

use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};
use sprigg::source::{Limits, Memory};

/// Small, so that runs are quick, and any that is slow or takes much memory has got round a limit.
pub(crate) fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.file_bytes = 1 << 16;
    (limits.image_side, limits.image_pixels, limits.total_pixels) = (256, 1 << 14, 1 << 17);
    (limits.grid_cells, limits.total_cells, limits.map_cells) = (1 << 10, 1 << 12, 1 << 15);
    (limits.sheet_frames, limits.sheet_steps, limits.sheet_pixels) = (64, 1 << 10, 1 << 16);
    (limits.profile_steps, limits.reference_depth, limits.problems_per_file) = (1 << 10, 6, 8);
    limits
}

static STOCK: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let png = |width, height| {
        let color = |x: u32, y: u32| {
            Color::rgba(255, 0, (x * 8) as u8, if (x + y).is_multiple_of(5) { 0 } else { 255 })
        };
        encode_png(&Image::from_fn(PixelSize::new(width, height), |at| color(at.x, at.y))).unwrap()
    };
    vec![
        ("a.png", png(16, 16)),
        ("b.png", png(16, 16)),
        ("ground.png", png(32, 16)),
        ("parts/chest.png", png(6, 10)),
        ("color.pal", (0..=255).flat_map(|index| [index % 64, index / 64, 0]).collect()),
    ]
});

/// The input as the file `main`, beside a few images and a palette. A line `=== PATH` starts another file.
pub(crate) fn tree(main: &str, input: &[u8]) -> Memory {
    const BREAK: &[u8] = b"\n=== ";
    let mut tree: Memory = STOCK.iter().map(|(path, bytes)| (path, &bytes[..])).collect();
    let (mut path, mut rest) = (Cow::from(main), input);
    while let Some(end) = rest.windows(BREAK.len()).position(|window| window == BREAK) {
        tree.insert(&path, rest[..end].to_vec());
        let mut parts = rest[end + BREAK.len()..].splitn(2, |&byte| byte == b'\n');
        path = String::from_utf8_lossy(parts.next().unwrap_or_default());
        rest = parts.next().unwrap_or_default();
    }
    tree.with(&path, rest.to_vec())
}

/// Chooses one input in eight for a slow step. A mutation that keeps the length keeps the choice.
pub(crate) const fn is_sampled(input: &[u8]) -> bool {
    input.len().is_multiple_of(8)
}
