//! A scene on WebGL 2, for the page in `xtask/peers/pixi` to time.
#![expect(unreachable_pub, reason = "the page calls only what is public")]

use sprigg::prelude::*;
use sprigg::window::Headless;
use wasm_bindgen::prelude::*;

use crate::game::{Game, Result, SIZE};

#[wasm_bindgen]
struct Scene {
    headless: Headless,
    target: Target,
    game: Game,
}

fn for_script<T>(work: impl FnOnce() -> Result<T>) -> Result<T, JsError> {
    work().map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen]
impl Scene {
    #[wasm_bindgen(constructor)]
    pub fn new(mode: &str, count: usize) -> Result<Self, JsError> {
        for_script(|| {
            let mut headless = Headless::new()?;
            let target = headless.backend().create_target(SIZE, Sampling::CRISP)?;
            Ok(Self { game: Game::load(mode, headless.backend(), count)?, headless, target })
        })
    }

    pub fn frame(&mut self) -> Result<(), JsError> {
        for_script(|| self.game.frame(self.headless.backend(), Output::Target(&self.target)).map(drop))
    }

    /// RGBA rows from the top. This waits for the drawing.
    pub fn pixels(&mut self) -> Result<Vec<u8>, JsError> {
        for_script(|| Ok(self.headless.backend().read_texture(self.target.texture())?.into_bytes()))
    }
}
