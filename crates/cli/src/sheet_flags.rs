//! The flags that say how to read a sheet file, for every command that takes one.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sprigg::edit::path_from;
use sprigg::grid::{Anchor, Pivot, PixelSize};
use sprigg::import::{GridOptions, SheetOption, SheetOptions, read_platform};
use sprigg::pixels::{ByteOrder, PixelEncoding, Platform};
use sprigg::sheet::{FrameIndex, PlayOrder, Tag};
use sprigg::source::{Directory, Limits};

use crate::files;
use crate::usage::{Usage, misapplied};

pub(crate) const HEADING: &str = "Reading a sheet file";

/// What an entry of an imports file can hold too.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub(crate) struct SheetFlags {
    /// Draw only this Aseprite layer or group, even if hidden; may be repeated [default: the visible ones]
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// Leave out this Aseprite layer or group; may be repeated
    #[arg(long = "exclude-layer", value_name = "NAME")]
    exclude_layers: Vec<String>,
    /// Cut an image into frames of this size, such as 16x24
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "sequence")]
    grid: Option<PixelSize>,
    /// Pixels around the grid [default: 0]
    #[arg(long, value_name = "PX", requires = "grid")]
    margin: Option<u32>,
    /// Pixels between the grid's frames [default: 0]
    #[arg(long, value_name = "PX", requires = "grid")]
    spacing: Option<u32>,
    /// How many frames the grid has [default: all that fit]
    #[arg(long, value_name = "N", requires = "grid", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Take an image and its numbered neighbours, such as run1.png and run2.png, as frames
    #[arg(long)]
    sequence: bool,
    /// Milliseconds for each frame, where the file stores no timing [default: 100]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    frame_duration: Option<u32>,
    /// Every frame's pivot: a name such as bottom-center, or fractions from 0 to 1, from the top left, such as 0.5,1
    #[arg(long, value_name = "PIVOT", value_parser = pivot, allow_hyphen_values = true)]
    pivot: Option<Pivot>,
    /// A slice for the pivots to follow [default: one called pivot]
    #[arg(long, value_name = "NAME")]
    pivot_slice: Option<String>,
    /// Add a clip of frames and ranges, such as walk=0-3 or hop=6,7,9; an order and then a count may follow, as in nod=4-6,pingpong,2; may be repeated
    #[arg(long = "tag", value_name = "NAME=FRAMES", value_parser = tag)]
    tags: Vec<Tag>,
    /// Whether a pixel record holds colours or slots [default: indexed if it has a mode]
    #[arg(long, value_parser = PossibleValuesParser::new(["freeform", "indexed"]).map(|word| encoding(&word)))]
    encoding: Option<PixelEncoding>,
    /// How a freeform pixel record's colours are packed [default: rgba]
    #[arg(long, value_name = "ORDER")]
    #[arg(value_parser = PossibleValuesParser::new(["rgba", "abgr"]).map(|word| byte_order(&word)))]
    byte_order: Option<ByteOrder>,
    /// The machine whose colours an indexed pixel record shows, such as c64 [default: by its mode]
    #[arg(long, value_name = "NAME", value_parser = platform)]
    platform: Option<Platform>,
    /// One of the platform's modes, in place of the one that the pixel record names
    #[arg(long, value_name = "NAME")]
    platform_mode: Option<String>,
    /// Keep one image pixel for each of an Aseprite file's or a record's, even where they are not square
    #[arg(long)]
    ignore_pixel_aspect: bool,
    /// How many directions a FOFRM or FRM with several must have; 8 spreads an FRM's six [default: the file's]
    #[arg(long, value_name = "N")]
    directions: Option<NonZeroU16>,
    /// The colours of an FRM [default: the .pal named after it, else the nearest color.pal]
    #[arg(long, value_name = "PAL")]
    palette: Option<String>,
    /// Turn the cycling colours of a still FRM, such as fire and slime, into frames
    #[arg(long)]
    cycle_colors: bool,
    /// The state that the sheet shows, such as armed
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// The action that the sheet shows, such as run
    #[arg(long, value_name = "NAME")]
    action: Option<String>,
    /// A platform pack of your own, in place of --platform
    #[arg(long, value_name = "JSON", conflicts_with = "platform")]
    pub(crate) platform_pack: Option<PathBuf>,
}

