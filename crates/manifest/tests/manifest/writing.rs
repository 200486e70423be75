#![cfg(test)]

use std::time::Duration;

use proptest::prelude::*;
use sprigg_animation::{Repeat, Step};
use sprigg_autotile::{
    BitmaskRule, Direction, Neighborhood, Rule, Terrain, TerrainId, WangKind, WangRule, WangTile,
};
use sprigg_diagnostic::Text;
use sprigg_grid::{CellIndex, Grid, Pivot, PixelSize, TileFlip};
use sprigg_manifest::{
    Autotile, Clip, Document, EntryView, Index, Material, Profile, ProfileClip, Program, ShaderDraft, Sprite,
    SpriteDraft, TileClip, Tileset, codes as c,
};
use sprigg_material::{
    MaterialBuilder, MaterialRecipe, Parameter, ParameterType, Payload, Topology, VertexLayout,
};
use sprigg_source::Limits;

use crate::support::{FULL, SHADERS, assert_only, read, seeded, snapshot, valid};

fn parse<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn clip(cell: u32, duration: Duration) -> Clip {
    Clip::new([Step::new(CellIndex(cell), duration)], Repeat::Forever).unwrap()
}

fn shader_draft(describe: impl FnOnce(MaterialBuilder) -> MaterialBuilder) -> ShaderDraft {
    let recipe =
        describe(MaterialRecipe::builder(VertexLayout::PositionUv, Topology::Triangles)).build().unwrap();
    let mut draft = ShaderDraft::new(parse("fx"));
    draft.programs.push(Program::new(parse("flat"), parse("a.vert"), parse("a.frag")));
    draft.materials.push(Material::new(parse("glow"), parse("fx:flat"), recipe));
    draft
}

#[test]
fn the_layout_is_tidy() {
    let mut index = Index::default();
    index.manifests.extend([parse("a.json"), parse("ui/b.json")]);
    snapshot(
        "written",
        &[index.to_json().unwrap(), read(FULL).to_json(), read(SHADERS).to_json()].join("\n"),
    );
}

#[test]
fn a_document_is_made_from_nothing() {
    let grid = Grid::builder(PixelSize::new(8, 8)).rows(2).columns(2).build().unwrap();
    let tick = Duration::from_millis(100);
    let mut profile = Profile::default();
    profile.facings.insert(parse("south"), 1);
    profile.clips.insert(parse("idle"), ProfileClip::new(0, vec![1], tick, Repeat::Once));
    let mut sprite = Sprite::new(grid);
    sprite.animation_profile = Some(parse("still"));
    let mut tileset = Tileset::new(grid);
    tileset.entry.views.insert(parse("top"), EntryView::new(grid.view(0, 0, 1, 2).unwrap()));
    tileset.animations.insert(parse("foam"), TileClip::new(CellIndex(0), clip(3, tick)));
    let rule = BitmaskRule::new(Neighborhood::Four, [Direction::North], [(1, CellIndex(2))]).unwrap();
    tileset.autotiles.insert(parse("pole"), Autotile::new(Rule::Bitmask(rule)));

    let mut draft = SpriteDraft::new(parse("game"));
    draft.texture = Some(parse("a.png"));
    draft.animation_profiles.insert(parse("still"), profile);
    draft.sprites.insert(parse("post"), sprite);
    draft.tilesets.insert(parse("ground"), tileset);
    assert_eq!(draft.clone().build(&Limits::default()).unwrap().into_draft(), draft);
}

