use serde_json::{Value, json};
use sprigg_assets::{AssetError, Assets, Loader, Prepared};
use sprigg_pack::{FontFace, FontModel, OutlineFont, Pack};
use sprigg_render::backend::Recorder;
use sprigg_source::{Limits, Memory};
use sprigg_text::BitmapFont;

use crate::tree::{bytes, png, tree};

const SANS: &[u8] = include_bytes!("../../../text/fonts/DejaVuSans.ttf");
const FNT: &str = "common lineHeight=12 base=9\npage id=0 file=\"score_0.png\"\n\
                   char id=65 x=0 y=0 width=2 height=2 xadvance=10\nkerning first=65 second=65 amount=-2";

fn with_fonts(fonts: &Value) -> Memory {
    tree()
        .with("sprigg-imports.json", bytes(&json!({ "version": 1, "namespace": "ui", "fonts": fonts })))
        .with("fonts/sans.ttf", SANS)
        .with("fonts/score.fnt", FNT.as_bytes())
        .with("fonts/score_0.png", png(4, 4))
        .with("fonts/white.png", png(32, 32))
        .with("fonts/white.dat", [64, 0].repeat(256))
}

fn unpack(
    fonts: impl IntoIterator<Item = (&'static str, FontModel)>,
) -> Result<Prepared, sprigg_diagnostic::Report> {
    let mut pack = Pack::default();
    pack.fonts.extend(fonts.into_iter().map(|(id, font)| (id.into(), font)));
    Prepared::from_pack("a.sprigg", &pack.to_bytes().unwrap(), &Limits::default())
}

fn blank(size: f32) -> FontModel {
    FontModel::Bitmap(BitmapFont::builder(size, size).build().unwrap())
}

#[test]
fn a_font_is_uploaded_once_with_no_texture_and_goes_with_its_last_upload() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let prepared = unpack([("ui:a", blank(8.0))]).unwrap();
    let first = assets.upload(&prepared, &mut backend).unwrap();
    let second = assets.upload(&unpack([("ui:a", blank(9.0))]).unwrap(), &mut backend).unwrap();
    assert_eq!((first.published, second.published, backend.texture_count()), (1, 0, 0));
    assert!(assets.unload(first.id));
    assert_eq!(assets.font("ui:a").unwrap(), prepared.font("ui:a").unwrap());
    assert!(assets.unload(second.id));
    assert!(matches!(assets.font("ui:a"), Err(AssetError::NotFound { .. })));
}

