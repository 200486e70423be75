use sprigg_grid::{Angle, WorldVector};
use sprigg_pixels::Color;
use sprigg_render::Painter;
use sprigg_render::backend::Reach;

use crate::shade::{EDGE_BAND, LOOK};
use crate::{Palette, share};

/// How a picture is changed as it is drawn. It is a plain value, cheap to make for each sprite. Give it to
/// [`Looks::look`].
///
/// Whatever the order of the calls, colours go through the palette, hue, saturation, the draw's tint, the silhouette and the
/// flash. The outline goes round that, all of it dissolves, and the shadow goes beneath. The tint's alpha fades the whole.
///
/// ```
/// # use sprigg_looks::Look;
/// # use sprigg_pixels::Color;
/// let chosen = Look::new().outline(Color::WHITE, 1).shadow(Color::BLACK.with_alpha(90), [2.0, -2.0]);
/// let dying = chosen.saturation(0.0).dissolve(0.4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Look<'a> {
    palette: Option<&'a Palette>,
    /// In turns.
    hue: f32,
    saturation: f32,
    silhouette: Option<Color>,
    flash: (Color, f32),
    outline: (Color, u32),
    has_square_corners: bool,
    shadow: (Color, WorldVector),
    dissolve: f32,
    grain: u32,
    edge: Color,
}

impl<'a> Look<'a> {
    /// The widest outline. Its cost on each pixel grows with the square of its width.
    pub const WIDEST_OUTLINE: u32 = 16;

    /// Changes nothing.
    pub const fn new() -> Self {
        Self {
            palette: None,
            hue: 0.0,
            saturation: 1.0,
            silhouette: None,
            flash: (Color::CLEAR, 0.0),
            outline: (Color::CLEAR, 0),
            has_square_corners: false,
            shadow: (Color::CLEAR, WorldVector::ZERO),
            dissolve: 0.0,
            grain: 4,
            edge: Color::CLEAR,
        }
    }

    /// Moves every colour towards this one, by an amount from 0 to 1 times its alpha.
    pub const fn flash(self, color: Color, amount: f32) -> Self {
        Self { flash: (color, share(amount)), ..self }
    }

    /// Fills the shape with one colour. A clear one leaves only the outline and the shadow.
    pub const fn silhouette(self, color: Color) -> Self {
        Self { silhouette: Some(color), ..self }
    }

    /// Adds a band round what is visible, even beyond the frame. The width is in the picture's pixels, and is held to
    /// [the widest](Self::WIDEST_OUTLINE).
    pub fn outline(self, color: Color, width: u32) -> Self {
        Self { outline: (color, if color.a > 0 { width.min(Self::WIDEST_OUTLINE) } else { 0 }), ..self }
    }

    /// Fills in the outline's corners, which are otherwise round.
    pub const fn square_corners(self) -> Self {
        Self { has_square_corners: true, ..self }
    }

    /// Puts a flat copy behind the picture and its outline. The offset is in the picture's pixels with y up, and keeps its
    /// direction however the picture is turned or flipped.
    pub fn shadow(self, color: Color, offset: impl Into<WorldVector>) -> Self {
        Self { shadow: (color, offset.into()), ..self }
    }

    /// Swaps colours.
    pub const fn palette(self, palette: &'a Palette) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// Turns every hue. A third of a turn makes red green, and green blue.
    pub fn hue(self, turn: Angle) -> Self {
        Self { hue: share((turn.radians() / std::f32::consts::TAU).rem_euclid(1.0)), ..self }
    }

    /// Multiplies how far each colour is from the grey that is as bright. 0 gives that grey, and 1 changes nothing.
    pub const fn saturation(self, factor: f32) -> Self {
        Self { saturation: factor.max(0.0), ..self }
    }

    /// Eats the picture away in patches, from whole at 0 to gone at 1. A pixel that has gone stays gone as this grows.
    pub const fn dissolve(self, amount: f32) -> Self {
        Self { dissolve: share(amount), ..self }
    }

    /// Sets the size of those patches in pixels, from 1 to 256. The default is 4.
    pub fn grain(self, pixels: u32) -> Self {
        Self { grain: pixels.clamp(1, 256), ..self }
    }

    /// Colours the pixels that will dissolve next, like the edge of burning paper.
    pub const fn burn(self, edge: Color) -> Self {
        Self { edge, ..self }
    }

    /// As `look.glsl` lists them.
    fn numbers(&self, palette_start: f32) -> [[f32; 4]; 6] {
        let (solid, flash) = (self.silhouette.unwrap_or(Color::WHITE).to_floats(), self.flash.0.to_floats());
        let amount = self.flash.1 * flash[3];
        let paint = match self.silhouette {
            Some(_) => [0, 1, 2].map(|n| solid[n] + (flash[n] - solid[n]) * amount),
            None => [flash[0], flash[1], flash[2]],
        };
        let band = if self.edge.a > 0 { EDGE_BAND } else { 0.0 };
        let width = self.outline.1 as f32 * if self.has_square_corners { -1.0 } else { 1.0 };
        [
            [paint[0], paint[1], paint[2], if self.silhouette.is_some() { 1.0 } else { amount }],
            self.outline.0.to_floats(),
            self.shadow.0.to_floats(),
            self.edge.to_floats(),
            [width, solid[3], (self.dissolve * (256.0 + band)).round() - band, self.grain as f32],
            [self.hue, self.saturation, palette_start, self.palette.map_or(0.0, |it| it.0.len() as f32)],
        ]
    }
}

impl Default for Look<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// Gives a [`Painter`] its method for looks.
pub trait Looks {
    /// A painter that draws sprites, tiles, maps and text with this look, in place of an asset's material. Its style, scissor
    /// and order stay. Neighbouring draws share a call whatever their looks, so long as each has one.
    ///
    /// A nine-slice, a map's layer or a text gets one outline and one shadow, as a single thing.
    fn look(&mut self, look: &Look<'_>) -> Painter<'_>;
}

impl Looks for Painter<'_> {
    fn look(&mut self, look: &Look<'_>) -> Painter<'_> {
        let palette = look.palette.map_or(0.0, |palette| self.share(&palette.0));
        let reach =
            Reach { outline: look.outline.1 as f32, shadow: (look.shadow.0.a > 0).then_some(look.shadow.1) };
        self.portable(&LOOK, &look.numbers(palette), reach)
    }
}
