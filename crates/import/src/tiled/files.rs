//! Finds the files that Tiled's files name, often by the paths of another machine.

use sprigg_diagnostic::{Code, Diagnostic, quote};
use sprigg_grid::PixelSize;
use sprigg_source::fold_name;

use super::Job;
use super::syntax::Scalar;
use crate::{codes, locate};
use sprigg_source::paths::beside;

/// How many of a stale path's folders may have moved along with the file.
const FOLDERS_TRIED: usize = 3;

impl Job<'_> {
    /// The source's path of the `what` that `file` names. If it is missing, that is a warning of `code` if
    /// one is given, and otherwise an error. An image that is elsewhere must be of its stated `size`.
    pub(super) fn locate(
        &mut self,
        file: &str,
        named: &Scalar,
        what: &str,
        code: Option<Code>,
        size: Option<PixelSize>,
    ) -> Option<String> {
        let written = named.value.trim().replace('\\', "/");
        let (exact, own) = (locate::at_path(file, &written), locate::as_named(file, &written));
        let folders = written.rmatch_indices('/').skip(1).take(FOLDERS_TRIED);
        let tails = folders.map(|(at, _)| &written[at + 1..]).filter(|tail| !tail.contains(':'));
        // The more of its folders a file has kept, the likelier it is to be the one.
        let mut others: Vec<_> = tails.map(|tail| beside(file, tail)).collect();
        others.reverse();
        others.extend_from_slice(&own);
        let found = match self.search(size).run(&exact, &others) {
            Ok(found) => found,
            Err(passed_over) => {
                let message = format!("cannot find the {what} {}", quote(&named.value));
                let expected = quote(&self.source.display(own.first().map_or("", String::as_str)));
                let problem = Diagnostic::new(code.unwrap_or(sprigg_source::codes::FILE_NOT_FOUND), message)
                    .with_advice(format!("put the {what} at {expected}"));
                self.problem(named.place.mark(passed_over.into_iter().fold(problem, Diagnostic::with_label)));
                return None;
            }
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
