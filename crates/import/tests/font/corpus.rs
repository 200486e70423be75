//! Real fonts, against the counts that the corpus lists for them.

use sprigg_source::Directory;
use sprigg_text::{BitmapFont, TextStyle};

use crate::fixtures::{inspect, open};

#[test]
fn every_font_gives_its_listed_counts() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let source = Directory::new(corpus.join("bmfont"));
    let list = std::fs::read_to_string(corpus.join("bmfont/SOURCES.md")).unwrap();
    let (mut folder, mut checked) = ("", 0);
    for line in list.lines() {
        folder = line.strip_prefix("## ").unwrap_or(folder);
        let quoted: Vec<_> = line.split('`').skip(1).step_by(2).collect();
        let Some(counts) = quoted.last().filter(|it| it.starts_with("encoding=")) else { continue };
        let listed = |key: &str| counts.split(' ').find_map(|it| it.strip_prefix(key)?.strip_prefix('='));
        let number = |key: &str| listed(key).map(|it| it.parse::<f32>().unwrap().abs());
        let path = format!("{folder}{}", quoted[0]);
        let imported = inspect(&source, &path).unwrap();
        let font = imported.font.as_bitmap().unwrap();
        assert_eq!(imported.format.0.strip_prefix("bmfont-"), listed("encoding"), "{path}");
        assert_eq!(Some(&*font.name().replace(' ', "_")), listed("face"), "{path}");
        assert_eq!(Some(font.base()), number("base").or(number("line_height")), "{path}");
        for (key, found) in [
            ("size", font.size()),
            ("line_height", font.line_height()),
            ("pages", font.pages().len() as f32),
            ("chars", font.glyphs().len() as f32),
            ("kernings", font.kerning_pairs().len() as f32),
            ("xadvance_sum", font.glyphs().iter().map(|glyph| glyph.advance).sum()),
        ] {
            assert_eq!(Some(found), number(key), "{key} of {path}");
        }
        let odd = imported.warnings.iter().filter(|it| it.code() != sprigg_import::codes::MISSING_IMAGE);
        assert_eq!(odd.count(), 0, "{}", imported.warnings);
        checked += 1;
    }
    assert!(checked >= 11, "only {checked} fonts are listed");
}

#[test]
fn one_font_in_three_encodings_loads_equal() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let source = Directory::new(corpus.join("bmfont/bmfont_rs/ok"));
    let [text, xml, binary]: [BitmapFont; 3] = ["medium.txt", "medium.xml", "medium.bin"]
        .map(|path| inspect(&source, path).unwrap().font.as_bitmap().unwrap().clone());
    assert_eq!(text, xml);
    assert_eq!(text, binary);
}

#[test]
fn a_gray_page_draws_as_white_glyphs_on_nothing() {
    let Some(corpus) = sprigg_testing::corpus() else { return };
    let imported =
        open(&Directory::new(corpus.join("bmfont/bmfont_rs/examples")), "anton_latin.fnt").unwrap();
    let prepared = imported.font.prepare("O", &TextStyle::new()).unwrap();
    let page = &prepared.pages()[0];
    assert!(page.pixels().filter(|color| color.a > 0).all(|color| color.r == 255));
    let texels = prepared.quads()[0].texels;
    let middle = sprigg_grid::PixelPoint::new(texels.x + texels.width / 2, texels.y + texels.height / 2);
    assert_eq!(page.get(middle).unwrap().a, 0);
    assert!(page.pixels().any(|color| color.a == 255));
}
