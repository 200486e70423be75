//! `read` turns files into the descriptions of `item`, which print as JSON or through `text`.

mod drawable;
mod item;
mod read;
mod shader;
mod text;

use std::path::PathBuf;

use anyhow::{anyhow, bail};
use sprigg::diagnostic::{did_you_mean, quote};

use self::item::{Item, Tree};
use crate::{console, json};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg inspect graphics\n  \
                        sprigg inspect graphics --asset island:gardener --json")]
pub(crate) struct Inspect {
    /// A graphics tree, an index or one manifest
    path: PathBuf,
    /// Describe one sprite, tileset, program or material in full, as `namespace:name`
    #[arg(long, value_name = "ID")]
    asset: Option<String>,
    /// Which asset is meant where two share the id [default: the sprite or tileset]
    #[arg(long, requires = "asset", value_parser = ["sheet", "sprite", "tileset", "program", "material"])]
    kind: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let tree = read::tree(&self.path)?;
        match (self.asset.as_deref().map(|id| self.pick(&tree, id)).transpose()?, self.json) {
            (Some(item), true) => json::print(item),
            (Some(item), false) => console::results(|out| text::item(out, item)),
            (None, true) => json::print(&tree),
            (None, false) => console::results(|out| text::tree(out, &tree)),
        }
    }

    fn pick<'a>(&self, tree: &'a Tree, id: &str) -> anyhow::Result<&'a Item> {
        let mut namesakes: Vec<_> = tree.assets.iter().filter(|item| item.id == id).collect();
        namesakes.sort_by_key(|item| item.details.is_shader());
        let first = *namesakes.first().ok_or_else(|| unknown(tree, id))?;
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

fn unknown(tree: &Tree, id: &str) -> anyhow::Error {
    let ids = || tree.assets.iter().map(|item| item.id.as_str());
    let in_another_namespace = || ids().find(|known| known.rsplit(':').next() == id.rsplit(':').next());
    let hint = match did_you_mean(id, ids()).or_else(in_another_namespace) {
        Some(meant) => format!("; did you mean {}?", quote(meant)),
        None if tree.assets.is_empty() => ", nor any other".into(),
        None => format!("; it has {}", console::some_of(ids().map(quote))),
    };
    anyhow!("{} has no asset {}{hint}", quote(&tree.path), quote(id))
}
