//! One small font in each encoding, and ways to open it.

use sprigg_diagnostic::{Code, Report};
use sprigg_import::{FontOptions, ImportedFont, read_font};
use sprigg_pixels::Color;
use sprigg_source::{Limits, Memory, Source};
use sprigg_text::{BitmapFont, TextStyle};

pub(crate) const RED: Color = Color::rgb(255, 0, 0);
pub(crate) const BLUE: Color = Color::rgb(0, 0, 255);

pub(crate) const TEXT: &str = r#"info face="Tiny Caps" size=-12 charset="" unicode=1 padding=0,0,0,0 outline=0
common lineHeight=14 base=11 scaleW=16 scaleH=16 pages=2 packed=0
page id=0 file="a.png"
page id=1 file="v.png"
chars count=2
char id=65 x=1 y=2 width=8 height=9 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15
char id=86 x=3 y=4 width=7 height=6 xoffset=-1 yoffset=5 xadvance=10 page=1 chnl=15
kernings count=1
kerning first=65 second=86 amount=-2
"#;

pub(crate) const XML: &str = r#"<?xml version="1.0"?>
<font>
<info face="Tiny Caps" size="-12" outline="0"/>
<common lineHeight="14" base="11" pages="2"/>
<pages><page id="1" file="v.png"/><page id="0" file="a.png"/></pages>
<chars count="2">
<char id="65" x="1" y="2" width="8" height="9" xoffset="1" yoffset="2" xadvance="10"/>
<char id="86" x="3" y="4" width="7" height="6" xoffset="-1" yoffset="5" xadvance="10" page="1"/>
</chars>
<kernings><kerning first="65" second="86" amount="-2"/></kernings>
</font>"#;

pub(crate) fn binary() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [&words(&[-12, 0x40, 100, 1, 0, 0, 0])[..], b"Tiny Caps\0"].concat(),
        [words(&[14, 11, 16, 16, 2]), vec![0; 5]].concat(),
        b"a.png\0v.png\0".to_vec(),
        words(&[65, 0, 1, 2, 8, 9, 1, 2, 10, 0x0F00, 86, 0, 3, 4, 7, 6, -1, 5, 10, 0x0F01]),
        words(&[65, 0, 86, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        file.push(kind);
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(block);
    }
    file
}

pub(crate) fn png(side: u32, color: Color) -> Vec<u8> {
    sprigg_testing::png(side, side, |_, _| color)
}

/// `fonts/tiny.fnt`, beside a red page and a blue one.
pub(crate) fn tree(file: impl AsRef<[u8]>) -> Memory {
    let pages = Memory::new().with("fonts/a.png", png(16, RED)).with("fonts/v.png", png(16, BLUE));
    pages.with("fonts/tiny.fnt", file.as_ref().to_vec())
}

pub(crate) fn open(source: &dyn Source, path: &str) -> Result<ImportedFont, Report> {
    read_font(source, path, &FontOptions::default(), &Limits::default())
}

pub(crate) fn inspect(source: &dyn Source, path: &str) -> Result<ImportedFont, Report> {
    let mut options = FontOptions::default();
    options.allow_missing_images = true;
    read_font(source, path, &options, &Limits::default())
}

pub(crate) fn read(file: impl AsRef<[u8]>) -> Result<ImportedFont, Report> {
    open(&tree(file), "fonts/tiny.fnt")
}

/// A font that loads with no warning.
#[track_caller]
pub(crate) fn font(file: impl AsRef<[u8]>) -> BitmapFont {
    let imported = read(file).unwrap();
    assert!(imported.warnings.is_empty(), "{}", imported.warnings);
    imported.font.as_bitmap().unwrap().clone()
}

/// The middle pixel of each quad of a text, as it is drawn.
pub(crate) fn drawn(imported: &ImportedFont, text: &str) -> Vec<Color> {
    let prepared = imported.font.prepare(text, &TextStyle::new()).unwrap();
    let middle = |rect: sprigg_grid::PixelRect| {
        sprigg_grid::PixelPoint::new(rect.x + rect.width / 2, rect.y + rect.height / 2)
    };
    let quads = prepared.quads().iter();
    quads.map(|quad| prepared.pages()[quad.page.0 as usize].get(middle(quad.texels)).unwrap()).collect()
}

#[track_caller]
pub(crate) fn assert_only(report: &Report, code: Code, words: &str) {
    assert_eq!(report.codes(), [code], "{report}");
    assert!(report.to_string().contains(words), "{report}");
}

pub(crate) fn places(report: &Report) -> Vec<(usize, usize)> {
    report.iter().map(|it| (it.line().unwrap(), it.column().unwrap())).collect()
}
