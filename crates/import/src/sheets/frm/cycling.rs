//! Fallout animates a still picture by turning some runs of its palette.

use sprigg_pixels::Color;

use super::palette::Palette;

struct Run {
    first: usize,
    length: usize,
    period: usize,
    step_millis: u64,
}

/// Slime, monitors, slow fire, fast fire and shoreline.
const TURNING: [Run; 5] = [
    Run { first: 229, length: 4, period: 4, step_millis: 200 },
    Run { first: 233, length: 5, period: 5, step_millis: 100 },
    Run { first: 238, length: 5, period: 5, step_millis: 200 },
    Run { first: 243, length: 5, period: 5, step_millis: 142 },
    Run { first: 248, length: 6, period: 6, step_millis: 200 },
];

const ALARM: Run = Run { first: 254, length: 1, period: ALARM_REDS.len(), step_millis: 100 };
const ALARM_REDS: [u8; 10] = [254, 210, 165, 120, 75, 45, 90, 135, 180, 225];

#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub(super) frames: usize,
    pub(super) step_millis: u64,
}

impl Cycle {
    /// The shortest cycle that brings all of a picture's runs round together, if it uses any.
    pub(super) fn of(indices: &[u8]) -> Option<Self> {
        let is_used = |run: &&Run| {
            indices.iter().any(|&index| (run.first..run.first + run.length).contains(&index.into()))
        };
        let used: Vec<_> = TURNING.iter().chain([&ALARM]).filter(is_used).collect();
        let step_millis = used.iter().map(|run| run.step_millis).min()?;
        let longest = used.iter().map(|run| run.period).product();
        let frames =
            (1..=longest).find(|frames: &usize| used.iter().all(|run| frames.is_multiple_of(run.period)))?;
        Some(Self { frames, step_millis })
    }
}

/// The palette in one frame of a cycle.
pub(super) fn turned(mut palette: Palette, frame: usize) -> Palette {
    for run in &TURNING {
        palette[run.first..][..run.length].rotate_right(frame % run.period);
    }
    palette[ALARM.first] = Color::rgb(ALARM_REDS[frame % ALARM.period], 0, 0);
    palette
}
