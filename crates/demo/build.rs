//! Lists the art that the program embeds, so that it runs from any directory.

use std::error::Error;
use std::path::Path;
use std::{env, fs, path};

fn main() -> Result<(), Box<dyn Error>> {
    // It is a link here, and a copy in a package. Git on Windows may not make links.
    let root = path::absolute(if Path::new("graphics").is_dir() { "graphics" } else { "../../graphics" })?;
    println!("cargo::rerun-if-changed={}", root.display());
    let mut entries = Vec::new();
    // Hidden files are an editor's or the system's.
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let file = entry?.into_path();
        let name = file.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
        entries.extend(
            file.is_file().then(|| format!("({name:?}, include_bytes!({:?}))", file.to_string_lossy())),
        );
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("graphics.rs"), format!("&[{}]", entries.join(",")))?)
}
