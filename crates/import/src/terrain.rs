use sprigg_autotile::TerrainId;
use sprigg_diagnostic::{Diagnostic, Report, Span, Text, quote};
use sprigg_grid::{CellMap, MapCell, MapRect};
use sprigg_source::{LimitExceeded, Limits};

use crate::codes;

/// Reads a rectangle of terrain labels, a line for each row, with its top left at [`MapCell::ZERO`].
///
/// Files are taken as editors and spreadsheets save them: in UTF-8 or UTF-16 with any line ending; with
/// commas, semicolons, tabs or what a first line of `sep=` names between values; with blanks or quotes around
/// values, a separator at the end of a line, and blank lines anywhere. `1.0` is read as `1`.
///
/// ```
/// use sprigg_autotile::TerrainId;
/// use sprigg_grid::MapCell;
///
/// let terrain = sprigg_import::read_terrain("pond.csv", b"1, 1, 1\r\n1, 2, 1\r\n", &Default::default())?;
/// assert_eq!(terrain.get(MapCell::new(1, 1)), Some(&TerrainId(2)));
/// # Ok::<(), sprigg_diagnostic::Report>(())
/// ```
///
/// # Errors
///
/// A heading, every value that is not a label and every row of the wrong length, up to
/// [`Limits::problems_per_file`]; or that the file is empty, is not text, or has more values than
/// [`Limits::total_cells`].
pub fn read_terrain(name: &str, bytes: &[u8], limits: &Limits) -> Result<CellMap<TerrainId>, Report> {
    let text = Text::decode(name, bytes)?;
    let content = text.as_str().trim_end();
    // Where tabs part the values, a line of them is a row of empty cells.
    let has_commas = content.contains([',', ';']);
    let is_blank = |line: &str| line.trim().is_empty() && (has_commas || !line.contains('\t'));
    let mut lines =
        pieces(content, 0..content.len(), '\n').filter(|line| !is_blank(&content[line.clone()])).peekable();
    let declared = lines.peek().and_then(|line| declared_separator(&content[line.clone()]));
    lines.next_if(|_| declared.is_some());

    let (mut labels, mut report) = (Vec::new(), Report::new());
    let first_row = lines.clone().find(|line| has_label(&content[line.clone()], declared));
    let start = first_row.map_or(0, |row| row.start);
    if let Some(heading) =
        lines.next_if(|line| line.start < start && content[line.clone()].contains(char::is_alphabetic))
    {
        while lines.next_if(|line| line.start < start).is_some() {}
        let problem = Diagnostic::new(
            codes::INVALID_TERRAIN_LABEL,
            "the file starts with a heading, not with terrain ids",
        );
        note(
            &mut report,
            problem.at(&text, heading).with_advice("delete every line above the first row"),
            limits,
        )?;
    }
    let separator =
        declared.unwrap_or_else(|| guess_separator(&content[lines.peek().map_or(0, |line| line.start)..]));
    let values = |line: &Span| {
        let kept = content[line.clone()].trim_end();
        pieces(
            content,
            line.start..line.start + kept.strip_suffix(separator).unwrap_or(kept).len(),
            separator,
        )
    };
    let lengths: Vec<_> = lines.clone().take(3).map(|line| values(&line).count() as u32).collect();
    // An odd first row would otherwise put every other in the wrong.
    let (columns, model) = match lengths[..] {
        [first, second, third] if first != second && second == third => (second, "second"),
        _ => (lengths.first().copied().unwrap_or(0), "first"),
    };
    let mut rows = 0_u32;
    for line in lines {
        rows += 1;
        let mut count = 0_u32;
        for value in values(&line) {
            count += 1;
            LimitExceeded::check(
                labels.len() as u64 + 1,
                "terrain labels",
                "total_cells",
                limits.total_cells,
            )
            .map_err(|exceeded| Diagnostic::from(exceeded).at(&text, value.clone()))?;
            match label(&text, value, rows, count) {
                Ok(label) => labels.push(label),
                Err(problem) => note(&mut report, problem, limits)?,
            }
        }
        if count != columns {
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("row {rows} has {count} value{plural}, but the {model} row has {columns}");
            let problem = Diagnostic::new(codes::RAGGED_TERRAIN, message)
                .at(&text, line)
                .with_advice("give every row the same length, with 0 where there is no terrain");
            note(&mut report, problem, limits)?;
        }
    }
    if report.has_errors() {
        return Err(report);
    }
    CellMap::from_vec(MapRect::new(MapCell::ZERO, columns, rows), labels).filter(|_| rows > 0).ok_or_else(
        || {
            Diagnostic::new(codes::EMPTY_TERRAIN, "the terrain file has no values")
                .in_file(name)
                .with_advice("write a line of terrain ids, such as `1,1,2`, for each row")
                .into()
        },
    )
}

/// Excel's `sep=;`.
fn declared_separator(line: &str) -> Option<char> {
    let mut named = line.trim_matches([' ', '"']).strip_prefix("sep=")?.chars();
    named.next().filter(|_| named.next().is_none())
}

/// Where semicolons part the values, a comma is a decimal point.
fn guess_separator(rows: &str) -> char {
    let first = rows.lines().next().unwrap_or_default().trim_end();
    if first.trim_end_matches(';').contains(';') {
        return ';';
    }
    [',', ';'].into_iter().find(|&mark| rows.contains(mark)).unwrap_or('\t')
}

fn has_label(line: &str, separator: Option<char>) -> bool {
    let separators = separator.map_or([',', ';', '\t'], |mark| [mark; 3]);
    line.split(separators).any(|value| whole_number(value.trim()).is_some())
}

/// Programs that hold a table as floating point write `1.0`, `1,0` or `1.0e+00`.
fn whole_number(written: &str) -> Option<u32> {
    let bare = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written).trim();
    bare.parse().ok().or_else(|| {
        // `1,000` could as well be a thousand.
        let decimal_comma = bare.split_once(',').filter(|(_, fraction)| ["0", "00"].contains(fraction));
        let number: f64 = decimal_comma.map_or(bare, |(whole, _)| whole).parse().ok()?;
        u32::try_from(number as i64).ok().filter(|_| number.fract() == 0.0)
    })
}

/// Adds a problem, and gives up on the file once it has as many as anyone would read.
fn note(report: &mut Report, problem: Diagnostic, limits: &Limits) -> Result<(), Report> {
    report.push(problem);
    if report.len() as u64 >= limits.problems_per_file { Err(std::mem::take(report)) } else { Ok(()) }
}

/// Splits a span of `content`, keeping each piece's place for diagnostics.
fn pieces(content: &str, span: Span, separator: char) -> impl Iterator<Item = Span> + Clone {
    content[span.clone()].split(separator).scan(span.start, move |next, piece| {
        let start = *next;
        *next += piece.len() + separator.len_utf8();
        Some(start..start + piece.len())
    })
}

fn label(text: &Text, span: Span, row: u32, column: u32) -> Result<TerrainId, Diagnostic> {
    let padded = &text.as_str()[span.clone()];
    let written = padded.trim();
    whole_number(written).map(TerrainId).ok_or_else(|| {
        let place = format!("row {row}, column {column}");
        let message = match written {
            "" => format!("{place} has no value"),
            _ => format!("{} at {place} is not a terrain id", quote(written)),
        };
        let start = span.end - padded.trim_start().len();
        Diagnostic::new(codes::INVALID_TERRAIN_LABEL, message)
            .at(text, start..start + written.len())
            .with_advice(format!("write a whole number up to {}, or 0 for no terrain", u32::MAX))
    })
}
