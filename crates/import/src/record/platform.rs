//! Our own format for a user's platform pack.

use std::collections::BTreeSet;

use sprigg_diagnostic::{Diagnostic, Report, Text};
use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Drawing, PixelAspect, Platform, PlatformError, PlatformMode};
use sprigg_source::Limits;

use super::checker::{Checker, Node, Path};
use crate::codes;

/// Reads a platform pack. `name` is how problems show the file.
///
/// ```
/// let file = br##"{
///     "version": "1.0",
///     "name": "Pocket LCD",
///     "colors": ["#c7f0d8", "#43523d"],
///     "modes": [{ "name": "Mono", "size": [16, 16], "slots": [null, 1] }]
/// }"##;
/// let platform = sprigg_import::read_platform("lcd.json", file, &Default::default())?;
/// assert_eq!(platform.modes()[0].slots, [None, Some(1)]);
/// # Ok::<(), sprigg_diagnostic::Report>(())
/// ```
///
/// # Errors
/// With every problem found, up to [`Limits::problems_per_file`].
pub fn read_platform(name: &str, bytes: &[u8], limits: &Limits) -> Result<Platform, Report> {
    limits.check_file(bytes.len() as u64).map_err(|exceeded| Diagnostic::from(exceeded).in_file(name))?;
    Checker::run(&Text::decode(name, bytes)?, limits, platform)
}

fn platform(checker: &mut Checker<'_>, root: Node<'_>) -> Option<Platform> {
    // Another version's fields would only be noise.
    if let Some(node) =
        root.value.member("version").map(|value| Node { value, path: Path::Key(&Path::Root, "version") })
    {
        let known = node.value.string().filter(|version| version == "1.0");
        checker.expect(node, known, "the version `\"1.0\"`")?;
    }
    let object = checker.closed_object(root, &["$schema", "version", "name", "colors", "modes"])?;
    checker.required(&object, "version", |_, _| Some(()));
    object.get("$schema").and_then(|node| text(checker, node));
    let name = checker.required(&object, "name", text);
    let palette = checker.required(&object, "colors", |checker, node| {
        checker.list(node, "colour", |checker, _, node| {
            checker.expect(
                node,
                node.value.string().and_then(|hex| color(&hex)),
                "`\"#rrggbb\"` or `\"#rrggbbaa\"`",
            )
        })
    });
    let colors = object.get("colors").and_then(|node| node.value.items()).map(Iterator::count);
    let mut names = BTreeSet::new();
    let modes = checker.required(&object, "modes", |checker, node| {
        checker.list(node, "mode", |checker, _, node| mode(checker, node, colors, &mut names))
    });
    Platform::new(name?, palette?, modes?)
        .map_or_else(|error| checker.refuse(root, codes::INVALID_PLATFORM, error), Some)
}

fn mode(
    checker: &mut Checker<'_>,
    node: Node<'_>,
    colors: Option<usize>,
    names: &mut BTreeSet<String>,
) -> Option<PlatformMode> {
    let object = checker.closed_object(node, &["name", "size", "pixel_aspect", "slots"])?;
    let name = checker.required(&object, "name", |checker, node| match text(checker, node)? {
        name if names.insert(name.clone()) => Some(name),
        name => checker.refuse(node, codes::INVALID_PLATFORM, PlatformError::RepeatedMode(name)),
    });
    let size = checker.required(&object, "size", |checker, node| pair(checker, node, Drawing::MAX_SIDE));
    let pixel_aspect = object.get("pixel_aspect").map_or(Some(PixelAspect::SQUARE), |node| {
        pair(checker, node, PixelAspect::MAX_SIDE)
            .and_then(|pixel| PixelAspect::new(pixel.width, pixel.height))
    });
    let slots = checker.required(&object, "slots", |checker, node| {
        checker.list(node, "slot", |checker, _, node| {
            if node.value.is_null() {
                return Some(None);
            }
            let color = checker.expect(node, node.value.whole(), "a position in `colors`, or null")? as usize;
            if colors.is_some_and(|colors| color >= colors) {
                return checker.refuse(node, codes::INVALID_PLATFORM, PlatformError::UnknownColor(color));
            }
            Some(Some(color))
        })
    });
    let mut mode = PlatformMode::new(name?, size?, []);
    mode.pixel_aspect = pixel_aspect?;
    mode.slots = slots?;
    Some(mode)
}

fn text(checker: &mut Checker<'_>, node: Node<'_>) -> Option<String> {
    checker.expect(node, node.value.string().filter(|text| !text.is_empty()), "a string that is not empty")
}

fn pair(checker: &mut Checker<'_>, node: Node<'_>, most: u32) -> Option<PixelSize> {
    match checker.list(node, "number", |checker, _, node| checker.whole(node, 1..=most))?[..] {
        [width, height] => Some(PixelSize::new(width, height)),
        _ => checker.refuse(node, codes::MALFORMED_JSON, "expected two numbers: a width and a height"),
    }
}

fn color(text: &str) -> Option<Color> {
    let digits =
        text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let value = u32::from_str_radix(digits, 16).ok()?;
    match digits.len() {
        6 => Some((value << 8 | 0xff).to_be_bytes().into()),
        8 => Some(value.to_be_bytes().into()),
        _ => None,
    }
}
