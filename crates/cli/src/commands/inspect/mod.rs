//! `read` turns files into the descriptions of `item`, which print as JSON or through `text`.

mod annotations;
mod baked;
mod drawable;
mod font;
mod imported;
mod item;
mod map;
mod read;
mod rules;
mod settings;
mod shader;
mod text;
mod tileset;
mod world;

use std::path::PathBuf;

use anyhow::bail;
use sprigg::diagnostic::quote;
use sprigg::import::AssetKind;

use self::item::Item;
use crate::font_file::FontFileFlags;
use crate::input::{self, Kind};
use crate::sheet_flags::SheetFlags;
use crate::{console, json, limits};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg inspect knight.aseprite\n  sprigg inspect graphics\n  \
                        sprigg inspect graphics --asset island:gardener --json")]
pub(crate) struct Inspect {
    /// A sheet file, an image, a font, a map, a world, a tileset, a graphics tree, a pack, an index, an imports file or one manifest
    path: PathBuf,
    /// Describe one asset, program or material in full, as `namespace:name`
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// Which asset is meant where two share the id [default: the sprite, tileset, map or font]
    #[arg(long, requires = "asset", value_parser = ["sheet", "sprite", "tileset", "map", "world", "font", "emitter", "light", "program", "material"])]
    kind: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SheetFlags,
    #[command(flatten)]
    font: FontFileFlags,
}

impl Inspect {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let limits = limits::chosen();
        let kind = match input::kind(&self.path)? {
            Kind::Asset(AssetKind::Sheet) if self.font.widths.is_some() => Kind::Asset(AssetKind::Font),
            kind => kind,
        };
        input::check_flags(&self.path, kind, self.asset.as_deref(), &self.flags)?;
        if kind == Kind::Asset(AssetKind::Font) {
            return self.print(&font::file(&self.path, &self.font)?);
        }
        self.font.check(&input::shown(&self.path), &[])?;
        if let Kind::Asset(kind) = kind {
            return self.print(&imported::file(&self.path, kind, &self.flags, &limits)?);
        }
        if kind == Kind::Pack {
            let pack = baked::pack(&self.path, &limits)?;
            return match &self.asset {
                Some(id) => self.print(self.pick(&pack.assets, id)?),
                None if self.json => json::print(&pack),
                None => console::results(|out| text::pack(out, &pack)),
            };
        }
        let tree = read::tree(&self.path, kind, &limits)?;
        match &self.asset {
            Some(id) => self.print(self.pick(&tree.assets, id)?),
            None if self.json => json::print(&tree),
            None => console::results(|out| text::tree(out, &tree)),
        }
    }

    fn print(&self, item: &Item) -> anyhow::Result<()> {
        if self.json { json::print(item) } else { console::results(|out| text::item(out, item)) }
    }

    fn pick<'a>(&self, assets: &'a [Item], id: &str) -> anyhow::Result<&'a Item> {
        let mut namesakes: Vec<_> = assets.iter().filter(|item| item.name() == id).collect();
        namesakes.sort_by_key(|item| item.details.is_shader());
        let Some(&first) = namesakes.first() else {
            return Err(input::unknown_asset(
                &self.path,
                id,
                &assets.iter().map(Item::name).collect::<Vec<_>>(),
            ));
        };
        let Some(kind) = self.kind.as_deref().map(|kind| if kind == "sprite" { "sheet" } else { kind })
        else {
            for kind in namesakes[1..].iter().map(|item| item.details.kind()) {
                console::note(&format!("{} is also a {kind}; to see that, add `--kind {kind}`", quote(id)));
            }
            return Ok(first);
        };
        match namesakes.into_iter().find(|item| item.details.kind() == kind) {
            Some(item) => Ok(item),
            None => bail!("{} is a {}, not a {kind}", quote(id), first.details.kind()),
        }
    }
}
