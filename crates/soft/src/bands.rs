//! Cuts an output into bands of rows, and remembers which sprites reach into each.

use std::iter::successors;
use std::ops::Range;

use sprigg_render::backend::{FrameQuad, Instance};

use crate::bitmap::Bitmap;

/// The most sprites that wait to be drawn, which bounds the memory that they take.
pub(crate) const CAPACITY: usize = 1 << 15;
const WORDS: usize = CAPACITY / 64;
/// About as many pixels as stay in a core's own cache.
const BAND_PIXELS: usize = 1 << 17;
/// In lower bands, most sprites would be set up more than once.
const FEWEST_ROWS: usize = 16;
const MOST_BANDS: usize = 128;
/// Setting up a sprite or a triangle costs about as much as blending so many pixels.
pub(crate) const SETUP_PIXELS: f32 = 256.0;

#[derive(Debug, Default)]
pub(crate) struct Bands {
    /// Rows in each band but the last.
    pub(crate) rows: usize,
    /// Roughly how many pixels will be blended.
    pub(crate) cost: f32,
    size: [f32; 2],
    instances: Vec<Instance>,
    /// For each band, a bit for each instance. Unlike lists, these do not grow as sprites move about.
    reached: Vec<[u64; WORDS]>,
}

impl Bands {
    pub(crate) fn cut(&mut self, output: &Bitmap, threads: usize) {
        // Several for each thread, so that one with an easy band goes on to another.
        let share = if threads > 1 { threads.min(MOST_BANDS) * 2 } else { 1 };
        let count = output.pixels.len().div_ceil(BAND_PIXELS).next_multiple_of(share).clamp(1, MOST_BANDS);
        self.rows = output.height.div_ceil(count).max(FEWEST_ROWS);
        self.size = [output.width as f32, output.height as f32];
        self.reached.resize(output.height.div_ceil(self.rows), [0; WORDS]);
    }

    pub(crate) const fn len(&self) -> usize {
        self.instances.len()
    }

    pub(crate) fn clear(&mut self) {
        let used = self.len().div_ceil(64);
        self.reached.iter_mut().for_each(|words| words[..used].fill(0));
        self.instances.clear();
        self.cost = 0.0;
    }

    /// Adds instances, which must fit. `flat` is their projection, unless that has perspective.
    pub(crate) fn add(&mut self, instances: &[Instance], frames: &[FrameQuad], flat: Option<[[f64; 3]; 2]>) {
        let (start, Some(last)) = (self.len(), self.reached.len().checked_sub(1)) else { return };
        self.instances.extend_from_slice(instances);
        let (per_row, [width, height]) = ((self.rows as f32).recip(), self.size);
        let flat = flat.map(|flat| flat.map(|axis| axis.map(|term| term as f32)));
        let mut cost = 0.0;
        for (index, instance) in (start..).zip(instances) {
            let (mut bands, mut area) = ([0, last], SETUP_PIXELS * 4.0);
            if let Some([across, up]) = flat {
                let quad = &frames[instance.quad()];
                let ([left, right], [bottom, top]) =
                    (extent(instance, quad, across), extent(instance, quad, up));
                if right < 0.0 || left > width || top < 0.0 || bottom > height {
                    continue;
                }
                // What is not a number is drawn in every band, to be refused there.
                let (bottom, top) =
                    (if bottom > 0.0 { bottom } else { 0.0 }, if top < height { top } else { height });
                bands = [bottom, top].map(|row| usize::from((row * per_row) as u8).min(last));
                area = (right - left).min(width) * (top - bottom);
            }
            cost += SETUP_PIXELS + area;
            // Whether it reaches one band or two cannot be predicted, so both cases take the same path.
            let (word, bit) = (index / 64, 1 << (index % 64));
            self.reached[bands[0]][word] |= bit;
            self.reached[bands[1]][word] |= bit;
            for band in bands[0] + 1..bands[1] {
                self.reached[band][word] |= bit;
            }
        }
        self.cost += cost;
    }

    /// Those of some instances that may reach into a band, in order.
    pub(crate) fn instances(&self, band: usize, among: Range<usize>) -> impl Iterator<Item = &Instance> {
        let words = &self.reached[band];
        (among.start / 64..among.end.div_ceil(64)).flat_map(move |word| {
            let (before, after) =
                (among.start.saturating_sub(word * 64), (word * 64 + 64).saturating_sub(among.end));
            let bits = words[word] & (u64::MAX << before) & (u64::MAX >> after);
            successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| &self.instances[word * 64 + bits.trailing_zeros() as usize])
        })
    }
}

/// The lowest and highest place of a sprite along one axis of the output, and a little more.
#[inline(always)]
fn extent(instance: &Instance, quad: &FrameQuad, [per_x, per_y, origin]: [f32; 3]) -> [f32; 2] {
    /// Well above the share of its terms by which a sum in single precision can be out.
    const ROUNDING: f32 = 1e-5;
    let (Instance { axes, position, .. }, [left, top, right, bottom]) = (instance, quad.position);
    let (across, down) = (per_x * axes[0] + per_y * axes[1], per_x * axes[2] + per_y * axes[3]);
    let (x, y) = (per_x * position[0], per_y * position[1]);
    let offset = (across * (left + right) + down * (top + bottom)) * 0.5;
    let half = ((across * (right - left)).abs() + (down * (top - bottom)).abs()) * 0.5;
    let reach = half + (x.abs() + y.abs() + origin.abs() + offset.abs() + half) * ROUNDING;
    let middle = x + y + origin + offset;
    [middle - reach, middle + reach]
}
