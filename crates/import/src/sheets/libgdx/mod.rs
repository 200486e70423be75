//! The `.atlas` files of libGDX and Spine, in their old syntax and their new one.

use sprigg_diagnostic::{Span, Text, quote};
use sprigg_grid::{PixelRect, PixelSize};
use sprigg_source::LimitExceeded;

use super::regions::{self, Page, Region, malformed};
use super::{Imported, Job};

/// The name of a page or a region, with the fields below it.
struct Block<'a> {
    text: &'a Text,
    name: &'a str,
    place: Span,
    is_page: bool,
    fields: Vec<(&'a str, &'a str, Span)>,
}

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let (text, mut pages) = (job.text(bytes)?, Vec::<Page>::new());
    for block in blocks(job, &text)? {
        match pages.last_mut().filter(|_| !block.is_page) {
            Some(page) => page.regions.extend(block.region(job)),
            None => pages.push(block.page()),
        }
    }
    regions::sheet(job, &text, &pages)
}

fn blocks<'a>(job: &mut Job<'_>, text: &'a Text) -> Option<Vec<Block<'a>>> {
    let (mut blocks, mut start, mut is_page) = (Vec::<Block<'_>>::new(), 0, true);
    for (count, whole) in (1..).zip(text.as_str().split('\n')) {
        job.check(LimitExceeded::check(count, "lines", "document_values", job.limits.document_values))?;
        let (line, indent) = (whole.trim(), whole.len() - whole.trim_start().len());
        let place = start + indent..start + indent + line.len();
        start += whole.len() + 1;
        // A page's name may start with a drive.
        let field = line.split_once(':').filter(|(_, values)| !values.starts_with(['\\', '/']));
        if line.is_empty() {
            is_page = true;
        } else if let Some((key, values)) = field {
            let (Some(block), key) = (blocks.last_mut(), key.trim()) else { continue };
            if matches!(key, "bounds" | "xy") && (block.is_page || block.field(key).is_some()) {
                let message =
                    format!("this `{key}` belongs to no region: a region's name cannot have a colon");
                return job.check(Err(malformed(text, &place, message)));
            }
            block.fields.push((key, values.trim(), place));
        } else {
            blocks.push(Block { text, name: line, place, is_page, fields: Vec::new() });
            is_page = false;
        }
    }
    Some(blocks)
}

impl Block<'_> {
    fn field(&self, key: &str) -> Option<(&str, &Span)> {
        self.fields.iter().rfind(|field| field.0 == key).map(|(_, values, place)| (*values, place))
    }

    /// `None` if the field is absent, or if it is wrong, which is reported.
    fn numbers<T: std::str::FromStr, const N: usize>(&self, job: &mut Job<'_>, key: &str) -> Option<[T; N]> {
        let (values, place) = self.field(key)?;
        job.check(list(values).ok_or_else(|| {
            let what = if N == 1 { "a whole number".into() } else { format!("{N} whole numbers") };
            malformed(self.text, place, format!("`{key}` should be {what}, not {}", quote(values)))
        }))
    }

    fn page(&self) -> Page {
        Page {
            place: self.place.clone(),
            image: Some(self.name.into()),
            size: self.field("size").and_then(|(values, _)| list(values)).map(|[w, h]| PixelSize::new(w, h)),
            is_premultiplied: self.field("pma").is_some_and(|(value, _)| value == "true"),
            ..Page::default()
        }
    }

    fn region(&self, job: &mut Job<'_>) -> Option<Region> {
        if self.field("bounds").or(self.field("size")).is_none() {
            let message = format!("the region {} has no `bounds` or `size`", quote(self.name));
            return job.check(Err(malformed(self.text, &self.place, message)));
        }
        let [x, y, width, height] = self.numbers(job, "bounds").or_else(|| {
            let ([x, y], [width, height]) =
                (self.numbers(job, "xy").unwrap_or_default(), self.numbers(job, "size")?);
            Some([x, y, width, height])
        })?;
        let [left, bottom, across, down]: [i32; 4] = self.numbers(job, "offsets").unwrap_or_else(|| {
            let [[left, bottom], [across, down]] =
                ["offset", "orig"].map(|key| self.numbers(job, key).unwrap_or_default());
            [left, bottom, across, down]
        });
        let canvas = PixelSize::new(across.max(0).cast_unsigned(), down.max(0).cast_unsigned());
        // Degrees go anticlockwise.
        let (is_turned, is_upside_down) = match self.field("rotate") {
            None | Some(("false" | "0", _)) => (false, false),
            Some(("true" | "90", _)) => (true, true),
            Some(("180", _)) => (false, true),
            Some(("270", _)) => (true, false),
            Some((other, place)) => {
                let message =
                    format!("`rotate` should be `true`, `false`, 90, 180 or 270, not {}", quote(other));
                return job.check(Err(malformed(self.text, place, message)));
            }
        };
        let index = self.numbers(job, "index").and_then(|[index]: [i64; 1]| u64::try_from(index).ok());
        let borders: Option<[u32; 4]> = self.numbers(job, "split");
        // A negative pad is unset, and the border then serves.
        let padding = self.numbers(job, "pad").zip(borders).map(|(pads, borders): ([i32; 4], _)| {
            std::array::from_fn(|side| pads[side].try_into().unwrap_or(borders[side]))
        });
        Some(Region {
            place: self.place.clone(),
            name: index.map_or(self.name.into(), |index| format!("{}_{index}", self.name)),
            rect: if is_turned {
                PixelRect::new(x, y, height, width)
            } else {
                PixelRect::new(x, y, width, height)
            },
            is_turned,
            mirror: [is_upside_down; 2],
            trim: Some(([left.into(), i64::from(down) - i64::from(height) - i64::from(bottom)], canvas)),
            pivot: None,
            borders,
            padding,
            step: index.map(|index| (self.name.into(), index)),
        })
    }
}

fn list<T: std::str::FromStr, const N: usize>(values: &str) -> Option<[T; N]> {
    values.split(',').map(|value| value.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}
