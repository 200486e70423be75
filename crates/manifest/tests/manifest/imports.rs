//! `sprigg-imports.json`, alone and in a tree.
#![cfg(test)]

use sprigg_diagnostic::Text;
use sprigg_manifest::{Batch, Imports, codes as c};
use sprigg_source::codes::FILE_NOT_FOUND;
use sprigg_source::{Limits, Memory};

use crate::schema::Kind;
use crate::support::{
    Case, FULL, IMPORTS, INDEX, assert_only, check_cases, edit, index_of, load, project_file, tree,
};

const FILE: &str = Imports::FILE_NAME;
const SMALL: &[u8] = br#"{ "version": 1, "sprites": { "a:b": "art/b.ase" } }"#;

#[test]
fn entries_take_ids_and_find_their_files() {
    let (batch, report) = load(&tree(FULL).with(FILE, IMPORTS.as_bytes()));
    assert!(report.is_empty(), "{report}");
    let ids: Vec<_> = batch.imported_sprites().map(|it| it.id.as_str()).collect();
    assert_eq!(ids, ["art:knight", "art:noted", "art:plain", "art:run", "art:ship", "art:sub", "ui:coin"]);
    let ship = batch.imported_sprites().nth(4).unwrap();
    assert_eq!((ship.document, ship.path), (FILE, "art/ship.json"));
    let tilesets: Vec<_> = batch.imported_tilesets().map(|it| (it.id.as_str(), it.path)).collect();
    assert_eq!(tilesets, [("art:caves", "maps/caves.tsx"), ("art:deep", "maps/caves.tsx")]);
    let maps: Vec<_> = batch.imported_maps().map(|it| (it.id.as_str(), it.path)).collect();
    assert_eq!(maps, [("art:mine", "maps/mine.tmx"), ("ui:backdrop", "maps/mine.tmx")]);
    let fonts: Vec<_> = batch.imported_fonts().map(|it| (it.id.as_str(), it.path)).collect();
    assert_eq!(fonts[..2], [("art:body", "fonts/serif.ttc"), ("art:debug", "fonts/sans.ttf")]);
    assert_eq!(fonts[2..], [("art:old", "textures/ground.png"), ("ui:title", "fonts/sans.ttf")]);
}

#[test]
fn a_font_needs_every_file_that_it_names_and_finds_them_from_graphics() {
    let list = br#"{"version": 1, "fonts": {"a:b": {"path": "ui/a.ttf", "fallbacks": ["ui/b.ttf"]}}}"#;
    let source = Memory::rooted_at("graphics/ui").with(FILE, list).with("a.ttf", Vec::new());
    let (batch, report) = load(&source);
    assert_only(&report, FILE_NOT_FOUND, "the font `graphics/ui/b.ttf`");
    assert_eq!(batch.imported_fonts().count(), 0);

    let (batch, _) = load(&source.with("b.ttf", Vec::new()));
    let font = batch.imported_fonts().next().unwrap();
    assert_eq!((font.path, font.resolve(&font.written.fallbacks[0].path)), ("a.ttf", "b.ttf"));
    assert!(font.written.last_resort);
}

#[test]
fn it_is_written_as_a_person_would_write_it() {
    let (imports, _) = Imports::read(&Text::new(FILE, IMPORTS), &Limits::default());
    assert_eq!(imports.unwrap().to_json().unwrap(), IMPORTS.replace("\r\n", "\n"));
}

