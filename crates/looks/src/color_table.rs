//! Colour grading.

use std::array::from_fn;

use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{Fragment, Portable, SharedNumbers};

use crate::shade::mix;
use crate::{LookError, packed, unpacked};

/// What every colour becomes, for [`ScreenEffect::grade`](crate::ScreenEffect::grade). Colours between its entries are
/// blended. It belongs to no backend, and clones share it.
///
/// An artist pastes the [neutral](Self::neutral_image) one into a screenshot, adjusts the whole in any editor, and cuts it
/// out again.
///
/// ```
/// use sprigg_looks::ColorTable;
/// use sprigg_pixels::Color;
///
/// let night = ColorTable::from_fn(|it| Color::rgb(it.r / 3, it.g / 2, it.b));
/// let unchanged = ColorTable::from_image(&ColorTable::neutral_image())?;
/// # Ok::<(), sprigg_looks::LookError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ColorTable {
    pub(crate) side: u32,
    /// Packed, with red changing fastest and blue slowest.
    pub(crate) entries: SharedNumbers,
}

const USUAL_SIDE: u32 = 16;

impl ColorTable {
    /// Reads n squares of n × n pixels, such as 256 × 16 or 512 × 512, where n is from 2 to 64. In each square red grows to
    /// the right and green downward. Blue grows from square to square, in reading order.
    ///
    /// # Errors
    /// If the image has no such size.
    pub fn from_image(image: &Image) -> Result<Self, LookError> {
        let whole = image.size();
        let fits = |&side: &u32| {
            u64::from(side.pow(3)) == whole.area()
                && whole.width.is_multiple_of(side)
                && whole.height.is_multiple_of(side)
        };
        let side = (2..=64).find(fits).ok_or(LookError::NotATable(whole))?;
        let across = whole.width / side;
        Ok(Self::of(side, |[red, green, blue]| {
            image
                .get(PixelPoint::new(blue % across * side + red, blue / across * side + green))
                .unwrap_or_default()
        }))
    }

    /// Asks a function about 16 levels of each channel.
    pub fn from_fn(grade: impl Fn(Color) -> Color) -> Self {
        Self::of(USUAL_SIDE, |levels| grade(neutral(levels)))
    }

    /// The image of a table that changes nothing, 256 × 16.
    pub fn neutral_image() -> Image {
        let size = PixelSize::new(USUAL_SIDE * USUAL_SIDE, USUAL_SIDE);
        Image::from_fn(size, |at| neutral([at.x % USUAL_SIDE, at.y, at.x / USUAL_SIDE]))
    }

    fn of(side: u32, color: impl Fn([u32; 3]) -> Color) -> Self {
        let entry = |index: u32| packed(color([1, side, side * side].map(|stride| index / stride % side)));
        Self {
            side,
            entries: (0..side.pow(3).div_ceil(4))
                .map(|four| from_fn(|n| entry(4 * four + n as u32)))
                .collect(),
        }
    }
}

fn neutral(levels: [u32; 3]) -> Color {
    let [red, green, blue] = levels.map(|level| (level * 255 / (USUAL_SIDE - 1)) as u8);
    Color::rgb(red, green, blue)
}

/// Its numbers are where the entries start, their side, and how much of the change to make.
pub(crate) static GRADE: Portable = Portable { glsl: GLSL, shade };

const GLSL: &str = "
vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
    vec4 table = sprigg_numbers(0);
    vec3 place = min(texel.rgb, 1.0) * (table.y - 1.0), graded = vec3(0.0);
    vec3 low = min(floor(place), table.y - 2.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 at = low + vec3(corner & 1, (corner >> 1) & 1, corner >> 2), shares = 1.0 - abs(at - place);
        int index = int(at.r + table.y * (at.g + table.y * at.b));
        vec4 four = sprigg_table(int(table.x) + (index >> 2));
        vec2 two = (index & 2) == 0 ? four.xy : four.zw;
        graded += sprigg_unpacked((index & 1) == 0 ? two.x : two.y) * (shares.r * shares.g * shares.b);
    }
    return vec4(mix(texel.rgb, graded, table.z), texel.a);
}";

fn shade(pixel: &Fragment<'_>) -> [f32; 4] {
    let ([start, side, amount, _], texel) = (pixel.numbers()[0], pixel.picture.clamped([0.0; 2]));
    let (entries, mut graded) = (pixel.table[start as usize..].as_flattened(), [0.0; 3]);
    let place: [f32; 3] = from_fn(|n| texel[n].min(1.0) * (side - 1.0));
    let low = place.map(|it| f32::from(it as u8).min(side - 2.0));
    for corner in 0..8_u8 {
        let at: [f32; 3] = from_fn(|n| low[n] + f32::from((corner >> n) & 1));
        let share: f32 = (0..3).map(|n| 1.0 - (at[n] - place[n]).abs()).product();
        let color = unpacked(entries[(at[0] + side * (at[1] + side * at[2])) as usize]);
        graded = from_fn(|n| graded[n] + color[n] * share);
    }
    from_fn(|n| graded.get(n).map_or(texel[n], |&it| mix(texel[n], it, amount)))
}
