//! Checks the art and names it for the compiler. For a release, also bakes it.

use std::env;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    sprigg_ids::build("graphics");
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        let pack = Path::new(&env::var("OUT_DIR")?).join("graphics.sprigg");
        sprigg_assets::bake("graphics", pack)?.tell_cargo();
    }
    Ok(())
}
