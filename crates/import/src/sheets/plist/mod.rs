//! The property lists of cocos2d, in its formats 0 to 3.

mod dictionary;

use sprigg_diagnostic::{Diagnostic, quote};
use sprigg_grid::{PixelRect, PixelSize};

use self::dictionary::Dictionary;
use super::regions::{self, Page, Region, malformed, numbered};
use super::{Imported, Job};
use crate::{codes, xml};

pub(crate) fn read(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = job.text(bytes)?;
    let document = job.check(xml::parse(&text, job.limits))?;
    let root = Dictionary {
        text: &text,
        node: document.root_element().first_element_child().unwrap_or(document.root_element()),
    };
    let Some(frames) = root.dictionary("frames") else {
        let what =
            if root.get("emitterType").is_some() { "a particle system" } else { "some other property list" };
        let problem = Diagnostic::new(codes::NOT_A_SHEET, format!("this is {what}, and not a sprite sheet"));
        return job.check(Err(problem.with_advice("a cocos2d atlas has `frames`").at(&text, root.place())));
    };
    let metadata = root.dictionary("metadata").unwrap_or(root);
    let format = job.check(metadata.numbers("format"))?.map_or(0.0, |[format]| format);
    if ![0.0, 1.0, 2.0, 3.0].contains(&format) {
        return job.check(Err(malformed(
            &text,
            &metadata.place(),
            format!("the format is {format}, and not 0 to 3"),
        )));
    }

    let image = metadata.get("textureFileName");
    let mut page = Page {
        place: image.map_or(root.place(), xml::opening),
        image: image.and_then(|it| it.text()).map(String::from),
        size: metadata.numbers("size").ok().flatten().map(size),
        is_premultiplied: metadata.is_true("premultiplyAlpha"),
        ..Page::default()
    };
    for (name, node) in frames.entries() {
        let fields = Dictionary { text: &text, node };
        let Some(region) = job.check(region(name, fields, format as u8)) else { continue };
        let aliases = fields.get("aliases").into_iter().flat_map(|it| it.children());
        let aliases = aliases.filter(roxmltree::Node::is_element).filter_map(|it| it.text());
        page.is_polygons |= fields.get("vertices").is_some();
        page.regions.push(region.clone());
        page.regions.extend(aliases.map(|name| Region {
            name: name.into(),
            step: numbered(name),
            ..region.clone()
        }));
    }
    regions::sheet(job, &text, &[page])
}

fn region(name: &str, fields: Dictionary<'_>, format: u8) -> Result<Region, Diagnostic> {
    let lacks = |key: &str| {
        malformed(fields.text, &fields.place(), format!("the frame {} has no `{key}`", quote(name)))
    };
    let single = |key| fields.numbers(key).map(|found| found.map_or(0.0, |[value]| value));
    let ([x, y, width, height], offset, canvas, is_turned) = if format == 0 {
        let rect = [
            single("x")?,
            single("y")?,
            fields.numbers("width")?.map(|[it]| it).ok_or_else(|| lacks("width"))?,
            single("height")?,
        ];
        let canvas = [single("originalWidth")?.abs(), single("originalHeight")?.abs()];
        (rect, [single("offsetX")?, single("offsetY")?], canvas, false)
    } else {
        let [rect, offset, canvas, turn] = if format == 3 {
            ["textureRect", "spriteOffset", "spriteSourceSize", "textureRotated"]
        } else {
            ["frame", "offset", "sourceSize", "rotated"]
        };
        let [x, y, width, height] = fields.numbers(rect)?.ok_or_else(|| lacks(rect))?;
        let [width, height] =
            fields.numbers("spriteSize")?.filter(|_| format == 3).unwrap_or([width, height]);
        let [offset, canvas] =
            [fields.numbers(offset)?, fields.numbers(canvas)?].map(Option::unwrap_or_default);
        ([x, y, width, height], offset, canvas, format > 1 && fields.is_true(turn))
    };
    if [x, y, width, height].iter().any(|&it| it < 0.0) {
        return Err(malformed(
            fields.text,
            &fields.place(),
            format!("the frame {} has a negative place or size", quote(name)),
        ));
    }
    // The offset runs from the canvas's centre to the picture's, with y up.
    let corner = [(canvas[0] - width) / 2.0 + offset[0], (canvas[1] - height) / 2.0 - offset[1]];
    let PixelSize { width, height } = size(if is_turned { [height, width] } else { [width, height] });
    Ok(Region {
        place: fields.place(),
        name: name.into(),
        rect: PixelRect::new(x as u32, y as u32, width, height),
        is_turned,
        trim: Some((corner.map(|it| it.floor() as i64), size(canvas))),
        // An anchor is a fraction of the canvas, from its bottom left.
        pivot: fields
            .numbers("anchor")?
            .filter(|_| canvas[0] > 0.0)
            .map(|[x, y]| [x * canvas[0], (1.0 - y) * canvas[1]]),
        step: numbered(name),
        ..Region::default()
    })
}

const fn size([width, height]: [f64; 2]) -> PixelSize {
    PixelSize::new(width as u32, height as u32)
}
