//! Uses what was read, as a game would.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;

use sprigg::assets::{Model, Prepared};
use sprigg::autotile::{SelectOptions, TerrainId};
use sprigg::diagnostic::Report;
use sprigg::pack::codes::INVALID_PACK;
use sprigg::prelude::*;
use sprigg::render::backend::Recorder;
use sprigg::source::{Limits, Memory};
use sprigg::tilemap::{Layer, Tileset};

use crate::tree::limits;

const TIMES: [Duration; 3] = [Duration::ZERO, Duration::from_millis(250), Duration::from_secs(1 << 33)];
const TEXT: &str = "AV A?\té\nVA-東 \u{fffd}";

/// Renders the problems, which may not hold anything that a terminal would obey.
pub(crate) fn report(report: &Report) {
    let shown = report.to_string();
    assert!(!shown.contains(|it: char| it.is_control() && it != '\n'), "a control character in {shown:?}");
}

/// The value, or `None` once the refusal has been rendered.
pub(crate) fn accepted<T>(result: Result<T, impl Into<Report>>) -> Option<T> {
    let refused = |problems: Report| {
        assert!(problems.has_errors(), "refused with no error: {problems}");
        report(&problems);
    };
    result.map_err(|problems| refused(problems.into())).ok()
}

pub(crate) fn sheet(sheet: &Sheet) {
    for frame in (0..sheet.all_frames().len().min(8) as u32).map(FrameIndex) {
        assert!(sheet.picture(frame).is_some());
        black_box(sheet.uv(frame));
    }
    for clip in sheet.clips().iter().take(8) {
        if let Ok(mut playing) = Player::new(sheet, clip.id()) {
            player(sheet, &mut playing);
        }
    }
}

pub(crate) fn player(sheet: &Sheet, player: &mut Player) {
    for (turn, time) in TIMES.into_iter().enumerate() {
        black_box(player.advance(sheet, time).take(16).count());
        assert!(sheet.frame(player.frame()).is_some(), "a player is on a frame that is not there");
        black_box((player.progress(sheet), player.position(sheet)));
        player.set_reversed(sheet, turn == 0);
    }
    Player::restore(sheet, &player.save(sheet)).expect("a player should come back from its own save");
}

pub(crate) fn tileset(tileset: &Tileset) {
    for cell in tileset.all_tile_data().map(|(cell, _)| cell).chain([CellIndex(0), CellIndex(1)]).take(8) {
        black_box(TIMES.map(|time| tileset.frame_at(cell, time)));
    }
    let terrain = CellMap::from_rows([[0, 1, 1], [2, 1, 7]].map(|row| row.map(TerrainId))).unwrap();
    for (_, rule) in tileset.rules().take(4) {
        black_box(rule.select_area(&terrain, rule.area_of(&terrain), SelectOptions::new()));
    }
}

pub(crate) fn map(map: &Map) {
    for (cell, tile) in
        map.layers.iter().filter_map(|layer| layer.tiles()).flat_map(TileLayer::tiles).take(16)
    {
        black_box((map.place_tile(cell, tile), map.frame_of(tile, TIMES[1])));
    }
    for (_, object) in map.objects() {
        black_box(map.place_object(object));
    }
    black_box(map.extent());
    let mut edited = map.clone();
    _ = edited.choose_tiles();
    for layer in map.layers.iter().filter(|layer| layer.grid().is_some()).take(4) {
        _ = edited.paint(&layer.name, MapCell::new(1, 0), TerrainId(1));
    }
    let mut afresh = edited.clone();
    assert!(
        afresh.choose_tiles().is_err()
            || afresh.layers.iter().map(Layer::grid).eq(edited.layers.iter().map(Layer::grid))
    );
    for rect in [WorldRect::new(-40.0, -40.0, 80.0, 80.0), map.bounds()] {
        black_box(map.visible_area(rect));
        black_box((map.objects_in(rect).count(), map.colliders_in(rect).take(64).count()));
    }
}

pub(crate) fn font(font: &Font) {
    for style in [TextStyle::new(), TextStyle::new().width(20.0).align(Align::Center)] {
        black_box(font.layout(TEXT, &style).is_ok());
    }
}

/// Uploads everything and records a draw of it. Errors are allowed.
pub(crate) fn prepared(prepared: &Prepared) {
    let (assets, mut backend) = (Assets::new(), Recorder::new());
    black_box(prepared.summary().to_string());
    if assets.upload(prepared, &mut backend).is_err() {
        return;
    }
    let (camera, mut list) = (Camera::new(PixelSize::new(32, 32)), DrawList::new(assets.catalog()));
    list.begin();
    let mut painter = list.pass(Pass::new(&camera));
    for asset in prepared.assets() {
        match &asset.model {
            Model::Sheet(model) => {
                sheet(model);
                _ = painter.sprite(assets.sprite(&asset.id).unwrap().id(), FrameIndex(0), WorldPoint::ZERO);
            }
            Model::Tileset(model) => {
                tileset(model);
                _ = painter.tile(assets.tiles(&asset.id).unwrap().id(), CellIndex(0), WorldPoint::ZERO);
            }
            _ => {}
        }
    }
    for (model, art) in prepared.maps().iter().filter_map(|map| assets.map(&map.id).ok()) {
        map(&model);
        _ = painter.map(&model, &art, TIMES[1]);
    }
    for model in prepared.fonts().iter().filter_map(|font| font.font().ok()) {
        font(&model);
        _ = painter.text(TEXT, &model, &TextStyle::new(), WorldPoint::ZERO);
    }
    _ = backend.draw(&list, Output::Screen);
}

/// Bakes the tree. What bakes must open again, and is then drawn.
pub(crate) fn bake(tree: Memory) {
    let packing = Packing::new().page_size(PixelSize::new(128, 128));
    let loader = Loader::new(tree).limits(limits()).packing(packing).threads(NonZeroUsize::MIN);
    let baked = loader.bake_files(|_, _| false).bake();
    if let Err(problems) = &baked {
        assert!(!problems.codes().contains(&INVALID_PACK), "what loads should fit in a pack: {problems}");
    }
    if let Some(baked) = accepted(baked) {
        let opened = Prepared::from_pack("baked.sprigg", baked.bytes(), &Limits::default());
        prepared(&opened.expect("what was baked should open"));
    }
}

/// Bakes one file, as an entry of `kind` in an imports file.
pub(crate) fn import(tree: Memory, kind: &str, path: &str) {
    let imports = format!(r#"{{"version": 1, "namespace": "a", "{kind}": {{"it": "{path}"}}}}"#);
    bake(tree.with("sprigg-imports.json", imports.into_bytes()));
}
