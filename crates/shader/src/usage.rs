//! Which of a program's inputs can reach the picture, as its source shows. A driver says only what its own optimiser
//! has left, so a material that one accepts could be refused on a player's.

use std::collections::{BTreeMap, BTreeSet};

use crate::scan::{directive, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    /// Nothing that runs mentions it.
    None,
    /// It goes only into a variable or an output that nothing reads, or into a product with zero.
    Idle,
    /// The preprocessor or a namesake hides the truth, so the driver decides.
    Unsure,
    Needed,
}

/// A uniform or an attribute that is declared plainly, outside any block.
#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) ty: String,
    pub(crate) array: Option<u32>,
    is_uniform: bool,
    used: Use,
    /// One more than its highest index, if each is a plain number.
    length_read: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct Usage(Vec<Input>);

impl Usage {
    /// The code has no comments.
    pub(crate) fn of(vertex: &str, fragment: &str) -> Self {
        let [fragment, vertex] = [(fragment, true), (vertex, false)]
            .map(|(code, is_last)| [true, false].map(|is_whole| Flow::of(code, is_whole, is_last)));
        let fed = [0, 1].map(|view| fragment[view].live(BTreeSet::new()));
        let feeding = [0, 1].map(|view| vertex[view].live(fed[view].clone()));
        let mut inputs = Vec::new();
        for ([whole, sure], [may_count, counts]) in [(fragment, fed), (vertex, feeding)] {
            let mentioned = whole.mentioned();
            for &(name, ty, array, is_uniform) in &sure.inputs {
                let used = match (mentioned.contains(name), may_count.contains(name), counts.contains(name)) {
                    (false, ..) => Use::None,
                    (_, false, _) => Use::Idle,
                    (.., true) if !whole.locals.contains(name) => Use::Needed,
                    _ => Use::Unsure,
                };
                let length_read = whole.length_read(name);
                inputs.push(Input { name: name.into(), ty: ty.into(), array, is_uniform, used, length_read });
            }
            let hidden = whole.inputs.iter().filter(|input| !sure.inputs.contains(input));
            inputs.extend(hidden.map(|&(name, ty, array, is_uniform)| Input {
                name: name.into(),
                ty: ty.into(),
                array,
                is_uniform,
                used: Use::Unsure,
                length_read: None,
            }));
        }
        Self(inputs)
    }

    /// A struct's member or an array's element goes by the whole.
    pub(crate) fn of_name(&self, name: &str) -> Use {
        let variable = name.split(['[', '.']).next().unwrap_or_default();
        self.0.iter().filter(|it| it.name == variable).map(|it| it.used).max().unwrap_or(Use::Unsure)
    }

    pub(crate) fn needed_uniforms(&self) -> impl Iterator<Item = &Input> {
        self.0.iter().filter(|input| input.is_uniform && input.used == Use::Needed)
    }

    pub(crate) fn length_read(&self, name: &str) -> Option<u32> {
        let lengths: Option<Vec<_>> =
            self.0.iter().filter(|it| it.name == name).map(|it| it.length_read).collect();
        lengths?.into_iter().max()
    }
}

type Names<'a> = BTreeSet<&'a str>;

/// A statement or a condition, and the function that it is in.
struct Step<'a> {
    function: &'a str,
    /// The variable that it sets, if that is all that it does.
    target: Option<&'a str>,
    tokens: Vec<&'a str>,
}

/// How values move through one stage. Variables go by name alone, which can only make more of them count.
#[derive(Default)]
struct Flow<'a> {
    /// Name, type, length, and whether it is a uniform.
    inputs: Vec<(&'a str, &'a str, Option<u32>, bool)>,
    steps: Vec<Step<'a>>,
    /// Outputs of the program or of a function.
    results: Names<'a>,
    locals: Names<'a>,
}

