//! Lists `graphics/` for the demo to embed, so that the binary runs from any directory.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // The first is a link in a checkout, and a copy in a package. Git on Windows may not make links.
    let root = if Path::new("graphics").is_dir() { "graphics" } else { "../../graphics" };
    println!("cargo::rerun-if-changed={root}");
    let mut files = Vec::new();
    list(Path::new(root), "", &mut files).map_err(|cause| format!("cannot list {root}: {cause}"))?;
    files.sort();
    let entries: Vec<_> = files
        .iter()
        .map(|file| {
            format!(
                r#"({file:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/{root}/", {file:?})))"#
            )
        })
        .collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    Ok(fs::write(out.join("graphics.rs"), format!("&[{}]", entries.join(",\n")))?)
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Hidden files are an editor's or the system's.
        let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else {
            continue;
        };
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