#[test]
fn an_edit_that_breaks_a_rule_is_refused() {
    let refusal = |change: &dyn Fn(&mut Sprite)| {
        let mut draft = valid(FULL).into_draft();
        change(draft.sprites.get_mut("hero").unwrap());
        draft.build(&Limits::default()).unwrap_err()
    };
    let with_clip = |clip: Clip| refusal(&|hero| drop(hero.animations.insert(parse("x"), clip.clone())));
    assert_only(&with_clip(clip(12, Duration::from_millis(1))), c::CELL_OUTSIDE_GRID, "cell 12");
    assert_only(&with_clip(clip(0, Duration::from_micros(16_670))), c::NOT_AN_INTEGER, "`16.67`");
    assert_only(&with_clip(clip(0, Duration::ZERO)), c::OUT_OF_RANGE, "at least 1");
    assert_only(&refusal(&|hero| hero.animation_profile = Some(parse("x"))), c::UNKNOWN_PROFILE, "`x`");
    assert_only(&refusal(&|hero| hero.entry.description = Some(String::new())), c::EMPTY_VALUE, "empty");
    assert_only(&refusal(&|hero| hero.entry.pivot = Some(Pivot::new(f32::NAN, 0.0))), c::JSON_SYNTAX, "NaN");
    assert_only(
        &SpriteDraft::new(parse("a")).build(&Limits::default()).unwrap_err(),
        c::MISSING_KEY,
        "`sprites`",
    );

    let refusal = |draft: ShaderDraft| draft.build(&Limits::default()).unwrap_err();
    let palette = Parameter::new("palette", ParameterType::Vec4).array_of(8);
    assert_only(&refusal(shader_draft(|it| it.parameter(palette))), c::INVALID_VALUE, "`vec4[8]`");
    assert_only(&refusal(shader_draft(|it| it.binding("gl", Payload::Null))), c::WRONG_TYPE, "an object");
    let mut twice = shader_draft(|it| it);
    twice.materials[0].name = parse("flat");
    assert_only(&refusal(twice), c::DUPLICATE_ID, "`flat`");

    let mut index = Index::default();
    index.manifests.push(parse(Index::FILE_NAME));
    assert_only(&index.to_json().unwrap_err(), c::NESTED_INDEX, "an index");
}

#[test]
fn a_rule_that_the_format_cannot_hold_is_refused_rather_than_changed() {
    let build = |kind, flip| {
        let tile = WangTile::new(CellIndex(0), [0; 8]).flipped(flip);
        let rule = WangRule::new(kind, [Terrain::new(TerrainId(1), "grass")], [tile]).unwrap();
        let mut tileset = Tileset::new(Grid::builder(PixelSize::new(8, 8)).build().unwrap());
        tileset.autotiles.insert(parse("lawn"), Autotile::new(Rule::Wang(rule)));
        let mut draft = SpriteDraft::new(parse("game"));
        draft.texture = Some(parse("a.png"));
        draft.tilesets.insert(parse("ground"), tileset);
        draft.build(&Limits::default())
    };
    build(WangKind::Corner, TileFlip::NONE).unwrap();
    assert_only(&build(WangKind::Mixed, TileFlip::NONE).unwrap_err(), c::INVALID_VALUE, "`wang-mixed`");
    for flip in &TileFlip::ALL[1..] {
        assert_only(&build(WangKind::Corner, *flip).unwrap_err(), c::UNKNOWN_KEY, "`flip`");
    }
}

#[test]
fn a_document_with_no_sound_entry_is_absent_rather_than_unwritable() {
    let text = Text::new("a.json", FULL.replace("\"rows\"", "\"height\""));
    assert_eq!(Document::read(&text, &Limits::default()).0, None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn strings_and_floats_come_back_exactly(
        text in "(?s)(.|[\\x00-\\x1f\"\\\\\\x7f-\\x9f\u{FEFF}]){1,8}",
        // The shortest spelling of the last does not survive being rounded twice.
        float in prop_oneof![any::<f32>(), Just(f32::MAX), Just(f32::MIN), Just(f32::from_bits(0x15AE_43FD))],
        double in prop_oneof![any::<f64>(), Just(3.0), Just(1e22)],
        integer in any::<i128>(),
    ) {
        let payload = Payload::List(vec![Payload::Float(double), Payload::Integer(integer), text.as_str().into()]);
        let draft = shader_draft(|it| {
            it.parameter(Parameter::new(&text, ParameterType::Float).with_default(float))
                .binding("any", Payload::map([(&text, payload)]))
        });
        let document = draft.clone().build(&Limits::default()).unwrap();
        let json = document.to_json();
        prop_assert!(!json.contains(|c: char| c.is_control() && c != '\n'));
        let theirs: serde_json::Value = serde_json::from_str(&json).unwrap();
        let parameter = &theirs["materials"][0]["parameters"][0];
        prop_assert_eq!(parameter["key"].as_str(), Some(&*text));
        prop_assert_eq!((parameter["default"].as_f64().unwrap() as f32).to_bits(), float.to_bits());
        prop_assert_eq!(document.into_draft(), draft);
    }
}
