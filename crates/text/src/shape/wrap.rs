//! Greedy wrapping.
//!
//! The unbroken text's advances suggest where a line ends. Only the few ends near there are shaped to
//! see which really fit, so the time is linear.

use std::mem;
use std::ops::Range;

use super::line::ShapedLine;
use super::paragraph::{Kind, Paragraph};
use crate::TextError;

/// The most that a line is expected to shrink when it is shaped alone, in ems.
const MAX_SHRINKAGE: f64 = 2.0;

/// Somewhere that a line could end: after a visible grapheme and any spaces that follow it.
struct Stop {
    /// The grapheme that would start the next line.
    end: usize,
    /// The width of the unbroken text up to here, without those spaces.
    reach: f64,
    ends_word: bool,
}

#[derive(Default)]
pub(super) struct Wrapper {
    /// The width of the unbroken text before each of its graphemes, and then of all of it.
    edges: Vec<f64>,
    first_grapheme: usize,
    stops: Vec<Stop>,
    /// How many stops earlier lines have passed.
    passed: usize,
    width: f32,
    tolerance: f64,
    candidates: Vec<usize>,
    trial: ShapedLine,
}

impl Wrapper {
    /// Begins on some graphemes that are too wide when shaped as `unbroken`.
    pub(super) fn start(
        &mut self,
        paragraph: &Paragraph,
        range: Range<usize>,
        unbroken: &ShapedLine,
        width: f32,
        size: f32,
    ) {
        (self.first_grapheme, self.passed) = (range.start, 0);
        (self.width, self.tolerance) = (width, MAX_SHRINKAGE * f64::from(size));
        self.find_edges(range.len(), unbroken);

        self.stops.clear();
        let (mut reach, mut ends_word, mut started) = (0.0, false, false);
        for (index, grapheme) in paragraph.graphemes[range.clone()].iter().enumerate() {
            ends_word |= grapheme.may_start_line;
            if grapheme.kind == Kind::Visible {
                if started && !grapheme.within_tab {
                    self.stops.push(Stop { end: range.start + index, reach, ends_word });
                }
                (reach, ends_word) = (self.edges[index + 1], false);
            }
            started |= grapheme.kind != Kind::Invisible;
        }
        self.stops.push(Stop { end: range.end, reach, ends_word: true });
    }

    fn find_edges(&mut self, count: usize, unbroken: &ShapedLine) {
        self.edges.clear();
        self.edges.resize(count + 1, 0.0);
        for cluster in unbroken.glyphs.chunk_by(|a, b| a.graphemes == b.graphemes) {
            let graphemes = cluster[0].graphemes.clone();
            let share = cluster.iter().map(|it| f64::from(it.advance)).sum::<f64>() / graphemes.len() as f64;
            graphemes.for_each(|index| self.edges[index as usize - self.first_grapheme + 1] += share);
        }
        for index in 0..count {
            self.edges[index + 1] += self.edges[index];
        }
    }

    /// Shapes the next line into `line`, and gives its graphemes.
    pub(super) fn next_line(
        &mut self,
        shape: &mut impl FnMut(Range<usize>, &mut ShapedLine) -> Result<(), TextError>,
        line: &mut ShapedLine,
    ) -> Result<Option<Range<usize>>, TextError> {
        let first = self.passed;
        if first == self.stops.len() {
            return Ok(None);
        }
        let start = first.checked_sub(1).map_or(self.first_grapheme, |last| self.stops[last].end);
        let limit = self.edges[start - self.first_grapheme] + f64::from(self.width);
        let near = self.stops[first..].iter().take_while(|stop| stop.reach <= limit + self.tolerance).count();
        let near = first..first + near;

        self.candidates.clear();
        self.candidates.extend(near.clone().filter(|&stop| self.stops[stop].ends_word));
        let mut chosen = self.last_that_fits(start, limit, shape, line)?;
        if chosen.is_none() {
            self.candidates.clear();
            self.candidates.extend(near.take_while(|&stop| !self.stops[stop].ends_word));
            chosen = self.last_that_fits(start, limit, shape, line)?;
        }
        let stop = chosen.unwrap_or(first);
        let range = start..self.stops[stop].end;
        if chosen.is_none() {
            shape(range.clone(), line)?;
        }
        self.passed = stop + 1;
        Ok(Some(range))
    }

    /// The last candidate at which a line fits, with that line left in `line`.
    fn last_that_fits(
        &mut self,
        start: usize,
        limit: f64,
        shape: &mut impl FnMut(Range<usize>, &mut ShapedLine) -> Result<(), TextError>,
        line: &mut ShapedLine,
    ) -> Result<Option<usize>, TextError> {
        let guess = self.candidates.iter().rposition(|&stop| self.stops[stop].reach <= limit).unwrap_or(0);
        // The candidates before `fitting` fit, and those from `too_wide` on do not.
        let (mut fitting, mut too_wide) = (0, self.candidates.len());
        let (mut next, mut stride) = (guess, 1);
        while fitting < too_wide {
            shape(start..self.stops[self.candidates[next]].end, &mut self.trial)?;
            // Strides double, in case many candidates are equally wide.
            if self.trial.width() <= self.width {
                mem::swap(line, &mut self.trial);
                fitting = next + 1;
                next += stride;
            } else {
                too_wide = next;
                next = next.saturating_sub(stride);
            }
            stride = stride.saturating_mul(2).min(self.candidates.len());
            if !(fitting..too_wide).contains(&next) {
                next = fitting.midpoint(too_wide);
            }
        }
        Ok(fitting.checked_sub(1).map(|last| self.candidates[last]))
    }
}
