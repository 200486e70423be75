//! Which of a sprite's frames each of an Aseprite export's is.
//!
//! Tags, slices and cels count frames as they were drawn. The export may leave some out or repeat them, and a
//! formatter may sort its keys, so only the names can tell: `{title} {frame}.{extension}` by default, with
//! ` ({layer})` and ` #{tag}` before the number if it is split.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sprigg_sheet::Tag;

use super::annotations::Annotations;
use super::entry::Listed;
use crate::codes;
use crate::json::{Node, Object};

/// Frames are counted by their positions in the export, from 0.
pub(super) struct Numbering {
    /// The drawn frame that each shows, where that is known.
    drawn: Vec<Option<u32>>,
    positions: BTreeMap<u32, Vec<u32>>,
    /// For the tags that frames are named after, in lower case: the position of each drawn frame.
    by_tag: BTreeMap<String, BTreeMap<u32, u32>>,
    is_by_position: bool,
    has_renumbered_tags: bool,
}

/// What a name says of its frame.
#[derive(Clone, Default)]
struct Origin {
    drawn: Option<u32>,
    tag: Option<String>,
}

/// Why the names settle nothing, and what to do.
type Unclear = (&'static str, &'static str);

const SEVERAL: Unclear = (
    "the names show several sprites or split layers, and nothing says which of them a tag, slice or mark is for",
    "export each sprite or layer by itself, or list no tags, slices and layers",
);
const UNKNOWN_START: Unclear = (
    "the names do not show whether they count frames from 0, with the first left out, or from a later number",
    "export every frame, with \"Ignore Empty\" (`--ignore-empty`) off, and `{frame}` in the names",
);

impl Numbering {
    pub(super) fn by_position(count: usize) -> Self {
        Self::new(vec![Origin::default(); count])
    }

    /// Puts the `frames` of an object in order, since JSON does not promise to keep that. `None` has been reported.
    pub(super) fn by_name(
        frames: &mut Vec<Listed>,
        listing: &Node,
        meta: &Object,
        annotations: &Annotations,
    ) -> Option<Self> {
        let text = |key| meta.get(key).map(|node| node.source().trim_matches('"').to_ascii_lowercase());
        // Other tools write Aseprite's fields too, under names that mean nothing.
        if text("app").is_some_and(|app| !["aseprite", "libresprite"].iter().any(|name| app.contains(name))) {
            return Some(Self::by_position(frames.len()));
        }
        let names: Vec<_> =
            frames.iter().map(|frame| Name::new(frame.name.as_deref().unwrap_or_default())).collect();
        let origins = origins(&names, annotations)
            .map_err(|(message, advice)| listing.refuse::<()>(codes::UNCLEAR_FRAMES, message, advice))
            .ok()?;
        let order =
            if listing.is_object() { order(&names, origins.as_deref()) } else { (0..names.len()).collect() };
        let is_of_layer = names.first().is_some_and(|name| name.before.ends_with(") "));
        let mut unplaced: Vec<_> = frames.drain(..).map(Some).collect();
        frames.extend(order.iter().filter_map(|&at| unplaced[at].take()));
        let Some(origins) = origins else { return Some(Self::by_position(frames.len())) };
        let mut numbering = Self::new(order.iter().map(|&at| origins[at].clone()).collect());
        numbering.has_renumbered_tags = numbering.by_tag.is_empty()
            && !is_of_layer
            && text("version").is_some_and(|it| renumbers_tags(&it));
        Some(numbering)
    }

    fn new(mut origins: Vec<Origin>) -> Self {
        let is_by_position =
            (0..).zip(&origins).all(|(at, origin)| origin.drawn.is_none_or(|drawn| drawn == at));
        let (mut positions, mut by_tag) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
        for (at, origin) in (0..).zip(&mut origins) {
            origin.drawn = origin.drawn.or(is_by_position.then_some(at));
            let Some(drawn) = origin.drawn else { continue };
            positions.entry(drawn).or_default().push(at);
            if let Some(tag) = origin.tag.take() {
                by_tag.entry(tag).or_default().insert(drawn, at);
            }
        }
        let drawn = origins.into_iter().map(|origin| origin.drawn).collect();
        Self { drawn, positions, by_tag, is_by_position, has_renumbered_tags: false }
    }

