use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_import::{codes, decode_image, encode_png, measure_image};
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
        (b"II*\0\0\0\0\0\0\0\0\0\0\0\0\0", codes::UNSUPPORTED_IMAGE, "TIFF"),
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

/// A file of 3 x 2 blocks of 8 pixels, in six greys, with an EXIF orientation.
fn oriented(format: ImageFormat, orientation: u8) -> Vec<u8> {
    use image::ImageEncoder;
    fn write(mut encoder: impl ImageEncoder, orientation: u8) {
        let exif =
            [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation, 0, 0, 0, 0, 0, 0]]
                .concat();
        encoder.set_exif_metadata(exif).unwrap();
        let blocks =
            image::GrayImage::from_fn(24, 16, |x, y| image::Luma([(x / 8 + y / 8 * 3) as u8 * 40 + 20]));
        encoder.write_image(&blocks, 24, 16, image::ExtendedColorType::L8).unwrap();
    }
    let mut file = Vec::new();
    match format {
        #[cfg(feature = "jpeg")]
        ImageFormat::Jpeg => write(image::codecs::jpeg::JpegEncoder::new(&mut file), orientation),
        _ => write(image::codecs::png::PngEncoder::new(&mut file), orientation),
    }
    file
}

/// Each row's blocks, by their numbers as stored.
fn blocks(image: &Image) -> String {
    let block = |x, y| char::from(b'0' + image.get(PixelPoint::new(x * 8 + 4, y * 8 + 4)).unwrap().r / 40);
    let rows = (0..image.size().height / 8)
        .map(|y| (0..image.size().width / 8).map(|x| block(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join("/")
}

#[test]
fn all_eight_exif_orientations_are_decoded_and_measured_upright() {
    // From the standard's table of where the stored first row and first column are seen.
    let seen = ["012/345", "210/543", "543/210", "345/012", "03/14/25", "30/41/52", "52/41/30", "25/14/03"];
    for format in [ImageFormat::Jpeg, ImageFormat::Png] {
        for (orientation, seen) in (1..).zip(seen).chain([(0, seen[0]), (9, seen[0])]) {
            let file = oriented(format, orientation);
            let image = decode("a", &file).unwrap();
            assert_eq!(blocks(&image), seen, "{format:?} {orientation}");
            assert_eq!(measure_image("a", &file, &Limits::default()).unwrap().size, image.size());
        }
    }
}

#[cfg(feature = "tiled")]
#[test]
fn tiled_sees_an_image_as_it_is_stored() {
    let tileset =
        r#"<tileset tilewidth="8" tileheight="8"><image source="a.png" width="24" height="16"/></tileset>"#;
    let files = sprigg_source::Memory::new()
        .with("a.tsx", tileset.as_bytes())
        .with("a.png", oriented(ImageFormat::Png, 6));
    let options = sprigg_import::TiledOptions::default();
    let imported = sprigg_import::read_tiled_tileset(&files, "a.tsx", &options, &Limits::default()).unwrap();
    assert_eq!(
        (&*blocks(imported.images[0].image.as_ref().unwrap()), imported.warnings.len()),
        ("012/345", 0)
    );
}

#[cfg(feature = "tga")]
#[test]
fn a_tga_may_say_that_it_is_premultiplied() {
    let plain = saved(image::RgbaImage::from_pixel(1, 1, image::Rgba([128, 64, 0, 128])), ImageFormat::Tga);
    for (kind, expected) in [(3, [128, 64, 0, 128]), (4, [255, 128, 0, 128])] {
        let place = (plain.len() as u32).to_le_bytes();
        let file =
            [&plain[..], &[0xef, 1], &[0; 492], &[kind], &place, &[0; 4], b"TRUEVISION-XFILE.\0"].concat();
        assert_eq!(decode("a.tga", &file).unwrap().bytes(), expected);
    }
}
