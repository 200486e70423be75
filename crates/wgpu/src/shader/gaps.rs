//! What GLSL allows, and naga 31 refuses or gets wrong, said in ways that it gets right.

use std::fmt::Write;

use super::code::{Code, is_name};

pub(super) const HELPERS: &str = "mat2 sprigg_mat2(vec4 v) { return mat2(v.xy, v.zw); } \
    mat2 sprigg_mat2(float n) { return mat2(n, 0, 0, n); } mat2 sprigg_mat2(mat2 m) { return m; } \
    mat2 sprigg_mat2(mat3 m) { return mat2(m[0].xy, m[1].xy); } mat2 sprigg_mat2(mat4 m) { return mat2(m[0].xy, m[1].xy); }";

/// Afterwards each declaration has one variable. Gives also the calls that `main` must start with.
pub(super) fn close(text: &str) -> (String, String) {
    let passes: [fn(&mut Code<'_>); 8] = [
        drop_qualifiers,
        split_declarations,
        size_arrays,
        inline_local_constants,
        name_parameters,
        mend_do_loops,
        short_circuit,
        mend_constructors,
    ];
    let text = passes.into_iter().fold(text.to_owned(), |text, pass| Code::edit(&text, pass));
    let mut calls = String::new();
    (Code::edit(&text, |code| defer_first_values(code, &mut calls)), calls)
}

/// naga has no precisions in most places, and no `const in`.
fn drop_qualifiers(code: &mut Code<'_>) {
    for at in code.all() {
        match code.get(at) {
            "precision" => code.erase(at..code.next(at, &[";"]) + 1),
            "lowp" | "mediump" | "highp" => code.set(at, ""),
            "in" if code.before(at) == "const" => code.set(at, ""),
            _ => {}
        }
    }
}

/// In `float a[3], b;` naga would make `b` an array.
fn split_declarations(code: &mut Code<'_>) {
    for [start, first, end] in code.declarations() {
        let mut comma = code.next(first, &[",", ";"]);
        while comma < end {
            code.set(comma, format!("; {} ", code.joined(start..first)));
            comma = code.next(comma + 1, &[",", ";"]);
        }
    }
}

/// It does not take `float a[] = float[](…)` to have that many elements.
fn size_arrays(code: &mut Code<'_>) {
    for [start, first, end] in code.declarations() {
        let value = code.next(first, &["=", ";"]);
        let empty = (start..value).find(|&at| [code.get(at), code.get(at + 1)] == ["[", "]"]);
        if let Some((at, open)) = empty.zip((value..end).find(|&at| code.get(at) == "(")) {
            code.set(at, format!("[{}", code.arguments(open)));
        }
    }
}

/// It looks only among globals for an array's length or a `case`.
fn inline_local_constants(code: &mut Code<'_>) {
    for [start, name, end] in code.declarations() {
        if code.joined(start..name) == "const int" && end == name + 3 && !code.is_global(start) {
            for at in end..code.next(end, &[]) {
                let is_needed = code.before(at) == "case" || code.before(code.start(at, &[])) == "[";
                if code.get(at) == code.get(name) && is_needed {
                    code.set(at, code.get(name + 2));
                }
            }
        }
    }
}

/// It loses the last parameter of `float f(float);`.
fn name_parameters(code: &mut Code<'_>) {
    for at in code.all() {
        let is_bare = || matches!(code.get(at.wrapping_sub(2)), "(" | "," | "in" | "out" | "inout" | "const");
        let is_declared = |open: usize| is_name(code.get(open.wrapping_sub(2))) && code.is_global(open);
        if [code.get(at), code.get(at + 1)] == [")", ";"]
            && is_name(code.before(at))
            && code.before(at) != "void"
            && is_bare()
            && is_declared(code.start(at, &[]).saturating_sub(1))
        {
            code.set(at, " sprigg_unnamed)");
        }
    }
}

/// A `continue` would skip the test of a `do` loop, which might then never end.
fn mend_do_loops(code: &mut Code<'_>) {
    for at in code.all().filter(|&at| code.get(at) == "do").collect::<Vec<_>>() {
        let test =
            if code.get(at + 1) == "{" { code.next(at + 2, &[]) + 1 } else { code.next(at, &["while"]) };
        if code.get(test) == "while" && code.has(at..test, &["continue"]) {
            let end = code.next(test, &[";"]);
            let condition = code.joined(test + 1..end);
            code.set(
                at,
                format!("for (bool sprigg_first = true; sprigg_first || {condition}; sprigg_first = false) "),
            );
            code.erase(test..end + 1);
        }
    }
}

/// It works out both sides of `&&` and `||`, which matters if the right one changes something.
fn short_circuit(code: &mut Code<'_>) {
    const LOOSER: [&str; 10] = ["&&", "^^", "||", "?", ":", "=", ",", ";", "return", "else"];
    let is_function = |&at: &usize| code.get(at + 1) == "(" && is_name(code.before(at)) && code.is_global(at);
    let mut changing: Vec<_> = code.all().filter(is_function).map(|at| code.get(at)).collect();
    changing.extend(["++", "--", "="]);
    // Outer operators are wrapped first.
    for (operator, rank, middle, end) in [("||", 2, "? true : (", "))"), ("&&", 0, "? (", ") : false)")] {
        for at in code.all().filter(|&at| code.get(at) == operator).collect::<Vec<_>>() {
            let (first, last) = (code.start(at, &LOOSER[rank..]), code.next(at, &LOOSER[rank + 1..]));
            if code.has(at..last, &changing) {
                code.wrap(first..last, "(", end);
                code.set(at, middle);
            }
        }
    }
}

/// Of constructors with one argument, `vec4(a < b)` would stay a scalar, and `mat2(vector)` be invalid.
fn mend_constructors(code: &mut Code<'_>) {
    for at in code.all() {
        let ty = code.get(at);
        let is_vector = matches!(ty.trim_start_matches(['i', 'u']), "vec2" | "vec3" | "vec4");
        if !(is_vector || ty == "mat2") || code.get(at + 1) != "(" || code.arguments(at + 1) != 1 {
            continue;
        }
        let end = code.next(at + 2, &[]) + 1;
        if !(at + 2..end).any(|it| is_name(code.get(it))) {
            continue;
        }
        if is_vector {
            code.wrap(at..end, &format!("({ty}(1) * "), ")");
        } else if !(0..at)
            .rev()
            .map(|it| code.get(it))
            .take_while(|it| !";{}".contains(it))
            .any(|it| it == "const")
        {
            code.set(at, "sprigg_mat2");
        }
    }
}

/// A global variable whose first value naga cannot work out would silently start as zero.
fn defer_first_values(code: &mut Code<'_>, calls: &mut String) {
    for [start, name, end] in code.declarations() {
        let value = code.next(name, &["=", ";"]);
        if value < end && code.is_global(start) && !code.has(start..name, &["const", "uniform"]) {
            // Under an `#if` there may be no function to call. Making it a constant has naga work it out or refuse.
            if code.is_conditional(start) {
                code.wrap(
                    end..end + 1,
                    "",
                    &format!(
                        " const {} sprigg_sure_{name}{};",
                        code.joined(start..name),
                        code.joined(name + 1..end)
                    ),
                );
                continue;
            }
            code.set(value, format!("; void sprigg_start_{name}() {{ {} =", code.get(name)));
            code.set(end, "; }");
            _ = write!(calls, "sprigg_start_{name}(); ");
        }
    }
}