    pub(super) const fn len(&self) -> usize {
        self.drawn.len()
    }

    pub(super) const fn is_by_position(&self) -> bool {
        self.is_by_position
    }

    /// Each position whose drawn frame is known, with that.
    pub(super) fn drawn(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(&self.drawn).filter_map(|(at, drawn)| Some((at, (*drawn)?)))
    }

    pub(super) fn last_drawn(&self) -> Option<u32> {
        self.positions.last_key_value().map(|(&drawn, _)| drawn)
    }

    /// Wherever a drawn frame was exported.
    pub(super) fn positions(&self, drawn: u32) -> &[u32] {
        self.positions.get(&drawn).map_or(&[], Vec::as_slice)
    }

    /// Where one of a tag's frames is: among those named after it, or else anywhere.
    pub(super) fn in_tag(&self, tag: &str, frame: u32) -> Option<u32> {
        if self.has_renumbered_tags {
            return ((frame as usize) < self.len()).then_some(frame);
        }
        let own =
            (!self.by_tag.is_empty()).then(|| self.by_tag.get(&tag.to_lowercase())?.get(&frame)).flatten();
        own.or(self.positions(frame).first()).copied()
    }

    /// Whether frames are named after tags, but none after this.
    pub(super) fn leaves_out(&self, tag: &str) -> bool {
        !self.by_tag.is_empty() && !self.by_tag.contains_key(&tag.to_lowercase())
    }
}

/// These releases moved tags up when they left out an empty frame, unless it was a layer's.
fn renumbers_tags(version: &str) -> bool {
    let after = |start| {
        version.strip_prefix(start)?.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    matches!(after("1.2."), Some(17..=34)) || matches!(after("1.3-beta"), Some(1..=14))
}

/// A frame's name without its extension, split before the number that ends it.
struct Name<'a> {
    stem: &'a str,
    before: &'a str,
    number: Option<u32>,
    /// Whether it has the shape that Aseprite gives by default, which counts from 0.
    is_default: bool,
}

impl<'a> Name<'a> {
    fn new(name: &'a str) -> Self {
        let is_extension = |end: &str| end.bytes().all(|letter| letter.is_ascii_alphabetic());
        let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
        let before = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = &stem[before.len()..];
        let is_default = stem != name && before.ends_with(' ') && (digits == "0" || !digits.starts_with('0'));
        Self { stem, before, number: digits.parse().ok(), is_default }
    }
}

