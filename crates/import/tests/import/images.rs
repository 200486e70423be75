use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_import::{codes, decode_image, encode_png};
use sprigg_pixels::{Color, Image};
use sprigg_source::Limits;

fn decode(name: &str, bytes: &[u8]) -> Result<Image, Diagnostic> {
    decode_image(name, bytes, &Limits::default())
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A 16 x 16 file in each format that is on: white above, black below.
fn samples() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let halves = RgbImage::from_fn(16, 16, |_, y| Rgb([if y < 8 { 255 } else { 0 }; 3]));
    [
        (true, "really-a-png.tga", ImageFormat::Png),
        (cfg!(feature = "jpeg"), "really-a-jpeg.png", ImageFormat::Jpeg),
        (cfg!(feature = "bmp"), "a.bmp", ImageFormat::Bmp),
        (cfg!(feature = "gif"), "a.gif", ImageFormat::Gif),
        (cfg!(feature = "tga"), "A.TGA", ImageFormat::Tga),
    ]
    .into_iter()
    .filter(|(on, ..)| *on)
    .map(move |(_, name, format)| (name, saved(halves.clone(), format)))
}

#[test]
fn every_format_is_known_by_content_and_read_top_row_first() {
    for (name, file) in samples() {
        let image = decode(name, &file).unwrap();
        assert_eq!(image.size(), PixelSize::new(16, 16), "{name}");
        assert_eq!(image.get(PixelPoint::new(3, 3)), Some(Color::WHITE), "{name}");
        assert_eq!(image.get(PixelPoint::new(3, 12)), Some(Color::BLACK), "{name}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_has_all_its_pixels() {
    for (name, file) in samples() {
        let whole = decode(name, &file).unwrap();
        for length in 0..file.len() {
            match decode(name, &file[..length]) {
                Ok(image) => assert_eq!(image, whole, "{name} cut at {length}"),
                Err(problem) => assert_eq!(problem.file(), Some(name)),
            }
        }
    }
}

#[test]
fn the_size_limit_is_checked_from_the_header() {
    let mut limits = Limits::default();
    limits.image_side = 15;
    for (name, file) in samples() {
        let problem = decode_image(name, &file, &limits).unwrap_err();
        assert_eq!(problem.code(), sprigg_source::codes::LIMIT_EXCEEDED, "{name}");
    }
}

#[test]
fn deep_gray_becomes_eight_bit_color() {
    let gray = image::ImageBuffer::from_pixel(1, 1, image::LumaA([0x8080_u16, 0x4040]));
    assert_eq!(decode("a.png", &saved(gray, ImageFormat::Png)).unwrap().bytes(), [128, 128, 128, 64]);
}

#[test]
fn each_cause_is_named() {
    let png = encode_png(&Image::filled(PixelSize::new(8, 8), Color::WHITE)).unwrap();
    let mut damaged = png.clone();
    damaged[20] ^= 1;
    for (bytes, code, words) in [
        (&b""[..], codes::NOT_AN_IMAGE, "is empty"),
        (b"<html>", codes::NOT_AN_IMAGE, "not an image"),
        (b"version https://git-lfs.github.com/spec/v1", codes::NOT_AN_IMAGE, "Git LFS"),
        (b"RIFF\0\0\0\0WEBPVP8 ", codes::UNSUPPORTED_IMAGE, "WEBP"),
        (b"\x89PNG\n\x1a\n", codes::BROKEN_IMAGE, "signature"),
        (&png[..45], codes::BROKEN_IMAGE, "cut short"),
        (&damaged, codes::BROKEN_IMAGE, "damaged"),
        #[cfg(not(feature = "gif"))]
        (b"GIF89a", codes::UNSUPPORTED_IMAGE, "feature `gif`"),
    ] {
        let problem = decode("a.png", bytes).unwrap_err();
        assert_eq!(problem.code(), code, "{problem}");
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn an_image_with_no_pixels_cannot_be_written() {
    assert_eq!(encode_png(&Image::default()).unwrap_err().code(), codes::UNWRITABLE_IMAGE);
}
