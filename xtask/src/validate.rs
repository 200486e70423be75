//! Checks `graphics/` twice over: against the JSON Schemas that editors use, then as a load does.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};
use jsonschema::Validator;
use serde_json::Value;
use sprigg::assets::Loader;
use sprigg::diagnostic::escape;
use sprigg::manifest::{Imports, Index};
use sprigg::source::Directory;

pub(crate) fn run(root: &Path) -> anyhow::Result<()> {
    let Findings { manifests, problems } = check(&root.join("schemas"), &root.join("graphics"))?;
    for problem in &problems {
        eprintln!("{problem}\n");
    }
    ensure!(problems.is_empty(), "graphics/ does not pass; a warning counts as a failure here");
    println!("graphics: {manifests} manifests fit their schemas, and the tree has no problems");
    Ok(())
}

struct Findings {
    manifests: usize,
    problems: Vec<String>,
}

fn check(schemas: &Path, graphics: &Path) -> anyhow::Result<Findings> {
    let (index, imports) = (schema(schemas, "index")?, schema(schemas, "imports")?);
    let (sprites, shaders) = (schema(schemas, "sprite-tileset")?, schema(schemas, "shader")?);
    let loader = Loader::new(Directory::new(graphics));
    let mut findings = Findings { manifests: 0, problems: Vec::new() };
    for file in loader.files()? {
        let path = Path::new(file.path());
        if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
            continue;
        }
        let mut refuse =
            |why: String| findings.problems.push(escape(&format!("error: {file}: {why}")).into());
        let document: Value = match serde_json::from_str(file.read_text()?.as_str()) {
            Ok(document) => document,
            Err(cause) => {
                refuse(format!("not JSON: {cause}"));
                continue;
            }
        };
        let validator = match document.get("asset_class") {
            _ if path.ends_with(Index::FILE_NAME) => &index,
            _ if path.ends_with(Imports::FILE_NAME) => &imports,
            Some(class) if class == "shader" => &shaders,
            Some(_) => &sprites,
            // Another tool's file. If an index lists it, the load refuses it.
            None => continue,
        };
        for error in validator.iter_errors(&document) {
            refuse(format!("the schema refuses `#{}`: {}", error.instance_path(), error.masked()));
        }
        findings.manifests += 1;
    }
    findings.problems.extend(loader.validate().iter().map(ToString::to_string));
    Ok(findings)
}

fn schema(folder: &Path, name: &str) -> anyhow::Result<Validator> {
    let path = folder.join(format!("{name}.schema.json"));
    let build = || -> anyhow::Result<_> {
        Ok(jsonschema::draft202012::options().offline().build(&serde_json::from_slice(&fs::read(&path)?)?)?)
    };
    build().with_context(|| format!("cannot use the schema {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

    fn problems_of(files: &[(&str, &str)]) -> Vec<String> {
        let scratch = tempfile::tempdir().unwrap();
        let graphics = scratch.path().join("graphics");
        fs::create_dir(&graphics).unwrap();
        for (name, text) in files {
            fs::write(graphics.join(name), text).unwrap();
        }
        check(&Path::new(ROOT).join("schemas"), &graphics).unwrap().problems
    }

    #[test]
    fn our_tree_passes() {
        run(Path::new(ROOT)).unwrap();
    }

    #[test]
    fn both_checks_report_a_mistake() {
        let problems = problems_of(&[(Index::FILE_NAME, r#"{"version": "2.0", "manifests": 3}"#)]);
        assert_eq!(problems.len(), 2, "{problems:?}");
        assert!(problems[0].contains("the schema refuses `#/manifests`"), "{problems:?}");
        assert!(problems[1].contains("error[wrong-type]"), "{problems:?}");
    }

    #[test]
    fn an_imports_file_has_a_schema_too() {
        let problems = problems_of(&[(Imports::FILE_NAME, r#"{"version": 1, "sprites": 3}"#)]);
        assert!(problems[0].contains("the schema refuses `#/sprites`"), "{problems:?}");
    }

    #[test]
    fn a_warning_is_a_problem() {
        assert!(problems_of(&[]).concat().starts_with("warning[no-index]"));
    }
}
