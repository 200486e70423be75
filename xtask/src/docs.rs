//! Writes the generated pages. That of the diagnostic codes is made here, from the crates that declare them.

use std::fs;
use std::path::Path;

use anyhow::Context;
use sprigg::diagnostic::Code;

use crate::checks::{cargo, run};

/// Each crate that has codes: its folder, its heading on the page, and the codes.
const CRATES: &[(&str, &str, &[Code])] = &[
    ("source", "Files", sprigg::source::codes::ALL),
    ("diagnostic", "Text", sprigg::diagnostic::codes::ALL),
    ("manifest", "Manifests", sprigg::manifest::codes::ALL),
    ("import", "Images and other tools' files", sprigg::import::codes::ALL),
    ("pack", "Packs", sprigg::pack::codes::ALL),
    ("prepare", "Atlases and the sprite cache", sprigg::assets::codes::ALL),
    ("edit", "Editing a tree", sprigg::edit::codes::ALL),
    ("shader", "Shaders", sprigg::gl::codes::ALL),
];

const PAGE: &str = "docs/diagnostics.md";

/// The fields' own comments are the one account of the limits.
const LIMITS_SOURCE: &str = "crates/source/src/limits.rs";

const OPENING: &str = "\
# Diagnostics

<!-- Written by `cargo xtask docs` from the crates' sources. Edit those, not this page. -->

Each problem that sprigg finds in a file has a code, which scripts may rely on. An error means that the input is
refused; a warning marks what is legal but probably not meant. [`sprigg validate`](command-line.md#sprigg-validate)
reports both. In Rust, each code is a constant in its crate's `codes` module.";

const LIMITS_OPENING: &str = "\
## Limits

Input beyond one of these gives `limit-exceeded`. They are the fields of `sprigg::source::Limits`, which a program may
change through `Loader::limits`. On the command line, `--limit NAME=N` changes one.

| Limit | Counts |
|---|---|";

pub(crate) fn write(root: &Path) -> anyhow::Result<()> {
    fs::write(root.join(PAGE), page(root)?).with_context(|| format!("cannot write {PAGE}"))?;
    // The commands' definitions are in a binary, so one of its tests writes their page.
    run(cargo(root, "test --workspace --all-features --bin sprigg manual").env("SPRIGG_WRITE_DOCS", "1"))
}

fn page(root: &Path) -> anyhow::Result<String> {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut lines = vec![OPENING.to_owned()];
    for (name, heading, codes) in CRATES {
        lines.push(format!(
            "\n## {heading}\n\nFrom `sprigg-{name}`.\n\n| Code | Severity | Means |\n|---|---|---|"
        ));
        for code in *codes {
            lines.push(format!("| `{code}` | {} | {} |", code.severity(), cell(code.explanation())));
        }
    }
    lines.push(format!("\n{LIMITS_OPENING}"));
    lines.extend(limits(root)?.iter().map(|(name, text)| format!("| `{name}` | {} |", cell(text))));
    Ok(lines.join("\n") + "\n")
}

/// The name and comment of each field of `Limits`.
fn limits(root: &Path) -> anyhow::Result<Vec<(String, String)>> {
    let source = fs::read_to_string(root.join(LIMITS_SOURCE)).context(LIMITS_SOURCE)?;
    let body = source.lines().skip_while(|line| !line.starts_with("pub struct Limits"));
    let (mut fields, mut comment) = (Vec::new(), Vec::new());
    for line in body.skip(1).take_while(|&line| line != "}").map(str::trim) {
        if let Some(words) = line.strip_prefix("///") {
            comment.push(words.trim());
        } else if let Some((name, _)) = line.strip_prefix("pub ").and_then(|field| field.split_once(':')) {
            fields.push((name.to_owned(), std::mem::take(&mut comment).join(" ")));
        }
    }
    Ok(fields)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

    #[test]
    fn the_page_is_fresh() {
        let written = fs::read_to_string(Path::new(ROOT).join(PAGE)).unwrap();
        assert!(written == page(Path::new(ROOT)).unwrap(), "{PAGE} is stale: run `cargo xtask docs`");
    }

    #[test]
    fn no_two_codes_share_a_name() {
        let mut seen = BTreeSet::new();
        for code in CRATES.iter().flat_map(|(_, _, codes)| *codes) {
            assert!(seen.insert(code.name()), "two codes are called `{code}`");
        }
    }

    #[test]
    fn every_crate_with_codes_is_listed() {
        let folders = fs::read_dir(Path::new(ROOT).join("crates")).unwrap().map(Result::unwrap);
        let with_codes = folders.filter(|folder| {
            let library = fs::read_to_string(folder.path().join("src/lib.rs")).unwrap_or_default();
            library.lines().any(|line| line.starts_with("pub mod codes"))
        });
        let found: BTreeSet<_> = with_codes.map(|folder| folder.file_name().into_string().unwrap()).collect();
        assert_eq!(found, CRATES.iter().map(|(name, ..)| (*name).to_owned()).collect(), "mend `CRATES`");
    }

    #[test]
    fn every_limit_is_listed() {
        let debug = format!("{:#?}", sprigg::source::Limits::default());
        let fields: Vec<_> = debug.lines().filter_map(|line| Some(line.split_once(':')?.0.trim())).collect();
        let listed = limits(Path::new(ROOT)).unwrap();
        assert_eq!(listed.iter().map(|(name, _)| name).collect::<Vec<_>>(), fields);
    }
}
