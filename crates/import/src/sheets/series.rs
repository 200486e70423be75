//! Clips from frames whose names are numbered.

use std::collections::BTreeMap;

use sprigg_sheet::{FrameIndex, SheetBuilder, Tag};

use sprigg_source::paths::{has_extension, without_extension};

use crate::{IMAGE_EXTENSIONS, Job};

/// A name such as `walk_07.png`, as its clip `walk` and its number there.
pub(crate) fn numbered(name: &str) -> Option<(String, u64)> {
    let name = if has_extension(name, IMAGE_EXTENSIONS) { without_extension(name) } else { name };
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    // Adobe Animate adds four digits to a symbol's name, which may itself end in one: `attack1` gives `attack10000`.
    let is_padded = name[stem.len()..].starts_with('0') || stem.ends_with(['_', '-']);
    let stem = if is_padded { stem } else { &name[..stem.len().max(name.len().saturating_sub(4))] };
    let clip = stem.trim_end_matches(['_', '-', ' ', '/', '.']);
    Some((clip.into(), name[stem.len()..].parse().ok()?)).filter(|_| !clip.is_empty())
}

/// Makes a looping clip of each name that has several `steps`. Each is a frame, its clip's name and its number.
pub(super) fn add_clips(
    job: &Job<'_>,
    builder: &mut SheetBuilder,
    steps: impl Iterator<Item = (FrameIndex, (String, u64))>,
) {
    let mut clips = BTreeMap::<_, Vec<_>>::new();
    for (frame, (name, number)) in steps {
        clips.entry(name).or_default().push((number, frame));
    }
    // A tag of the importer's own takes the place of one that is only inferred.
    let is_clip =
        |name: &str, steps: usize| steps > 1 && !job.options.tags.iter().any(|tag| tag.name == name);
    for (name, mut steps) in clips.into_iter().filter(|(name, steps)| is_clip(name, steps.len())) {
        steps.sort_unstable();
        let first = Tag::new(name, steps[0].1..=steps[0].1);
        builder.add_tag(steps[1..].iter().fold(first, |tag, &(_, at)| tag.then(at..=at)));
    }
}
