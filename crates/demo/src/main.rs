//! Shows the island with far less to compile than `sprigg demo`, which has the options.

use std::{env, fs};

use sprigg::window::{self, BackendChoice, Window, WindowOptions};
use sprigg_demo::{CONTROLS, Moment, SIZE};

fn main() -> anyhow::Result<()> {
    match Window::open(&WindowOptions::new("sprigg").size(SIZE)) {
        Ok(window) => {
            eprintln!("{CONTROLS}");
            sprigg_demo::play(window, Moment::default())
        }
        Err(cause) => {
            let (mut backend, _) = window::headless(BackendChoice::default())?;
            let picture = sprigg_demo::picture(&mut *backend, Moment::default())?;
            // Beside the program, it can replace nobody's file.
            let file = env::current_exe()?.with_extension("png");
            fs::write(&file, sprigg::import::encode_png(&picture)?)?;
            eprintln!("{cause}; drew {} instead", file.display());
            Ok(())
        }
    }
}
