use std::ops::Range;

use sprigg_material::Sampling;

use super::TextureRef;
use super::shortcuts::Shortcuts;
use super::sort::SortKey;
use crate::Texture;
use crate::backend::{Channel, Generator, Instance, Resource};

/// What will be one draw call.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) kind: Kind,
    pub(crate) setting: usize,
    /// Its textures, among the list's pages. Only plain sprites have more than one.
    pub(crate) pages: Range<usize>,
    /// Instances for sprites, placed chunks for tiles, and otherwise vertices.
    pub(crate) range: Range<usize>,
    /// The most in any of its sprites' silhouettes.
    pub(crate) triangles: u8,
    pub(crate) channel: Channel,
    /// Until its sorted scope ends, where it sorts as a whole. With none, each of its sprites sorts by itself.
    pub(super) key: Option<SortKey>,
}

impl Run {
    pub(super) const fn new(kind: Kind, setting: usize, range: Range<usize>) -> Self {
        Self { kind, setting, pages: 0..0, range, triangles: 0, channel: Channel::Color, key: None }
    }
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

/// A texture of a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    pub(crate) texture: TextureRef,
    serial: u64,
    /// What all the pages of a call must have in common.
    manner: (Sampling, [bool; 3]),
}

impl Page {
    pub(super) fn new(name: TextureRef, texture: &Texture) -> Self {
        let traits = [texture.is_premultiplied(), texture.normals().is_some(), texture.glow().is_some()];
        Self { texture: name, serial: texture.handle().serial(), manner: (texture.sampling(), traits) }
    }
}

/// The runs of a list and their instances.
///
/// The last run may be *open*: it then takes in every instance after its start, so that the hot
/// path only has to push one.
#[derive(Debug, Default)]
pub(crate) struct Runs {
    pub(crate) all: Vec<Run>,
    pub(crate) pages: Vec<Page>,
    pub(crate) instances: Vec<Instance>,
    /// One for each instance that has an effect.
    pub(crate) values: Vec<[f32; 4]>,
    /// How many sprites were left out because they cannot be seen.
    pub(crate) culled: usize,
    /// In a sorted scope, the instances that sort by something other than their own y on layer 0.
    pub(super) keys: Vec<(usize, SortKey)>,
    /// In a sorted scope, the y of its first draw.
    pub(super) first_y: Option<f32>,
    /// The runs before this are outside the sorted scope, so nothing may join them.
    pub(super) first_joinable: usize,
    /// Not boxed, which would cost each sprite a load.
    pub(super) shortcuts: Shortcuts,
    /// The open run's setting.
    open: Option<usize>,
}

#[derive(Default)]
pub(super) struct Mark {
    pub(super) runs: usize,
    pub(super) pages: usize,
    pub(super) keys: usize,
    instances: usize,
    values: usize,
    culled: usize,
    first_y: Option<f32>,
    last: Option<Run>,
}

impl Runs {
    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let is_open = index + 1 == self.all.len() && self.open.is_some();
        let Range { start, end } = self.all[index].range;
        start..if is_open { self.instances.len() } else { end }
    }

    pub(super) fn close(&mut self) {
        if self.open.take().is_some()
            && let Some(last) = self.all.last_mut()
        {
            last.range.end = self.instances.len();
            self.shortcuts.clear();
        }
    }

    /// Which of the open run's pages has this serial, if that run has this setting.
    #[inline]
    pub(super) fn open_page(&self, setting: usize, serial: u64) -> Option<usize> {
        let last = self.all.last().filter(|_| self.open == Some(setting))?;
        self.pages[last.pages.clone()].iter().position(|page| page.serial == serial)
    }

    /// Adds a sprite with the built-in material, and leaves its run open.
    #[inline]
    pub(super) fn push_sprite(&mut self, setting: usize, page: &Page, instance: Instance) {
        if let Some(number) = self.open_page(setting, page.serial) {
            self.instances.push(instance.on_page(number));
        } else {
            self.close();
            let start = self.instances.len();
            self.instances.push(instance.on_page(0));
            self.push(Run::new(Kind::Sprites, setting, start..start + 1), &[*page]);
            self.open = Some(setting);
        }
        if let (triangles @ 1.., Some(last)) = (Instance::extra_count(instance.frame), self.all.last_mut()) {
            last.triangles = last.triangles.max(triangles);
        }
    }

    /// Adds a run whose instances count in `pages`, or lengthens the last if they can share a call. The last must be closed.
    pub(super) fn push(&mut self, run: Run, pages: &[Page]) {
        let count = self.pages.len();
        if self.join(&run, pages).is_none() {
            self.pages.truncate(count);
            self.pages.extend_from_slice(pages);
            self.all.push(Run { pages: count..self.pages.len(), ..run });
        }
    }

    fn join(&mut self, run: &Run, pages: &[Page]) -> Option<()> {
        let last = self.all.get_mut(self.first_joinable..)?.last_mut()?;
        let most = match (last.kind, run.kind) {
            (Kind::Sprites, Kind::Sprites) => Instance::MAX_PAGES,
            (Kind::EffectSprites(_), Kind::EffectSprites(_)) | (Kind::Triangles, Kind::Triangles) => 1,
            _ => return None,
        };
        // No two passes share a setting, so runs never join across them.
        let follows = (last.setting, last.range.end, last.pages.end)
            == (run.setting, run.range.start, self.pages.len());
        if !follows || last.key.or(run.key).is_some() || last.pages.is_empty() != pages.is_empty() {
            return None;
        }
        let mut numbers = [0; Instance::MAX_PAGES];
        for (page, number) in pages.iter().zip(&mut numbers) {
            let own = &self.pages[last.pages.start..];
            *number = own.iter().position(|it| it.serial == page.serial).unwrap_or(own.len());
            if *number == own.len() {
                (own.len() < most && own[0].manner == page.manner).then(|| self.pages.push(*page))?;
            }
        }
        if !numbers[..pages.len()].iter().copied().eq(0..pages.len()) {
            for instance in &mut self.instances[run.range.clone()] {
                *instance = instance.on_page(numbers[instance.page()]);
            }
        }
        (last.range.end, last.pages.end) = (run.range.end, self.pages.len());
        last.triangles = last.triangles.max(run.triangles);
        Some(())
    }

    pub(super) fn mark(&mut self) -> Mark {
        self.close();
        Mark {
            runs: self.all.len(),
            pages: self.pages.len(),
            keys: self.keys.len(),
            instances: self.instances.len(),
            values: self.values.len(),
            culled: self.culled,
            first_y: self.first_y,
            last: self.all.last().cloned(),
        }
    }

    pub(super) fn roll_back(&mut self, mark: &Mark) {
        self.close();
        self.all.truncate(mark.runs.saturating_sub(1));
        self.all.extend(mark.last.clone());
        self.pages.truncate(mark.pages);
        self.keys.truncate(mark.keys);
        self.instances.truncate(mark.instances);
        self.values.truncate(mark.values);
        (self.culled, self.first_y) = (mark.culled, mark.first_y);
    }
}
