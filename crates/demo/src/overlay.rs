//! What stays put on the screen: the logo, a caption and a frame counter.

use std::fmt::Write;
use std::time::Duration;

use sprigg::assets::{AssetError, Assets};
use sprigg::grid::{Anchor, PixelSize, WorldVector};
use sprigg::pixels::Color;
use sprigg::render::{Camera, DrawList, Pass, Placement, RenderError, Sprite};
use sprigg::sheet::FrameIndex;
use sprigg::text::{Font, Outline, TextStyle};

use crate::ground::Brush;

const CAPTION: &str = "Autotiled ground, animated sprites and text, drawn by sprigg";
const INK: Color = Color::rgb(255, 248, 225);
const RIM: Color = Color::rgb(28, 44, 78);
/// In the art's pixels.
const MARGIN: f32 = 10.0;
const TEXT_SIZE: f32 = 9.0;
/// The rate is the mean over this long, so that it can be read.
const RATE_PERIOD: Duration = Duration::from_millis(500);

pub(crate) struct Overlay {
    /// What the mouse would paint, if there is a mouse.
    pub(crate) brush: Option<Brush>,
    logo: Sprite,
    font: Font,
    frames: u64,
    rate: Option<f32>,
    /// The frames and the time since the rate was last worked out.
    since_rate: (u32, Duration),
    line: String,
}

impl Overlay {
    pub(crate) fn load(assets: &Assets) -> Result<Self, AssetError> {
        let (logo, font) = (assets.sprite("ui:logo")?, Font::fallback());
        Ok(Self {
            brush: None,
            logo,
            font,
            frames: 0,
            rate: None,
            since_rate: (0, Duration::ZERO),
            line: String::new(),
        })
    }

    pub(crate) fn count_frame(&mut self, took: Duration) {
        let (frames, time) = (self.since_rate.0 + 1, self.since_rate.1 + took);
        (self.frames, self.since_rate) = (self.frames + 1, (frames, time));
        if time >= RATE_PERIOD {
            (self.rate, self.since_rate) = (Some(frames as f32 / time.as_secs_f32()), (0, Duration::ZERO));
        }
    }

    /// Adds passes whose cameras never move.
    pub(crate) fn draw(
        &mut self,
        list: &mut DrawList,
        viewport: PixelSize,
        zoom: f32,
    ) -> Result<(), RenderError> {
        let zoomed = Camera::screen(viewport, zoom);
        let corner = zoomed.anchor(Anchor::TopLeft) + WorldVector::new(MARGIN, -MARGIN);
        list.pass(Pass::new(&zoomed)).sprite(self.logo.id(), FrameIndex(0), corner)?;

        // Text is sharpest when it is made at its size on the screen, and not zoomed.
        let (screen, margin) = (Camera::screen(viewport, 1.0), MARGIN * zoom);
        let style = TextStyle::new().size(TEXT_SIZE * zoom).color(INK).outline(Outline::new(zoom, RIM));
        let at = |anchor, x, y| Placement::at(screen.anchor(anchor) + WorldVector::new(x, y)).anchor(anchor);
        let mut painter = list.pass(Pass::new(&screen));
        self.line.clear();
        match self.brush {
            Some(brush) => self.line.extend([
                "Drag to paint ",
                brush.name(),
                " · keys 1 to 5 choose · the right button pans · N for night",
            ]),
            None => self.line.push_str(CAPTION),
        }
        painter.text(&self.line, &self.font, &style, at(Anchor::BottomLeft, margin, margin))?;

        self.line.clear();
        // Writing to a string cannot fail.
        let _ = match self.rate {
            Some(rate) => write!(self.line, "{rate:.0} fps · frame {}", self.frames),
            None => write!(self.line, "frame {}", self.frames),
        };
        painter.text(&self.line, &self.font, &style, at(Anchor::BottomRight, -margin, margin))
    }
}
