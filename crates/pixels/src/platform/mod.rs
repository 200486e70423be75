//! A machine's colours, and the modes that it draws sprites in.

mod built_in;

use std::fmt;

use sprigg_grid::PixelSize;

use crate::{Color, Coloring, Ink, PixelAspect};

/// A platform pack: a palette, and one or more modes whose slots point into it.
///
/// A drawing stores only slots, so changing the palette or a slot recolours it.
///
/// ```
/// use sprigg_pixels::{Color, Ink, Platform};
///
/// let mut c64 = Platform::built_in("c64").unwrap();
/// c64.set_slot("High-res", Ink(1), Some(7))?;
/// assert_eq!(c64.coloring("High-res")?.color(Ink(1)), Some(Color::rgb(0xed, 0xf1, 0x71)));
/// # Ok::<(), sprigg_pixels::PlatformError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Platform {
    name: String,
    palette: Vec<Color>,
    modes: Vec<PlatformMode>,
}

/// One way in which a [`Platform`] draws sprites.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlatformMode {
    /// What drawings call it, such as `High-res`.
    pub name: String,
    /// The machine's sprite size, in stored pixels. A drawing may be of any size.
    pub size: PixelSize,
    /// The shape of a stored pixel.
    pub pixel_aspect: PixelAspect,
    /// For each slot, its colour's position in the palette, or `None` to be see-through.
    pub slots: Vec<Option<usize>>,
}

impl PlatformMode {
    /// A mode with square pixels, whose slots show these positions in the palette.
    pub fn new(name: impl Into<String>, size: PixelSize, slots: impl IntoIterator<Item = usize>) -> Self {
        let slots = slots.into_iter().map(Some).collect();
        Self { name: name.into(), size, pixel_aspect: PixelAspect::SQUARE, slots }
    }
}

impl Platform {
    /// A pack of one's own.
    ///
    /// # Errors
    /// If there is no mode, two have one name, or a slot points past the palette.
    pub fn new(
        name: impl Into<String>,
        palette: Vec<Color>,
        modes: Vec<PlatformMode>,
    ) -> Result<Self, PlatformError> {
        if modes.is_empty() {
            return Err(PlatformError::NoModes);
        }
        let mut names = std::collections::BTreeSet::new();
        if let Some(mode) = modes.iter().find(|mode| !names.insert(&mode.name)) {
            return Err(PlatformError::RepeatedMode(mode.name.clone()));
        }
        let mut platform = Self { name: name.into(), palette: Vec::new(), modes };
        platform.set_palette(palette)?;
        Ok(platform)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The machine's colours, by their hardware numbers.
    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// The colours, to change in place.
    pub fn palette_mut(&mut self) -> &mut [Color] {
        &mut self.palette
    }

    /// Replaces the palette.
    ///
    /// # Errors
    /// If a slot would point past it.
    pub fn set_palette(&mut self, palette: Vec<Color>) -> Result<(), PlatformError> {
        self.modes.iter().flat_map(|mode| &mode.slots).try_for_each(|&color| check_color(color, &palette))?;
        self.palette = palette;
        Ok(())
    }

    /// Its modes, of which there is at least one.
    pub fn modes(&self) -> &[PlatformMode] {
        &self.modes
    }

    /// The mode of this name or, failing that, the first that differs only in letter case, blanks,
    /// hyphens, underscores or the spelling of "colour".
    pub fn mode(&self, name: &str) -> Option<&PlatformMode> {
        self.find(name).ok().map(|index| &self.modes[index])
    }

    /// Points a slot at a position in the palette, or makes it see-through with `None`.
    ///
    /// # Errors
    /// If there is no such mode, slot or colour.
    pub fn set_slot(&mut self, mode: &str, slot: Ink, color: Option<usize>) -> Result<(), PlatformError> {
        let mode = self.find(mode)?;
        check_color(color, &self.palette)?;
        *self.modes[mode].slots.get_mut(slot.0 as usize).ok_or(PlatformError::UnknownSlot(slot))? = color;
        Ok(())
    }

    /// How a drawing in this mode is shown.
    ///
    /// # Errors
    /// If there is no such [`mode`](Self::mode).
    pub fn coloring(&self, mode: &str) -> Result<Coloring, PlatformError> {
        let mode = &self.modes[self.find(mode)?];
        let colors = mode.slots.iter().map(|slot| slot.map_or(Color::CLEAR, |color| self.palette[color]));
        Ok(Coloring::indexed(colors).with_pixel_aspect(mode.pixel_aspect))
    }

    fn find(&self, name: &str) -> Result<usize, PlatformError> {
        let (names, folded) = (|| self.modes.iter().map(|mode| &mode.name), fold(name));
        let exact = names().position(|known| known == name);
        exact
            .or_else(|| names().position(|known| fold(known) == folded))
            .ok_or_else(|| PlatformError::UnknownMode(name.into()))
    }
}

fn fold(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "").replace("colour", "color").replace("grey", "gray")
}

fn check_color(color: Option<usize>, palette: &[Color]) -> Result<(), PlatformError> {
    color
        .filter(|&color| color >= palette.len())
        .map_or(Ok(()), |color| Err(PlatformError::UnknownColor(color)))
}

/// Why a [`Platform`] cannot be made, changed or used.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlatformError {
    /// It would have no modes.
    NoModes,
    /// Two modes have this name.
    RepeatedMode(String),
    /// No mode has this name.
    UnknownMode(String),
    /// The mode has no such slot.
    UnknownSlot(Ink),
    /// A slot would point at this position, which is past the palette's end.
    UnknownColor(usize),
}

impl fmt::Display for PlatformError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoModes => f.write_str("a platform needs at least one mode"),
            Self::RepeatedMode(name) => write!(f, "two modes are named `{}`", name.escape_debug()),
            Self::UnknownMode(name) => write!(f, "the platform has no mode `{}`", name.escape_debug()),
            Self::UnknownSlot(Ink(slot)) => write!(f, "the mode has no slot {slot}"),
            Self::UnknownColor(color) => {
                write!(f, "a slot needs colour {color}, which the palette does not have")
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for PlatformError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PlatformError {}
