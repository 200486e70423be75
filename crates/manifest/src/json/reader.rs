use std::cell::RefCell;
use std::collections::HashMap;

use sprigg_diagnostic::{Code, Diagnostic, Report, Span, Text, quote};
use sprigg_source::{LimitExceeded, Limits};

use super::Field;
use super::parse::parse;
use super::tree::{Node, Value};
use crate::codes;

/// Stands for a problem that is already in the report. Whatever depends on the broken value passes this on
/// in silence, which is what keeps one mistake from being reported many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reported;

pub(crate) type Read<T> = Result<T, Reported>;

/// A place in a document that outlives its parse, for the checks that span files.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) text: Text,
    pub(crate) span: Span,
    pub(super) path: String,
}

impl Site {
    pub(crate) fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at(&self.text, self.span.clone()).with_path(&self.path)
    }

    pub(crate) fn problem(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::new(code, message))
    }

    pub(crate) fn note(&self, diagnostic: Diagnostic, message: impl Into<String>) -> Diagnostic {
        diagnostic.with_note(&self.text, self.span.clone(), message)
    }

    /// The inside of the string that is here, escapes and all.
    pub(crate) fn unquoted(&self) -> &str {
        let mut characters = self.text.as_str()[self.span.clone()].chars();
        characters.next();
        characters.next_back();
        characters.as_str()
    }
}

/// One file's problems, up to the limit.
pub(super) struct Problems {
    kept: Vec<Diagnostic>,
    limit: u64,
    errors_dropped: u64,
}

impl Problems {
    pub(super) fn push(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() {
            self.kept.push(diagnostic);
        } else if diagnostic.is_error() {
            self.errors_dropped += 1;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.kept.len() as u64 >= self.limit
    }

    fn finish(self, text: &Text, root: Option<&Node<'_>>, report: &mut Report) {
        let with_path = |problem: Diagnostic| match (root, problem.span(), problem.path()) {
            (Some(root), Some(span), None) => problem.with_path(root.path_to(span.start)),
            _ => problem,
        };
        let mut problems: Report = self.kept.into_iter().map(with_path).collect();
        problems.sort();
        let found = problems.len() as u64 + self.errors_dropped;
        report.extend(problems);
        if let Err(exceeded) =
            LimitExceeded::check(found, "problems in a file", "problems_per_file", self.limit)
        {
            let advice = "mend the problems shown to see the rest";
            report.push(Diagnostic::from(exceeded).in_file(text.name()).with_advice(advice));
        }
    }
}

/// A parsed text, and the problems found in it so far.
pub(crate) struct Reader<'a> {
    pub(super) text: &'a Text,
    pub(super) root: &'a Node<'a>,
    pub(super) problems: RefCell<Problems>,
}

impl Reader<'_> {
    /// Parses `text` and hands its root to `read`. The problems go in `report`, in file order.
    pub(crate) fn run<T>(
        text: &Text,
        limits: &Limits,
        report: &mut Report,
        read: impl FnOnce(Field<'_>) -> Read<T>,
    ) -> Read<T> {
        let mut problems = Problems { kept: Vec::new(), limit: limits.problems_per_file, errors_dropped: 0 };
        match parse(text, limits, &mut problems) {
            Ok(root) => {
                let reader = Reader { text, root: &root, problems: RefCell::new(problems) };
                let value = read(Field { reader: &reader, node: &root });
                reader.problems.into_inner().finish(text, Some(&root), report);
                value
            }
            Err(fatal) => {
                problems.push(fatal);
                problems.finish(text, None, report);
                Err(Reported)
            }
        }
    }
}

impl Field<'_> {
    /// Whether this field's file has had any error so far.
    pub(crate) fn has_reported_errors(self) -> bool {
        let problems = self.reader.problems.borrow();
        problems.errors_dropped > 0 || problems.kept.iter().any(Diagnostic::is_error)
    }

    /// Reports each key that its object already has, at any depth, under `code`.
    pub(crate) fn report_repeated_keys(self, code: Code) {
        match &self.node.value {
            Value::Array(items) => items.iter().for_each(|item| self.with(item).report_repeated_keys(code)),
            Value::Object(members) => {
                let mut seen = HashMap::new();
                for member in members {
                    let key = self.with(&member.key);
                    if let Some(name) = member.name()
                        && let Some(earlier) = seen.insert(name, key)
                    {
                        let advice = match code {
                            codes::OVERRIDDEN_KEY => "only the last one counts; remove the other",
                            _ => "remove or rename one of them",
                        };
                        let problem = key.problem(code, format!("the key {} is repeated", quote(name)));
                        key.report(earlier.note(problem, "it is also here").with_advice(advice));
                    }
                    self.with(&member.value).report_repeated_keys(code);
                }
            }
            _ => {}
        }
    }
}
