use sprigg_grid::PixelSize;
use sprigg_pixels::{Color, Image};
use sprigg_sheet::FrameIndex;
use sprigg_source::Memory;

use crate::fixtures::{open, tga};

fn read(file: Vec<u8>) -> Image {
    open(&Memory::new().with("a.tga", file), "a.tga").unwrap().frame_image(FrameIndex(0)).unwrap()
}

/// Rows that differ, then runs that cross rows. Its width is the code of `{`, so its header starts as JSON does.
fn picture(alpha: impl Fn(u32) -> u8) -> Image {
    Image::from_fn(PixelSize::new(123, 4), |at| match at.y {
        0 | 1 => Color::rgba(at.x as u8, at.y as u8, 200, alpha(at.x)),
        _ => Color::rgba(9, 8, 7, alpha(1)),
    })
}

#[test]
fn every_true_color_layout_gives_the_same_picture() {
    let (opaque, faded) = (picture(|_| 255), picture(|x| x as u8));
    for (image, depth, alpha_bits) in [(&opaque, 24, 0), (&opaque, 24, 8), (&faded, 32, 8), (&faded, 32, 0)] {
        for (is_packed, row_order) in [(false, 0), (false, 0x20), (true, 0), (true, 0x20)] {
            for id in [&b""[..], b"made by a test"] {
                let file = tga(image, is_packed, depth, alpha_bits | row_order, id);
                assert!(read(file) == *image, "{depth} {alpha_bits} {is_packed} {row_order} {id:?}");
            }
        }
    }
}

#[test]
fn a_fourth_byte_of_zeros_is_padding_unless_it_is_declared_as_alpha() {
    let clear = picture(|_| 0);
    assert!(read(tga(&clear, false, 32, 0, b"")) == picture(|_| 255));
    assert!(read(tga(&clear, false, 32, 8, b"")).pixels().all(|color| color.a == 0));
}
