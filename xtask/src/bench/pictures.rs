//! Checks that the programs draw the same picture, without which their times would mean nothing.

use std::fs;

use anyhow::{Context, ensure};

use super::runner::{Job, Runner};

const HEADER: &[u8] = b"P6 1280 720 255\n";

/// How far two pictures may differ.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    /// Of 255, in any channel.
    levels: u8,
    /// How many pixels may differ by more.
    strays: usize,
}

const EXACT: Tolerance = Tolerance { levels: 0, strays: 0 };
/// Two rasterisers round each blend in their own ways.
const BLENDED: Tolerance = Tolerance { levels: 2, strays: 0 };
/// In a turned sprite, a pixel on a border between texels may take either. This is one pixel in 1,000.
const TURNED: Tolerance = Tolerance { levels: 1, strays: 921 };

/// Bevy tints in linear light.
const LINEAR: Tolerance = Tolerance { levels: 8, strays: 921 };

/// The sprites, the reference, and what must match it.
pub(super) type Check = (u32, &'static str, &'static [(&'static str, Tolerance)]);

pub(super) const USUAL: [Check; 6] = [
    (
        10_000,
        "macroquad/default",
        &[
            ("macroquad/big", EXACT),
            ("sdl2/copyf", EXACT),
            ("sdl2/geometry", EXACT),
            ("sprigg/immediate", EXACT),
            ("sprigg/players", EXACT),
            ("sprigg/columns", EXACT),
            ("sprigg/soft", BLENDED),
        ],
    ),
    (10_000, "sprigg/still", &[("sprigg/retained", EXACT)]),
    (10_000, "sprigg/soft-still", &[("sprigg/soft-retained", EXACT)]),
    (20_000, "macroquad/crowd", &[("macroquad/crowd-big", EXACT), ("sprigg/crowd", TURNED)]),
    (20_000, "sprigg/crowd", &[("sprigg/crowd-pages", TURNED), ("sprigg/crowd-threads", EXACT)]),
    // A full crowd hides most of the tiles.
    (500, "macroquad/crowd", &[("sprigg/crowd", TURNED)]),
];

pub(super) const BEVY: [Check; 2] = [
    (10_000, "sprigg/immediate", &[("bevy/discs", BLENDED)]),
    (20_000, "sprigg/crowd", &[("bevy/crowd", LINEAR)]),
];

pub(super) const PIXI: [Check; 2] = [
    (10_000, "web/players", &[("pixi/sprites", BLENDED), ("pixi/particles", BLENDED)]),
    (5_000, "web/crowd", &[("pixi/crowd-sprites", TURNED), ("pixi/crowd-particles", TURNED)]),
];

pub(super) fn check(runner: &Runner, checks: &[Check]) -> anyhow::Result<()> {
    for &(sprites, reference, others) in checks {
        let take = |name| {
            let path = runner.picture(Job::drawn(name, sprites, 1))?;
            let file = fs::read(&path)?;
            let pixels = file.strip_prefix(HEADER).filter(|pixels| pixels.len() == 1280 * 720 * 3);
            let pixels = pixels.with_context(|| format!("{} is not a whole frame", path.display()))?;
            ensure!(pixels.iter().any(|&level| level > 0), "{} is black", path.display());
            Ok((pixels.to_vec(), path))
        };
        let (expected, expected_path) = take(reference)?;
        for &(name, Tolerance { levels, strays }) in others {
            let (found, path) = take(name)?;
            let count = differing(&expected, &found, levels);
            let finding = format!("{count} pixels differ by over {levels}/255, and {strays} may");
            ensure!(
                count <= strays,
                "{} and {} disagree: {finding}",
                path.display(),
                expected_path.display()
            );
            let finding = if found == expected { "identical" } else { &finding };
            eprintln!("  {name} and {reference}, {sprites} sprites: {finding}");
        }
    }
    Ok(())
}

/// Counts the RGB pixels in which some channel differs by more than `levels`.
fn differing(one: &[u8], other: &[u8], levels: u8) -> usize {
    let pixels = one.chunks(3).zip(other.chunks(3));
    pixels.filter(|(one, other)| one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > levels)).count()
}

#[test]
fn a_pixel_counts_once_if_any_channel_is_beyond_the_tolerance() {
    let (grey, other) = ([9; 9], [9, 9, 7, 12, 6, 9, 9, 9, 9]);
    assert_eq!([0, 2, 3].map(|levels| differing(&grey, &other, levels)), [2, 1, 0]);
}
