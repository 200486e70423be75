//! What is drawn from each arrangement of channels.

use sprigg_grid::PixelSize;
use sprigg_import::{ImportedFont, encode_png};
use sprigg_pixels::{Color, Image};
use sprigg_source::Memory;

use crate::fixtures::{drawn, open};

/// A font whose glyphs, from `a`, are all the first of a page's two pixels.
fn font(common: &str, outline: u8, masks: &[u8], pixels: [[u8; 4]; 2]) -> ImportedFont {
    let glyphs =
        (97..).zip(masks).map(|(id, mask)| format!("char id={id} width=1 height=1 xadvance=1 chnl={mask}"));
    let glyphs = glyphs.collect::<Vec<_>>().join("\n");
    let file = format!(
        "info size=1 outline={outline}\ncommon lineHeight=1 {common}\npage id=0 file=p.png\n{glyphs}"
    );
    let page = Image::from_bytes(PixelSize::new(2, 1), pixels.concat()).unwrap();
    open(&Memory::new().with("f.fnt", file.into_bytes()).with("p.png", encode_png(&page).unwrap()), "f.fnt")
        .unwrap()
}

#[test]
fn each_code_says_what_its_channel_holds() {
    let (black, clear) = ([0, 0, 0, 255], [0; 4]);
    // The codes of alpha, red, green and blue; the outline's thickness; the page; what is drawn.
    for (codes, outline, pixels, expected) in [
        // With no alpha, coverage comes from colour.
        ([4, 0, 0, 0], 0, [[90, 90, 90, 255], black], [255, 255, 255, 90]),
        ([3, 0, 0, 0], 0, [[90, 90, 90, 0], clear], [255, 255, 255, 90]),
        ([4, 3, 0, 4], 0, [[0, 90, 255, 255], [0, 0, 255, 255]], [255, 255, 255, 90]),
        ([4, 0, 0, 0], 0, [[100, 0, 0, 255], black], [255, 0, 0, 100]),
        ([4, 0, 1, 3], 1, [[40, 200, 0, 255], black], [40, 40, 40, 200]),
        ([4, 2, 2, 2], 1, [[200, 200, 200, 255], black], [145, 145, 145, 255]),
        // An 8-bit page is its alpha channel.
        ([0, 4, 4, 4], 0, [[90, 90, 90, 255], black], [255, 255, 255, 90]),
        ([1, 0, 0, 0], 0, [[90, 90, 90, 255], black], [255, 255, 255, 90]),
        // White, black, outlined and painted glyphs are as they are stored.
        ([0, 4, 4, 4], 0, [[255, 255, 255, 90], [255, 255, 255, 0]], [255, 255, 255, 90]),
        ([0, 3, 3, 3], 0, [[0, 0, 0, 90], clear], [0, 0, 0, 90]),
        ([1, 0, 0, 0], 1, [[40, 40, 40, 200], clear], [40, 40, 40, 200]),
        ([0, 0, 0, 0], 0, [[9, 80, 200, 90], clear], [9, 80, 200, 90]),
        ([4, 0, 0, 0], 0, [[9, 80, 200, 90], clear], [9, 80, 200, 90]),
        // The glyph in every channel is still white.
        ([0, 0, 0, 0], 0, [[90; 4], clear], [255, 255, 255, 90]),
        // Both in one channel: the outline below half, the glyph above, and only if there is an outline.
        ([2, 4, 4, 4], 1, [[255, 255, 255, 100], clear], [0, 0, 0, 200]),
        ([2, 4, 4, 4], 1, [[255, 255, 255, 127], clear], [0, 0, 0, 254]),
        ([2, 4, 4, 4], 1, [[255, 255, 255, 128], clear], [1, 1, 1, 255]),
        ([2, 4, 4, 4], 1, [[255, 255, 255, 200], clear], [145, 145, 145, 255]),
        ([2, 4, 4, 4], 1, [[255, 255, 255, 255], clear], [255, 255, 255, 255]),
        ([2, 4, 4, 4], 0, [[255, 255, 255, 100], clear], [255, 255, 255, 100]),
    ] {
        let [alpha, red, green, blue] = codes;
        let common = format!("alphaChnl={alpha} redChnl={red} greenChnl={green} blueChnl={blue}");
        let font = font(&common, outline, &[15], pixels);
        assert_eq!(drawn(&font, "a"), [Color::from(expected)], "{common} {pixels:?}");
    }
}

#[test]
fn a_packed_glyph_is_read_from_its_own_channel_alone() {
    let pixels = [[10, 20, 30, 40], [0; 4]];
    let packed = font("packed=1", 0, &[1, 2, 4, 8, 15], pixels);
    assert_eq!(drawn(&packed, "abcd"), [30, 20, 10, 40].map(|alpha| Color::WHITE.with_alpha(alpha)));
    assert_eq!(drawn(&packed, "e"), [pixels[0].into()]);
    assert_eq!(packed.font.as_bitmap().unwrap().pages().len(), 1);
    assert_eq!(drawn(&font("packed=0", 0, &[1], pixels), "a"), [pixels[0].into()]);
}
