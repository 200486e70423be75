use sprigg_autotile::TerrainId;
use sprigg_diagnostic::{Diagnostic, Report, Span, Text, quote};
use sprigg_grid::{CellMap, MapCell, MapRect};
use sprigg_source::{LimitExceeded, Limits};

use crate::codes;

/// Reads a rectangle of terrain labels, a line for each row, with its top left at [`MapCell::ZERO`].
///
/// Files are taken as editors and spreadsheets save them: in UTF-8 or UTF-16 with any line ending; with
/// commas, semicolons or tabs between values; with blanks or quotes around values, a separator at the end
/// of a line, and blank lines before and after.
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
/// Every value that is not a label and every row of the wrong length, up to [`Limits::problems_per_file`];
/// or that the file is empty, is not text, or has more values than [`Limits::total_cells`].
pub fn read_terrain(name: &str, bytes: &[u8], limits: &Limits) -> Result<CellMap<TerrainId>, Report> {
    let text = Text::decode(name, bytes)?;
    let content = text.as_str().trim_end();
    let separator = [',', ';'].into_iter().find(|&mark| content.contains(mark)).unwrap_or('\t');
    let lines =
        pieces(content, 0..content.len(), '\n').skip_while(|line| content[line.clone()].trim().is_empty());

    let (mut labels, mut report) = (Vec::new(), Report::new());
    let (mut rows, mut columns) = (0_u32, None);
    for line in lines {
        rows += 1;
        let kept = content[line.clone()].trim_end();
        let values = line.start..line.start + kept.strip_suffix(separator).unwrap_or(kept).len();
        let mut count = 0_u32;
        for value in pieces(content, values, separator).filter(|_| !kept.is_empty()) {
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
        let expected = *columns.get_or_insert(count);
        if count != expected {
            let plural = if count == 1 { "" } else { "s" };
            let message = format!("row {rows} has {count} value{plural}, but the first row has {expected}");
            let problem = Diagnostic::new(codes::RAGGED_TERRAIN, message)
                .at(&text, line)
                .with_advice("give every row the same length, with 0 where there is no terrain");
            note(&mut report, problem, limits)?;
        }
    }
    if report.has_errors() {
        return Err(report);
    }
    columns
        .and_then(|columns| CellMap::from_vec(MapRect::new(MapCell::ZERO, columns, rows), labels))
        .ok_or_else(|| {
            Diagnostic::new(codes::EMPTY_TERRAIN, "the terrain file has no values")
                .in_file(name)
                .with_advice("write a line of terrain ids, such as `1,1,2`, for each row")
                .into()
        })
}

/// Adds a problem, and gives up on the file once it has as many as anyone would read.
fn note(report: &mut Report, problem: Diagnostic, limits: &Limits) -> Result<(), Report> {
    report.push(problem);
    if report.len() as u64 >= limits.problems_per_file { Err(std::mem::take(report)) } else { Ok(()) }
}

/// Splits a span of `content`, keeping each piece's place for diagnostics.
fn pieces(content: &str, span: Span, separator: char) -> impl Iterator<Item = Span> {
    content[span.clone()].split(separator).scan(span.start, move |next, piece| {
        let start = *next;
        *next += piece.len() + separator.len_utf8();
        Some(start..start + piece.len())
    })
}

fn label(text: &Text, span: Span, row: u32, column: u32) -> Result<TerrainId, Diagnostic> {
    let padded = &text.as_str()[span.clone()];
    let written = padded.trim();
    let bare = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written);
    bare.trim().parse().map(TerrainId).map_err(|_| {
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
