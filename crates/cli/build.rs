//! Lists the folders that the binary embeds, so that it runs from any directory.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    ["schemas", "template"].into_iter().try_for_each(embed)
}

/// Writes `NAME.rs`: a slice of each file's path and bytes.
fn embed(name: &str) -> Result<(), Box<dyn Error>> {
    // A folder of the repository is a link here, and a copy in a package. Git on Windows may not make links.
    let root = if Path::new(name).is_dir() { name.into() } else { format!("../../{name}") };
    println!("cargo::rerun-if-changed={root}");
    let mut files = Vec::new();
    list(Path::new(&root), "", &mut files).map_err(|cause| format!("cannot list {root}: {cause}"))?;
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
    Ok(fs::write(out.join(format!("{name}.rs")), format!("&[{}]", entries.join(",\n")))?)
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
