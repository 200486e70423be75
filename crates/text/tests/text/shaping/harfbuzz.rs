//! Compares with HarfBuzz's own `hb-shape`, on the same font.

use std::path::Path;
use std::process::Command;

use sprigg_text::{Font, FontCollection, TextStyle};

const DEJAVU: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/DejaVuSans.ttf");

/// A glyph's id, first scalar, x, y and advance, in design units.
type Placed = [i32; 5];

/// Reads `[id=cluster@x,y+advance|…]`, where the offsets are left out if both are 0.
fn parse(output: &str) -> Vec<Placed> {
    let mut pen = 0;
    let glyphs = output.trim().trim_matches(['[', ']']).split('|').map(|glyph| {
        let numbers: Vec<i32> = glyph.split(['=', '@', ',', '+']).map(|it| it.parse().unwrap()).collect();
        let (x, y) = if let [_, _, x, y, _] = numbers[..] { (x, y) } else { (0, 0) };
        let advance = numbers[numbers.len() - 1];
        pen += advance;
        [numbers[0], numbers[1], pen - advance + x, y, advance]
    });
    glyphs.collect()
}

fn check(path: &str, language: &str, texts: &[&str]) {
    if !Path::new(path).exists() {
        return sprigg_testing::skip(format!("{path} is not installed"));
    }
    let fonts = FontCollection::builder().file(path, 0).build().unwrap();
    let style = TextStyle::new().size(fonts.faces()[0].units_per_em().into()).language(language);
    let font = Font::from(fonts);
    for text in texts {
        let scalars: Vec<_> = text.chars().map(|it| format!("{:x}", u32::from(it))).collect();
        let options = [format!("--language={language}"), format!("--unicodes={}", scalars.join(","))];
        let mut command = Command::new("hb-shape");
        command.args([path, "--no-glyph-names", "--remove-default-ignorables"]).args(options);
        let Ok(output) = command.output() else { return sprigg_testing::skip("hb-shape is not installed") };
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        let layout = font.layout(text, &style).unwrap();
        let actual = layout.glyphs().iter().map(|glyph| {
            assert!(glyph.face.0 == 0 && !glyph.missing, "{text}: {glyph:?}");
            let [x, y, advance] = [glyph.position.x, glyph.position.y, glyph.advance].map(|it| it as i32);
            [glyph.id.0 as i32, glyph.scalars.start as i32, x, y, advance]
        });
        let mut expected = parse(&String::from_utf8_lossy(&output.stdout));
        for ([_, scalar, ..], glyph) in expected.iter_mut().zip(layout.glyphs()) {
            // HarfBuzz may count a non-joiner with the next letter, but it is part of the grapheme before.
            *scalar += i32::from(scalars[*scalar as usize] == "200c");
            // Since Unicode 15.1 a conjunct is one grapheme, but it may be several clusters.
            if glyph.scalars.contains(&(*scalar as usize))
                && scalars[..*scalar as usize].ends_with(&["94d".into()])
            {
                *scalar = glyph.scalars.start as i32;
            }
        }
        assert_eq!(actual.collect::<Vec<_>>(), expected, "{text}");
    }
}

fn noto(name: &str) -> String {
    format!("/usr/share/fonts/truetype/noto/Noto{name}-Regular.ttf")
}

const LATIN: &[&str] = &[
    "AVATAR To Wave, Type.",
    "office waffle, final flight",
    "Zoë Åse e\u{301} q\u{323}\u{307} Tiếng Việt",
    "12:45 (3%)",
    "of\u{200c}fice",
];
const CYRILLIC: &[&str] = &["Съешь ещё этих мягких булок", "ГАУ Тут за\u{301}мок и\u{306}"];
const GREEK: &[&str] = &["Καλημέρα κόσμε, ΑΥΤΟ", "ᾄδω α\u{313}\u{301}"];
const ARABIC: &[&str] = &["السلام عليكم", "لا إله", "مَرْحَبًا بِكُمْ", "می\u{200c}خواهم", "ه\u{200d}"];
const HEBREW: &[&str] = &["שלום עולם", "בְּרֵאשִׁית בָּרָא"];

#[test]
fn latin_agrees() {
    check(DEJAVU, "und", LATIN);
    check(&noto("Sans"), "und", LATIN);
}

#[test]
fn cyrillic_and_greek_agree() {
    check(DEJAVU, "und", &[CYRILLIC, GREEK].concat());
    check(&noto("Sans"), "und", &[CYRILLIC, GREEK].concat());
}

#[test]
fn a_language_chooses_its_own_letter_forms() {
    let id = |language| super::lay("б", &TextStyle::new().language(language)).glyphs()[0].id;
    assert_ne!(id("sr"), id("ru"));
    assert_eq!(id("und"), super::plain("б").glyphs()[0].id);
    check(DEJAVU, "sr-Cyrl", &["бгд"]);
}

#[test]
fn arabic_agrees() {
    check(DEJAVU, "und", &[ARABIC, &["(نعم) لا"]].concat());
    check(&noto("NaskhArabic"), "und", ARABIC);
    check(&noto("NastaliqUrdu"), "ur", &["خوش آمدید"]);
}

#[test]
fn hebrew_agrees() {
    check(DEJAVU, "und", &[HEBREW, &["כן (לא)"]].concat());
    check(&noto("SansHebrew"), "und", HEBREW);
}

#[test]
fn devanagari_agrees() {
    check(&noto("SansDevanagari"), "und", &["नमस्ते दुनिया", "किताब हिन्दी क्षत्रिय धर्म"]);
}

#[test]
fn chinese_japanese_and_korean_agree() {
    let texts = ["你好，世界。", "こんにちは、カタカナと漢字", "안녕 \u{1112}\u{1161}\u{11ab}"];
    check("/usr/share/fonts/opentype/unifont/unifont.otf", "und", &texts);
}
