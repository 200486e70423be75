mod labels;
mod table;

use sprigg_autotile::{Terrain, TerrainId};
use sprigg_diagnostic::{Diagnostic, Report, Span, Text};
use sprigg_grid::{CellMap, MapCell, MapRect};
use sprigg_source::{LimitExceeded, Limits};

use self::labels::Labels;
use self::table::Table;
use crate::codes;

/// Reads a rectangle of terrain ids, a line for each row, with its top left at [`MapCell::ZERO`].
///
/// Files are taken as editors and spreadsheets save them: in UTF-8 or UTF-16 with any line ending; with
/// commas, semicolons, tabs, spaces or what a first line of `sep=` names between values; with blanks or quotes
/// around values, a title above, and empty rows anywhere. `1.0` is read as `1`.
///
/// Separators at the end of a line are ignored, but an empty cell within the map is never guessed at.
/// Messages number rows and columns as a spreadsheet does.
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
/// Every value that is not a terrain and every row of the wrong length, up to
/// [`Limits::problems_per_file`]; or that the file is empty, is not text, or has more values than
/// [`Limits::total_cells`].
pub fn read_terrain(name: &str, bytes: &[u8], limits: &Limits) -> Result<CellMap<TerrainId>, Report> {
    read_named_terrain(name, bytes, &[], limits)
}

/// As [`read_terrain`], but a value may also be the name of one of `terrains`, in any case. A
/// number is always an id.
///
/// # Errors
///
/// As for [`read_terrain`], and for a name that several terrains share.
pub fn read_named_terrain(
    name: &str,
    bytes: &[u8],
    terrains: &[Terrain],
    limits: &Limits,
) -> Result<CellMap<TerrainId>, Report> {
    let (text, labels) = (Text::decode(name, bytes)?, Labels::new(terrains));
    let table = Table::new(text.as_str(), &labels);
    let below_title = table.lines().filter(|line| line.start >= table.first_row);
    let widths: Vec<_> = below_title.map(|line| (table.width(&line), line.start)).take(3).collect();
    // An odd first row would otherwise put every other in the wrong.
    let (columns, model) = match widths[..] {
        [first, second, third] if first.0 != second.0 && second.0 == third.0 => second,
        [first, ..] => first,
        [] => {
            let problem =
                Diagnostic::new(codes::EMPTY_TERRAIN, "the terrain file has no values").in_file(name);
            return Err(problem
                .with_advice("write a line of terrain ids, such as `1,1,2`, for each row")
                .into());
        }
    };
    let mut reader = Reader {
        text: &text,
        table: &table,
        labels,
        limits,
        columns,
        model: table.row_number(model),
        read: Vec::new(),
        report: Report::new(),
    };
    let start = reader.skip_title()?;
    let mut count = 0;
    for line in table.lines().filter(|line| line.start >= start) {
        count += 1;
        reader.row(&line)?;
    }
    let area = MapRect::new(MapCell::ZERO, columns as u32, count);
    CellMap::from_vec(area, reader.read).ok().filter(|_| !reader.report.has_errors()).ok_or(reader.report)
}

struct Reader<'a> {
    text: &'a Text,
    table: &'a Table<'a>,
    labels: Labels<'a>,
    limits: &'a Limits,
    columns: usize,
    /// Which row set `columns`.
    model: usize,
    read: Vec<TerrainId>,
    report: Report,
}

impl Reader<'_> {
    /// Gives where the rows begin. Words as wide as the map could be a row of mistyped names.
    fn skip_title(&mut self) -> Result<usize, Report> {
        let table = self.table;
        let mut above = table.lines().take_while(|line| line.start < table.first_row);
        if !above.clone().any(|line| self.text.as_str()[line].contains(char::is_alphabetic)) {
            return Ok(0);
        }
        if let Some(heading) = above.find(|line| table.width(line) >= self.columns) {
            let problem = self.bad_value(table.values(&heading).next().unwrap_or_default(), 1);
            self.note(problem.with_advice("if this line is a heading, delete it"))?;
        }
        Ok(table.first_row)
    }

    fn row(&mut self, line: &Span) -> Result<(), Report> {
        let (table, columns) = (self.table, self.columns);
        let width = table.width(line);
        let mut count = 0;
        for value in table.values(line).take(width.max(columns)) {
            count += 1;
            LimitExceeded::check(
                self.read.len() as u64 + 1,
                "terrain labels",
                "total_cells",
                self.limits.total_cells,
            )
            .map_err(|exceeded| Diagnostic::from(exceeded).at(self.text, value.clone()))?;
            match self.labels.get(&self.text.as_str()[value.clone()]) {
                Some(label) => self.read.push(label),
                None => self.note(self.bad_value(value, count))?,
            }
        }
        if count == columns {
            return Ok(());
        }
        let (plural, model, column) = (if count == 1 { "" } else { "s" }, self.model, count.min(columns) + 1);
        let row = table.row_number(line.start);
        let fault = if count < columns { "missing" } else { "one too many" };
        let message = format!(
            "row {row} has {count} value{plural}, but row {model} has {columns}: column {column} is {fault}"
        );
        let problem = Diagnostic::new(codes::RAGGED_TERRAIN, message).at(self.text, line.clone());
        self.note(problem.with_advice("give every row the same length, with 0 where there is no terrain"))
    }

    fn bad_value(&self, span: Span, column: usize) -> Diagnostic {
        let row = self.table.row_number(span.start);
        let padded = &self.text.as_str()[span.clone()];
        let (written, start) = (padded.trim(), span.end - padded.trim_start().len());
        let (message, advice) = self.labels.complaint(written, &format!("row {row}, column {column}"));
        Diagnostic::new(codes::INVALID_TERRAIN_LABEL, message)
            .at(self.text, start..start + written.len())
            .with_advice(advice)
    }

    /// Adds a problem, and gives up on the file once it has as many as anyone would read.
    fn note(&mut self, problem: Diagnostic) -> Result<(), Report> {
        self.report.push(problem);
        if self.report.len() as u64 >= self.limits.problems_per_file {
            Err(std::mem::take(&mut self.report))
        } else {
            Ok(())
        }
    }
}