#[test]
fn an_id_of_another_kind_is_called_what_it_is() {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    let (art, fonts) = (Loader::new(tree()).prepare().unwrap(), unpack([("ui:body", blank(8.0))]).unwrap());
    for prepared in [&art, &fonts] {
        assets.upload(prepared, &mut backend).unwrap();
    }
    let clash = unpack([("a:new", blank(8.0)), ("game:hero", blank(8.0))]).unwrap();
    for (error, message) in [
        (assets.font("game:ground").err(), "`game:ground` is a tileset, not a font"),
        (assets.sprite("ui:body").err(), "`ui:body` is a font, not a sprite"),
        (assets.tiles("ui:body").err(), "`ui:body` is a font, not a tileset"),
        (assets.font("body").err(), "there is no font `body`; did you mean `ui:body`?"),
        (art.font("game:hero").err(), "`game:hero` is a sprite, not a font"),
        (fonts.sheet("ui:body").err(), "`ui:body` is a font, not a sprite"),
        (fonts.asset("ui:body").err(), "`ui:body` is a font, not a sprite or tileset"),
        (assets.upload(&clash, &mut backend).err(), "`game:hero` is a sprite, not a font"),
        (assets.font("a:new").err(), "there is no font `a:new`"),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

#[test]
fn any_build_opens_a_pack_with_an_outline_font() {
    let outline = FontModel::Outline(OutlineFont::new([FontFace::new(SANS, 0)]));
    let assets = Assets::new();
    assets.upload(&unpack([("ui:a", outline), ("ui:b", blank(8.0))]).unwrap(), &mut Recorder::new()).unwrap();
    assert!(assets.font("ui:b").is_ok());
    match assets.font("ui:a") {
        Ok(font) => assert!(cfg!(feature = "shaping") && font.as_bitmap().is_none()),
        Err(error) => {
            let message =
                format!("this build cannot use `ui:a`; {}", sprigg_diagnostic::turn_on("fallback-font"));
            assert_eq!((cfg!(feature = "fallback-font"), error.to_string()), (false, message));
        }
    }
}

#[test]
fn a_tree_names_the_feature_that_its_font_needs() {
    for (font, feature, is_on) in [
        (json!("fonts/sans.ttf"), "`shaping`", cfg!(feature = "shaping")),
        (
            json!({ "path": "fonts/sans.ttf", "ascii_height": 8 }),
            "`ascii-font`",
            cfg!(feature = "ascii-font"),
        ),
    ] {
        let report = Loader::new(with_fonts(&json!({ "a": font }))).validate();
        assert_eq!((report.is_empty(), report.to_string().contains(feature)), (is_on, !is_on), "{report}");
    }
}

#[cfg(all(feature = "ascii-font", feature = "fallback-font", feature = "two-bank-font"))]
mod of_every_kind {
    use std::sync::Arc;

    use sprigg_assets::{Packing, load_font};
    use sprigg_text::{BitmapRules, TextStyle};

    use super::*;

    fn all() -> Memory {
        with_fonts(&json!({
            "body": "fonts/sans.ttf",
            "debug": { "path": "fonts/sans.ttf", "ascii_height": 16 },
            "old": { "path": "fonts/white.png", "widths": "fonts/white.dat" },
            "score": "fonts/score.fnt",
            "title": { "path": "fonts/other.ttf", "fallbacks": ["fonts/sans.ttf"], "last_resort": false },
        }))
        .with("fonts/other.ttf", [SANS, &[0; 4]].concat())
    }

    #[test]
    fn fonts_are_read_as_their_entries_say() {
        let prepared = Loader::new(all()).prepare().unwrap();
        assert!(prepared.warnings().is_empty(), "{}", prepared.warnings());
        let width =
            |id, size| prepared.font(id).unwrap().measure("AA", &TextStyle::new().size(size)).unwrap().x;
        assert_eq!([width("ui:score", 12.0), width("ui:old", 10.0)], [18.0, 10.0]);
        let debug = prepared.font("ui:debug").unwrap();
        assert_eq!(debug.as_bitmap().map(|it| (it.rules(), it.size())), Some((BitmapRules::Ascii, 16.0)));

        let [body, _, old, score, title] = prepared.fonts() else { panic!() };
        assert_eq!(old.files, ["fonts/white.png", "fonts/white.dat"]);
        assert_eq!(score.files, ["fonts/score.fnt", "fonts/score_0.png"]);
        assert!(Arc::ptr_eq(&body.outline().unwrap().faces[0].file, &title.outline().unwrap().faces[1].file));
        let title = title.font().unwrap();
        let lengths: Vec<_> =
            title.as_collection().unwrap().faces().iter().map(|it| it.bytes().len()).collect();
        assert_eq!(lengths[..2], [SANS.len() + 4, SANS.len()]);
    }

    #[test]
    fn a_pack_lays_text_out_as_its_tree_does_and_carries_no_font_file_twice() {
        let (tree, baked) = (Loader::new(all()).prepare().unwrap(), Loader::new(all()).bake().unwrap());
        assert_eq!(baked.plain_files(), ["a.frag", "a.vert"]);
        assert!(baked.summary().to_string().contains("; 5 fonts"));
        let pack = Prepared::from_pack("a.sprigg", baked.bytes(), &Limits::default()).unwrap();
        for (before, after) in tree.fonts().iter().zip(pack.fonts()) {
            assert_eq!((&before.id, before.outline()), (&after.id, after.outline()));
            let [before, after] = [before, after].map(|font| font.font().unwrap());
            assert_eq!(before.as_bitmap(), after.as_bitmap());
            let layouts = [before, after].map(|font| font.layout("AAV fi é", &TextStyle::new()).unwrap());
            assert_eq!(layouts[0].glyphs(), layouts[1].glyphs());
        }
    }

    #[test]
    fn a_page_is_no_loose_image_unless_it_is_kept() {
        for (packing, is_kept) in [(Packing::new(), false), (Packing::new().keep_image("*score_0*"), true)] {
            let (assets, prepared) = (Assets::new(), Loader::new(all()).packing(packing).prepare().unwrap());
            assets.upload(&prepared, &mut Recorder::new()).unwrap();
            assert_eq!(assets.texture("score_0.png").is_ok(), is_kept);
            assert!(matches!(assets.texture("white.png"), Err(AssetError::Consumed { .. })));
        }
    }

    #[test]
    fn each_broken_file_is_reported_once_and_tied_to_its_entry() {
        let tree = with_fonts(&json!({
            "a": { "path": "fonts/sans.ttf", "face": 1, "fallbacks": ["fonts/cut.ttf"] },
            "b": "fonts/score.fnt",
            "c": "a.vert",
        }));
        let tree = tree.with("fonts/cut.ttf", &SANS[..999]).with("fonts/score_0.png", b"?");
        let report = Loader::new(tree).validate();
        let files: Vec<_> = report.iter().map(|it| it.file().unwrap().rsplit('/').next().unwrap()).collect();
        assert_eq!(files, ["a.vert", "cut.ttf", "sans.ttf", "score_0.png"], "{report}");
        assert!(
            report.iter().all(|it| it.is_error() && it.notes()[0].message().starts_with("imported here"))
        );
    }

    #[test]
    fn pages_count_towards_the_pixels_of_a_load() {
        let (mut limits, fonts) =
            (Limits::default(), json!({ "a": { "path": "fonts/sans.ttf", "ascii_height": 8 } }));
        limits.total_pixels = 256 * 256;
        let report = Loader::new(with_fonts(&fonts)).limits(limits).validate();
        assert_eq!(report.codes(), [sprigg_source::codes::LIMIT_EXCEEDED]);
    }

    #[test]
    fn a_corrupt_outline_font_spoils_its_pack() {
        let report =
            unpack([("ui:a", FontModel::Outline(OutlineFont::new([FontFace::new(*b"?", 0)])))]).unwrap_err();
        assert!(
            report.codes() == [sprigg_pack::codes::INVALID_PACK] && report.to_string().contains("`ui:a`")
        );
    }

    #[test]
    fn one_file_loads_with_no_tree() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name| folder.path().join(name);
        std::fs::write(file("a.ttf"), SANS).unwrap();
        std::fs::write(file("score.fnt"), FNT).unwrap();
        assert_eq!(
            load_font(file("a.ttf")).unwrap().as_collection().unwrap().faces()[0].family(),
            "DejaVu Sans"
        );
        assert!(load_font(file("score.fnt")).unwrap_err().to_string().contains("score_0.png"));
        std::fs::write(file("score_0.png"), png(4, 4)).unwrap();
        assert_eq!(load_font(file("score.fnt")).unwrap().as_bitmap().unwrap().glyphs().len(), 1);
    }
}

#[test]
fn options_of_outline_fonts_on_a_bitmap_font_are_warned_of() {
    for (key, value) in [
        ("face", json!(2)),
        ("fallbacks", json!(["fonts/sans.ttf"])),
        ("last_resort", json!(false)),
        ("ascii_height", json!(16)),
    ] {
        let source = with_fonts(&json!({ "score": { "path": "fonts/score.fnt", key: value } }));
        let warnings = Loader::new(source).prepare().unwrap().warnings().to_string();
        assert!(warnings.contains(&format!("`{key}` is ignored")), "{warnings}");
        assert!(warnings.contains("sprigg-imports.json"), "{warnings}");
    }
}
