//! From what an author wrote to what the driver gets.

use sprigg_diagnostic::{Diagnostic, Span, Text, quote};
use sprigg_material::ShaderSource;

use crate::codes;
use crate::scan::{directive, find_declaration, find_function, inputs, without_comments, words};

/// How every name in our own shaders starts.
pub const OUR_PREFIX: &str = "sprigg_";
const EFFECT_SIGNATURE: &str = "`vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value)`";

const ES_PRECISION: &str = "precision highp float; precision highp int; precision highp sampler2D;";

/// One shader of a program.
#[derive(Debug)]
pub struct Stage {
    pub text: Text,
    /// Without comments, which some drivers refuse unless they are ASCII.
    pub code: String,
    /// For each line of `code`, its index in `text`, unless it is ours. `#line` would be simpler, but
    /// drivers disagree about it by one.
    pub origins: Vec<Option<usize>>,
    /// What is wrong in ways that drivers explain badly, or not at all.
    pub mistakes: Vec<Diagnostic>,
    pub is_effect: bool,
    pub embedded: bool,
}

impl Stage {
    /// `prelude` and then `source`. GLSL 330, 300 es and a source with no version are each given the
    /// context's own version, so one source serves both kinds.
    pub fn new(embedded: bool, prelude: &str, source: &ShaderSource) -> Self {
        let text = Text::new(source.name(), source.text());
        let bare = without_comments(text.as_str());
        let lines: Vec<_> = bare.lines().collect();
        let version = lines.iter().position(|line| version_of(line).is_some());
        let theirs = |(index, line)| (Some(index), if Some(index) == version { "" } else { line });

        let mut all = Vec::new();
        let other_version = version.filter(|&index| !is_portable(lines[index]));
        all.push(match other_version {
            Some(index) => (Some(index), lines[index]),
            None => (None, if embedded { "#version 300 es" } else { "#version 330 core" }),
        });
        let opening = opening_length(&lines);
        all.extend(lines.iter().copied().enumerate().take(opening).map(theirs));
        all.extend((embedded && other_version.is_none()).then_some((None, ES_PRECISION)));
        let prelude = without_comments(prelude);
        all.extend(prelude.lines().map(|line| (None, line)));
        all.extend(lines.iter().copied().enumerate().skip(opening).map(theirs));

        Self {
            code: all.iter().flat_map(|&(_, line)| [line, "\n"]).collect(),
            origins: all.iter().map(|&(origin, _)| origin).collect(),
            mistakes: unreadable(&text, &bare).into_iter().collect(),
            is_effect: false,
            embedded,
            text,
        }
    }

    /// An effect's function, after the `main` that calls it.
    pub(crate) fn effect(embedded: bool, main: &str, source: &ShaderSource) -> Self {
        let mut stage = Self { is_effect: true, ..Self::new(embedded, main, source) };
        if stage.mistakes.is_empty() && source.name() != sprigg_render::backend::Portable::NAME {
            stage.mistakes = stage.not_an_effect();
        }
        stage
    }

    /// A line of the author's text without its indent, or the last if there is no such line.
    pub fn line(&self, index: usize) -> Option<Span> {
        let lines = || self.text.as_str().trim_end().split_inclusive('\n');
        let index = index.min(lines().count().checked_sub(1)?);
        let (before, line) = (lines().take(index).map(str::len).sum::<usize>(), lines().nth(index)?);
        let start = before + line.trim_end().len() - line.trim().len();
        Some(start..start + line.trim().len())
    }

    /// The inputs that this fragment stage reads and `vertex` lacks. Some drivers link those, and
    /// give them any value. Where the preprocessor could hide the truth, it is left to the driver.
    pub fn unfed_inputs(&self, vertex: &Self) -> Vec<Diagnostic> {
        let (text, bare) = (&self.text, without_comments(self.text.as_str()));
        let has = |code: &str, names: &[&str]| {
            code.lines().filter_map(|line| directive(line)?.next()).any(|word| names.contains(&word))
        };
        if has(&bare, &["if", "ifdef", "ifndef", "define"]) || has(vertex.text.as_str(), &["define"]) {
            return Vec::new();
        }
        let is_read = |name: &&str| words(&bare).filter(|(word, _)| word == name).count() > 1;
        let is_unfed =
            |name: &&str| find_declaration(vertex.text.as_str(), &["out", "varying"], name).is_none();
        let advice = if self.is_effect {
            "an effect has no inputs of its own: use its arguments, or a uniform"
        } else {
            "give the vertex stage an `out` of the same name and type"
        };
        let report = |name| {
            let message = format!("the vertex stage does not give the input {}", quote(name));
            let span = find_declaration(&bare, &["in"], name)?;
            Some(Diagnostic::new(codes::SHADER_LINK, message).at(text, span).with_advice(advice))
        };
        inputs(&bare).filter(is_read).filter(is_unfed).filter_map(report).collect()
    }

