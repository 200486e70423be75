//! Where the art comes from: a folder that is watched, or in a browser a pack that is downloaded.

use sprigg::assets::{Download, Prepared, Watcher};
use sprigg::prelude::*;
use sprigg::source::Limits;

use crate::Result;

pub(crate) const GRAPHICS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");

pub(crate) struct Art {
    pub(crate) assets: Assets,
    watcher: Option<Watcher>,
}

impl Art {
    pub(crate) async fn load(window: &mut Window) -> Result<Self> {
        let (assets, mut watcher) = (Assets::new(), None);
        if cfg!(target_family = "wasm") {
            // The bar is not worth ending the game for.
            let on_progress = |download| _ = show_progress(window, download);
            let pack = Prepared::fetch("graphics.sprigg", &Limits::default(), on_progress).await?;
            assets.upload(&pack, window.backend())?;
        } else {
            let graphics = std::env::args_os().nth(1).unwrap_or(GRAPHICS.into());
            watcher = Some(assets.watch(graphics, window.backend())?);
        }
        Ok(Self { assets, watcher })
    }

    /// Takes in what was saved, and says whether anything was.
    pub(crate) fn refresh(&mut self, backend: &mut dyn Backend) -> Result<bool> {
        let Some(watcher) = &mut self.watcher else { return Ok(false) };
        Ok(watcher.apply(&self.assets, backend)?.map(sprigg::window::log).is_some())
    }
}

fn show_progress(window: &mut Window, download: Download) -> Result<(), RenderError> {
    let (camera, mut list) =
        (Camera::screen(window.size(), window.scale_factor()), DrawList::new(&Catalog::new()));
    let bar = |length| WorldRect::new(camera.center.x - 100.0, camera.center.y - 4.0, length, 8.0);
    let mut painter = list.pass(Pass::new(&camera).clear(Color::BLACK));
    painter.fill_rect(bar(200.0), Color::rgb(60, 60, 60))?;
    painter.fill_rect(bar(200.0 * download.fraction().unwrap_or(0.0)), Color::WHITE)?;
    window.present(&list).map(drop)
}
