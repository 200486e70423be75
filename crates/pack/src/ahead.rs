//! Unpacks pages and sheets on every core, ahead of the reader that takes the sections in order.
//!
//! A section with any fault is left for that reader, so the problem that is reported is always the first.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;

use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_sheet::Sheet;
use sprigg_source::Limits;

use crate::container::{Kind, Section};
use crate::records::PageRecord;
use crate::wire::{Reader, Spent};
use crate::{AtlasUse, Storage};

/// A smaller pack is read in the time that it takes to start a thread.
const WORTH_SHARING: u64 = 1 << 17;
const MOST_THREADS: usize = 16;
/// The bytes of pages that may be unpacked at once only to be checked.
const PASSING_BYTES: u64 = 256 << 20;

/// What a sound section holds.
pub(crate) enum Unpacked {
    /// With no pixels if there is no room to keep them.
    Page(PixelSize, Option<AtlasUse>, Option<Image>),
    Sheet(Box<Sheet>),
}

pub(crate) type Ahead = OnceLock<(Unpacked, Spent)>;

/// Gives an entry for each section. `page_bytes` has what each takes unpacked, if it is a page.
pub(crate) fn unpack(
    sections: &[Section],
    page_bytes: &[u64],
    file: &dyn Storage,
    limits: &Limits,
) -> Vec<Ahead> {
    let done: Vec<_> = sections.iter().map(|_| Ahead::new()).collect();
    let threads = if file.size() < WORTH_SHARING {
        1
    } else {
        thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    };
    if threads == 1 {
        return done;
    }
    let mut room = limits.resident_bytes;
    let is_kept: Vec<_> =
        page_bytes.iter().map(|&bytes| room.checked_sub(bytes).map(|left| room = left).is_some()).collect();
    let (next, mask_pixels) = (AtomicUsize::new(0), AtomicU64::new(0));
    let work = || {
        let claimed =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&at| at < sections.len());
        for at in claimed.take_while(|_| mask_pixels.load(Relaxed) / 8 <= limits.total_pixels) {
            if (is_kept[at] || page_bytes[at] <= PASSING_BYTES / threads as u64)
                && let Some((unpacked, spent)) = section(sections[at], is_kept[at], file, limits)
            {
                mask_pixels.fetch_add(spent.mask_pixels, Relaxed);
                _ = done[at].set((unpacked, spent));
            }
        }
    };
    thread::scope(|scope| {
        // The work of a thread that cannot be started falls to the others.
        (1..threads)
            .for_each(|_| _ = thread::Builder::new().name("sprigg-load".into()).spawn_scoped(scope, work));
        work();
    });
    done
}

fn section(
    section: Section,
    is_kept: bool,
    file: &dyn Storage,
    limits: &Limits,
) -> Option<(Unpacked, Spent)> {
    let body = matches!(section.kind, Kind::PAGE | Kind::SHEET).then(|| section.body(file))?.ok()?;
    let mut input = Reader::new(&body, limits);
    let unpacked = if section.kind == Kind::PAGE {
        let PageRecord(image, atlas) = input.take().ok()?;
        Unpacked::Page(image.size(), atlas, is_kept.then_some(image))
    } else {
        // Its id, its material and its pages.
        input.take::<(String, Option<String>, Vec<u32>)>().ok()?;
        Unpacked::Sheet(Box::new(input.take().ok()?))
    };
    input.rest.is_empty().then_some((unpacked, input.spent))
}