impl SheetFlags {
    /// Refuses the first flag that was given, but whose option `applies` to none of the `subject`.
    pub(crate) fn check(&self, subject: &str, applies: impl Fn(SheetOption) -> bool) -> Result<(), Usage> {
        let flags = [
            ("--layer", SheetOption::Layers, !self.layers.is_empty()),
            ("--exclude-layer", SheetOption::ExcludeLayers, !self.exclude_layers.is_empty()),
            ("--grid", SheetOption::Grid, self.grid.is_some()),
            ("--sequence", SheetOption::Sequence, self.sequence),
            ("--frame-duration", SheetOption::FrameDuration, self.frame_duration.is_some()),
            ("--pivot", SheetOption::Pivot, self.pivot.is_some()),
            ("--pivot-slice", SheetOption::PivotSlice, self.pivot_slice.is_some()),
            ("--tag", SheetOption::Tags, !self.tags.is_empty()),
            ("--encoding", SheetOption::Encoding, self.encoding.is_some()),
            ("--byte-order", SheetOption::ByteOrder, self.byte_order.is_some()),
            ("--platform", SheetOption::Platform, self.platform.is_some()),
            ("--platform-pack", SheetOption::Platform, self.platform_pack.is_some()),
            ("--platform-mode", SheetOption::PlatformMode, self.platform_mode.is_some()),
            ("--ignore-pixel-aspect", SheetOption::IgnorePixelAspect, self.ignore_pixel_aspect),
            ("--directions", SheetOption::Directions, self.directions.is_some()),
            ("--palette", SheetOption::Palette, self.palette.is_some()),
            ("--cycle-colors", SheetOption::CycleColors, self.cycle_colors),
            ("--state", SheetOption::State, self.state.is_some()),
            ("--action", SheetOption::Action, self.action.is_some()),
        ];
        let stray = flags.into_iter().find(|&(_, option, is_given)| is_given && !applies(option));
        stray.map_or(Ok(()), |(flag, option, _)| Err(misapplied(flag, option.purpose(), subject)))
    }

    pub(crate) fn are_given(&self) -> bool {
        self.check("", |_| false).is_err()
    }

    /// The palette is as it was typed, until [`for_folder`] is applied.
    pub(crate) fn options(&self, limits: &Limits) -> anyhow::Result<SheetOptions> {
        let mut options = SheetOptions::default();
        options.layers = Some(self.layers.clone()).filter(|layers| !layers.is_empty());
        options.exclude_layers.clone_from(&self.exclude_layers);
        options.grid = self.grid.map(|frame| {
            let mut grid = GridOptions::new(frame);
            grid.margin = self.margin.unwrap_or(0);
            grid.spacing = self.spacing.unwrap_or(0);
            grid.count = self.count;
            grid
        });
        options.sequence = self.sequence;
        options.frame_duration = self.frame_duration.map(|millis| Duration::from_millis(millis.into()));
        options.pivot = self.pivot;
        options.pivot_slice.clone_from(&self.pivot_slice);
        options.tags.clone_from(&self.tags);
        options.encoding = self.encoding;
        options.byte_order = self.byte_order.unwrap_or_default();
        options.platform.clone_from(&self.platform);
        options.platform_mode.clone_from(&self.platform_mode);
        options.ignore_pixel_aspect = self.ignore_pixel_aspect;
        (options.directions, options.cycle_colors) = (self.directions, self.cycle_colors);
        options.state.clone_from(&self.state);
        options.action.clone_from(&self.action);
        options.palette.clone_from(&self.palette);
        if let Some(pack) = &self.platform_pack {
            options.platform =
                Some(read_platform(&pack.to_string_lossy(), &files::read(pack, limits)?, limits)?);
        }
        Ok(options)
    }
}

/// The same options with the palette's path starting from `folder`, and not from the working directory.
pub(crate) fn for_folder(options: &SheetOptions, folder: &Directory) -> SheetOptions {
    let mut options = options.clone();
    options.palette = options.palette.map(|typed| path_from(folder, typed.as_ref()));
    options
}

