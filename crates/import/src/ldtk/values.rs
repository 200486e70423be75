//! The small values that all parts of a project have.

use sprigg_diagnostic::Diagnostic;
use sprigg_grid::PixelSize;
use sprigg_pixels::Color;

use crate::codes;
use crate::json::{Node, Object};

/// What links a definition to its uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Uid(pub(super) u32);

pub(super) fn uid(node: &Node) -> Option<Uid> {
    node.unsigned().map(Uid)
}

pub(super) fn refuse<T>(at: &Node, message: impl Into<String>) -> Option<T> {
    at.refuse(codes::INVALID_LDTK, message, "save the project again from LDtk, or mend this place")
}

/// Reports something that is read all the same. The message says how.
pub(super) fn warn(at: &Node, message: impl Into<String>, advice: &str) {
    at.report(Diagnostic::new(codes::ODD_LDTK, message).with_advice(advice));
}

/// A name is copied to each of its uses, so it must be short.
pub(super) fn name(node: &Node) -> Option<String> {
    const LONGEST: usize = 255;
    node.string().and_then(|name| {
        if name.len() <= LONGEST { Some(name) } else { node.expected("a name of at most 255 bytes") }
    })
}

pub(super) fn names(owner: &Object, key: &str) -> Vec<String> {
    owner.list(key).iter().filter_map(name).collect()
}

/// A number that geometry will be done with.
pub(super) fn measure(node: &Node) -> Option<f32> {
    node.as_number()
        .filter(|it| it.abs() < 1e9)
        .map(|it| it as f32)
        .or_else(|| node.expected("a number under a billion"))
}

pub(super) fn fraction(node: &Node) -> Option<f32> {
    measure(node).map(|it| it.clamp(0.0, 1.0))
}

pub(super) fn several<T, const N: usize>(node: &Node, read: fn(&Node) -> Option<T>) -> Option<[T; N]> {
    let items: Vec<_> = node.array()?.iter().map(read).collect::<Option<_>>()?;
    items.try_into().ok().or_else(|| node.expected(&format!("{N} numbers")))
}

pub(super) fn size(owner: &Object) -> Option<PixelSize> {
    Some(PixelSize::new(owner.need("pxWid")?.unsigned()?, owner.need("pxHei")?.unsigned()?))
}

pub(super) fn color(node: &Node) -> Option<Color> {
    let text = node.string()?;
    let digits = text.strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
    let value =
        digits.and_then(|it| u32::from_str_radix(it, 16).ok()).or_else(|| node.expected("`#rrggbb`"))?;
    let [_, r, g, b] = value.to_be_bytes();
    Some(Color::rgb(r, g, b))
}

/// One of some words. The first stands for one that is absent, or of a later LDtk.
pub(super) fn choice<T: Copy>(owner: &Object, key: &str, known: &[(&str, T)]) -> T {
    let found = owner.get(key).and_then(|node| {
        let word = node.string()?;
        known.iter().find(|it| it.0 == word).or_else(|| {
            warn(
                node,
                format!("this `{key}` is unknown, and is taken as `{}`", known[0].0),
                "choose another in LDtk",
            );
            None
        })
    });
    found.unwrap_or(&known[0]).1
}
