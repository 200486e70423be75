//! `sprigg import`

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Context;
use sprigg::diagnostic::{escape, quote};
use sprigg::edit::{Edit, IfTaken, ImportOptions, Incoming, Numbered};
use sprigg::import::{FormatId, SheetOption};
use sprigg::manifest::{Name, Namespace};

use crate::font_file::FontFileFlags;
use crate::sheet_flags::SheetFlags;
use crate::usage::{Usage, misapplied};
use crate::{console, limits, progress, tree};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sprigg import art/knight.aseprite --into graphics --namespace game\n  \
                        sprigg import run_*.png --namespace game --frame-duration 80\n  \
                        sprigg import coin.png --namespace game --grid 16x16 --tag spin=0-7\n  \
                        sprigg import levels/*.tmx levels/terrain.tsx --namespace game\n  \
                        sprigg import Lato.ttf score.fnt --namespace ui --fallback NotoSansJP.otf")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Import {
    /// Aseprite files, atlases, pixel records, FOFRM, FRM, images, fonts, Tiled's maps, worlds and tilesets, or LDtk projects
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The graphics tree, or a folder in it; any other folder gets a `graphics` folder of its own
    /// [default: the `graphics` folder that is here, or that holds this one]
    #[arg(long, value_name = "ROOT")]
    into: Option<PathBuf>,
    /// The first half of each id
    #[arg(long, value_name = "NS")]
    namespace: Namespace,
    /// The second half of the id, when there is one asset [default: from the file's name]
    #[arg(long)]
    name: Option<Name>,
    /// Make a sprite of each numbered image, even where they look like the frames of one
    #[arg(long, conflicts_with = "sequence")]
    separate: bool,
    /// Replace the assets that have these ids, losing any edits to them
    #[arg(long)]
    force: bool,
    /// Number an id that something else has, as in game:hero_2
    #[arg(long, conflicts_with = "force")]
    #[expect(clippy::doc_markdown, reason = "this is help, not Markdown")]
    keep_both: bool,
    /// Cut each image into the grid or the separate sprites that its clear pixels show
    #[arg(long, conflicts_with_all = ["grid", "sequence"])]
    detect: bool,
    #[command(flatten)]
    flags: SheetFlags,
    #[command(flatten)]
    font_flags: FontEntryFlags,
}

/// What a font's entry can hold.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading a font file")]
struct FontEntryFlags {
    #[command(flatten)]
    file: FontFileFlags,
    /// A TrueType or OpenType font to try for what such a font lacks; may be repeated
    #[arg(long = "fallback", value_name = "FILE", conflicts_with = "widths")]
    fallbacks: Vec<PathBuf>,
    /// Have a TrueType or OpenType font baked as an ASCII font of this height
    #[arg(long, value_name = "PX", conflicts_with_all = ["face", "fallbacks", "widths"])]
    ascii_height: Option<NonZeroU16>,
}

impl Import {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let (options, limits) = (self.options()?, limits::chosen());
        let incoming = progress::during("reading files", || Incoming::read(&self.files, &options, &limits))?;
        self.check_usage(&incoming)?;

        let into = self.into.clone().unwrap_or_else(tree::nearest);
        let root = if tree::enclosing(&into).is_some() { into.clone() } else { into.join("graphics") };
        let graphics = tree::open(tree::enclosing(&root).as_ref().unwrap_or(&root));
        let folder = graphics.relative(&root).context("the path of the tree is not Unicode")?;
        let if_taken = match (self.force, self.keep_both) {
            (true, _) => IfTaken::Replace,
            (_, true) => IfTaken::KeepBoth,
            _ => IfTaken::Refuse,
        };
        let mut edit =
            progress::during("waiting for another writer", || Edit::open(&graphics, &folder, &limits))?;
        let plan = || edit.import(&incoming, &self.namespace, self.name.as_ref(), if_taken);
        let imported = progress::during("planning", plan)?;
        let committed = progress::during("checking and writing", || edit.commit())?;

        console::problems(&imported.warnings);
        if !committed.old_errors.is_empty() {
            console::warning("the tree had errors before this import; `sprigg validate` shows them");
        }
        let here = std::env::current_dir().and_then(std::fs::canonicalize).unwrap_or_default();
        for file in &imported.outside {
            let file = quote(&file.strip_prefix(&here).unwrap_or(file).to_string_lossy());
            console::warning(&format!("{file} came along, from outside the folders of the files given"));
        }
        for note in &imported.notes {
            console::note(note);
        }
        let shown = quote(&root.to_string_lossy());
        if self.into.is_none() && root.starts_with("..") {
            console::note(&format!("the files are in the tree at {shown}"));
        }
        if root != into {
            console::note(&format!(
                "a tree's paths start from a `graphics` folder, so the files are in {shown}"
            ));
        }
        console::results(|out| {
            imported.assets.iter().try_for_each(|it| writeln!(out, "{}", escape(it.id.as_str())))
        })
    }

    fn options(&self) -> anyhow::Result<ImportOptions> {
        let (mut options, fonts) = (ImportOptions::default(), &self.font_flags);
        options.sheet = self.flags.options(&limits::chosen())?;
        options.platform_pack.clone_from(&self.flags.platform_pack);
        options.numbered = if self.separate { Numbered::Separate } else { Numbered::Judged };
        // One name is for one asset.
        if self.name.is_some() && !self.separate {
            options.numbered = Numbered::Sequence;
        }
        (options.face, options.ascii_height) = (fonts.file.face.unwrap_or_default(), fonts.ascii_height);
        options.fallbacks.clone_from(&fonts.fallbacks);
        options.widths.clone_from(&fonts.file.widths);
        options.detect = self.detect;
        options.open_folder = tree::around;
        Ok(options)
    }

    /// Refuses a flag that applies to none of the files.
    fn check_usage(&self, incoming: &Incoming) -> Result<(), Usage> {
        const OUTLINE: &str = "TrueType and OpenType fonts";
        let subject = if self.files.len() == 1 { "this file" } else { "any of these files" };
        let (fonts, formats) = (&self.font_flags, incoming.font_formats().collect::<Vec<_>>());
        self.flags.check(subject, |option| incoming.applies(option))?;
        fonts.file.check(subject, &formats)?;
        let (has_outline, count) = (formats.contains(&FormatId::OUTLINE), incoming.asset_count());
        if !fonts.fallbacks.is_empty() && !has_outline {
            Err(misapplied("--fallback", OUTLINE, subject))
        } else if fonts.ascii_height.is_some() && !has_outline {
            Err(misapplied("--ascii-height", OUTLINE, subject))
        } else if self.separate && !incoming.applies(SheetOption::Grid) {
            Err(misapplied("--separate", "images", subject))
        } else if self.detect && !incoming.applies(SheetOption::Grid) {
            Err(misapplied("--detect", "images", subject))
        } else if self.name.is_some() && count != 1 {
            Err(Usage(format!("`--name` is for one asset, but these files make {count}")))
        } else {
            Ok(())
        }
    }
}
