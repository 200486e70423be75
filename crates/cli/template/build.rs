//! Checks the art and names it for the compiler. For a release or a browser, also bakes it.

use std::env;
use std::error::Error;
use std::path::Path;

use sprigg_prepare::source::Directory;
use sprigg_prepare::{Loader, PackForm};

fn main() -> Result<(), Box<dyn Error>> {
    sprigg_ids::build("graphics");
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    println!("cargo::rustc-check-cfg=cfg(baked)");
    if is_web || env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        let form = if is_web {
            PackForm::Small
        } else {
            PackForm::Fast
        };
        let loader = Loader::new(Directory::new("graphics")).form(form);
        let baked = loader.keep_jpeg(cfg!(feature = "packed-jpeg")).bake()?;
        baked.write(Path::new(&env::var("OUT_DIR")?).join("graphics.sprigg"))?;
        baked.tell_cargo();
        println!("cargo::rustc-cfg=baked");
    }
    Ok(())
}
