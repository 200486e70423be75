use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sprigg::assets::{Assets, Prepared, PreparedMap};
use sprigg::diagnostic::quote;
use sprigg::grid::{WorldPoint, WorldVector};
use sprigg::pixels::Color;
use sprigg::render::{Camera, MapOptions, Pass};

use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{console, files, input, limits, picture, progress, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg render level.tmx --out level.png\n  \
                        sprigg render graphics --asset game:level --exclude-layer Triggers --out level.png")]
pub(crate) struct Render {
    /// A Tiled map, in XML or JSON; or a graphics tree or a pack
    map: PathBuf,
    /// The map to take from a tree or a pack that has several, as `namespace:name`
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// The picture to write: the map's own rectangle, at 1:1
    #[arg(long, value_name = "PNG", value_parser = files::png_path())]
    out: PathBuf,
    /// The moment of the tile animations to draw, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    time: u64,
    /// Leave out objects, image layers and the background colour
    #[arg(long)]
    tiles_only: bool,
    /// Leave out the layers or groups of this name
    #[arg(long, value_name = "NAME")]
    exclude_layer: Vec<String>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Render {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let (prepared, folder) = self.prepare()?;
        console::report(prepared.warnings());
        let chosen = self.choose(&prepared)?;
        files::check_not_among(&self.out, input::files_of(folder, &prepared))?;
        self.overwrite.check(&self.out)?;

        let bounds = prepared.map(&chosen.id)?.bounds();
        if prepared.map(&chosen.id)?.extent().cell_count() == 0 {
            console::warning("the map has no cells to give the picture its size, so that is one pixel");
        }
        let WorldVector { x: width, y: height } = bounds.size();
        let size =
            picture::checked_size((width as u64).max(1), (height as u64).max(1), "make the map smaller")?;
        let (mut backend, assets) = (self.backend.headless()?, Assets::new());
        assets.upload(&prepared, &mut *backend)?;
        let (mut map, art) = assets.map(&chosen.id)?;
        for name in &self.exclude_layer {
            let named = map.layers.iter_mut().filter(|layer| {
                layer.name == *name
                    || layer.path() == *name
                    || layer.groups.iter().any(|group| group.name == *name)
            });
            if named.map(|layer| layer.visible = false).count() == 0 {
                let known = console::some_of(map.layers.iter().map(|layer| quote(&layer.path())));
                bail!("the map has no layer {} (its layers: {known})", quote(name));
            }
        }

        let everything = !self.tiles_only;
        let options = MapOptions::new(Duration::from_millis(self.time))
            .parallax(false)
            .objects(everything)
            .images(everything);
        let background = map.background.filter(|_| everything).unwrap_or(Color::CLEAR);
        let picture = picture::draw(&mut *backend, assets.catalog(), size, |list, piece| {
            let origin =
                WorldPoint::new(-bounds.min.x - piece.x as f32, piece.bottom() as f32 - bounds.max.y);
            list.pass(Pass::new(&Camera::new(piece.size())).clear(background)).map(
                &map,
                &art,
                options.origin(origin),
            )
        })?;
        files::write_png(&self.out, &picture)
    }

    /// Reads the map, and gives the folder that the paths of its files start from.
    fn prepare(&self) -> anyhow::Result<(Prepared, &Path)> {
        if input::Kind::is_pack(&self.map) {
            return Ok((Prepared::open_pack(&self.map, &limits::chosen())?, &self.map));
        }
        if self.map.is_dir() {
            return Ok((input::prepare(limits::loader(tree::open(&self.map)))?, &self.map));
        }
        ensure!(
            self.asset.is_none(),
            crate::usage::misapplied("--asset", "a tree or a pack", &input::shown(&self.map))
        );
        let name = self.map.file_name().and_then(|name| name.to_str());
        let name =
            name.with_context(|| format!("{} is not a file with a Unicode name", input::shown(&self.map)))?;
        let folder = self.map.parent().unwrap_or(&self.map);
        let loader = limits::loader(tree::around(folder)).hit_threshold(None);
        Ok((progress::shown(loader, |loader| loader.prepare_tiled(name))?, folder))
    }

    fn choose<'a>(&self, prepared: &'a Prepared) -> anyhow::Result<&'a PreparedMap> {
        let ids = || prepared.maps().iter().map(|map| map.id.as_str());
        match (&self.asset, prepared.maps()) {
            (Some(id), maps) => {
                prepared.map(id)?;
                maps.iter().find(|map| map.id == *id).context("the map is not listed")
            }
            (None, [only]) => Ok(only),
            (None, []) if self.map.is_dir() || input::Kind::is_pack(&self.map) => {
                bail!("{} has no map", input::shown(&self.map))
            }
            (None, []) => bail!(
                "{} is a tileset, not a map; to see its tiles, use `sprigg preview`",
                input::shown(&self.map)
            ),
            (None, _) => bail!("choose a map with `--asset`: {}", console::some_of(ids().map(quote))),
        }
    }
}
