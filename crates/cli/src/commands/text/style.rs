//! The flags that make a [`TextStyle`].

use sprigg::grid::WorldVector;
use sprigg::pixels::Color;
use sprigg::text::{self, Bank, BitmapRules, Font, Outline, Shadow, TextStyle};

use crate::color;
use crate::usage::{Usage, misapplied};

#[derive(clap::Args)]
#[command(next_help_heading = "Style")]
pub(super) struct StyleFlags {
    /// The em size [default: 32, or a bitmap font's own]
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    size: Option<f32>,
    /// Wrap lines at this width
    #[arg(long, value_name = "PX", allow_negative_numbers = true)]
    width: Option<f32>,
    /// Where lines lie
    #[arg(long, default_value = "start")]
    align: Align,
    /// Which way paragraphs run
    #[arg(long = "text-direction", default_value = "auto")]
    direction: Direction,
    /// A BCP 47 tag, for a font's local letter forms
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// The distance between baselines, as a multiple of the font's
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    line_spacing: f32,
    /// The text's colour, as RRGGBB or RRGGBBAA
    #[arg(long, default_value = "ffffff", value_parser = color::parse)]
    color: Color,
    /// Add an outline of this width
    #[arg(long, value_name = "PX")]
    outline: Option<f32>,
    /// The outline's colour
    #[arg(long, value_name = "COLOR", default_value = "000000", value_parser = color::parse, requires = "outline")]
    outline_color: Color,
    /// Add a shadow, so many pixels right and down
    #[arg(long, value_name = "X,Y", value_parser = offset, allow_hyphen_values = true)]
    shadow: Option<WorldVector>,
    /// The shadow's colour
    #[arg(long, value_name = "COLOR", default_value = "000000", value_parser = color::parse, requires = "shadow")]
    shadow_color: Color,
    /// Cover each pixel wholly or not at all, as a pixel font needs
    #[arg(long)]
    no_smooth: bool,
    /// Use the second bank of a two-bank font
    #[arg(long)]
    alternate_bank: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Align {
    Start,
    End,
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Direction {
    Auto,
    Ltr,
    Rtl,
}

fn offset(text: &str) -> Result<WorldVector, &'static str> {
    let numbers =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse::<f32>().ok()));
    numbers.map(|(right, down)| WorldVector::new(right, -down)).ok_or("write two numbers, such as 2,2")
}

impl StyleFlags {
    /// Refuses a flag that means nothing to this kind of font.
    pub(super) fn check(&self, font: &Font) -> Result<(), Usage> {
        let rules = font.as_bitmap().map(text::BitmapFont::rules);
        let shaped = |flag| Err(misapplied(flag, "TrueType and OpenType fonts", "a bitmap font"));
        match rules {
            _ if self.alternate_bank && rules != Some(BitmapRules::TwoBank) => {
                Err(misapplied("--alternate-bank", "two-bank fonts", "this font"))
            }
            Some(_) if self.language.is_some() => shaped("--language"),
            Some(_) if matches!(self.direction, Direction::Rtl) => shaped("--text-direction rtl"),
            _ => Ok(()),
        }
    }

    pub(super) fn style(&self) -> TextStyle {
        let mut style = TextStyle::new()
            .line_spacing(self.line_spacing)
            .color(self.color)
            .smooth(!self.no_smooth)
            .bank(if self.alternate_bank { Bank::Alternate } else { Bank::Main })
            .align(match self.align {
                Align::Start => text::Align::Start,
                Align::End => text::Align::End,
                Align::Left => text::Align::Left,
                Align::Center => text::Align::Center,
                Align::Right => text::Align::Right,
            })
            .direction(match self.direction {
                Direction::Auto => text::TextDirection::Auto,
                Direction::Ltr => text::TextDirection::LeftToRight,
                Direction::Rtl => text::TextDirection::RightToLeft,
            });
        style = self.size.into_iter().fold(style, TextStyle::size);
        style = self.width.into_iter().fold(style, TextStyle::width);
        style = self.language.as_deref().into_iter().fold(style, TextStyle::language);
        style = self
            .outline
            .map(|it| Outline::new(it, self.outline_color))
            .into_iter()
            .fold(style, TextStyle::outline);
        self.shadow.map(|it| Shadow::new(it, self.shadow_color)).into_iter().fold(style, TextStyle::shadow)
    }
}
