//! GLSL as tokens to be edited in place, so that every line keeps its number.

use std::ops::Range;

use sprigg_shader::scan::{directive, tokens};

const PAIRS: [&str; 9] = ["&&", "||", "^^", "++", "--", "==", "!=", "<=", ">="];

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

/// Code with no comments.
pub(super) struct Code<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
    /// For a bracket, the one that matches it. For any other token, itself.
    partners: Vec<usize>,
    /// For each token: what is put ahead of it, in its place, and after it.
    edits: Vec<(String, Option<String>, String)>,
}

impl<'a> Code<'a> {
    /// Gives the text as `edit` leaves it.
    pub(super) fn edit(text: &'a str, edit: impl FnOnce(&mut Self)) -> String {
        Self::edit_lines(text, |line| !line.starts_with('#'), edit)
    }

    /// The same, with the tokens of `#define` lines too.
    pub(super) fn edit_with_macros(text: &'a str, edit: impl FnOnce(&mut Self)) -> String {
        Self::edit_lines(
            text,
            |line| directive(line).is_none_or(|mut words| words.next() == Some("define")),
            edit,
        )
    }

    fn edit_lines(text: &'a str, is_wanted: fn(&str) -> bool, edit: impl FnOnce(&mut Self)) -> String {
        let mut spans = Vec::<Range<usize>>::new();
        let lines = text.lines().filter(|line| is_wanted(line.trim_start()));
        for token in lines.flat_map(tokens) {
            let start = token.as_ptr().addr() - text.as_ptr().addr();
            match spans.last_mut().filter(|last| PAIRS.contains(&&text[last.start..start + token.len()])) {
                Some(last) => last.end += 1,
                None => spans.push(start..start + token.len()),
            }
        }
        let (mut partners, mut open): (Vec<_>, _) = ((0..spans.len()).collect(), Vec::new());
        for (at, span) in spans.iter().enumerate() {
            match &text[span.clone()] {
                "(" | "[" | "{" => open.push(at),
                ")" | "]" | "}" => partners.swap(at, open.pop().unwrap_or(at)),
                _ => {}
            }
        }
        let mut code = Self { text, partners, edits: vec![Default::default(); spans.len()], spans };
        edit(&mut code);
        let (mut result, mut copied) = (String::new(), 0);
        for (span, (before, new, after)) in code.spans.into_iter().zip(code.edits) {
            result.extend([
                &text[copied..span.start],
                &before,
                new.as_deref().unwrap_or(&text[span.clone()]),
                &after,
            ]);
            copied = span.end;
        }
        result + &text[copied..]
    }

    pub(super) const fn all(&self) -> Range<usize> {
        0..self.spans.len()
    }

    /// Empty beyond either end.
    pub(super) fn get(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |span| &self.text[span.clone()])
    }

    pub(super) fn before(&self, at: usize) -> &'a str {
        self.get(at.wrapping_sub(1))
    }

    /// Some tokens, on one line.
    pub(super) fn joined(&self, range: Range<usize>) -> String {
        let text =
            self.spans.get(range).and_then(|spans| Some(&self.text[spans.first()?.start..spans.last()?.end]));
        text.unwrap_or_default().replace('\n', " ")
    }

    pub(super) fn has(&self, mut range: Range<usize>, wanted: &[&str]) -> bool {
        range.any(|at| wanted.contains(&self.get(at)))
    }

    /// The first of `stops` from here on that is in no further bracket, or else the end of the bracket that this is in.
    pub(super) fn next(&self, mut at: usize, stops: &[&str]) -> usize {
        while let Some(&partner) =
            self.partners.get(at).filter(|&&it| it >= at && !stops.contains(&self.get(at)))
        {
            at = partner + 1;
        }
        at.min(self.spans.len())
    }

    /// Likewise, the token after the last of `stops` ahead of here.
    pub(super) fn start(&self, mut at: usize, stops: &[&str]) -> usize {
        while at > 0 && self.partners[at - 1] < at && !stops.contains(&self.before(at)) {
            at = self.partners[at - 1];
        }
        at
    }

    /// How many parts commas cut the bracket that opens here into.
    pub(super) fn arguments(&self, open: usize) -> usize {
        let ends = std::iter::successors(Some(self.next(open + 1, &[","])), |&end| {
            (self.get(end) == ",").then(|| self.next(end + 1, &[","]))
        });
        ends.count()
    }

    /// Whether a token is outside every function and struct.
    pub(super) fn is_global(&self, at: usize) -> bool {
        self.start(at, &[]) == 0
    }

    /// Whether a token is inside an `#if`.
    pub(super) fn is_conditional(&self, at: usize) -> bool {
        let lines =
            self.text[..self.spans[at].start].lines().filter_map(|line| line.trim_start().strip_prefix('#'));
        let count = |word| lines.clone().filter(|line| line.trim_start().starts_with(word)).count();
        count("if") > count("endif")
    }

    /// Each statement that declares variables: where it starts, its first variable, and its `;`.
    pub(super) fn declarations(&self) -> Vec<[usize; 3]> {
        let starts = self.all().filter(|&at| matches!(self.before(at), "" | ";" | "{" | "}"));
        let starts =
            starts.filter(|&at| !matches!(self.get(at), "return" | "else" | "do" | "case" | "precision"));
        let declaration = |start: usize| {
            let mut at = start;
            loop {
                let is_first =
                    at > start && is_name(self.get(at)) && matches!(self.get(at + 1), "[" | "=" | "," | ";");
                // In `float[3] name`, the bracket is still the type's.
                if is_first && !(self.get(at + 1) == "[" && is_name(self.get(self.partners[at + 1] + 1))) {
                    return Some([start, at, self.next(at, &[";"])]);
                }
                at = match self.get(at) {
                    "[" => self.next(at + 1, &[]) + 1,
                    token => is_name(token).then_some(at + 1)?,
                };
            }
        };
        starts.filter_map(declaration).filter(|it| self.get(it[2]) == ";").collect()
    }

    pub(super) fn set(&mut self, at: usize, new: impl Into<String>) {
        if let Some(edit) = self.edits.get_mut(at) {
            edit.1 = Some(new.into());
        }
    }

    pub(super) fn erase(&mut self, range: Range<usize>) {
        range.for_each(|at| self.set(at, ""));
    }

    /// Puts text around some tokens, inside whatever has been put there already.
    pub(super) fn wrap(&mut self, range: Range<usize>, before: &str, after: &str) {
        if let Some(edits) = self.edits.get_mut(range).filter(|edits| !edits.is_empty()) {
            edits[0].0.push_str(before);
            edits[edits.len() - 1].2.insert_str(0, after);
        }
    }
}