#[test]
fn each_mistake_is_reported_once() {
    #[rustfmt::skip]
    const CASES: &[Case] = &[
        ("version=2 & sounds={}", c::UNSUPPORTED_VERSION, "version", "newer sprigg"),
        ("version=\"1\"", c::WRONG_TYPE, "", "write `1`"),
        ("namespace=\"Art\"", c::INVALID_NAME, "", "try `art`"),
        ("namespace & fonts & maps & tilesets & sprites={\"knight\": \"art/knight.aseprite\"}", c::MISSING_KEY, "sprites.knight", "`game:knight`"),
        ("sprites.ui:coin>art:plain", c::DUPLICATE_ID, "sprites.plain", "`art:plain`"),
        ("sprites.plain=3", c::WRONG_TYPE, "", "a path or an object"),
        ("sprites.plain=\"art/knigt.aseprite\"", FILE_NOT_FOUND, "", "did you mean `art/knight.aseprite`"),
        ("sprites.plain=\"Art/Knight.aseprite\"", c::WRONG_CASE, "", "write `art/knight.aseprite`"),
        ("sprites.plain=\"../knight.aseprite\"", c::INVALID_PATH, "", "`..`"),
        ("sprites.knight.shader=\"no:such\"", c::UNKNOWN_MATERIAL, "", "`no:such`"),
        ("sprites.knight.layers>layer", c::UNKNOWN_KEY, "sprites.knight.layer", "did you mean `layers`"),
        ("sprites.run.tags.go.to=0", c::OUT_OF_RANGE, "", "before it starts"),
        ("sprites.run.tags.hop.from=0", c::UNKNOWN_KEY, "", "either `frames`, or `from` and `to`"),
        ("sprites.run.tags.hop.frames=[]", c::EMPTY_VALUE, "", "add a frame"),
        ("sprites.run.tags.go.order=\"ping-pong\"", c::INVALID_VALUE, "", "`pingpong`"),
        ("sprites.run.grid={\"frame\": {\"width\": 1, \"height\": 1}}", c::INVALID_VALUE, "sprites.run.sequence", "both"),
        ("sprites.ship.directions=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("sprites.ship.palette=\"color.pal\"", FILE_NOT_FOUND, "", "did you mean `art/color.pal`"),
        ("sprites.ship.platform.path=\"lcd.json\"", FILE_NOT_FOUND, "", "did you mean `art/lcd.json`"),
        ("fonts.debug>knight", c::DUPLICATE_ID, "fonts.knight", "`art:knight`"),
        ("fonts.debug.ascii_height=0", c::OUT_OF_RANGE, "", "at least 1"),
        ("fonts.debug.ascii_height>size", c::UNKNOWN_KEY, "fonts.debug.size", "`ascii_height`"),
        ("fonts.body.ascii_height=9", c::INVALID_VALUE, "", "no `fallbacks`"),
        ("fonts.old.face=1", c::INVALID_VALUE, "fonts.old.widths", "no `face`"),
        ("fonts.old.widths=\"widths.bin\"", FILE_NOT_FOUND, "", "did you mean `fonts/widths.bin`"),
        ("fonts.body.fallbacks=[]", c::EMPTY_VALUE, "", "a font's path"),
        ("fonts.body.fallbacks[0]=1", c::WRONG_TYPE, "", "a path or an object"),
        ("maps.mine>caves", c::DUPLICATE_ID, "maps.caves", "`art:caves`"),
        ("maps.mine.path=\"mine.tmx\"", FILE_NOT_FOUND, "", "did you mean `maps/mine.tmx`"),
        ("tilesets.deep.description>grid", c::UNKNOWN_KEY, "tilesets.deep.grid", "use a manifest"),
    ];
    check_cases("imports", FILE, IMPORTS, CASES);
}

#[test]
fn ids_are_shared_with_the_manifests() {
    let (batch, report) =
        load(&tree(FULL).with(FILE, edit(IMPORTS, &["sprites.plain>my.game-1:hero"]).into_bytes()));
    assert_only(&report, c::DUPLICATE_ID, "`my.game-1:hero`");
    let problem = report.iter().next().unwrap();
    assert_eq!(
        (problem.file(), problem.notes()[0].file()),
        (Some("graphics/sprigg-imports.json"), "graphics/a.json")
    );
    assert_eq!(batch.imported_sprites().count(), 6);

    let (batch, report) =
        load(&tree(FULL).with(FILE, edit(IMPORTS, &["fonts.old>my.game-1:hero"]).into_bytes()));
    assert_only(&report, c::DUPLICATE_ID, "`my.game-1:hero`");
    assert_eq!(batch.imported_fonts().count(), 3);
}

#[test]
fn it_makes_a_tree_alone_and_its_paths_start_from_graphics() {
    let source = Memory::rooted_at("graphics/art").with(FILE, SMALL).with("b.ase", Vec::new());
    let (batch, report) = load(&source);
    assert!(report.is_empty(), "{report}");
    assert_eq!(batch.imported_sprites().next().unwrap().path, "b.ase");
    assert_only(&load(&Memory::rooted_at("art").with(FILE, SMALL)).1, c::OUTSIDE_GRAPHICS, "`graphics`");
    assert_only(&load(&Memory::new().with("sprigg_imports.json", SMALL)).1, c::NO_INDEX, FILE);
}

#[test]
fn a_focused_load_takes_it_only_by_name_and_no_index_lists_it() {
    let source = Memory::new().with(FILE, SMALL).with("art/b.ase", Vec::new()).with(INDEX, index_of(&[]));
    let count =
        |focus| Batch::read_focused(&source, &[focus], &Limits::default()).0.imported_sprites().count();
    assert_eq!((count(INDEX), count(FILE)), (0, 1));
    assert_only(&load(&source.with(INDEX, index_of(&[FILE]))).1, c::NESTED_INDEX, "imports file");
}

#[test]
fn the_manuals_example_is_valid() {
    let manual = project_file("docs/formats/imports.md");
    let example = manual.split("```").find_map(|piece| piece.strip_prefix("json")).unwrap();
    assert!(Kind::Imports.agree(example));
}
