//! Follows references to other files. Each file is read once, however often it is named.

use std::collections::HashMap;
use std::num::NonZeroU16;
use std::rc::Rc;

use sprigg_diagnostic::{Diagnostic, Text, quote};
use sprigg_grid::PixelSize;
use sprigg_sheet::FrameIndex;
use sprigg_source::LimitExceeded;

use super::descriptor::{self, Listing, Reference, SHIFTS};
use crate::codes;
use crate::locate::escapes;
use crate::sheets::cels::{ACTION_MARK, Cel};
use crate::sheets::pages::Gatherer;
use crate::sheets::{ImportedSheet, Job, SheetOptions};
use sprigg_source::paths::{beside, from_top};

/// What the stack can be trusted to hold.
const DEEPEST: u64 = 128;

/// Looking for a file takes time, which a descriptor of nothing but bad references must not be able to multiply.
const MOST_SURVEYED: usize = 1024;

pub(super) struct Resolver<'r, 'a> {
    job: &'r mut Job<'a>,
    /// The caller's options that concern the files named, and not the sheet that they make.
    options: SheetOptions,
    gatherer: Gatherer,
    /// The descriptors being read, outermost first. Like the keys of `parts`, these are paths from the top.
    chain: Vec<String>,
    parts: HashMap<String, Option<Rc<[Cel]>>>,
    spellings: HashMap<String, Option<String>>,
    /// Frames in all descriptors so far, since nesting multiplies them.
    frames: u64,
    problems: u64,
    has_given_up: bool,
}

impl<'r, 'a> Resolver<'r, 'a> {
    pub(super) fn new(job: &'r mut Job<'a>) -> Self {
        let mut options = SheetOptions::default();
        (options.directions, options.allow_missing_images) = (Some(NonZeroU16::MIN), job.allows_missing());
        (options.palette, options.cycle_colors) = (job.options.palette.clone(), job.options.cycle_colors);
        Self {
            chain: vec![from_top(job.source.root(), job.path)],
            job,
            options,
            gatherer: Gatherer::default(),
            parts: HashMap::new(),
            spellings: HashMap::new(),
            frames: 0,
            problems: 0,
            has_given_up: false,
        }
    }

    pub(super) fn finish(self) -> Gatherer {
        self.gatherer
    }

    /// The frames of one direction of the descriptor at `path`. It goes on after a failure, to find the rest.
    pub(super) fn flatten(&mut self, path: &str, text: &Text, listing: &Listing) -> Option<Vec<Cel>> {
        let (mut cels, mut is_whole) = (Vec::new(), listing.is_complete);
        for reference in listing.references.iter().take(MOST_SURVEYED) {
            if let Some(found) = candidates(path, &reference.written).iter().find_map(|path| self.find(path))
            {
                self.job.survey.add(&found);
            }
        }
        for reference in &listing.references {
            if self.has_given_up || !self.job.has_pixels_left() {
                return None;
            }
            let at = |problem: Diagnostic| problem.at(text, reference.span.clone());
            let part = self.part(path, text, reference);
            is_whole &= part.is_some();
            let part = part.unwrap_or_default();
            self.spend_frames(cels.len(), part.len()).map_err(|limit| self.give_up(at(limit.into()))).ok()?;
            let start = cels.len();
            cels.extend(part.iter().map(|cel| Cel { motion: cel.motion + reference.motion, ..*cel }));
            let mut steps = cels[start..].iter().flat_map(|cel| [cel.motion.x, cel.motion.y]);
            if let Some(step) = steps.find(|&step| !SHIFTS.contains(&step.into())) {
                let message = format!("a frame's motion comes to {step}, which is out of range");
                let advice = "keep the file's own motion plus `next_x` or `next_y` from -32768 to 32767";
                self.report(at(Diagnostic::new(codes::INVALID_FOFRM, message).with_advice(advice)));
                is_whole = false;
            }
        }
        is_whole.then_some(cels)
    }

    fn spend_frames(&mut self, so_far: usize, more: usize) -> Result<(), LimitExceeded> {
        let limits = self.job.limits;
        self.frames += more.max(1) as u64;
        LimitExceeded::check(
            (so_far + more) as u64,
            "frames in one sheet",
            "sheet_frames",
            limits.sheet_frames,
        )?;
        LimitExceeded::check(
            self.frames,
            "frames in one sheet's descriptors",
            "sheet_steps",
            limits.sheet_steps,
        )
    }