fn encoding(word: &str) -> PixelEncoding {
    if word == "indexed" { PixelEncoding::Indexed } else { PixelEncoding::Freeform }
}

fn byte_order(word: &str) -> ByteOrder {
    if word == "abgr" { ByteOrder::Abgr } else { ByteOrder::Rgba }
}

fn platform(name: &str) -> Result<Platform, String> {
    Platform::built_in(name).ok_or_else(|| {
        let names = Platform::built_ins().map(|platform| platform.name().to_owned()).collect::<Vec<_>>();
        format!("the built-in platforms are {}", names.join(", "))
    })
}

fn size(text: &str) -> Result<PixelSize, &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = side(width).zip(side(height)).ok_or("write a width and a height above 0, such as 16x24")?;
    Ok(PixelSize::new(sides.0, sides.1))
}

/// Reads `--page-size`. No page is written that sprigg would refuse to read.
pub(crate) fn page_size(text: &str) -> Result<PixelSize, String> {
    let (size, limits) = (size(text)?, Limits::default());
    let refusal =
        |_| format!("a page may have {} pixels, and {} a side", limits.image_pixels, limits.image_side);
    limits.check_image(size.width, size.height).map(|()| size).map_err(refusal)
}

const ANCHORS: [(&str, Anchor); 9] = [
    ("top-left", Anchor::TopLeft),
    ("top-center", Anchor::TopCenter),
    ("top-right", Anchor::TopRight),
    ("center-left", Anchor::CenterLeft),
    ("center", Anchor::Center),
    ("center-right", Anchor::CenterRight),
    ("bottom-left", Anchor::BottomLeft),
    ("bottom-center", Anchor::BottomCenter),
    ("bottom-right", Anchor::BottomRight),
];

fn pivot(text: &str) -> Result<Pivot, String> {
    let anchor = ANCHORS.iter().find(|(name, _)| *name == text.replace('_', "-"));
    let fraction = |text: &str| text.trim().parse().ok().filter(|value: &f32| (0.0..=1.0).contains(value));
    let written = || text.split_once(',').and_then(|(x, y)| Some(Pivot::new(fraction(x)?, fraction(y)?)));
    anchor.map(|&(_, anchor)| anchor.into()).or_else(written).ok_or_else(|| {
        let names = ANCHORS.map(|(name, _)| name).join(", ");
        format!(
            "write two fractions of the frame from 0 to 1, such as 0.5,1, and not pixels; or one of {names}"
        )
    })
}

fn tag(text: &str) -> Result<Tag, String> {
    const SHAPE: &str = "write a name and its frames, counted from 0, such as walk=0-3 or hop=6,7,9";
    let (name, rest) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).ok_or(SHAPE)?;
    let words: Vec<_> = rest.split(',').map(str::trim).collect();
    let (runs, playing) =
        words.split_at(words.iter().take_while(|word| !word.starts_with(char::is_alphabetic)).count());
    let mut runs = runs.iter().map(|run| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let [first, last] = [first, last].map(|frame| frame.parse().map(FrameIndex).map_err(|_| SHAPE));
        let forward = Some(first?..=last?).filter(|run| !run.is_empty());
        forward.ok_or("write the lower frame of a range first; to play backwards, add `,reverse`")
    });
    let first = Tag::new(name, runs.next().ok_or(SHAPE)??);
    let tag = runs.try_fold(first, |tag, run| run.map(|run| tag.then(run)))?;
    let order = |word: &str| PlayOrder::ALL.iter().copied().find(|order| order.name() == word);
    let (order, plays) = match playing {
        [] => return Ok(tag),
        [word] => (order(word), Some(0)),
        [word, plays] => (order(word), plays.parse().ok()),
        _ => (None, None),
    };
    order.zip(plays).map(|(order, plays)| tag.with_order(order).with_repeat(plays)).ok_or_else(|| {
        let orders = PlayOrder::ALL.iter().map(|order| order.name()).collect::<Vec<_>>().join(", ");
        format!("after the frames may come one of {orders}, and then a number of plays")
    })
}