/// `None` if the names say nothing, so that positions must serve.
fn origins(names: &[Name<'_>], annotations: &Annotations) -> Result<Option<Vec<Origin>>, Unclear> {
    let tags: Vec<_> = annotations.tags.iter().map(|(_, tag)| tag).collect();
    if names.iter().all(|name| name.stem.contains(" #"))
        && let Some(origins) = within_tags(names, &tags)?
    {
        return Ok(Some(origins));
    }
    if let Some(numbers) = frame_numbers(names) {
        let start = start(names, &numbers, annotations)?;
        return Ok(Some(
            numbers.iter().map(|number| Origin { drawn: Some(number - start), tag: None }).collect(),
        ));
    }
    if let Some(origins) = within_tags(names, &tags)? {
        return Ok(Some(origins));
    }
    // Series that each count from the start are layers or sprites, unless something counts on past them all.
    let numbers: Option<BTreeSet<_>> = names.iter().map(|name| name.number).collect();
    let series: BTreeSet<_> = names.iter().map(|name| name.before).collect();
    let repeated = numbers.filter(|numbers| series.len() > 1 && numbers.len() < names.len());
    match (repeated.and_then(|numbers| numbers.last().copied()), annotations.reach()) {
        (Some(last), Some(reach)) if reach <= last => Err(SEVERAL),
        _ => Ok(None),
    }
}

/// The names' numbers, if those run through the whole sprite. A lone frame's name has none of its own.
fn frame_numbers(names: &[Name<'_>]) -> Option<Vec<u32>> {
    let numbers: Vec<_> =
        names.iter().map(|name| name.number).collect::<Option<_>>().filter(|_| names.len() > 1)?;
    let distinct: BTreeSet<_> = numbers.iter().copied().collect();
    let is_one_series = names.iter().all(|name| name.before == names[0].before);
    // With a tag in each name, as in `walk:4`, only the numbers themselves show that they are one count.
    let is_one_count = distinct.first() == Some(&0)
        && (numbers.is_sorted() || distinct.last() == Some(&(names.len() as u32 - 1)));
    (distinct.len() == names.len() && (is_one_series || is_one_count)).then_some(numbers)
}

/// The number that the names give to frame 0.
fn start(names: &[Name<'_>], numbers: &[u32], annotations: &Annotations) -> Result<u32, Unclear> {
    let (first, last) = numbers.iter().fold((u32::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
    let Some(reach) = annotations.reach().filter(|_| first > 0) else { return Ok(first) };
    let (is_default, is_whole) =
        (names.iter().all(|name| name.is_default), (last - first) as usize + 1 == numbers.len());
    let has_tag_at_start = annotations.tags.iter().any(|(_, tag)| tag.frames.start().0 == 0);
    match (first, is_whole) {
        // Counted from 1, the sprite would not have that frame.
        _ if reach >= last => Ok(0),
        (1, true) if !is_default || (has_tag_at_start && reach + 1 == last) => Ok(1),
        (1, true) if has_tag_at_start => Err(UNKNOWN_START),
        _ if is_default => Ok(0),
        _ => Err(UNKNOWN_START),
    }
}

/// Reads names that end in a tag's, and then count from its start.
fn within_tags(names: &[Name<'_>], tags: &[&Tag]) -> Result<Option<Vec<Origin>>, Unclear> {
    /// Of the words at the end of a name, how many a tag's may have.
    const MOST_WORDS: usize = 16;
    let by_name: HashMap<_, _> = tags.iter().map(|&tag| (tag.name.to_lowercase(), tag)).collect();
    if by_name.len() < tags.len() {
        return Ok(None);
    }
    let ending = |text: &str| {
        let text = text.to_lowercase();
        let words = text.rmatch_indices(|it: char| !it.is_alphanumeric()).map(|(at, mark)| at + mark.len());
        words.chain([0]).take(MOST_WORDS).filter_map(|at| by_name.get_key_value(&text[at..])).last()
    };
    // A tag of one frame has no number.
    let owner = |name: &Name<'_>| {
        let numbered =
            name.number.and_then(|_| ending(name.before.trim_end_matches(|it: char| !it.is_alphanumeric())));
        numbered.map(|tag| (tag, name.number)).or_else(|| Some((ending(name.stem)?, None)))
    };
    let owners: Vec<_> = names.iter().map(owner).collect();
    let start = owners.iter().flatten().filter_map(|(_, number)| *number).min().unwrap_or(0).min(1);
    let (mut origins, mut seen) = (Vec::new(), BTreeSet::new());
    for owner in owners {
        let Some(((name, tag), number)) = owner else {
            origins.push(Origin::default());
            continue;
        };
        let drawn = tag.frames.start().0.saturating_add(number.map_or(0, |number| number - start));
        if drawn > tag.frames.end().0 {
            return Ok(None);
        }
        if !seen.insert((name, drawn)) {
            return if number.is_some() { Err(SEVERAL) } else { Ok(None) };
        }
        origins.push(Origin { drawn: Some(drawn), tag: Some(name.clone()) });
    }
    Ok((!seen.is_empty()).then_some(origins))
}

/// The positions, by drawn frame if each is exported once, and otherwise by number within each series of names.
fn order(names: &[Name<'_>], origins: Option<&[Origin]>) -> Vec<usize> {
    let mut order: Vec<_> = (0..names.len()).collect();
    let drawn: BTreeSet<_> = origins.into_iter().flatten().filter_map(|origin| origin.drawn).collect();
    if let Some(origins) = origins.filter(|_| drawn.len() == names.len()) {
        order.sort_by_key(|&at| origins[at].drawn);
    } else {
        for series in order.chunk_by_mut(|&one, &other| names[one].before == names[other].before) {
            series.sort_by_key(|&at| names[at].number);
        }
    }
    order
}
