//! The formats that become sheets.

use std::hint::black_box;
use std::num::NonZeroU16;
use std::time::Duration;

use sprigg::import::{SheetOptions, read_platform, read_record, read_sheet};
use sprigg::pixels::ByteOrder;
use sprigg::sheet::FrameIndex;
use sprigg::source::Limits;

use crate::exercise::{self, accepted};
use crate::mend;
use crate::tree::{is_sampled, limits, tree};

pub(crate) fn aseprite(input: &[u8]) -> bool {
    // Some inputs go in as they are, for the checks that mending would pass.
    if input.len() % 4 == 1 {
        read("main.aseprite", input, &SheetOptions::default());
    }
    mend::aseprite(input).is_some_and(|file| with_options("main.aseprite", &file))
}

pub(crate) fn atlas_json(input: &[u8]) -> bool {
    with_options("main.json", input)
}

pub(crate) fn libgdx(input: &[u8]) -> bool {
    with_options("main.atlas", input)
}

pub(crate) fn plist(input: &[u8]) -> bool {
    with_options("main.plist", input)
}

pub(crate) fn sparrow(input: &[u8]) -> bool {
    with_options("main.xml", input)
}

pub(crate) fn webp(input: &[u8]) -> bool {
    with_options("main.webp", input)
}

pub(crate) fn fofrm(input: &[u8]) -> bool {
    with_options("main.fofrm", input)
}

/// Also palettes and split sets, as further files of the input.
pub(crate) fn frm(input: &[u8]) -> bool {
    with_options(if input.windows(4).any(|it| it == b".fr1") { "main.fr0" } else { "main.frm" }, input)
}

pub(crate) fn record(input: &[u8]) -> bool {
    let Some(record) = accepted(read_record("main.json", input, &limits())) else { return false };
    let again = read_record("again.json", record.to_json().as_bytes(), &Limits::default());
    assert_eq!(again.expect("what was written should be read"), record);
    with_options("main.json", input)
}

pub(crate) fn platform(input: &[u8]) -> bool {
    const RECORD: &[u8] =
        br#"{"w": 3, "h": 1, "frames": [{"layers": [{"pixels": [0, 1, null], "visible": true}]}]}"#;
    let mut options = SheetOptions::default();
    options.platform = accepted(read_platform("platform.json", input, &limits()));
    options.encoding = Some(sprigg::pixels::PixelEncoding::Indexed);
    options.platform.is_some() && read("main.json", RECORD, &options)
}

fn with_options(path: &str, input: &[u8]) -> bool {
    let is_accepted = read(path, input, &SheetOptions::default());
    if is_accepted && is_sampled(input) {
        exercise::import(tree(path, input), "sprites", path);
    }
    if input.len() % 3 == 1 {
        let mut options = SheetOptions::default();
        (options.allow_missing_images, options.cycle_colors) = (true, true);
        options.frame_duration = Some(Duration::from_millis(7));
        options.byte_order = ByteOrder::Abgr;
        if input.len() % 2 == 1 {
            options.directions = NonZeroU16::new(8);
            options.layers = Some(vec!["group/member".into(), "tiles".into()]);
        }
        read(path, input, &options);
    }
    is_accepted
}

fn read(path: &str, input: &[u8], options: &SheetOptions) -> bool {
    let Some(imported) = accepted(read_sheet(&tree(path, input), path, options, &limits())) else {
        return false;
    };
    exercise::report(&imported.warnings);
    exercise::sheet(&imported.sheet);
    black_box([0, 1].map(|frame| imported.frame_image(FrameIndex(frame))));
    true
}
