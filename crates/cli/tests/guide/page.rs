//! Reads the guide as things to do.

use std::fs;

pub(crate) enum Step {
    /// A line of an `sh` block.
    Command(String),
    /// A `diff` block.
    Edit { file: String, old: String, new: String },
    /// An `xml` block.
    Write { file: String, text: String },
    /// An `rs` block, in which `// ...` stands for lines left out.
    Excerpt { file: String, text: String },
}

/// A block's file is the last that was named before it.
pub(crate) fn steps() -> Vec<Step> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guide")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    files.sort();
    let page: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let (parts, mut steps): (Vec<_>, _) = (page.split("```").collect(), Vec::new());
    for [prose, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let file = prose.rsplit('`').nth(1).unwrap_or_default().to_owned();
        let side =
            |sign| text.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>().join("\n");
        match language {
            "sh" => steps.extend(text.lines().map(|line| Step::Command(line.into()))),
            "diff" => steps.push(Step::Edit { file, old: side('-'), new: side('+') }),
            "xml" => steps.push(Step::Write { file, text: text.into() }),
            "rs" => steps.push(Step::Excerpt { file, text: text.into() }),
            "console" => {}
            _ => panic!("nothing checks a block of {language:?}"),
        }
    }
    steps
}
