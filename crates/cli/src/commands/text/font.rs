//! The flags that choose a font.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sprigg::assets::{Loader, Prepared};
use sprigg::diagnostic::quote;
use sprigg::import::{FontOptions, read_font};
use sprigg::source::{Directory, Limits};
use sprigg::text::{Font, FontCollection, FontCollectionBuilder};

use crate::{console, input};

#[derive(clap::Args)]
#[command(next_help_heading = "Font")]
pub(super) struct FontFlags {
    /// A TrueType, OpenType or bitmap font; or with `--asset`, a tree or a pack. Further TrueType or
    /// OpenType fonts are fallbacks, in order [default: the built-in DejaVu Sans]
    #[arg(long = "font", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A font of a tree or a pack, as `namespace:name`. The tree is ./graphics unless `--font` names another
    #[arg(long, value_name = "ID", conflicts_with_all = ["families", "face"])]
    asset: Option<String>,
    /// A family that is installed on this machine, to try after any files
    #[arg(long = "family", value_name = "NAME")]
    families: Vec<String>,
    /// Which face to take, if the first file is a .ttc or .otc
    #[arg(long, value_name = "N", default_value_t = 0)]
    face: u32,
}

impl FontFlags {
    /// The font, and the files that it was read from. Unless it is `drawn`, it needs no images.
    pub(super) fn load(&self, drawn: bool) -> anyhow::Result<(Font, Vec<PathBuf>)> {
        if let Some(id) = &self.asset {
            ensure!(self.files.len() <= 1, "with `--asset`, give one `--font`: the tree or pack");
            let root = self.files.first().map_or(Path::new("graphics"), PathBuf::as_path);
            return Ok((of_tree(root, id)?, vec![root.into()]));
        }
        let (mut collection, mut inputs) = (FontCollection::builder(), Vec::new());
        for (index, path) in self.files.iter().enumerate() {
            let face = if index == 0 { self.face } else { 0 };
            let font = of_file(path, face, drawn, &mut inputs)?;
            match font.as_collection() {
                Some(faces) => collection = collection.bytes(faces.faces()[0].bytes().to_vec(), face),
                None if self.files.len() + self.families.len() == 1 => return Ok((font, inputs)),
                None => {
                    bail!("{} is a bitmap font, and those cannot be combined with others", input::shown(path))
                }
            }
        }
        let collection =
            self.families.iter().fold(collection, FontCollectionBuilder::system_family).build()?;
        for family in &self.families {
            if !collection.faces().iter().any(|face| face.family().eq_ignore_ascii_case(family)) {
                console::warning(&format!("no family {} is installed", quote(family)));
            }
        }
        Ok((collection.into(), inputs))
    }
}

fn of_tree(root: &Path, id: &str) -> anyhow::Result<Font> {
    let tree = if input::is_pack(root) {
        Prepared::open_pack(root, &Limits::default())?
    } else {
        input::prepare(Loader::new(Directory::new(root)))?
    };
    console::report(tree.warnings());
    Ok(tree.font(id)?)
}

fn of_file(path: &Path, face: u32, drawn: bool, inputs: &mut Vec<PathBuf>) -> anyhow::Result<Font> {
    ensure!(
        !(path.is_dir() || path.is_file() && input::is_pack(path)),
        "{} is a tree or a pack; choose one of its fonts with `--asset`",
        input::shown(path)
    );
    let name = path.file_name().and_then(|name| name.to_str());
    let name =
        name.with_context(|| format!("the name of {} is not Unicode; rename it", input::shown(path)))?;
    let (folder, mut options) = (path.parent().unwrap_or(path), FontOptions::default());
    (options.face, options.allow_missing_images) = (face, !drawn);
    let imported = read_font(&Directory::new(folder), name, &options, &Limits::default())?;
    console::problems(&imported.warnings);
    inputs.extend(imported.files.iter().map(|file| folder.join(file)));
    Ok(imported.font)
}
