use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use sprigg::assets::{Baked, Loader, Omission, PackForm, Packing, Share};
use sprigg::diagnostic::escape;
use sprigg::grid::PixelSize;
use sprigg::manifest::codes::NO_INDEX;
use sprigg::material::Sampling;
use sprigg::pixels::{HitMask, SilhouetteOptions};

use crate::console::{self, count};
use crate::input::{self, shown};
use crate::overwrite::Overwrite;
use crate::{files, limits, progress, sheet_flags, tree};

#[derive(clap::Args)]
#[command(
    after_help = "In a PATTERN, * stands for any text.\n\nExamples:\n  sprigg bake graphics --out game.sprigg\n  \
                        sprigg bake --silhouettes --standalone island:sky --class 'ui:*=interface' --out game.sprigg"
)]
#[expect(clippy::struct_excessive_bools, reason = "the flags are independent")]
pub(crate) struct Bake {
    /// The graphics tree [default: the `graphics` folder that is here, or that holds this one]
    #[arg(default_value_os_t = tree::nearest(), hide_default_value = true)]
    root: PathBuf,
    /// The pack. Its folder is created if need be
    #[arg(long, value_name = "FILE.sprigg")]
    out: PathBuf,
    /// The largest atlas page, such as 1024 or 2048x1024; a larger picture gets a page to itself
    #[arg(long, value_name = "WxH", default_value = "2048", value_parser = sheet_flags::page_size)]
    page_size: PixelSize,
    /// Let trimmed frames be stored turned
    #[arg(long)]
    allow_turn: bool,
    /// Trace silhouette meshes, which cut overdraw
    #[arg(long)]
    silhouettes: bool,
    /// The alpha above which a pixel is hit
    #[arg(long, value_name = "ALPHA", default_value_t = HitMask::DEFAULT_THRESHOLD)]
    hit_threshold: u8,
    /// Make no hit masks
    #[arg(long, conflicts_with = "hit_threshold")]
    no_masks: bool,
    /// Leave the assets whose ids match on their own images; may be repeated
    #[arg(long, value_name = "PATTERN")]
    standalone: Vec<String>,
    /// Pack the sprites whose ids match whole and upright; may be repeated
    #[arg(long, value_name = "PATTERN")]
    untrimmed: Vec<String>,
    /// Keep the assets whose ids match on pages of their own class; may be repeated
    #[arg(long = "class", value_name = "PATTERN=CLASS", value_parser = class)]
    classes: Vec<(String, String)>,
    /// Keep the images whose paths match, even if all their assets are packed; may be repeated
    #[arg(long = "keep-image", value_name = "PATTERN")]
    kept_images: Vec<String>,
    /// Also carry these files, whatever their kind: a file, a folder or a pattern from ROOT; may be repeated
    #[arg(long = "include", value_name = "PATH")]
    included: Vec<String>,
    /// Leave out these files, images too: a file, a folder or a pattern from ROOT; may be repeated
    #[arg(long = "exclude", value_name = "PATH")]
    excluded: Vec<String>,
    /// Sample smoothly, and lay pages out to suit [default: crisply]
    #[arg(long)]
    smooth: bool,
    /// Make the pack small, for a download; it takes longer to bake and to load
    #[arg(long)]
    small: bool,
    /// How many threads decode and trace; the pack is the same with any [default: one for each core, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Bake {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        ensure!(
            !input::Kind::is_pack(&self.root),
            "{} is a pack; bake the tree that it came from",
            shown(&self.root)
        );
        let baked = progress::shown(self.loader(), Loader::bake)?;
        console::problems(baked.warnings());
        // Loose images need no index, but the wrong folder must not replace a good pack with an empty one.
        let is_empty = baked.warnings().codes().contains(&NO_INDEX) && baked.summary().pixels == 0;
        ensure!(!is_empty, "{} has nothing to bake; give the path of a graphics folder", shown(&self.root));
        files::check_not_among(&self.out, baked.files_read().iter().cloned())?;
        self.overwrite.check_unless(&self.out, "a pack", || input::Kind::is_pack(&self.out))?;
        baked.write(&self.out)?;
        self.summarize(&baked)
    }

    fn loader(&self) -> Loader {
        let mut packing = Packing::new().page_size(self.page_size).allow_turn(self.allow_turn);
        packing = self.standalone.iter().fold(packing, Packing::standalone);
        packing = self.untrimmed.iter().fold(packing, Packing::untrimmed);
        packing = self.kept_images.iter().fold(packing, Packing::keep_image);
        packing =
            self.classes.iter().fold(packing, |packing, (pattern, class)| packing.class(pattern, &**class));

        let root = tree::open(&self.root);
        // A shell completes paths from the working directory.
        let from_root = |typed: &String| {
            root.relative(tree::member(&self.root, Path::new(typed)))
                .map_or_else(|| typed.clone(), |it| format!("./{it}"))
        };
        let mut loader = limits::loader(root.clone());
        loader = self.included.iter().fold(loader, |loader, path| loader.include(&from_root(path)));
        loader = self.excluded.iter().fold(loader, |loader, path| loader.exclude(&from_root(path)));
        loader = loader
            .form(if self.small { PackForm::Small } else { PackForm::Fast })
            .packing(packing)
            .sampling(if self.smooth { Sampling::SMOOTH } else { Sampling::CRISP })
            .hit_threshold((!self.no_masks).then_some(self.hit_threshold))
            .silhouettes(self.silhouettes.then(SilhouetteOptions::default));
        self.threads.into_iter().fold(loader, Loader::threads)
    }

    fn summarize(&self, baked: &Baked) -> anyhow::Result<()> {
        let (name, files) = (self.out.to_string_lossy(), baked.plain_files());
        console::results(|out| {
            writeln!(out, "{} ({} KiB): {}", escape(&name), baked.size().div_ceil(1024), baked.summary())?;
            writeln!(out, "  room: {}", room(baked))?;
            writeln!(out, "  largest: {}", largest(baked))?;
            if !files.is_empty() {
                let names = console::some_of(files.iter().map(|file| escape(file)));
                writeln!(out, "  {}: {names}", count(files.len(), "plain file"))?;
            }
            let mut left_out = BTreeMap::<_, Vec<_>>::new();
            for file in baked.left_out() {
                left_out.entry(file.reason).or_default().push(escape(&file.path));
            }
            for (reason, files) in left_out {
                let hint = if reason == Omission::NotIncluded { " with `--include`" } else { "" };
                let (total, names) = (count(files.len(), "file"), console::some_of(files));
                writeln!(out, "  left out {total}, {reason}{hint}: {names}")?;
            }
            Ok(())
        })
    }
}

