use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sprigg::assets::{Assets, Prepared};
use sprigg::diagnostic::quote;
use sprigg::grid::{WorldPoint, WorldVector};
use sprigg::lights::{LightKind, Lighting, Moved};
use sprigg::pixels::Color;
use sprigg::render::{Camera, MapOptions, Painter, Pass};
use sprigg::text::Font;
use sprigg::tilemap::{Level, Map, World};

use crate::backend::BackendChoice;
use crate::overwrite::Overwrite;
use crate::{console, files, input, limits, picture, progress, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg render level.tmx --out level.png\n  \
                        sprigg render graphics --asset game:level --exclude-layer Triggers --out level.png")]
pub(crate) struct Render {
    /// A Tiled map or world, or an LDtk project; or a graphics tree or a pack
    map: PathBuf,
    /// The map or world to take from a tree or a pack that has several, as `namespace:name`
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// Draw this world of an LDtk project, rather than its first
    #[arg(long, value_name = "NAME", conflicts_with = "level")]
    world: Option<String>,
    /// Draw only this level of a world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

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
    /// Discard the auto tiles that LDtk saved, and choose them again by its rules
    #[arg(long)]
    rerun_rules: bool,
    /// Draw it by the lights that are placed in it, with their shadows
    #[arg(long)]
    lit: bool,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Render {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let (prepared, folder) = self.prepare()?;
        console::report(prepared.warnings());
        let (world, background) = self.scene(&prepared)?;
        files::check_not_among(&self.out, input::files_of(folder, &prepared))?;
        self.overwrite.check(&self.out)?;

        let bounds = world.bounds();
        if !bounds.overlaps(bounds) {
            console::warning("the map has no cells to give the picture its size, so that is one pixel");
        }
        let WorldVector { x: width, y: height } = bounds.size();
        let size =
            picture::checked_size((width as u64).max(1), (height as u64).max(1), "make the map smaller")?;
        let (mut backend, assets) = (self.backend.headless()?, Assets::new());
        assets.upload(&prepared, &mut *backend)?;
        let (font, mut maps) = (Font::fallback(), Vec::new());
        for level in &world.levels {
            let (mut map, art) = assets.map(&level.map)?;
            if self.rerun_rules {
                map.choose_tiles()?;
            }
            maps.push((map, art.with_font(font.clone()), level));
        }
        self.exclude_layers(&mut maps.iter_mut().map(|it| &mut it.0).collect::<Vec<_>>())?;
        let lights = maps
            .iter()
            .filter(|_| self.lit)
            .map(|(map, ..)| assets.lighting(map))
            .collect::<Result<Vec<_>, _>>()?;
        ensure!(
            !self.lit || lights.iter().any(|it| !it.lamps.is_empty()),
            "the map has no object of the class `Light`, so `--lit` would draw it black"
        );
        let walls: Vec<_> = maps.iter().map(|(map, _, level)| Moved(map, level.origin.to_vector())).collect();
        let lights = in_one_world(lights, &walls, Duration::from_millis(self.time));
        let everything = !self.tiles_only;
        let options = MapOptions::new(Duration::from_millis(self.time))
            .parallax(false)
            .objects(everything)
            .images(everything);
        let background = background.filter(|_| everything).unwrap_or(Color::CLEAR);
        let picture = picture::draw(&mut *backend, assets.catalog(), size, |list, piece| {
            let origin =
                WorldPoint::new(-bounds.min.x - piece.x as f32, piece.bottom() as f32 - bounds.max.y);
            let mut painter = list.pass(Pass::new(&Camera::new(piece.size())).clear(background));
            maps.iter().enumerate().try_for_each(|(index, (map, art, level))| {
                let by = origin - WorldPoint::ZERO;
                let draw = |painter: &mut Painter<'_>| {
                    // Tiled gives the maps of a world no colour behind them.
                    let is_filled = everything && (map.size.is_some() || (self.lit && maps.len() == 1));
                    if let Some(color) = map.background.filter(|_| is_filled) {
                        painter.fill_rect(level.bounds + by, color)?;
                    }
                    painter.map(map, art, options.origin(level.origin + by))
                };
                let Some(mut lighting) = lights.get(index).cloned() else { return draw(&mut painter) };
                lighting.shift(by);
                painter.lit(&lighting, &Moved(&walls[..], by), draw)
            })
        })?;
        files::write_png(&self.out, &picture)
    }

    /// Reads the map, and gives the folder that the paths of its files start from.
    fn prepare(&self) -> anyhow::Result<(Prepared, &Path)> {
        if input::Kind::is_pack(&self.map) {
            return Ok((Prepared::open_pack(&self.map, &limits::chosen())?, &self.map));
        }
        if self.map.is_dir() {
            return Ok((
                input::prepare(limits::loader(tree::open(&self.map)).allow_missing_scenery())?,
                &self.map,
            ));
        }
        ensure!(
            self.asset.is_none(),
            crate::usage::misapplied("--asset", "a tree or a pack", &input::shown(&self.map))
        );
        let name = self.map.file_name().and_then(|name| name.to_str());
        let name =
            name.with_context(|| format!("{} is not a file with a Unicode name", input::shown(&self.map)))?;
        let folder = self.map.parent().unwrap_or(&self.map);
        let loader = limits::loader(tree::around(folder)).hit_threshold(None).allow_missing_scenery();
        Ok((progress::shown(loader, |loader| loader.prepare_tiled(name))?, folder))
    }

    fn exclude_layers(&self, maps: &mut [&mut Map]) -> anyhow::Result<()> {
        for name in &self.exclude_layer {
            let named = maps.iter_mut().flat_map(|map| &mut map.layers).filter(|layer| {
                layer.name == *name
                    || layer.path() == *name
                    || layer.groups.iter().any(|group| group.name == *name)
            });
            if named.map(|layer| layer.visible = false).count() == 0 {
                let known = console::some_of(
                    maps.iter().flat_map(|map| &map.layers).map(|layer| quote(&layer.path())),
                );
                bail!("the map has no layer {} (its layers: {known})", quote(name));
            }
        }
        Ok(())
    }

    /// What to draw, and the colour behind it. One map is a world of one level.
    fn scene(&self, prepared: &Prepared) -> anyhow::Result<(World, Option<Color>)> {
        let id = self.choose(prepared)?;
        let is_within =
            |other: &str| other.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('#'));
        let worlds: Vec<_> =
            prepared.worlds().iter().filter(|it| is_within(&it.id)).map(|it| &*it.world).collect();
        let names = || console::some_of(worlds.iter().map(|world| quote(&world.name)));
        let levels = || worlds.iter().flat_map(|world| &world.levels);
        let id = match (&worlds[..], &self.level, &self.world) {
            ([], None, None) => id,
            ([], level, _) => {
                let flag = if level.is_some() { "--level" } else { "--world" };
                bail!(crate::usage::misapplied(flag, "a world", &quote(id)))
            }
            (_, Some(name), _) => {
                let known = || console::some_of(levels().map(|level| quote(&level.name)));
                let level = levels().find(|level| level.name == *name);
                &level
                    .with_context(|| {
                        format!("the world has no level {} (its levels: {})", quote(name), known())
                    })?
                    .map
            }
            (_, _, Some(name)) => {
                let world = worlds.iter().find(|world| world.name == *name);
                let world = world
                    .with_context(|| format!("there is no world {} (there are: {})", quote(name), names()))?;
                return Ok((World::clone(world), None));
            }
            ([first, others @ ..], ..) => {
                if !others.is_empty() {
                    console::warning(&format!(
                        "only the first world is drawn; choose with `--world`: {}",
                        names()
                    ));
                }
                return Ok((World::clone(first), None));
            }
        };
        let (map, mut world) = (prepared.map(id)?, World::default());
        world.levels.push(Level::new("", id, WorldPoint::ZERO, map.bounds()));
        Ok((world, map.background))
    }

    fn choose<'a>(&'a self, prepared: &'a Prepared) -> anyhow::Result<&'a str> {
        let worlds = prepared.worlds().iter().map(|it| it.id.as_str());
        let is_level = |id: &str| id.rsplit_once('#').is_some_and(|(world, _)| prepared.world(world).is_ok());
        let ids: Vec<_> = worlds
            .chain(prepared.maps().iter().map(|it| it.id.as_str()))
            .filter(|id| !is_level(id))
            .collect();
        match (&self.asset, &ids[..]) {
            (Some(id), _) => Ok(id),
            (None, [only]) => Ok(only),
            (None, []) if self.map.is_dir() || input::Kind::is_pack(&self.map) => {
                bail!("{} has no map", input::shown(&self.map))
            }
            (None, []) => bail!(
                "{} is a tileset, not a map; to see its tiles, use `sprigg preview`",
                input::shown(&self.map)
            ),
            (None, _) => {
                bail!("choose a map with `--asset`: {}", console::some_of(ids.into_iter().map(quote)))
            }
        }
    }
}

/// A level keeps its own sky, but its lamps shine over the border.
fn in_one_world(mut lights: Vec<Lighting>, maps: &[Moved<&Map>], time: Duration) -> Vec<Lighting> {
    let mut lamps = Vec::new();
    for (lighting, map) in lights.iter_mut().zip(maps) {
        lighting.time = time;
        lighting.shift(map.1);
        lamps.extend(
            lighting.lamps.extract_if(.., |it| matches!(it.light.kind, LightKind::Point | LightKind::Spot)),
        );
    }
    for lighting in &mut lights {
        lighting.lamps.extend_from_slice(&lamps);
    }
    lights
}
