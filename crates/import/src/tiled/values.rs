//! Attributes as numbers, switches and colours. Each getter gives `None` for one that is absent or blank, and
//! for one that is wrong, which it reports.

use sprigg_diagnostic::quote;
use sprigg_grid::PixelSize;
use sprigg_pixels::Color;

use super::Job;
use super::syntax::Element;

impl Job<'_> {
    pub(super) fn unsigned(&mut self, element: &Element, name: &str) -> Option<u32> {
        self.parsed(element, name, "a whole number from 0 to 4294967295", whole)
    }

    pub(super) fn signed(&mut self, element: &Element, name: &str) -> Option<i32> {
        self.parsed(element, name, "a whole number from -2147483648 to 2147483647", whole)
    }

    pub(super) fn number(&mut self, element: &Element, name: &str) -> Option<f64> {
        self.parsed(element, name, "a number", number)
    }

    pub(super) fn float(&mut self, element: &Element, name: &str, default: f32) -> f32 {
        self.parsed(element, name, "a number", float).unwrap_or(default)
    }

    pub(super) fn switch(&mut self, element: &Element, name: &str, default: bool) -> bool {
        self.parsed(element, name, "`0`, `1`, `true` or `false`", boolean).unwrap_or(default)
    }

    /// A bad colour is only a warning, as Tiled goes on without it.
    pub(super) fn color(&mut self, element: &Element, name: &str) -> Option<Color> {
        let scalar = element.filled(name)?;
        let found = color(scalar.value.trim());
        if found.is_none() {
            let message = format!("{} is not a colour, so `{name}` is ignored", quote(&scalar.value));
            self.warn(&scalar.place, message, "write `#RRGGBB` or `#AARRGGBB`");
        }
        found
    }

    /// One of some words. Later versions of Tiled may add others, so an unknown one is only a warning.
    pub(super) fn choice<T: Copy>(
        &mut self,
        element: &Element,
        name: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let scalar = element.filled(name)?;
        let found = choices.iter().find(|(word, _)| *word == scalar.value.trim());
        if found.is_none() {
            let words: Vec<_> = choices.iter().map(|(word, _)| format!("`{word}`")).collect();
            let message = format!("{} is not a known `{name}`, so it is ignored", quote(&scalar.value));
            self.warn(&scalar.place, message, &format!("write one of {}", words.join(", ")));
        }
        found.map(|&(_, choice)| choice)
    }

    /// A whole number that must be there.
    pub(super) fn required(&mut self, element: &Element, name: &str) -> Option<u32> {
        if element.filled(name).is_none() {
            return self.refuse(&element.place, format!("this {} has no `{name}`", element.name));
        }
        self.unsigned(element, name)
    }

    /// `tilewidth` and `tileheight`, which must be there and above 0.
    pub(super) fn tile_size(&mut self, element: &Element) -> Option<PixelSize> {
        let [width, height] = ["tilewidth", "tileheight"].map(|name| match self.required(element, name)? {
            0 => self.refuse(element.place_of(name), format!("`{name}` must be at least 1")),
            side => Some(side),
        });
        Some(PixelSize::new(width?, height?))
    }

    pub(super) fn parsed<T>(
        &mut self,
        element: &Element,
        name: &str,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let scalar = element.filled(name)?;
        parse(scalar.value.trim()).or_else(|| {
            self.refuse(&scalar.place, format!("`{name}` should be {what}, not {}", quote(&scalar.value)))
        })
    }
}

/// Scripts write `16.0`, and some JSON writers `2.147483649e9`.
pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let rounded = || number(text).filter(|value| value.fract() == 0.0 && value.abs() < 9e18);
    text.parse().ok().or_else(|| rounded().map(|value| value as i64))?.try_into().ok()
}

/// A tile's global id with its flags, which programs with no unsigned numbers write as negative.
pub(super) fn gid(text: &str) -> Option<u32> {
    whole(text).or_else(|| whole(text).map(i32::cast_unsigned))
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

pub(super) fn float(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.is_finite())
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// Alpha comes first, and the `#` may be left out.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    let [a, r, g, b] = value.to_be_bytes();
    match digits.len() {
        3 => Some(Color::rgb(g * 17, (b >> 4) * 17, (b & 15) * 17)),
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}
