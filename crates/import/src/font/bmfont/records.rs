//! What the tags of the text and XML encodings mean.

use std::ops::RangeInclusive;

use sprigg_diagnostic::{Span, Text, quote};
use sprigg_grid::PixelRect;

use super::MOST_PAGES;
use super::channels::Content;
use super::charset::Charset;
use super::descriptor::{Char, Descriptor, INVALID_GLYPH, Page};
use super::syntax::{Field, Record};
use crate::font::Job;

const SIGNED: RangeInclusive<f64> = -65_535.0..=65_535.0;
const UNSIGNED: RangeInclusive<f64> = 0.0..=65_535.0;
const USUAL_DISTANCE_RANGE: f32 = 4.0;
const ID: RangeInclusive<f64> = -1.0..=u32::MAX as f64;

pub(super) struct Reader<'j, 'a> {
    job: &'j mut Job<'a>,
    font: Descriptor,
    chars: Tally,
    kernings: Tally,
}

/// How many entries a list says that it has, and how many were there.
#[derive(Default)]
struct Tally {
    declared: Option<(f64, Span)>,
    found: u32,
}

impl<'j, 'a> Reader<'j, 'a> {
    pub(super) fn new(job: &'j mut Job<'a>, text: &Text) -> Self {
        let font = Descriptor { text: Some(text.clone()), ..Descriptor::default() };
        Self { job, font, chars: Tally::default(), kernings: Tally::default() }
    }

    /// Unknown tags and keys are passed over: most exporters add some.
    pub(super) fn take(&mut self, record: &Record<'_>) {
        match record.tag {
            "info" => self.info(record),
            "common" => self.common(record),
            "page" => self.page(record),
            "chars" => self.chars.declared = declared(record),
            "char" => self.glyph(record),
            "kernings" => self.kernings.declared = declared(record),
            "kerning" => self.kerning(record),
            "distanceField" if field(record, "fieldType").is_none_or(|kind| kind.value != "none") => {
                let range = self.number(record, "distanceRange", UNSIGNED).filter(|&range| range > 0.0);
                self.font.channels.distance_range =
                    Some(range.map_or(USUAL_DISTANCE_RANGE, |range| range as f32));
            }
            _ => {}
        }
    }

    /// Plain text has nothing to close it, so only its counts can show that it was cut short.
    pub(super) fn check_counts(&mut self) {
        for (what, Tally { declared, found }) in [("glyphs", &self.chars), ("kerning pairs", &self.kernings)]
        {
            if let Some((count, place)) = declared.as_ref().filter(|(count, _)| *count > f64::from(*found)) {
                let problem =
                    self.font.odd(place, format!("{count} {what} are declared, but there are {found}"));
                self.job.problem(problem.with_advice("if the file is cut short, export it again"));
            }
        }
    }

    pub(super) fn finish(self) -> Descriptor {
        self.font
    }

    fn info(&mut self, record: &Record<'_>) {
        self.font.face = field(record, "face").map_or("", |face| face.value).into();
        self.font.size = self.number(record, "size", SIGNED).unwrap_or(0.0) as f32;
        self.font.channels.lacks_outline = field(record, "outline").is_some_and(|it| it.value == "0");
        // Hiero writes `unicode=0` whatever the ids are, but then names no character set.
        let is_legacy = field(record, "unicode").is_some_and(|it| it.value == "0");
        self.font.charset = match field(record, "charset").filter(|_| is_legacy) {
            Some(charset) => Charset::named(charset.value, charset.place.clone()),
            None => Charset::Unicode,
        };
    }

    fn common(&mut self, record: &Record<'_>) {
        let height = self.required(record, "lineHeight", UNSIGNED);
        let place = field(record, "lineHeight").map_or(&record.place, |it| &it.place);
        // A bad height has been reported, and any other will do for finding further problems.
        self.font.line_height = Some((height.unwrap_or(1.0) as f32, place.clone()));
        self.font.base = self.number(record, "base", SIGNED).map(|base| base as f32);
        self.font.set_page_size(
            ["scaleW", "scaleH"]
                .map(|key| field(record, key).and_then(|it| it.value.parse().ok()).unwrap_or(0)),
        );
        self.font.channels.is_packed =
            field(record, "packed").is_some_and(|it| matches!(it.value, "1" | "true"));
        self.font.channels.contents = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"]
            .map(|key| Content::from_code(self.number(record, key, 0.0..=4.0).unwrap_or(0.0) as u8));
    }

    fn page(&mut self, record: &Record<'_>) {
        let id = self.number(record, "id", UNSIGNED).map_or(self.font.pages.len() as u32, |id| id as u32);
        let (file, place) = field(record, "file").map_or(("", &record.place), |it| (it.value, &it.place));
        if self.font.pages.len() <= MOST_PAGES {
            self.font.pages.insert(id, Page { file: file.into(), place: place.clone() });
        }
    }

    fn glyph(&mut self, record: &Record<'_>) {
        self.chars.found += 1;
        let id = self.id(record, "id");
        let [x, y, width, height, page, channel] = ["x", "y", "width", "height", "page", "chnl"]
            .map(|key| self.number(record, key, UNSIGNED).unwrap_or(0.0).round() as u32);
        let offset = ["xoffset", "yoffset"].map(|key| self.number(record, key, SIGNED).unwrap_or(0.0) as f32);
        let advance = self.required(record, "xadvance", SIGNED).unwrap_or(0.0) as f32;
        let (rect, place) = (PixelRect::new(x, y, width, height), record.place.clone());
        if let Some(id) = id {
            self.font.glyphs.insert(id, Char { rect, offset, advance, page, channel: channel as u8, place });
        }
    }

    fn kerning(&mut self, record: &Record<'_>) {
        self.kernings.found += 1;
        let pair = self.id(record, "first").zip(self.id(record, "second"));
        let amount = self.required(record, "amount", SIGNED);
        self.font.kerning.extend(pair.zip(amount.map(|amount| amount as f32)));
    }

    fn id(&mut self, record: &Record<'_>, key: &str) -> Option<u32> {
        self.required(record, key, ID).map(|id| if id < 0.0 { INVALID_GLYPH } else { id as u32 })
    }

    fn required(&mut self, record: &Record<'_>, key: &str, range: RangeInclusive<f64>) -> Option<f64> {
        if field(record, key).is_none() {
            let problem = self.font.invalid(&record.place, format!("this `{}` has no `{key}`", record.tag));
            self.job.problem(problem.with_advice("add it, or export the font again"));
        }
        self.number(record, key, range)
    }

    /// Fractions are allowed, since some exporters write them.
    fn number(&mut self, record: &Record<'_>, key: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let Field { value, place, .. } = field(record, key)?;
        let number = value.trim().parse().ok().filter(|number| range.contains(number));
        if number.is_none() {
            let (least, most) = range.into_inner();
            let message = format!("`{key}` is {}, but must be a number from {least} to {most}", quote(value));
            self.job.problem(self.font.invalid(place, message));
        }
        number
    }
}

/// An empty value counts as none.
fn field<'r>(record: &'r Record<'_>, key: &str) -> Option<&'r Field<'r>> {
    record.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key) && !field.value.trim().is_empty())
}

fn declared(record: &Record<'_>) -> Option<(f64, Span)> {
    field(record, "count").and_then(|count| Some((count.value.parse().ok()?, count.place.clone())))
}