impl<'a> Flow<'a> {
    /// Unless `is_whole`, it leaves out macros and whatever is under an `#if`.
    fn of(code: &'a str, is_whole: bool, is_last_stage: bool) -> Self {
        let (mut flow, mut conditions, mut all) = (Self::default(), 0_usize, Vec::new());
        for line in code.lines() {
            match directive(line).map(|mut words| words.next()) {
                Some(Some("if" | "ifdef" | "ifndef")) => conditions += 1,
                Some(Some("endif")) => conditions = conditions.saturating_sub(1),
                Some(Some("define")) if is_whole => flow.step("main", None, tokens(line).collect()),
                None if is_whole || conditions == 0 => all.extend(tokens(line)),
                _ => {}
            }
        }
        let (mut depth, mut function) = (0_usize, "");
        for piece in all.split_inclusive(|token| matches!(*token, ";" | "{" | "}")) {
            let Some((&end, statement)) = piece.split_last() else { continue };
            if depth > 0 {
                flow.statement(function, statement);
            } else if end == "{" {
                let is_function = statement.last() == Some(&")");
                let name = statement.windows(2).find(|pair| is_function && pair[1] == "(");
                function = name.map_or("", |pair| pair[0]);
                flow.declarations(statement, true);
            } else {
                flow.global(statement, is_last_stage);
            }
            depth = if end == "{" { depth + 1 } else { depth.saturating_sub(usize::from(end == "}")) };
        }
        // Each side of an `#if` may open the same block, and then nothing after it is where it seems.
        if depth != 0 {
            flow.inputs.clear();
        }
        flow
    }

    fn global(&mut self, statement: &[&'a str], is_last_stage: bool) {
        let is_qualifier = |word: &&&str| matches!(**word, "lowp" | "mediump" | "highp");
        let Some(at) = statement.iter().position(|word| matches!(*word, "uniform" | "in" | "out")) else {
            return self.statement("main", if statement.contains(&"=") { statement } else { &[] });
        };
        let rest: Vec<_> = statement[at + 1..].iter().filter(|word| !is_qualifier(word)).copied().collect();
        let Some((&ty, names)) = rest.split_first().filter(|_| !rest.contains(&")")) else { return };
        for declarator in names.split(|token| *token == ",") {
            let (name, array) = match *declarator {
                [name] => (name, None),
                [name, "[", length, "]"] if length.parse::<u32>().is_ok() => (name, length.parse().ok()),
                _ => {
                    self.results.extend(declarator);
                    continue;
                }
            };
            match (statement[at], is_last_stage) {
                ("uniform", _) | ("in", false) => {
                    self.inputs.push((name, ty, array, statement[at] == "uniform"));
                }
                ("out", true) => _ = self.results.insert(name),
                _ => {}
            }
        }
    }

    /// Notes each name that follows a type. Those of a `signature` that can give values back are results.
    fn declarations(&mut self, statement: &[&'a str], is_signature: bool) {
        let declared = statement
            .windows(2)
            .filter(|pair| pair.iter().all(|it| is_name(it)) && !matches!(pair[0], "return" | "else" | "do"));
        let names: Names<'a> = declared.map(|pair| pair[1]).collect();
        if is_signature && statement.iter().any(|word| matches!(*word, "out" | "inout")) {
            self.results.extend(&names);
        }
        self.locals.extend(names);
    }

    fn statement(&mut self, function: &'a str, statement: &[&'a str]) {
        self.declarations(statement, false);
        let target = match statement.split(|token| *token == "=").collect::<Vec<_>>()[..] {
            [place, _]
                if !place.iter().any(|token| matches!(*token, "(" | "?" | "return" | "<" | ">" | "!")) =>
            {
                place.iter().take_while(|token| !matches!(**token, "." | "[")).filter(|it| is_name(it)).last()
            }
            _ => None,
        };
        let is_plain =
            |target: &&str| !target.starts_with("gl_") && !statement.windows(2).any(|it| it == ["[", "]"]);
        self.step(function, target.copied().filter(is_plain), statement.into());
    }

    fn step(&mut self, function: &'a str, target: Option<&'a str>, tokens: Vec<&'a str>) {
        self.steps.push(Step { function, target, tokens });
    }

    /// The names in `main`, and in whatever that calls.
    fn mentioned(&self) -> Names<'a> {
        grow(["main"].into(), self.steps.iter().map(|step| (step.function, names(&step.tokens, false))))
    }

