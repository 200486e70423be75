use sprigg_diagnostic::Span;

use super::labels::{Labels, bare};

/// A file as lines of values, each with its place for diagnostics.
pub(super) struct Table<'a> {
    content: &'a str,
    separator: char,
    /// Where the lines begin, after any `sep=`.
    start: usize,
    /// Where the first line that holds a terrain begins, or else `start`.
    pub(super) first_row: usize,
}

impl<'a> Table<'a> {
    pub(super) fn new(content: &'a str, labels: &Labels<'_>) -> Self {
        let mut table = Self { content, separator: ',', start: 0, first_row: 0 };
        let first = table.lines().next();
        let declared = first.and_then(|line| Some((declared_separator(&content[line.clone()])?, line.end)));
        table.start = declared.map_or(0, |(_, end)| end);
        let marks = declared.map_or([',', ';', '\t'], |(mark, _)| [mark; 3]);
        let is_row = |line: &str| {
            line.split(marks).any(|value| labels.get(value).is_some())
                || line.split_whitespace().all(|value| labels.get(value).is_some())
        };
        let first_row = table.lines().find(|line| is_row(&content[line.clone()]));
        table.first_row = first_row.map_or(table.start, |line| line.start);
        table.separator =
            declared.map_or_else(|| guess_separator(&content[table.first_row..], labels), |(mark, _)| mark);
        table
    }

    /// The lines that have a value. A spreadsheet writes an empty row as a line of separators.
    pub(super) fn lines(&self) -> impl Iterator<Item = Span> + Clone {
        let lines = pieces(self.content, self.start..self.content.len(), |mark| mark == '\n');
        lines.filter(|line| self.values(line).any(|value| !bare(&self.content[value]).is_empty()))
    }

    /// The number that a spreadsheet gives the row at `offset`. It counts titles and empty rows, but hides a
    /// `sep=`, and keeps a quoted title of several lines in one cell.
    pub(super) fn row_number(&self, offset: usize) -> usize {
        let title = self.content[self.start..offset.min(self.first_row)].trim_start();
        let quoted = title.strip_prefix('"').and_then(|rest| rest.split_once('"')).unwrap_or_default().0;
        let breaks = |text: &str| text.matches('\n').count();
        breaks(&self.content[..offset]) - breaks(quoted) + usize::from(self.start == 0)
    }

    /// Every value of a line, even an empty one after a last separator.
    pub(super) fn values(&self, line: &Span) -> impl Iterator<Item = Span> {
        let mut quoted = false;
        let parts = move |mark| {
            quoted ^= mark == '"';
            mark == self.separator && !quoted
        };
        pieces(self.content, line.clone(), parts).filter(|value| self.separator != ' ' || !value.is_empty())
    }

    /// How many values a line has, not counting empty ones at its end.
    pub(super) fn width(&self, line: &Span) -> usize {
        let filled =
            self.values(line).enumerate().filter(|(_, value)| !bare(&self.content[value.clone()]).is_empty());
        filled.last().map_or(0, |(at, _)| at + 1)
    }
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let mut named = line.trim_matches([' ', '"']).strip_prefix("sep=")?.chars();
    named.next().filter(|_| named.next().is_none())
}

/// Where semicolons part the values, a comma is a decimal point.
fn guess_separator(rows: &str, labels: &Labels<'_>) -> char {
    let first = rows.lines().next().unwrap_or_default().trim_end();
    if first.trim_end_matches(';').contains(';') {
        return ';';
    }
    let unmarked = if labels.get(first).is_some() { '\t' } else { ' ' };
    [',', ';', '\t'].into_iter().find(|&mark| rows.contains(mark)).unwrap_or(unmarked)
}

fn pieces(
    content: &str,
    span: Span,
    parts: impl FnMut(char) -> bool + Clone,
) -> impl Iterator<Item = Span> + Clone {
    let marks =
        content[span.clone()].match_indices(parts).map(move |(at, mark)| (span.start + at, mark.len()));
    marks
        .chain([(span.end, 0)])
        .scan(span.start, |next, (end, skip)| Some(std::mem::replace(next, end + skip)..end))
}