    /// For an effect whose function is not the one that our `main` calls.
    pub fn wrong_signature(&self) -> Diagnostic {
        let error = Diagnostic::new(codes::SHADER_COMPILE, "`effect` is not the function that sprigg calls")
            .with_advice(format!("define it as {EFFECT_SIGNATURE}, even if it ignores some of those"));
        match find_function(self.text.as_str(), "effect") {
            Some(span) => error.at(&self.text, span),
            None => error.in_file(self.text.name()),
        }
    }

    fn not_an_effect(&self) -> Vec<Diagnostic> {
        let (text, bare) = (&self.text, without_comments(self.text.as_str()));
        let mistake =
            |message: &str, advice: &str| Diagnostic::new(codes::SHADER_COMPILE, message).with_advice(advice);
        let mut mistakes = Vec::new();
        if let Some(span) = self.origins[0].and_then(|index| self.line(index)) {
            let advice = "remove the line: an effect is compiled as GLSL 330, or as 300 es";
            mistakes.push(mistake("an effect cannot choose its version", advice).at(text, span));
        }
        if let Some((word, span)) = words(&bare).find(|(word, _)| word.starts_with(OUR_PREFIX)) {
            let message =
                format!("{} starts with `{OUR_PREFIX}`, which sprigg keeps for its own names", quote(word));
            mistakes.push(mistake(&message, "rename it").at(text, span));
        }
        let define = format!("define {EFFECT_SIGNATURE}, and return the colour");
        if let Some(span) = find_function(&bare, "main") {
            mistakes.push(mistake("an effect has no `main`: sprigg supplies that", &define).at(text, span));
        } else if !words(&bare).any(|(word, _)| word == "effect") {
            mistakes.push(mistake("there is no function `effect`", &define).in_file(text.name()));
        }
        mistakes
    }
}

fn version_of(line: &str) -> Option<&str> {
    let mut words = directive(line)?;
    (words.next()? == "version").then(|| words.next().unwrap_or_default())
}

fn is_portable(version_line: &str) -> bool {
    matches!(version_of(version_line), Some("330" | "300"))
}

/// How many lines must stay ahead of our code: each `#extension`, and any `#if` around it.
fn opening_length(lines: &[&str]) -> usize {
    let (mut length, mut depth, mut waiting) = (0, 0, false);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let Some(mut words) = directive(line) else { break };
        match words.next() {
            Some("if" | "ifdef" | "ifndef") => depth += 1,
            Some("endif") => depth -= 1,
            Some("extension") => waiting = true,
            _ => {}
        }
        if waiting && depth == 0 {
            (length, waiting) = (index + 1, false);
        }
    }
    length
}

fn unreadable(text: &Text, bare: &str) -> Option<Diagnostic> {
    if bare.trim().is_empty() {
        return Some(Diagnostic::new(codes::EMPTY_SHADER, "the shader has no code").in_file(text.name()));
    }
    let is_glsl = |letter: char| letter.is_ascii_graphic() || matches!(letter, '\t'..='\r' | ' ');
    let code = bare.split("/*").next().unwrap_or_default();
    let (at, letter) = code.char_indices().find(|&(_, letter)| !is_glsl(letter))?;
    let message = format!("GLSL does not allow the character U+{:04X} outside a comment", u32::from(letter));
    let advice = "remove it, or type it again in ASCII: pasted code often has look-alikes";
    Some(
        Diagnostic::new(codes::SHADER_COMPILE, message)
            .at(text, at..at + letter.len_utf8())
            .with_advice(advice),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(embedded: bool, source: &str) -> String {
        Stage::new(embedded, "ours", &ShaderSource::new("a", source)).code
    }

    #[test]
    fn the_version_comes_first_and_is_the_contexts_unless_another_is_asked_for() {
        assert_eq!(code(false, "\n # version 300 es\nx"), "#version 330 core\nours\n\n\nx\n");
        assert_eq!(code(true, "#version 330\nx"), format!("#version 300 es\n{ES_PRECISION}\nours\n\nx\n"));
        assert_eq!(code(false, "x"), "#version 330 core\nours\nx\n");
        assert_eq!(code(true, "#version 310 es\nx"), "#version 310 es\nours\n\nx\n");
    }

    #[test]
    fn extensions_stay_ahead_of_our_code() {
        let opening = "#ifdef A\n#extension A : enable\n#endif\n";
        assert_eq!(
            code(false, &format!("{opening}#define B\nx")),
            format!("#version 330 core\n{opening}ours\n#define B\nx\n")
        );
    }
}