/// The bytes of each kind of thing, most first.
fn room(baked: &Baked) -> String {
    let kinds: BTreeSet<_> = baked.shares().iter().map(|share| share.kind).collect();
    let mut sizes: Vec<_> = kinds.into_iter().map(|kind| (kind, baked.size_of(kind))).collect();
    sizes.sort_by_key(|&(_, size)| Reverse(size));
    sizes.into_iter().map(|(kind, size)| format!("{kind} {}", bytes(size))).collect::<Vec<_>>().join(", ")
}

fn largest(baked: &Baked) -> String {
    const NAMED: usize = 5;
    let describe = |Share { kind, name, other_users, bytes: size, .. }: &Share| {
        let others = if *other_users > 0 { format!(" and {other_users} more") } else { String::new() };
        format!("{}{others} ({kind}) {}", escape(name), bytes(*size))
    };
    let named = baked.shares().iter().filter(|share| !share.name.is_empty());
    named.take(NAMED).map(describe).collect::<Vec<_>>().join(", ")
}

fn bytes(count: u64) -> String {
    match [("GiB", 30), ("MiB", 20), ("KiB", 10)].into_iter().find(|&(_, shift)| count >> shift > 0) {
        Some((unit, shift)) => format!("{:.1} {unit}", count as f64 / f64::from(1 << shift)),
        None => format!("{count} B"),
    }
}

fn class(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(pattern, class)| !pattern.is_empty() && !class.is_empty());
    parts
        .map(|(pattern, class)| (pattern.into(), class.into()))
        .ok_or("write a pattern and a class, such as ui:*=interface")
}
