use std::ops::Range;

use super::TextureRef;
use super::queue::{Queue, SortKey};
use crate::backend::{Channel, Generator, Instance};

/// What will be one draw call.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) kind: Kind,
    pub(crate) setting: usize,
    pub(crate) texture: Option<TextureRef>,
    /// The texture's serial, or zero.
    pub(super) serial: u64,
    /// Instances for sprites, placed chunks for tiles, and otherwise vertices.
    pub(crate) range: Range<usize>,
    /// The most in any of its sprites' silhouettes.
    pub(crate) triangles: u8,
    pub(crate) channel: Channel,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Sprites,
    /// With the index of the first instance's value.
    EffectSprites(usize),
    /// With its index among the indexed draws.
    Tiles(usize),
    /// With its index among the draws of sprite layers. Its range is of that layer's instances.
    Layer(usize),
    /// With the start of its numbers in the frame table. Its range is of the sprites that they make.
    #[cfg_attr(not(feature = "particles"), expect(dead_code, reason = "only particles are generated"))]
    Generated(u32, &'static Generator),
    Triangles,
    /// With its index among the packets.
    Packet(usize),
}

/// The runs of a list and their instances.
///
/// The last run may be *open*: it then takes in every instance after its start, so that the hot
/// path only has to push one.
#[derive(Debug, Default)]
pub(crate) struct Runs {
    pub(crate) all: Vec<Run>,
    pub(crate) instances: Vec<Instance>,
    /// One for each instance that has an effect.
    pub(crate) values: Vec<[f32; 4]>,
    /// The open run's setting and texture serial.
    pub(super) open: Open,
    pub(super) queue: Queue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Open {
    pub(super) setting: usize,
    pub(super) serial: u64,
}

/// Closed: no draw has this setting.
impl Default for Open {
    fn default() -> Self {
        Self { setting: usize::MAX, serial: 0 }
    }
}

#[derive(Default)]
pub(super) struct Mark {
    pub(super) runs: usize,
    pub(super) instances: usize,
    pub(super) values: usize,
    pub(super) queued: usize,
    last_end: usize,
    last_triangles: u8,
}

impl Runs {
    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let is_open = index + 1 == self.all.len() && self.open != Open::default();
        let Range { start, end } = self.all[index].range;
        start..if is_open { self.instances.len() } else { end }
    }

    pub(super) fn close(&mut self) {
        if std::mem::take(&mut self.open) != Open::default()
            && let Some(last) = self.all.last_mut()
        {
            last.range.end = self.instances.len();
        }
    }

    /// Adds a run, or lengthens the last if they can share a call. The last must be closed.
    pub(super) fn push(&mut self, run: Run) {
        // No two passes share a setting, so runs never join across them.
        let joins = |last: &&mut Run| {
            let alike = matches!(
                (last.kind, run.kind),
                (Kind::Sprites, Kind::Sprites)
                    | (Kind::EffectSprites(_), Kind::EffectSprites(_))
                    | (Kind::Triangles, Kind::Triangles)
            );
            let same =
                (last.setting, last.serial, last.range.end) == (run.setting, run.serial, run.range.start);
            alike && same
        };
        match self.all.last_mut().filter(joins) {
            Some(last) => {
                (last.range.end, last.triangles) = (run.range.end, last.triangles.max(run.triangles));
            }
            None => self.all.push(run),
        }
    }

    /// Adds a run that joins no other until its sorted scope ends.
    pub(super) fn enqueue(&mut self, run: Run, key: SortKey) {
        self.queue.push_run(key, self.all.len());
        self.all.push(run);
    }

    /// Makes the last run able to draw a silhouette of so many triangles.
    pub(super) fn allow_triangles(&mut self, triangles: u8) {
        if let Some(last) = self.all.last_mut() {
            last.triangles = last.triangles.max(triangles);
        }
    }

    pub(super) fn mark(&mut self) -> Mark {
        self.close();
        let (last_end, last_triangles) =
            self.all.last().map_or((0, 0), |last| (last.range.end, last.triangles));
        Mark {
            runs: self.all.len(),
            instances: self.instances.len(),
            values: self.values.len(),
            queued: self.queue.keys.len(),
            last_end,
            last_triangles,
        }
    }

    pub(super) fn roll_back(&mut self, mark: &Mark) {
        self.open = Open::default();
        self.all.truncate(mark.runs);
        self.instances.truncate(mark.instances);
        self.values.truncate(mark.values);
        self.queue.truncate(mark.queued);
        self.queue.plain_setting = None;
        if let Some(last) = self.all.last_mut() {
            (last.range.end, last.triangles) = (mark.last_end, mark.last_triangles);
        }
    }
}
