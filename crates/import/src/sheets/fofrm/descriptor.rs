//! What a descriptor asks for, before any file that it names is opened.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use sprigg_animation::Shift;
use sprigg_diagnostic::{Code, Diagnostic, Span, Text, quote};

use super::ini::{self, Section, Value};
use crate::codes;
use crate::sheets::Job;

pub(super) const SHIFTS: RangeInclusive<i64> = i16::MIN as i64..=i16::MAX as i64;

pub(super) struct Descriptor {
    /// Milliseconds for all the frames, or none if they are untimed.
    pub(super) total: Option<u64>,
    pub(super) rate_span: Span,
    pub(super) directions: Vec<Listing>,
}

/// One direction.
pub(super) struct Listing {
    pub(super) span: Span,
    pub(super) offset: Shift,
    pub(super) references: Vec<Reference>,
    pub(super) is_complete: bool,
}

pub(super) struct Reference {
    pub(super) written: String,
    pub(super) span: Span,
    pub(super) motion: Shift,
}

/// Gives as much as makes sense, so that the files named can be checked in the same pass. With a `wanted` of 1,
/// other directions are not even looked at.
pub(super) fn read(job: &mut Job<'_>, text: &Text, wanted: Option<u16>) -> Option<Descriptor> {
    let (root, sections) = ini::parse(text.as_str());
    let mut reader = Reader { job, text, problems: 0 };
    let descriptor = reader.descriptor(&root, &sections, wanted);
    if let Some(more @ 1..) = reader.problems.checked_sub(job.limits.problems_per_file) {
        let message = format!("{more} more problems are not shown");
        job.report.push(Diagnostic::new(codes::ODD_FOFRM, message).in_file(text.name()));
    }
    descriptor
}

struct Reader<'r, 'a> {
    job: &'r mut Job<'a>,
    text: &'r Text,
    problems: u64,
}

impl Reader<'_, '_> {
    fn descriptor(
        &mut self,
        root: &Section,
        sections: &[Section],
        wanted: Option<u16>,
    ) -> Option<Descriptor> {
        if let Some(span) = newer_dialect(root, sections) {
            let message = "this is the newer dialect of FOFRM, and sprigg reads only the classic one";
            let advice =
                "set `count`, list the files as `frm_0`, `frm_1` and so on, and head directions `[dir_1]`";
            self.report(codes::UNSUPPORTED_FORMAT, span, message, advice);
            return None;
        }
        let (rate, count) = (root.first_of(&["Fps", "fps"]), root.first_of(&["Count", "count"]));
        let rate_span = rate.or(count).map_or(0..0, |value| value.span.clone());
        let rate = self.number(rate, 0..=i32::MAX.into()).unwrap_or(10) as u64;
        let mut numbered = self.numbered(sections);
        let first = numbered.remove(&0).unwrap_or(root);
        if let Some(unseen) = reference(root, 0).filter(|_| !std::ptr::eq(first, root)) {
            let message = "references outside a section are not read, because there is a `[dir_0]`";
            self.report(codes::ODD_FOFRM, unseen.span.clone(), message, "move them into it, or remove them");
        }
        let count = match count {
            Some(_) => self.number(count, 1..=i32::MAX.into())? as u64,
            None => 1,
        };
        self.job.check_frames(count)?;
        let total = (1000 * count).checked_div(rate);
        if let Some(total @ 65_536..) = total {
            let message = format!("the animation lasts {total} ms, and the format allows 65535");
            self.report(codes::INVALID_FOFRM, rate_span.clone(), message, "raise `fps` or lower `count`");
        }
        let others = self.other_directions(&numbered, count, wanted);
        self.job.check_frames(count * (others.len() as u64 + 1))?;
        let mut offset = if std::ptr::eq(first, root) { Shift::ZERO } else { self.offset(root, Shift::ZERO) };
        let directions = std::iter::once(first).chain(others).map(|section| {
            offset = self.offset(section, offset);
            self.listing(section, offset, count)
        });
        Some(Descriptor { total, rate_span, directions: directions.collect() })
    }

