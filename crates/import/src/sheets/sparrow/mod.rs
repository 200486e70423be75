//! The XML atlases of Sparrow and Starling, which Flixel, Adobe Animate and Kenney's packs use too.

use std::collections::HashMap;

use roxmltree::Node;
use sprigg_diagnostic::{Diagnostic, Text, quote};
use sprigg_grid::{PixelRect, PixelSize};

use super::regions::{self, Page, Region, malformed, number, numbered};
use super::{Imported, Job};
use crate::{codes, locate, xml};

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = job.text(bytes)?;
    let document = job.check(xml::parse(&text, job.limits))?;
    let root = document.root_element();
    if !root.has_tag_name("TextureAtlas") {
        let problem = Diagnostic::new(codes::NOT_A_SHEET, "this XML is not a sprite sheet");
        let advice = "a Sparrow or Starling atlas starts with `<TextureAtlas>`";
        return job.check(Err(problem.with_advice(advice).at(&text, xml::opening(root))));
    }
    let elements = root.children().filter(|child| child.has_tag_name("SubTexture"));
    let mut regions: Vec<_> = elements.filter_map(|element| region(job, &text, element)).collect();

    // Adobe Animate gives the pivot of a whole animation on its first frame.
    let pivots = regions.iter().rev().filter_map(|it| Some((it.step.clone()?.0, it.pivot?)));
    let pivots: HashMap<_, _> = pivots.collect();
    for region in &mut regions {
        region.pivot = region.pivot.or_else(|| pivots.get(&region.step.as_ref()?.0).copied());
    }

    // Starling never reads `imagePath`, so it goes stale: a renamed copy still names the original's image.
    let has_namesake = job.search(None).run(&[], &locate::namesakes(job.path)).is_ok();
    let image = root.attribute("imagePath").filter(|_| !has_namesake).map(String::from);
    regions::sheet(job, &text, &[Page { place: xml::opening(root), image, regions, ..Page::default() }])
}

fn region(job: &mut Job<'_>, text: &Text, element: Node<'_, '_>) -> Option<Region> {
    let place = xml::opening(element);
    let name = job.check(
        element.attribute("name").ok_or_else(|| malformed(text, &place, "this frame has no `name`")),
    )?;
    let mut value = |key: &str, least: f64| {
        let attribute = element.attribute_node(key).filter(|it| !it.value().trim().is_empty())?;
        job.check(number(attribute.value()).filter(|value| *value >= least).ok_or_else(|| {
            let what = if least == 0.0 { "a number from 0 up" } else { "a number" };
            malformed(
                text,
                &attribute.range(),
                format!("`{key}` should be {what}, not {}", quote(attribute.value())),
            )
        }))
    };
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| value(key, 0.0).unwrap_or(0.0) as u32);
    let [left, top, across, down] =
        ["frameX", "frameY", "frameWidth", "frameHeight"].map(|key| value(key, f64::MIN).unwrap_or(0.0));
    let pivot = ["pivotX", "pivotY"].map(|key| value(key, f64::MIN));
    let [is_turned, flip_x, flip_y] = ["rotated", "flipX", "flipY"]
        .map(|key| element.attribute(key).is_some_and(|it| it == "1" || it.eq_ignore_ascii_case("true")));

    let mut region = Region {
        place,
        name: name.into(),
        rect: PixelRect::new(x, y, width, height),
        is_turned,
        mirror: if is_turned { [flip_y, flip_x] } else { [flip_x, flip_y] },
        pivot: pivot.iter().any(Option::is_some).then(|| pivot.map(Option::unwrap_or_default)),
        step: numbered(name),
        ..Region::default()
    };
    // A flip mirrors the whole canvas.
    let (size, canvas) = (region.upright_size(), PixelSize::new(across as u32, down as u32));
    let start = |margin: f64, is_flipped: bool, length: u32, side: u32| {
        let start = (-margin).floor() as i64;
        if is_flipped { i64::from(side) - i64::from(length) - start } else { start }
    };
    let offset =
        [start(left, flip_x, size.width, canvas.width), start(top, flip_y, size.height, canvas.height)];
    region.trim = Some((offset, canvas));
    Some(region)
}
