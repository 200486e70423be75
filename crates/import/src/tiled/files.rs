//! Finds the files that Tiled's files name, often by the paths of another machine.

use sprigg_diagnostic::{Code, Diagnostic, quote};
use sprigg_source::fold_name;

use super::Job;
use super::syntax::Scalar;
use crate::paths::beside;
use crate::{codes, locate};

/// How many of a stale path's folders may have moved along with the file.
const FOLDERS_TRIED: usize = 3;

impl Job<'_> {
    /// The source's path of the `what` that `file` names. If it is missing, that is a warning of `code` where
    /// the options allow it, and otherwise an error.
    pub(super) fn locate(
        &mut self,
        file: &str,
        named: &Scalar,
        what: &str,
        code: Option<Code>,
    ) -> Option<String> {
        let written = named.value.trim().replace('\\', "/");
        let mut paths = locate::as_named(file, &written);
        let folders = written.rmatch_indices('/').skip(1).take(FOLDERS_TRIED);
        let tails = folders.map(|(at, _)| &written[at + 1..]).filter(|tail| !tail.contains(':'));
        paths.extend(tails.map(|tail| beside(file, tail)));
        let Some(found) = locate::first(self.source, &paths, self.limits) else {
            let code = code.filter(|_| self.options.allow_missing_files);
            let message = format!("cannot find the {what} {}", quote(&named.value));
            let expected = self.source.display(paths.first().map_or("", String::as_str));
            let problem = Diagnostic::new(code.unwrap_or(sprigg_source::codes::FILE_NOT_FOUND), message);
            self.problem(
                named.place.mark(problem.with_advice(format!("put the {what} at {}", quote(&expected)))),
            );
            return None;
        };
        if written.starts_with('/') || fold_name(&found) != fold_name(&beside(file, &written)) {
            let (stale, used) = (quote(&named.value), quote(&self.source.display(&found)));
            let problem =
                Diagnostic::new(codes::STALE_PATH, format!("the {what} {stale} is taken to be {used}"));
            self.problem(named.place.mark(problem.with_advice(format!("choose the {what} again in Tiled"))));
        }
        Some(found)
    }
}