    /// The section that is consulted for each direction.
    fn numbered<'s>(&mut self, sections: &'s [Section]) -> BTreeMap<u16, &'s Section> {
        let mut numbered = BTreeMap::new();
        for prefix in ["dir_", "Dir_"] {
            for section in sections {
                let Some(number) = direction_number(&section.name, prefix) else { continue };
                if !std::ptr::eq(*numbered.entry(number).or_insert(section), section) {
                    let why = format!("direction {number} has another section");
                    self.skip(section, &why, "merge the two");
                }
            }
        }
        for section in sections {
            if ["dir_", "Dir_"].iter().all(|prefix| direction_number(&section.name, prefix).is_none()) {
                self.skip(section, "it is not a direction", "name directions `[dir_0]`, `[dir_1]` and so on");
            }
        }
        numbered
    }

    /// The sections of direction 1 and up.
    fn other_directions<'s>(
        &mut self,
        numbered: &BTreeMap<u16, &'s Section>,
        count: u64,
        wanted: Option<u16>,
    ) -> Vec<&'s Section> {
        let Some((&last, &last_section)) = numbered.last_key_value().filter(|_| wanted != Some(1)) else {
            return Vec::new();
        };
        let obstacle = numbered.get(&1).map_or(Some("there is no `[dir_1]`".into()), |second| {
            (0..count)
                .find(|&at| reference(second, at).is_none())
                .map(|at| format!("direction 1 has no `frm_{at}`"))
        });
        if let Some(why) = obstacle {
            for section in numbered.values() {
                self.skip(section, &why, "complete direction 1, or the sheet has only one direction");
            }
            return Vec::new();
        }
        let directions = wanted.unwrap_or(last + 1);
        for (_, section) in numbered.range(directions..) {
            self.skip(
                section,
                &format!("{directions} directions were asked for"),
                "remove it, or ask for more",
            );
        }
        if let Some(gap) = (2..directions).find(|number| !numbered.contains_key(number)) {
            let next = numbered.range(gap..).next().map_or(last_section, |(_, section)| section);
            let message =
                format!("there is no `[dir_{gap}]`, which a sheet of {directions} directions needs");
            self.report(codes::INVALID_FOFRM, next.span.clone(), message, "give every direction a section");
        }
        numbered.range(..directions).map(|(_, &section)| section).collect()
    }

    fn offset(&mut self, section: &Section, before: Shift) -> Shift {
        let x = self.number(section.first_of(&["OffsetX", "offs_x"]), SHIFTS);
        let y = self.number(section.first_of(&["OffsetY", "offs_y"]), SHIFTS);
        Shift::new(x.map_or(before.x, |x| x as i32), y.map_or(before.y, |y| y as i32))
    }

    fn listing(&mut self, section: &Section, offset: Shift, count: u64) -> Listing {
        let mut references = Vec::new();
        for (at, value) in (0..count).filter_map(|at| Some((at, reference(section, at)?))) {
            let [x, y] = [["NextX", "next_x"], ["NextY", "next_y"]].map(|keys| {
                let value = section.first_of(&keys.map(|key| format!("{key}_{at}")));
                self.number(value, i32::MIN.into()..=i32::MAX.into()).unwrap_or(0) as i32
            });
            references.push(Reference {
                written: value.text.clone(),
                span: value.span.clone(),
                motion: Shift::new(x, y),
            });
        }
        let missing = count - references.len() as u64;
        if let Some(at) = (0..count).find(|&at| reference(section, at).is_none()) {
            let place = if section.name.is_empty() { "the descriptor".into() } else { heading(section) };
            let more = if missing > 1 { format!(", and lacks {} more", missing - 1) } else { String::new() };
            let advice = format!("`count` is {count}: name a file for each, as in `frm_{at} = walk.png`");
            self.report(
                codes::INVALID_FOFRM,
                section.span.clone(),
                format!("{place} has no `frm_{at}`{more}"),
                advice,
            );
        }
        if let Some(spare) = reference(section, count) {
            let message =
                format!("references from `frm_{count}` on are not read, because `count` is {count}");
            self.report(codes::ODD_FOFRM, spare.span.clone(), message, "raise `count`, or remove them");
        }
        Listing { span: section.span.clone(), offset, references, is_complete: missing == 0 }
    }

    /// None if it is not set, or is out of range.
    fn number(&mut self, value: Option<&Value>, range: RangeInclusive<i64>) -> Option<i64> {
        let Value { text, span } = value?;
        let advice = || format!("write a whole number from {} to {}", range.start(), range.end());
        let number = ini::integer(text).unwrap_or_else(|| {
            let message = format!("{} is not a number, and reads as 0", quote(text));
            self.report(codes::ODD_FOFRM, span.clone(), message, advice());
            0
        });
        if !range.contains(&number) {
            self.report(
                codes::INVALID_FOFRM,
                span.clone(),
                format!("{} is out of range", quote(text)),
                advice(),
            );
            return None;
        }
        Some(number)
    }

    fn skip(&mut self, section: &Section, why: &str, advice: &str) {
        let message = format!("{} is not read, because {why}", heading(section));
        self.report(codes::ODD_FOFRM, section.span.clone(), message, advice);
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<String>, advice: impl Into<String>) {
        let problem = Diagnostic::new(code, message);
        // A flood of warnings must not hide that the file is refused.
        let is_first_error = problem.is_error() && !self.job.report.has_errors();
        self.problems += u64::from(!is_first_error);
        if is_first_error || self.problems <= self.job.limits.problems_per_file {
            self.job.problem(problem.at(self.text, span).with_advice(advice));
        }
    }
}

fn heading(section: &Section) -> String {
    quote(&format!("[{}]", section.name))
}

fn reference(section: &Section, at: u64) -> Option<&Value> {
    let numbered = section.first_of(&[format!("frm_{at}"), format!("Frm_{at}")]);
    numbered
        .or_else(|| section.first_of(&["frm", "Frm"]).filter(|_| at == 0))
        .filter(|value| !value.text.is_empty())
}

fn direction_number(name: &str, prefix: &str) -> Option<u16> {
    let digits = name.strip_prefix(prefix)?;
    digits.parse().ok().filter(|&number: &u16| number < u16::MAX && number.to_string() == digits)
}

/// What gives the newer dialect away. Beside a classic reference, its keys are merely unknown.
fn newer_dialect(root: &Section, sections: &[Section]) -> Option<Span> {
    let is_classic = std::iter::once(root).chain(sections).any(|section| reference(section, 0).is_some());
    let key = root.first_of(&["Frame", "Frames", "Source"]).filter(|_| !is_classic);
    let is_newer =
        |section: &&Section| ["HexDir", "SquareDir"].iter().any(|word| section.name.starts_with(word));
    key.map(|value| value.span.clone()).or_else(|| Some(sections.iter().find(is_newer)?.span.clone()))
}
