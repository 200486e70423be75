use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde::Serialize;
use sprigg::assets::{Loader, Prepared};
use sprigg::diagnostic::{Diagnostic, Report, Severity, escape, quote};
use sprigg::manifest::codes::NO_INDEX;
use sprigg::manifest::{Batch, Imports, Index};
use sprigg::source::{Directory, Source};
use sprigg::window::Headless;

use crate::{console, input, json, limits, progress, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg validate --gl\n  sprigg validate assets/graphics --json\n  \
                        sprigg validate --index graphics/ui/graphics-manifests.json")]
pub(crate) struct Validate {
    /// The graphics tree, or a pack [default: the `graphics` folder that is here, or that holds this one]
    #[arg(default_value_os_t = tree::nearest(), hide_default_value = true)]
    root: PathBuf,
    /// Check only this index or imports file, and what it lists; may be repeated
    #[arg(long = "index", value_name = "PATH")]
    indexes: Vec<PathBuf>,
    /// Also compile every shader and effect with OpenGL, and check each material against its program
    #[arg(long)]
    gl: bool,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

impl Validate {
    pub(super) fn run(&self) -> anyhow::Result<ExitCode> {
        let (report, maps) = self.check()?;
        let root = self.root.to_string_lossy();
        if self.json {
            json::print(&Findings::new(&root, &report, maps))?;
        } else {
            console::problems(&report);
            let maps =
                if maps > 0 { format!(" ({} checked)", console::count(maps, "map")) } else { String::new() };
            console::results(|out| writeln!(out, "{}: {}{maps}", escape(&root), tally(&report)))?;
        }
        Ok(if report.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// The findings, and how many maps were checked.
    fn check(&self) -> anyhow::Result<(Report, usize)> {
        if input::Kind::is_pack(&self.root) {
            ensure!(
                self.indexes.is_empty(),
                crate::usage::Usage("a pack has no indexes to choose from; leave out `--index`".into())
            );
            return self.check_pack();
        }
        let focus = self.indexes.iter().flat_map(|index| {
            let found = tree::member(&self.root, index);
            match lists_in(&found) {
                _ if !found.is_dir() => vec![found],
                lists if lists.is_empty() => vec![found.join(Index::FILE_NAME)],
                lists => lists,
            }
        });
        let (root, focus) = (tree::open(&self.root), focus.collect::<Vec<_>>());
        let maps = count_maps(&root, &focus);
        let mut loader = limits::loader(root);
        if !focus.is_empty() {
            loader = loader.focus(focus);
        }
        let report = if let Some(mut context) = self.context()? {
            progress::shown(loader, |loader| loader.validate_with(context.backend()))?
        } else {
            progress::shown(loader, Loader::validate)
        };
        Ok((report.into_iter().map(|problem| self.adapt(problem)).collect(), maps))
    }

    /// Reading a pack checks all but its shaders.
    fn check_pack(&self) -> anyhow::Result<(Report, usize)> {
        Ok(match (self.context()?, Prepared::open_pack(&self.root, &limits::chosen())) {
            (_, Err(report)) => (report, 0),
            (None, Ok(pack)) => (pack.warnings().clone(), pack.maps().len()),
            (Some(mut context), Ok(pack)) => (pack.validate_with(context.backend())?, pack.maps().len()),
        })
    }

    fn context(&self) -> anyhow::Result<Option<Headless>> {
        self.gl.then(Headless::new).transpose().context("`--gl` needs OpenGL")
    }

    /// Treats the signs of a wrong root as what they are on a command line.
    fn adapt(&self, problem: Diagnostic) -> Diagnostic {
        let problem = match problem.code() {
            // A game may load loose images, but a check that found nothing to check must not pass.
            NO_INDEX => problem.with_severity(Severity::Error),
            _ if self.root.is_dir() => return problem,
            _ => problem,
        };
        let start = if self.root.exists() { &self.root } else { Path::new(".") };
        match tree::enclosing(start).filter(|tree| !lists_in(tree).is_empty()) {
            Some(tree) if self.root.exists() || self.root == Path::new("graphics") => problem
                .with_advice(format!("give the whole tree as ROOT: {}", quote(&tree.to_string_lossy()))),
            _ if self.root.is_dir() => problem,
            _ => {
                problem.with_advice("give the path of a graphics folder: `sprigg validate path/to/graphics`")
            }
        }
    }
}

/// Only imports files list maps, so no manifest is read again.
fn count_maps(root: &Directory, focus: &[PathBuf]) -> usize {
    let limits = limits::chosen();
    let mut lists = if focus.is_empty() {
        root.list(&limits, &mut Report::new())
    } else {
        focus.iter().filter_map(|file| root.relative(file)).collect()
    };
    lists.retain(|path| path.rsplit('/').next() == Some(Imports::FILE_NAME));
    Batch::read_focused(root, &lists, &limits).0.imported_maps().count()
}

/// The index and the imports file that are directly in a folder.
fn lists_in(folder: &Path) -> Vec<PathBuf> {
    [Index::FILE_NAME, Imports::FILE_NAME]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|file| file.is_file())
        .collect()
}

fn tally(report: &Report) -> String {
    match (report.error_count(), report.warning_count()) {
        (0, 0) => "no problems".into(),
        (0, warnings) => format!("no errors, {}", console::count(warnings, "warning")),
        (errors, 0) => console::count(errors, "error"),
        (errors, warnings) => {
            format!("{}, {}", console::count(errors, "error"), console::count(warnings, "warning"))
        }
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    root: &'a str,
    ok: bool,
    errors: usize,
    warnings: usize,
    maps: usize,
    diagnostics: Vec<Problem<'a>>,
}

#[derive(Serialize)]
struct Problem<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    json_path: Option<&'a str>,
    label: Option<&'a str>,
    advice: Option<&'a str>,
    notes: Vec<Note<'a>>,
}

#[derive(Serialize)]
struct Note<'a> {
    message: &'a str,
    file: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Findings<'a> {
    fn new(root: &'a str, report: &'a Report, maps: usize) -> Self {
        Self {
            root,
            ok: !report.has_errors(),
            errors: report.error_count(),
            warnings: report.warning_count(),
            maps,
            diagnostics: report.iter().map(Problem::new).collect(),
        }
    }
}

impl<'a> Problem<'a> {
    fn new(problem: &'a Diagnostic) -> Self {
        let notes = problem.notes().iter().map(|note| {
            let position = note.position();
            Note { message: note.message(), file: note.file(), line: position.line, column: position.column }
        });
        Self {
            severity: problem.severity().name(),
            code: problem.code().name(),
            message: problem.message(),
            file: problem.file(),
            line: problem.line(),
            column: problem.column(),
            json_path: problem.path(),
            label: problem.label(),
            advice: problem.advice(),
            notes: notes.collect(),
        }
    }
}