    /// The frames of the first direction of the file that a reference names.
    fn part(&mut self, from: &str, text: &Text, reference: &Reference) -> Option<Rc<[Cel]>> {
        let at = |problem: Diagnostic| problem.at(text, reference.span.clone());
        let candidates = candidates(from, &reference.written);
        let found = candidates.iter().find_map(|path| self.find(path));
        let refused = || candidates.first().filter(|path| escapes(self.job.source, path)).cloned();
        let Some(path) = found.or_else(refused) else {
            let is_allowed = self.options.allow_missing_images;
            let code = if is_allowed { codes::MISSING_IMAGE } else { sprigg_source::codes::FILE_NOT_FOUND };
            let place = quote(&self.job.source.display(&candidates[0]));
            let problem = Diagnostic::new(code, format!("cannot find {}", quote(&reference.written)));
            self.report(
                at(problem.with_advice(format!("put the file at {place}, or correct the reference"))),
            );
            let size = PixelSize::new(1, 1);
            let stand_in =
                Cel { picture: None, size, motion: sprigg_animation::Shift::ZERO, is_action: false };
            return is_allowed.then(|| [stand_in].into());
        };
        let key = from_top(self.job.source.root(), &path);
        if let Some(start) = self.chain.iter().position(|open| *open == key) {
            let name = |path: &String| quote(path.rsplit('/').next().unwrap_or_default());
            let chain: Vec<_> = self.chain[start..].iter().chain([&key]).map(name).collect();
            let message = format!("the references go round in a cycle: {}", chain.join(" -> "));
            self.report(at(Diagnostic::new(codes::REFERENCE_CYCLE, message)));
            return None;
        }
        if let Some(known) = self.parts.get(&key) {
            return known.clone();
        }
        let cels = if path.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("fofrm")) {
            let (depth, limit) = (self.chain.len() as u64 + 1, self.job.limits.reference_depth.min(DEEPEST));
            let checked = LimitExceeded::check(depth, "descriptors in a chain", "reference_depth", limit);
            checked.map_err(|limit| self.give_up(at(limit.into()))).ok()?;
            self.chain.push(key.clone());
            let cels = self.nested(&path);
            self.chain.pop();
            cels
        } else {
            let (cels, problems) = match self.job.read_part(&path, &self.options) {
                Ok(imported) => (self.gather(&imported), imported.warnings),
                Err(problems) => (None, problems),
            };
            for problem in problems {
                self.report(problem.with_note(text, reference.span.clone(), "referred to here"));
            }
            cels
        };
        self.parts.entry(key).or_insert(cels.map(Rc::from)).clone()
    }

    fn nested(&mut self, path: &str) -> Option<Vec<Cel>> {
        let bytes = self.job.read(path)?;
        let text = super::decode(self.job, path, &bytes)?;
        let descriptor = descriptor::read(self.job, &text, Some(1))?;
        self.flatten(path, &text, descriptor.directions.first()?)
    }

    fn gather(&mut self, imported: &ImportedSheet) -> Option<Vec<Cel>> {
        let (mut pictures, mut cels) = (HashMap::new(), Vec::new());
        for (at, frame) in (0..).map(FrameIndex).zip(imported.sheet.frames()) {
            let size = imported.sheet.picture(at)?.logical_size();
            if let std::collections::hash_map::Entry::Vacant(entry) = pictures.entry(frame.picture) {
                self.job.spend_pixels(size.area())?;
                entry.insert(imported.frame_image(at).map(|image| self.gatherer.add(image)));
            }
            let is_action = frame.marks.iter().any(|mark| mark == ACTION_MARK);
            cels.push(Cel { picture: pictures[&frame.picture], size, motion: frame.motion, is_action });
        }
        Some(cels)
    }

    fn find(&mut self, path: &str) -> Option<String> {
        self.spellings
            .entry(path.into())
            .or_insert_with(|| self.job.source.find(path, self.job.limits))
            .clone()
    }

    fn report(&mut self, problem: Diagnostic) {
        self.problems += 1;
        if self.problems <= self.job.limits.problems_per_file {
            self.job.problem(problem);
        } else if problem.is_error() {
            self.give_up(problem);
        }
    }

    /// Past a limit, every further reference would only repeat the problem.
    fn give_up(&mut self, problem: Diagnostic) {
        if !std::mem::replace(&mut self.has_given_up, true) {
            self.job.problem(problem);
        }
    }
}

/// Where the file that the descriptor at `from` calls `written` may be, best first. There is at least one.
fn candidates(from: &str, written: &str) -> Vec<String> {
    // Quotes and escapes stay in a value, but are more likely meant to shield a `#` than to be in a name.
    let unquoted = written.trim_matches('"');
    let mut paths = Vec::from([unquoted, &unquoted.replace("\\#", "#")].map(|name| {
        let name = name.replace('\\', "/");
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", &name));
        // An absolute path is another machine's, so only the file's name is of use.
        let folder = if name.starts_with('/') || folder.contains(':') { "" } else { folder };
        let without_options =
            file.split_once('$').and_then(|(stem, rest)| Some((stem, &rest[rest.rfind('.')?..])));
        let (stem, extension) = without_options.unwrap_or((file, ""));
        beside(from, &format!("{folder}/{stem}{extension}"))
    }));
    paths.dedup();
    paths
}
