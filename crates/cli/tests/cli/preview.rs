use std::fs::{self, File};
use std::io::BufReader;

use sprigg::grid::{PixelPoint, PixelSize};
use sprigg::pixels::{Color, Image};

use crate::picture;
use crate::sheets::{INKS, cat, cat_frame, save};
use crate::tree::Tree;

/// An animation as a decoder sees it.
struct Played {
    pictures: Vec<Image>,
    millis: Vec<u32>,
    /// 0 is for ever.
    plays: u32,
}

fn gif(tree: &Tree, arguments: &str) -> Played {
    tree.run(&format!("preview {arguments} --out out.gif"), 0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(tree.folder().join("out.gif")).unwrap()).unwrap();
    let size = PixelSize::new(decoder.width().into(), decoder.height().into());
    let (mut pictures, mut millis) = (Vec::new(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Background);
        pictures.push(Image::from_bytes(size, frame.buffer.to_vec()).unwrap());
        millis.push(u32::from(frame.delay) * 10);
    }
    let plays = if let gif::Repeat::Finite(again) = decoder.repeat() { u32::from(again) + 1 } else { 0 };
    Played { pictures, millis, plays }
}

fn apng(tree: &Tree, arguments: &str) -> Played {
    tree.run(&format!("preview {arguments} --out out.apng"), 0);
    let file = BufReader::new(File::open(tree.folder().join("out.apng")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    let size = PixelSize::new(reader.info().width, reader.info().height);
    let (pictures, millis) = (0..control.num_frames)
        .map(|_| {
            let mut image = Image::filled(size, Color::CLEAR);
            reader.next_frame(image.bytes_mut()).unwrap();
            let frame = reader.info().frame_control.unwrap();
            assert_eq!(frame.blend_op, png::BlendOp::Source);
            (image, u32::from(frame.delay_num) * 1000 / u32::from(frame.delay_den))
        })
        .unzip();
    Played { pictures, millis, plays: control.num_plays }
}

fn contact_sheet(tree: &Tree, arguments: &str) -> Image {
    tree.run(&format!("preview {arguments} --out out.png"), 0);
    picture(&tree.folder().join("out.png"))
}

fn pixels_of(image: &Image, color: Color) -> usize {
    image.pixels().filter(|&pixel| pixel == color).count()
}

#[test]
fn an_apng_keeps_every_pixel_and_millisecond() {
    let played = apng(&cat(), "cat.json --clip purr");
    assert_eq!(played.pictures, [0, 1, 2, 1].map(cat_frame));
    assert_eq!((played.millis, played.plays), (vec![35, 35, 45, 35], 0));
}

#[test]
fn a_gif_rounds_boundaries_and_never_drifts() {
    let tree = cat();
    let played = gif(&tree, "cat.json --clip purr");
    let faint = Image::filled(PixelSize::new(4, 4), Color::CLEAR);
    assert_eq!(played.pictures, [cat_frame(0), cat_frame(1), faint, cat_frame(1)]);
    assert_eq!((played.millis, played.plays), (vec![40, 30, 50, 30], 0));
    for each in [1, 4, 17, 33, 999] {
        let millis = gif(&tree, &format!("cat.png --grid 1 --frame-duration {each}")).millis;
        assert!(millis.iter().sum::<u32>().abs_diff(48 * each) <= 5 && !millis.contains(&0), "{millis:?}");
    }
}

#[test]
fn both_formats_honour_repeat_counts_and_long_frames() {
    let tree = cat();
    for play in [gif, apng] {
        for (arguments, pictures, plays) in [
            ("cat.json --clip hiss", 2, 3),
            ("cat.json --clip yawn", 5, 1),
            ("cat.json", 3, 0),
            ("graphics --asset game:hero --clip blink", 2, 1),
            ("graphics --asset game:ground", 6, 0),
        ] {
            let played = play(&tree, arguments);
            assert_eq!((played.pictures.len(), played.plays), (pictures, plays), "{arguments}");
        }
        assert_eq!(play(&tree, "cat.png --frame-duration 700000").millis.iter().sum::<u32>(), 700_000);
    }
}

#[test]
fn unequal_frames_meet_at_their_pivots() {
    let tree = Tree::new();
    save(&tree, "a1.png", &Image::filled(PixelSize::new(1, 3), INKS[0]));
    save(&tree, "a2.png", &Image::filled(PixelSize::new(4, 1), INKS[1]));
    let ground = Color::rgb(0x10, 0x20, 0x30);
    let played = apng(&tree, "a1.png --sequence --pivot bottom-right --scale 2 --background #102030");
    let expected = |ink, is_inked: fn(PixelPoint) -> bool| {
        Image::from_fn(PixelSize::new(8, 6), |at| if is_inked(at) { ink } else { ground })
    };
    assert_eq!(played.pictures, [expected(INKS[0], |at| at.x >= 6), expected(INKS[1], |at| at.y >= 4)]);
}

#[test]
fn a_gif_is_exact_up_to_256_colors_and_close_beyond() {
    let tree = Tree::new();
    let ramp = |at: PixelPoint| Color::rgb(at.x as u8 * 8, at.y as u8 * 8, 0);
    let full = Image::from_fn(PixelSize::new(16, 16), ramp);
    save(&tree, "full.png", &full);
    assert_eq!(gif(&tree, "full.png").pictures, [full]);

    let over = Image::from_fn(PixelSize::new(32, 32), |at| if at.y == 9 { Color::CLEAR } else { ramp(at) });
    save(&tree, "over.png", &over);
    for (got, wanted) in gif(&tree, "over.png").pictures[0].pixels().zip(over.pixels()) {
        assert!(
            got.a == wanted.a && got.r.abs_diff(wanted.r).max(got.g.abs_diff(wanted.g)) <= 32,
            "{got:?} {wanted:?}"
        );
    }
}

#[test]
fn a_contact_sheet_shows_each_step_exactly_on_a_clear_background() {
    let tree = cat();
    let counts = |arguments| {
        let sheet = contact_sheet(&tree, arguments);
        assert_eq!(sheet.get(PixelPoint::ZERO), Some(Color::CLEAR));
        INKS.map(|ink| pixels_of(&sheet, ink))
    };
    assert_eq!(counts("cat.json"), [3 * 16, 5 * 6, 2 * 16]);
    assert_eq!(counts("cat.json --clip hiss --scale 3"), [9 * 16, 9 * 6, 0]);
    assert_eq!(counts("cat.png --grid 4 --tag first=0"), [16; 3], "frames in no clip show too");
}

#[test]
fn slices_are_outlined_even_beyond_the_frame() {
    let (tree, outline) = (cat(), Color::rgb(255, 72, 88));
    assert_eq!(pixels_of(&contact_sheet(&tree, "cat.json"), outline), 0);
    let pictures = apng(&tree, "cat.json --slices --scale 4").pictures;
    assert_eq!(pictures[0].size(), PixelSize::new(28, 16));
    assert_eq!(pixels_of(&pictures[0], outline), 0, "its first key is on frame 1");
    for (x, y) in [(12, 0), (27, 0), (12, 7), (27, 7), (16, 4)] {
        assert_eq!(pictures[1].get(PixelPoint::new(x, y)), Some(outline));
    }
}

#[test]
fn five_hundred_unequal_frames_wrap_without_overlapping() {
    let (tree, mut total) = (Tree::new(), 0);
    fs::create_dir(tree.folder().join("many")).unwrap();
    for number in 0..500 {
        let size = PixelSize::new(1 + number * 7 % 40, 1 + number * 11 % 30);
        save(&tree, &format!("many/{number}.png"), &Image::filled(size, INKS[2]));
        total += size.area();
    }
    let sheet = contact_sheet(&tree, "many/0.png --sequence");
    assert_eq!(pixels_of(&sheet, INKS[2]) as u64, total);
    let PixelSize { width, height } = sheet.size();
    assert!(width.max(height) < 3 * width.min(height), "{width} x {height}");
}

#[test]
fn facings_narrow_the_choice() {
    let tree = Tree::new();
    let graphics = concat!(env!("CARGO_MANIFEST_DIR"), "/../../graphics");
    let run = |arguments: &str, status| {
        let arguments = format!("preview --asset island:gardener --out out.apng {arguments}");
        let (_, err) = crate::run(crate::sprigg(tree.folder(), &arguments).arg(graphics), status);
        (err, fs::read(tree.folder().join("out.apng")).unwrap())
    };
    let (note, first) = run("--clip walk", 0);
    assert!(note.contains("playing `east`"), "{note}");
    assert_eq!(run("--clip walk --facing east", 0).1, first);
    assert_ne!(run("--clip walk --facing west", 0).1, first);
    assert!(run("--clip walk --facing wset", 1).0.contains("did you mean `west`?"));
    assert!(run("--facing west", 1).0.contains("choose one with `--clip`"));
}

#[test]
fn what_cannot_be_shown_is_an_error_and_writes_nothing() {
    let tree = cat();
    save(&tree, "big.png", &Image::filled(PixelSize::new(64, 64), INKS[0]));
    for (arguments, status, expected) in [
        ("cat.json --clip prur --out out.png", 1, "did you mean `purr`?"),
        ("cat.png --clip purr --out out.gif", 1, "its clips: none"),
        ("big.png --scale 256 --out out.png", 1, "over the limit"),
        ("big.png --scale 256 --out out.gif", 1, "over the limit"),
        ("cat.json --tag a=0-2,forward,4000000000 --clip a --out out.gif", 1, "limit of 65536 pictures"),
        ("cat.json --scale 0 --out out.png", 2, "--scale"),
        ("cat.json --out out.jpg", 2, ".apng"),
    ] {
        let (out, err) = tree.run(&format!("preview {arguments}"), status);
        assert!(out.is_empty() && err.contains(expected), "{err}");
    }
    assert!(["out.png", "out.gif"].iter().all(|name| !tree.folder().join(name).exists()));
}
