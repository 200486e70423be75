//! Where the art comes from: `graphics/` as you save it, or a pack that `build.rs` has baked into the program.

use sprigg::prelude::*;

pub struct Art {
    pub assets: Assets,
    #[cfg(not(baked))]
    watcher: sprigg::assets::Watcher,
}

#[cfg(not(baked))]
impl Art {
    pub fn load(backend: &mut dyn Backend) -> crate::Result<Self> {
        let assets = Assets::new();
        let watcher = assets.watch(concat!(env!("CARGO_MANIFEST_DIR"), "/graphics"), backend)?;
        Ok(Self { assets, watcher })
    }

    /// Takes in what was saved, and says whether anything was. A broken file keeps its last good art.
    pub fn refresh(&mut self, backend: &mut dyn Backend) -> bool {
        match self.watcher.apply(&self.assets, backend) {
            Ok(None) => return false,
            Ok(Some(reload)) => eprintln!("{reload}"),
            Err(error) => eprintln!("{error}"),
        }
        true
    }
}

#[cfg(baked)]
impl Art {
    pub fn load(backend: &mut dyn Backend) -> crate::Result<Self> {
        use sprigg::assets::Prepared;
        use sprigg::source::Limits;

        let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/graphics.sprigg"));
        let pack = Prepared::from_pack("graphics.sprigg", bytes, &Limits::default())?;
        let assets = Assets::new();
        assets.upload(&pack, backend)?;
        Ok(Self { assets })
    }

    /// A pack never changes.
    pub fn refresh(&mut self, _: &mut dyn Backend) -> bool {
        false
    }
}
