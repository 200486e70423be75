//! Animated GIF and PNG files as sheets.

use std::time::Duration;

use image::AnimationDecoder;
use png::{BlendOp, DisposeOp};
use proptest::prelude::*;
use sprigg_diagnostic::Report;
use sprigg_grid::PixelSize;
use sprigg_import::{FormatId, GridOptions, ImportedSheet, SheetOptions, codes, measure_image, read_sheet};
use sprigg_pixels::Color;
use sprigg_sheet::FrameIndex;
use sprigg_source::{Limits, Memory};

fn read_with(file: &[u8], options: &SheetOptions, limits: &Limits) -> Result<ImportedSheet, Report> {
    read_sheet(&Memory::new().with("a_1.gif", file.to_vec()), "a_1.gif", options, limits)
}

fn read(file: &[u8]) -> Result<ImportedSheet, Report> {
    read_with(file, &SheetOptions::default(), &Limits::default())
}

fn frames(imported: &ImportedSheet) -> Vec<Vec<u8>> {
    let frames = (0..imported.sheet.frames().len() as u32).map(FrameIndex);
    frames.map(|frame| imported.frame_image(frame).unwrap().into_bytes()).collect()
}

fn millis(imported: &ImportedSheet) -> Vec<u128> {
    imported.sheet.timeline().unwrap().steps().map(|step| step.duration.as_millis()).collect()
}

/// A GIF of 4 x 4, in black, red, green and blue.
fn gif(repeat: Option<gif::Repeat>, patches: impl IntoIterator<Item = gif::Frame<'static>>) -> Vec<u8> {
    let mut encoder =
        gif::Encoder::new(Vec::new(), 4, 4, &[0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    patches.into_iter().for_each(|patch| encoder.write_frame(&patch).unwrap());
    encoder.into_inner().unwrap()
}

/// Frames of red, green and blue, for 70 ms, no time and 10 ms.
fn colors(repeat: Option<gif::Repeat>) -> Vec<u8> {
    let frame =
        |(ink, delay)| gif::Frame { delay, ..gif::Frame::from_indexed_pixels(4, 4, vec![ink; 16], None) };
    gif(repeat, [(1, 7), (2, 0), (3, 1)].map(frame))
}

#[test]
fn a_gif_keeps_its_times_and_its_count_of_plays() {
    let looping = read(&colors(Some(gif::Repeat::Infinite))).unwrap();
    assert_eq!((looping.format, millis(&looping)), (FormatId("animated-image"), vec![70, 100, 10]));
    assert!(looping.sheet.clips().is_empty() && looping.warnings.is_empty());
    for (repeat, plays) in [(None, 1), (Some(gif::Repeat::Finite(2)), 3)] {
        let sheet = read(&colors(repeat)).unwrap().sheet;
        assert_eq!(
            sheet.clip("play").unwrap().timeline().total_duration(),
            Some(Duration::from_millis(180) * plays)
        );
    }
}

fn patch() -> impl Strategy<Value = gif::Frame<'static>> {
    let place = (0..5_u16, 0..5_u16, 1..6_u16, 1..6_u16);
    (place, prop::collection::vec(0..4_u8, 25), 0..4_u8, any::<(bool, bool)>()).prop_map(
        |((left, top, width, height), mut inks, disposal, (has_holes, interlaced))| {
            inks.truncate((width * height).into());
            let frame = gif::Frame::from_indexed_pixels(width, height, inks, has_holes.then_some(0));
            gif::Frame {
                left,
                top,
                interlaced,
                dispose: gif::DisposalMethod::from_u8(disposal).unwrap(),
                ..frame
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(15), ..ProptestConfig::default() })]

    #[test]
    fn a_gifs_frames_are_those_of_a_second_player(patches in prop::collection::vec(patch(), 2..7)) {
        let file = gif(None, patches);
        let player = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(&file)).unwrap();
        let expected: Vec<_> = player.into_frames().map(|frame| frame.unwrap().into_buffer().into_raw()).collect();
        prop_assert_eq!(frames(&read(&file).unwrap()), expected);
    }
}

const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);
const MIST: Color = Color::rgba(0, 0, 255, 51);

