//! Lays a diagnostic out. The renderer is only ever given a short piece of one line, so that its cost
//! does not depend on the size of the file.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::diagnostic::Place;
use crate::{Diagnostic, Severity, Span, Text, escape};

/// How many bytes of a line are shown ahead of the span, of it, and behind it.
const SHOWN: (usize, usize, usize) = (72, 80, 40);
const CUT: &str = "...";

/// The renderer follows a file's name with a column counted within the piece it was given. So the true
/// position goes in the name, and what follows this mark is dropped. `escape` keeps it out of users' text.
const END_OF_PLACE: char = '\u{2028}';

pub(crate) fn plain(diagnostic: &Diagnostic) -> String {
    render(diagnostic, Renderer::plain())
}

pub(crate) fn styled(diagnostic: &Diagnostic) -> String {
    render(diagnostic, Renderer::styled())
}

fn render(diagnostic: &Diagnostic, renderer: Renderer) -> String {
    if cfg!(all(target_family = "wasm", not(debug_assertions))) {
        return brief(diagnostic);
    }
    let level = match diagnostic.severity() {
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let title = level.primary_title(escape(diagnostic.message())).id(diagnostic.code().name());
    let mut label = diagnostic.label();
    let main = match diagnostic.place() {
        Some(Place::Span(text, span)) => title.element(excerpt(text, span, label.take())),
        Some(Place::File(name)) => title.element(Origin::path(escape(name))),
        None => Group::with_title(title),
    };
    let footers = [
        (Level::NOTE, label),
        (Level::NOTE.with_name("at"), diagnostic.path()),
        (Level::HELP, diagnostic.advice()),
    ];
    let footers = footers.into_iter().filter_map(|(level, words)| Some(level.message(escape(words?))));
    let mut groups = vec![main.elements(footers)];
    groups.extend(diagnostic.notes().iter().map(|note| {
        Level::NOTE.secondary_title(escape(note.message())).element(excerpt(&note.text, &note.span, None))
    }));
    // Lines are already short; cutting them again would only hide context.
    let shown = renderer.term_width(4096).render(&groups);
    let mut pieces = shown.split(END_OF_PLACE);
    let first = pieces.next();
    let others = pieces.map(|piece| piece.trim_start_matches(|c: char| c == ':' || c.is_ascii_digit()));
    first.into_iter().chain(others).collect()
}

/// For a game's release on the web, whose players would otherwise all download the renderer and its tables.
fn brief(diagnostic: &Diagnostic) -> String {
    let kind = if diagnostic.is_error() { "error" } else { "warning" };
    let line = diagnostic.line().map_or(String::new(), |line| format!(":{line}"));
    let place = diagnostic.file().map(|file| format!("\n --> {}{line}", escape(file)));
    let advice = diagnostic.advice().map(|advice| format!("\n = help: {}", escape(advice)));
    let title = format!("{kind}[{}]: {}", diagnostic.code().name(), escape(diagnostic.message()));
    [title].into_iter().chain(place).chain(advice).collect()
}

/// The span's first line, under the file's name and the span's position.
fn excerpt<'a>(text: &'a Text, span: &Span, label: Option<&'a str>) -> Snippet<'a, Annotation<'a>> {
    let content = text.as_str();
    let ahead = &content[content.ceil_char_boundary(span.start.saturating_sub(SHOWN.0))..span.start];
    let (ahead, cut_ahead) = match ahead.rsplit_once('\n') {
        Some((_, line)) => (line, false),
        None => (ahead, content[..span.start - ahead.len()].ends_with(|c| c != '\n')),
    };
    let marked = line_from(content, span.start, span.len().min(SHOWN.1));
    let behind = line_from(content, span.start + marked.len(), SHOWN.2);
    let cut_behind = content[span.start + marked.len() + behind.len()..].starts_with(|c| c != '\n');

    let mut line = String::from(if cut_ahead { CUT } else { "" });
    push_visible(&mut line, ahead);
    let start = line.len();
    push_visible(&mut line, marked);
    let end = line.len();
    push_visible(&mut line, behind);
    line.push_str(if cut_behind { CUT } else { "" });

    let position = text.position(span.start);
    let place = format!("{}:{}:{}{END_OF_PLACE}", escape(text.name()), position.line, position.column);
    let mark = AnnotationKind::Primary.span(start..end).label(label.map(escape));
    Snippet::source(line).path(place).line_start(position.line).annotation(mark)
}

fn line_from(content: &str, start: usize, most: usize) -> &str {
    let piece = &content[start..content.floor_char_boundary(start + most)];
    piece.split_once('\n').map_or(piece, |(line, _)| line)
}

fn push_visible(line: &mut String, piece: &str) {
    line.push_str(&escape(&piece.replace('\t', "    ")));
}

#[cfg(test)]
#[test]
fn the_brief_form_has_the_code_the_place_and_the_advice() {
    let problem = Diagnostic::new(crate::codes::INVALID_ENCODING, "no").at(&Text::new("a.txt", "a\nb"), 2..3);
    assert_eq!(brief(&problem.with_advice("yes")), "error[invalid-encoding]: no\n --> a.txt:2\n = help: yes");
}
