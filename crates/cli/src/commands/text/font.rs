//! The flags that choose a font.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use sprigg::diagnostic::quote;
use sprigg::text::{Font, FontCollection, FontCollectionBuilder};

use crate::font_file::FontFileFlags;
use crate::usage::Usage;
use crate::{console, input};

#[derive(clap::Args)]
#[command(next_help_heading = "Font")]
pub(super) struct FontFlags {
    /// A TrueType, OpenType or bitmap font; or with `--asset`, a tree or a pack. Further TrueType or
    /// OpenType fonts are fallbacks, in order [default: the built-in DejaVu Sans]
    #[arg(long = "font", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A font of a tree or a pack, as `namespace:name`. The tree is the nearest `graphics` folder unless `--font` names another
    #[arg(long, value_name = "ID", conflicts_with_all = ["families", "face", "widths"])]
    asset: Option<String>,
    /// A family that is installed on this machine, to try after any files
    #[arg(long = "family", value_name = "NAME")]
    families: Vec<String>,
    /// Which face to take, if the first file is a .ttc or .otc [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "widths")]
    face: Option<u32>,
    /// Take the image that `--font` names as a two-bank font of 16 x 16 cells, with these widths
    #[arg(long, value_name = "FILE")]
    widths: Option<PathBuf>,
}

impl FontFlags {
    /// The font, and the files that it was read from. Unless it is `drawn`, it needs no images.
    pub(super) fn load(&self, drawn: bool) -> anyhow::Result<(Font, Vec<PathBuf>)> {
        if let Some(id) = &self.asset {
            ensure!(
                self.files.len() <= 1,
                Usage("with `--asset`, give one `--font`: the tree or pack".into())
            );
            return of_tree(&self.files.first().cloned().unwrap_or_else(crate::tree::nearest), id);
        }
        if self.files.is_empty() {
            ensure!(
                self.face.is_none(),
                Usage("`--face` chooses a face of a file; name one with `--font`".into())
            );
            ensure!(
                self.widths.is_none(),
                Usage("`--widths` needs the font's image; name it with `--font`".into())
            );
        }
        let mut flags = FontFileFlags { face: self.face, widths: self.widths.clone() };
        let (mut collection, mut inputs) = (FontCollection::builder(), Vec::new());
        for path in &self.files {
            // They are for the first file alone.
            let flags = std::mem::take(&mut flags);
            let (font, face) = (of_file(path, &flags, drawn, &mut inputs)?, flags.face.unwrap_or_default());
            match font.as_collection() {
                Some(faces) => collection = collection.bytes(faces.faces()[0].bytes().to_vec(), face),
                None if self.files.len() + self.families.len() == 1 => return Ok((font, inputs)),
                None => {
                    let path = input::shown(path);
                    bail!(Usage(format!("{path} is a bitmap font, and those cannot be combined with others")))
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

fn of_tree(root: &Path, id: &str) -> anyhow::Result<(Font, Vec<PathBuf>)> {
    let tree = input::tree_or_pack(root)?;
    console::report(tree.warnings());
    Ok((tree.font(id)?, input::files_of(root, &tree)))
}

fn of_file(
    path: &Path,
    flags: &FontFileFlags,
    drawn: bool,
    inputs: &mut Vec<PathBuf>,
) -> anyhow::Result<Font> {
    ensure!(
        !(path.is_dir() || path.is_file() && input::Kind::is_pack(path)),
        "{} is a tree or a pack; choose one of its fonts with `--asset`",
        input::shown(path)
    );
    let (imported, folder) = flags.read(path, !drawn)?;
    flags.check(&input::shown(path), &[imported.format])?;
    console::problems(&imported.warnings);
    inputs.extend(imported.files.iter().map(|file| folder.path_of(file)));
    Ok(imported.font)
}