/// A canvas of 2 x 1 that plays twice at 60 frames a second. Its still picture, which is no frame, is white.
fn apng(depth: png::BitDepth) -> Vec<u8> {
    let patches: [(u32, &[Color], _, _); 5] = [
        (0, &[RED, RED], BlendOp::Source, DisposeOp::None),
        (0, &[MIST], BlendOp::Over, DisposeOp::Background),
        (0, &[GREEN, Color::CLEAR], BlendOp::Over, DisposeOp::Previous),
        (1, &[Color::CLEAR], BlendOp::Over, DisposeOp::None),
        (1, &[MIST], BlendOp::Source, DisposeOp::None),
    ];
    let samples = |colors: &[Color]| -> Vec<u8> {
        colors
            .iter()
            .flat_map(|&color| <[u8; 4]>::from(color))
            .flat_map(|sample| vec![sample; depth as usize / 8])
            .collect()
    };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(depth);
    encoder.set_animated(5, 2).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    encoder.set_frame_delay(1, 60).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&samples(&[Color::WHITE; 2])).unwrap();
    for (x, colors, blend, disposal) in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(colors.len() as u32, 1).unwrap();
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(disposal).unwrap();
        writer.write_image_data(&samples(colors)).unwrap();
    }
    writer.finish().unwrap();
    file
}

#[test]
fn an_apng_is_blended_and_disposed_of_as_its_specification_says() {
    let clear = Color::CLEAR;
    let expected = [[RED, RED], [Color::rgb(204, 0, 51), RED], [GREEN, RED], [clear, RED], [clear, MIST]];
    for depth in [png::BitDepth::Eight, png::BitDepth::Sixteen] {
        let imported = read(&apng(depth)).unwrap();
        assert_eq!(frames(&imported), expected.map(|frame| frame.map(<[u8; 4]>::from).concat()), "{depth:?}");
        assert_eq!(millis(&imported), [17, 16, 17, 17, 16]);
        assert_eq!(imported.sheet.clip("play").unwrap().plays().map(u32::from), Some(2));
    }
}

#[test]
fn the_limits_are_checked_before_any_frame_is_decoded() {
    // Reaching the damage in the last frame would give another error.
    for (file, count, pixels) in [(colors(None), 3, 48), (apng(png::BitDepth::Eight), 5, 10)] {
        assert_eq!(measure_image("a", &file, &Limits::default()).unwrap().frames, count);
        let damaged = &file[..file.len() - if count == 3 { 6 } else { 30 }];
        assert_eq!(read(damaged).unwrap_err().codes(), [codes::BROKEN_IMAGE]);
        let (mut short, mut small) = (Limits::default(), Limits::default());
        (short.sheet_frames, small.sheet_pixels) = (u64::from(count) - 1, pixels - 1);
        for limits in [short, small] {
            let report = read_with(damaged, &SheetOptions::default(), &limits).unwrap_err();
            assert_eq!(report.codes(), [sprigg_source::codes::LIMIT_EXCEEDED]);
        }
    }
}

#[test]
fn an_animation_that_is_cut_short_within_a_frame_is_refused() {
    let (gif, apng) = (colors(None), apng(png::BitDepth::Eight));
    assert_eq!(frames(&read(&gif[..gif.len() - 1]).unwrap()).len(), 3);
    for cut in (gif.len() - 16..gif.len() - 2)
        .map(|length| &gif[..length])
        .chain((60..apng.len() - 12).map(|length| &apng[..length]))
    {
        assert_eq!(
            read(cut).map(|it| frames(&it).len()).map_err(|it| it.codes()),
            Err(vec![codes::BROKEN_IMAGE]),
            "{}",
            cut.len()
        );
    }
}

#[test]
fn a_grid_or_a_sequence_takes_the_first_frame_and_says_so() {
    let (mut grid, mut sequence) = (SheetOptions::default(), SheetOptions::default());
    (grid.grid, sequence.sequence) = (Some(GridOptions::new(PixelSize::new(2, 2))), true);
    for (options, count) in [(grid, 4), (sequence, 1)] {
        let imported = read_with(&colors(None), &options, &Limits::default()).unwrap();
        assert_eq!((frames(&imported).len(), &frames(&imported)[0][..4]), (count, &[255, 0, 0, 255][..]));
        assert_eq!(imported.warnings.codes(), [codes::DROPPED_FRAMES]);
        assert!(imported.refuse_losses().unwrap_err().has_errors());
    }
}

#[cfg(feature = "webp")]
#[test]
fn a_webp_that_has_frames_but_says_it_is_still_is_refused() {
    let files = Memory::new().with("a.webp", &include_bytes!("../fixtures/frames-in-a-still.webp")[..]);
    let (options, limits) = Default::default();
    assert!(read_sheet(&files, "a.webp", &options, &limits).is_err());
}