    /// The names that count, given those that do so in the next stage.
    fn live(&self, mut known: Names<'a>) -> Names<'a> {
        let (running, functions) =
            (self.mentioned(), self.steps.iter().map(|it| it.function).collect::<Names<'_>>());
        known.retain(|name| self.inputs.iter().all(|input| input.0 != *name));
        known.extend(self.results.iter().chain(&["main"]));
        let steps = self.steps.iter().filter(|step| running.contains(step.function));
        grow(
            known,
            steps.map(|step| {
                // A call may do more than give a value.
                let target =
                    step.target.filter(|_| !step.tokens.iter().any(|token| functions.contains(token)));
                (target.unwrap_or("main"), names(&step.tokens, true))
            }),
        )
    }

    fn length_read(&self, name: &str) -> Option<u32> {
        let uses = self.steps.iter().flat_map(|step| {
            (0..step.tokens.len()).filter(|&at| step.tokens[at] == name).map(|at| &step.tokens[at + 1..])
        });
        let mut lengths = uses.map(|after| match after {
            ["[", index, "]", ..] => index.parse::<u32>().ok()?.checked_add(1),
            _ => None,
        });
        lengths.try_fold(1, |most, length| Some(length?.max(most)))
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

/// The variables and functions among some tokens. With `only_weighty`, not one that is simply multiplied by zero,
/// which is how shaders keep a uniform from being dropped.
fn names<'a>(tokens: &[&'a str], only_weighty: bool) -> Vec<&'a str> {
    let is_zero = |token: &str| {
        matches!(token.trim_end_matches(['f', 'F', 'u', 'U']).trim_matches('0'), "" | ".")
            && token.contains('0')
    };
    let counts = |&at: &usize| {
        let after = match &tokens[at + 1..] {
            [".", _, rest @ ..] | rest => rest,
        };
        let is_zeroed = matches!(after, ["*", zero, ..] if is_zero(zero))
            || matches!(tokens[..at], [.., zero, "*"] if is_zero(zero));
        is_name(tokens[at]) && !tokens[..at].ends_with(&["."]) && !(only_weighty && is_zeroed)
    };
    (0..tokens.len()).filter(counts).map(|at| tokens[at]).collect()
}

/// Adds all that the known names lead to.
fn grow<'a>(mut known: Names<'a>, leads: impl Iterator<Item = (&'a str, Vec<&'a str>)>) -> Names<'a> {
    let mut from = BTreeMap::<_, Vec<_>>::new();
    leads.for_each(|(name, others)| from.entry(name).or_default().extend(others));
    let mut waiting: Vec<_> = known.iter().copied().collect();
    while let Some(name) = waiting.pop() {
        waiting.extend(from.remove(name).into_iter().flatten().filter(|other| known.insert(other)));
    }
    known
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uniform_counts_only_if_it_can_reach_the_picture() {
        for (body, functions, expected) in [
            ("result = vec4(1.0);", "", Use::None),
            ("result = light.u;", "vec4 unused() { return u; }", Use::None),
            ("result = vec4(1.0) + u * 0.0;", "", Use::Idle),
            ("result = vec4(0. * u.x + u.y * 0.0f);", "", Use::Idle),
            ("vec4 a = u; a *= 2.0; result = vec4(1.0);", "", Use::Idle),
            ("result = u * 0.01;", "", Use::Needed),
            ("vec4 a; a.xy += u.xy; vec4 b = a; result.rgb = b.rgb;", "", Use::Needed),
            ("float a = 1.0, b = u.x; result = vec4(b);", "", Use::Needed),
            ("if (u.x <= 0.5) discard;", "", Use::Needed),
            ("gl_FragDepth = u.x;", "", Use::Needed),
            ("float unread = set(result);", "float set(out vec4 c) { c = u; return 0.0; }", Use::Needed),
            ("\n#ifdef A\nresult = u;\n#endif\n", "", Use::Unsure),
            ("result = U;", "\n#define U u\n", Use::Unsure),
            ("vec4 u = vec4(1.0); result = u;", "", Use::Unsure),
        ] {
            let code =
                format!("uniform highp vec4 t, u; out vec4 result; {functions} void main() {{ {body} }}");
            assert_eq!(Usage::of("", &code).of_name("u"), expected, "{code}");
        }
    }

    #[test]
    fn a_vertex_input_counts_only_if_the_fragment_stage_reads_what_it_feeds() {
        let vertex = "layout(location = 2) in vec4 color; uniform vec4 a[8]; out vec4 tint;
            void main() { tint = color; gl_Position = a[2] + a[0]; }";
        for (shown, expected) in [("tint", Use::Needed), ("vec4(1)", Use::Idle)] {
            let usage =
                Usage::of(vertex, &format!("in vec4 tint; out vec4 c; void main() {{ c = {shown}; }}"));
            assert_eq!((usage.of_name("color"), usage.length_read("a")), (expected, Some(3)));
        }
    }
}
