//! Speaks to Cargo from a build script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sprigg_diagnostic::{Report, quote};
use sprigg_prepare::{Loader, Prepared};
use sprigg_source::{Directory, Source};

/// From a `build.rs`, checks a tree or a pack and writes its constants to `ids.rs` in `OUT_DIR`.
///
/// `root` is a path from the package's folder, or a [`Directory`] that [allows](Directory::allow) other folders.
/// Cargo shows any warnings, and runs the script again when the art
/// changes. A mistake in the art fails the build once the script has ended, with its diagnostics.
///
/// ```no_run
/// // In the `main` of build.rs:
/// sprigg_ids::build("graphics");
/// ```
///
/// ```text
/// // In the game:
/// mod ids {
///     include!(concat!(env!("OUT_DIR"), "/ids.rs"));
/// }
/// ```
pub fn build(root: impl Into<Directory>) {
    let instructions = match env::var_os("OUT_DIR") {
        Some(folder) => instructions(&root.into(), &Path::new(&folder).join("ids.rs")),
        None => vec!["error=OUT_DIR is not set; call `sprigg_ids::build` from a build script".into()],
    };
    for instruction in instructions {
        println!("cargo::{instruction}");
    }
}

fn instructions(root: &Directory, out: &Path) -> Vec<String> {
    let (mut watched, mut said) = (BTreeSet::from([PathBuf::from(root.display(""))]), Vec::new());
    match read(root) {
        Err(report) => said.extend(diagnostics(&report)),
        Ok(tree) => {
            watched.extend(files_outside(root, &tree));
            said.extend(diagnostics(tree.warnings()));
            if let Err(cause) = fs::write(out, crate::generate(&tree)) {
                said.push(format!("error=cannot write {}: {cause}", quote(&out.to_string_lossy())));
            }
        }
    }
    // A line break would end the instruction, and start one of the name's choosing.
    let watched = watched.iter().filter_map(|path| path.to_str()).filter(|path| !path.contains(['\n', '\r']));
    watched.map(|path| format!("rerun-if-changed={path}")).chain(said).collect()
}

fn read(root: &Directory) -> Result<Prepared, Report> {
    if root.path_of("").is_dir() {
        Loader::new(root.clone()).prepare_without_pixels()
    } else {
        Prepared::open(root.display(""))
    }
}

/// Cargo watches a folder to any depth, but a map or an export may name files above it.
fn files_outside(folder: &Directory, tree: &Prepared) -> Vec<PathBuf> {
    let files = (tree.assets().iter().flat_map(|asset| &asset.files))
        .chain(tree.maps().iter().flat_map(|map| &map.files))
        .chain(tree.worlds().iter().flat_map(|world| &world.files))
        .chain(tree.fonts().iter().flat_map(|font| &font.files));
    let outside = |file: &String| Some(folder.path_of(file)).filter(|path| folder.relative(path).is_none());
    files.filter_map(outside).collect()
}

/// Cargo takes a message a line at a time.
fn diagnostics(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in report {
        let level = if problem.is_error() { "error" } else { "warning" };
        // Cargo trims each message, which would put the excerpt's gutter out of line.
        lines.extend(problem.to_string().lines().map(|line| format!("{level}=| {line}")));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(index: &str) -> (Vec<String>, PathBuf, bool) {
        let folder = tempfile::tempdir().unwrap();
        let (root, out) = (folder.path().join("graphics"), folder.path().join("ids.rs"));
        fs::create_dir(&root).unwrap();
        fs::write(root.join("graphics-manifests.json"), index).unwrap();
        (instructions(&Directory::new(&root), &out), root, out.exists())
    }

    #[test]
    fn a_good_tree_is_watched_and_nothing_is_said() {
        let (told, root, is_written) = told(r#"{"version": "2.0", "manifests": []}"#);
        assert_eq!((told, is_written), (vec![format!("rerun-if-changed={}", root.display())], true));
    }

    #[test]
    fn every_line_of_a_mistake_is_an_error_and_none_is_an_instruction() {
        let (told, _, is_written) =
            told(r#"{"version": "2.0", "manifests": [], "a\ncargo::rustc-cfg=b": 1}"#);
        assert!(!is_written && told[0].starts_with("rerun-if-changed="));
        assert!(told[1].starts_with("error=| error[unknown-key]"), "{told:?}");
        assert!(told[1..].iter().all(|line| line.starts_with("error=") && !line.contains('\n')));
        assert!(told.iter().any(|line| line.contains("graphics-manifests.json:1:")));
    }

    #[test]
    fn a_missing_tree_is_an_error() {
        let told = instructions(&"no-such-folder".into(), Path::new("no-such-folder/ids.rs"));
        assert!(told[1].starts_with("error=") && told.concat().contains("no-such-folder"), "{told:?}");
    }
}
