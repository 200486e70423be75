use std::collections::HashSet;

use sprigg_pixels::Color;
use sprigg_text::{Align, Font, FontCollection, Outline, TextStyle};

use super::{DEJAVU, RED, cells, sketch, table};

const UNIFONT: &str = "/usr/share/fonts/opentype/unifont/unifont.otf";

/// DejaVu Sans has 2048 units to the em, and its `I` is a box of 202 by 1493 units that starts at 201.
#[test]
fn coverage_and_place_follow_the_outline() {
    let text = Font::fallback().prepare("I", &TextStyle::new().size(128.0)).unwrap();
    let bounds = text.quads()[0].bounds;
    assert_eq!([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y], [12.0, 0.0, 26.0, 94.0]);
    let area: f32 = cells(&text)[0].pixels().map(|texel| f32::from(texel.a) / 255.0).sum();
    assert!((area - 202.0 * 1493.0 / 256.0).abs() < 2.0, "{area}");
}

/// The middle of that box is 302 units from the pen.
#[test]
fn ink_is_within_half_a_pixel_of_its_pen_or_an_eighth_if_asked() {
    for (subpixel, tolerance, pictures) in [(false, 0.52, 1), (true, 0.14, 4)] {
        let style = TextStyle::new().size(10.5).subpixel(subpixel);
        let text = Font::fallback().prepare("I".repeat(20), &style).unwrap();
        for ((quad, cell), glyph) in text.quads().iter().zip(cells(&text)).zip(text.layout().glyphs()) {
            let row = cell.pixels().skip(3 * cell.size().width as usize).take(cell.size().width as usize);
            let (mass, moment) = row.zip(0_u8..).fold((0.0, 0.0), |(mass, moment), (texel, x)| {
                (mass + f32::from(texel.a), moment + f32::from(texel.a) * (f32::from(x) - 0.5))
            });
            let error = quad.bounds.min.x + moment / mass - glyph.position.x - 302.0 * 10.5 / 2048.0;
            assert!(error.abs() < tolerance && quad.bounds.min.x.fract() == 0.0, "{error}");
        }
        assert_eq!(text.quads().iter().map(|quad| quad.texels).collect::<HashSet<_>>().len(), pictures);
    }
}

#[test]
fn a_corrupt_glyph_is_an_error_that_names_its_file() {
    let (folder, mut file) = (tempfile::tempdir().unwrap(), DEJAVU.to_vec());
    let path = folder.path().join("damaged.ttf");
    // Glyph 36, the `A`, becomes a composite of itself.
    let (starts, _) = DEJAVU[table(b"loca")].as_chunks::<4>();
    let start = table(b"glyf").start + u32::from_be_bytes(starts[36]) as usize;
    file[start..start + 16].copy_from_slice(&[0xff, 0xff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 36, 0, 0]);
    std::fs::write(&path, file).unwrap();
    let font = Font::from(FontCollection::builder().file(&path, 0).build().unwrap());
    let error = font.prepare("A", &TextStyle::new()).unwrap_err().to_string();
    let problem = "in the family \"DejaVu Sans\", the outline of glyph 36 is missing or corrupt";
    assert_eq!(error, format!("cannot use the font {}: {problem}", path.display()));
}

#[test]
fn unsmoothed_coverage_is_all_or_nothing() {
    let style = TextStyle::new().size(17.3).smooth(false).outline(Outline::new(1.4, RED));
    let text = Font::fallback().prepare("Sphinx of black quartz", &style).unwrap();
    assert!(text.pages()[0].pixels().all(|texel| texel.a == 0 || texel.a == 255));
    let (image, _) = text.to_image().unwrap();
    assert!(image.pixels().all(|pixel| pixel.a == 0 || pixel == RED || pixel == Color::WHITE));
}

#[test]
fn vanishingly_small_text_draws_next_to_nothing() {
    for size in [f32::MIN_POSITIVE, 0.001, 0.02, 0.5] {
        let text = Font::fallback().prepare("W", &TextStyle::new().size(size)).unwrap();
        assert!(text.quads().iter().all(|quad| quad.texels.size().area() <= 2), "{size}");
    }
}

#[test]
fn a_pixel_font_comes_out_pixel_for_pixel() {
    let Ok(file) = std::fs::read(UNIFONT) else {
        return sprigg_testing::skip("GNU Unifont is not installed");
    };
    let font = Font::from_bytes(file).unwrap();
    let style = TextStyle::new().size(16.0).smooth(false);
    // The rows 18 24 24 42 42 7E 42 42 42 42 of U+0041 in unifont.hex.
    let letter = "..##.. .#..#. .#..#. #....# #....# ###### #....# #....# #....# #....#";
    let pair: Vec<_> = letter.split(' ').map(|row| format!("{row}..{row}")).collect();
    for style in [style.clone(), style.width(101.0).align(Align::Center)] {
        assert_eq!(sketch(&font.prepare("AA", &style).unwrap()), pair.join(" "));
    }
}
