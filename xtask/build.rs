//! Lists the README and every page of `docs/` for `src/lib.rs`, so that none can be forgotten.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo package --workspace` builds a copy of this crate too, far from the docs.
    if Path::new("Cargo.toml.orig").exists() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=../docs");
    let mut pages = vec!["README".to_owned()];
    for folder in ["docs", "docs/formats", "docs/guide"] {
        for entry in fs::read_dir(Path::new("..").join(folder))? {
            let name = entry?.file_name();
            pages.extend(name.to_string_lossy().strip_suffix(".md").map(|stem| format!("{folder}/{stem}")));
        }
    }
    pages.sort();

    let mut items = String::new();
    for page in pages {
        let module = page.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        writeln!(items, r#"#[doc = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../{page}.md"))]"#)?;
        writeln!(items, "mod {module} {{}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), items)?)
}
