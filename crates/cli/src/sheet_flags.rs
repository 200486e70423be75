//! The flags that say how to read a sheet file, for every command that takes one.

use std::time::Duration;

use sprigg::grid::{Anchor, Pivot, PixelSize};
use sprigg::import::{GridOptions, SheetOptions};
use sprigg::sheet::{FrameIndex, PlayOrder, Tag};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a sheet file")]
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
    /// Every frame's pivot: a name such as bottom-center, or fractions from the top left such as 0.5,1
    #[arg(long, value_name = "PIVOT", value_parser = pivot, allow_hyphen_values = true)]
    pivot: Option<Pivot>,
    /// A slice for the pivots to follow [default: one called pivot]
    #[arg(long, value_name = "NAME")]
    pivot_slice: Option<String>,
    /// Add a clip, such as walk=0-3 or nod=4-6,pingpong,2 with an order and a count; may be repeated
    #[arg(long = "tag", value_name = "NAME=FROM-TO", value_parser = tag)]
    tags: Vec<Tag>,
}

impl SheetFlags {
    pub(crate) fn options(&self) -> SheetOptions {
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
        options
    }
}

fn size(text: &str) -> Result<PixelSize, &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let sides = side(width).zip(side(height)).ok_or("write a width and a height above 0, such as 16x24")?;
    Ok(PixelSize::new(sides.0, sides.1))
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
    let named = ANCHORS.iter().find(|(name, _)| *name == text.replace('_', "-"));
    let fraction = |text: &str| text.trim().parse().ok().filter(|value: &f32| value.is_finite());
    let written = || text.split_once(',').and_then(|(x, y)| Some(Pivot::new(fraction(x)?, fraction(y)?)));
    named.map(|&(_, anchor)| anchor.into()).or_else(written).ok_or_else(|| {
        format!("write two fractions such as 0.5,1 or one of {}", ANCHORS.map(|(name, _)| name).join(", "))
    })
}

fn tag(text: &str) -> Result<Tag, String> {
    const SHAPE: &str = "write a name and its frames, counted from 0, such as walk=0-3";
    let (name, rest) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).ok_or(SHAPE)?;
    let mut words = rest.split(',').map(str::trim);
    let span = words.next().unwrap_or_default();
    let (first, last) = span.split_once('-').unwrap_or((span, span));
    let [first, last] = [first, last].map(|frame| frame.parse().map(FrameIndex).map_err(|_| SHAPE));
    words.try_fold(Tag::new(name, first?..=last?), |tag, word| {
        match (PlayOrder::ALL.iter().find(|order| order.name() == word), word.parse()) {
            (Some(&order), _) => Ok(tag.with_order(order)),
            (None, Ok(plays)) => Ok(tag.with_repeat(plays)),
            (None, Err(_)) => {
                let orders = Vec::from_iter(PlayOrder::ALL.iter().map(|order| order.name())).join(", ");
                Err(format!("after the frames may come a number of plays, and one of {orders}"))
            }
        }
    })
}
