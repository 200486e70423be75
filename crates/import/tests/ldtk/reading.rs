use sprigg_autotile::TerrainId;
use sprigg_grid::{CellIndex, MapCell, PixelRect, PixelSize, WorldPoint, WorldRect, WorldVector};
use sprigg_import::{Formats, Importer, codes};
use sprigg_pixels::Color;
use sprigg_source::{Limits, Source};
use sprigg_tilemap::{Fit, Map, ObjectId, Property, Shape, World};

use crate::{KEEP, changed, files, open};

/// Each with its cell, its tile, whether that is mirrored across, and its offset.
fn auto_tiles(map: &Map) -> Vec<([i32; 2], u32, bool, [i32; 2])> {
    let pieces = map.grid("Auto").unwrap().pieces.to_vec().into_iter();
    pieces
        .map(|it| ([it.cell.column, it.cell.row], it.tile.cell().0, it.tile.flip().horizontal(), it.offset))
        .collect()
}

#[test]
fn worlds_place_their_levels_and_no_two_names_are_alike() {
    let read = open(KEEP).unwrap();
    let places = |world: &World| {
        world.levels.iter().map(|it| (it.name.clone(), it.bounds, it.depth)).collect::<Vec<_>>()
    };
    let (under, hall) = (WorldRect::new(0.0, -8.0, 8.0, 8.0), WorldRect::new(-8.0, -32.0, 24.0, 16.0));
    assert_eq!(places(&read.world), [("Under".into(), under, 0), ("Hall".into(), hall, 1)]);
    let (cellar, below) = (WorldRect::new(0.0, -9.0, 20.0, 9.0), WorldRect::new(0.0, -65.0, 8.0, 8.0));
    assert_eq!(places(&read.others[0]), [("Cellar".into(), cellar, 0), ("Hall-2".into(), below, 0)]);
    assert_eq!([&read.world.name, &read.others[0].name], ["Over", "Under-2"]);
    assert_eq!(read.world.classes, ["Door"]);
    assert_eq!(read.files, ["keep.ldtk", "levels/cellar.ldtkl", "b.png", "a.png"]);
    assert!(read.warnings.is_empty() && read.named_files == ["color.pal"]);
    let links = Importer::new(&Formats::new(), &files(KEEP), &Limits::default()).links("keep.ldtk");
    assert_eq!(links.0, ["a.png", "color.pal", "parts/chest.png"]);
}

#[test]
fn layers_come_from_the_back_with_their_settings() {
    let read = open(KEEP).unwrap();
    let (map, cellar) = (&read.maps["Hall"].map, &read.maps["Cellar"].map);
    assert!(map.layers.iter().map(|it| &it.name).eq(["__background", "Ground", "Auto", "Hand", "Things"]));
    let [sky, _, auto, hand, _] = &map.layers[..] else { panic!() };
    assert_eq!((sky.offset, sky.image().unwrap().scale), (WorldVector::new(0.0, 3.0), Some([1.5; 2])));
    assert_eq!((cellar.layers[0].offset.x, cellar.layers[0].image().unwrap().repeat_y), (4.0, true));
    assert_eq!(
        (auto.offset.y, auto.opacity, auto_tiles(map)),
        (-2.0, 0.75, vec![([1, 0], 3, false, [-5, -2])])
    );
    assert!(hand.tiles().unwrap().stack(MapCell::new(2, 1)).map(|it| it.cell().0).eq([0, 2]));
    assert_eq!((hand.parallax, hand.parallax_scale), ([0.75, 1.0], Some(0.75)));
    assert_eq!(map.layer_offset(hand, WorldPoint::new(40.0, -8.0)), WorldVector::new(10.0, 0.0));

    let ground = map.grid("Ground").unwrap();
    assert_eq!(
        (ground.value_named("ice"), ground.value_at(WorldPoint::new(17.0, -9.0))),
        (Some(TerrainId(5)), Some(TerrainId(5)))
    );
    assert_eq!((&*ground.legend[0].group, ground.legend[0].color), ("cold", Color::rgb(16, 32, 48)));
    assert!(
        cellar.grid("Ground").unwrap().filled_in(cellar.bounds()).eq([(MapCell::new(1, 1), TerrainId(2))])
    );

    let faded = open(&changed(r#""a":1"#, r#""a":0.5"#)).unwrap();
    assert!(
        faded.maps["Hall"]
            .map
            .grid("Hand")
            .unwrap()
            .pieces
            .to_vec()
            .iter()
            .map(|it| it.opacity)
            .eq([1.0, 0.5])
    );
}

#[test]
fn rules_heed_groups_biomes_blockers_opaque_tiles_and_their_version() {
    let rerun = |project: &str| {
        let mut map = open(project).unwrap().maps["Hall"].map.clone();
        map.choose_tiles().unwrap();
        auto_tiles(&map)
    };
    let fill = [([0, 0], 1, false, [0, 0]), ([0, 1], 1, false, [0, 0])];
    let frost = [
        ([0, 0], 0, false, [1, -8]),
        ([0, 0], 2, false, [1, 0]),
        ([0, 0], 0, true, [-1, -8]),
        ([0, 0], 2, true, [-1, 0]),
    ];
    assert_eq!(rerun(KEEP), [&fill[..], &frost].concat());
    assert_eq!(rerun(&changed("1.5.3", "1.2.0-beta")), [&fill[..], &frost[..2]].concat());
    assert_eq!(rerun(&changed(r#""__value":"Snow""#, r#""__value":"Lava""#)), fill);
    assert_eq!(rerun(&changed(r#""autoTilesKilledByOtherLayerUid":6,"#, "")).len(), 11);
    assert_eq!(rerun(&changed("0100", "0000"))[0], ([0, 1], 3, false, [0, 0]));
    // Without the editor's list, the tile that overhangs the image counts as opaque.
    assert_eq!(rerun(&changed(r#"{"opaqueTiles":"0100"}"#, "null")), rerun(KEEP));
}

#[test]
fn entities_have_their_pictures_and_fields_and_lead_to_other_levels() {
    let read = open(KEEP).unwrap();
    let (map, text) = (&read.maps["Hall"].map, |text: &str| Property::String(text.into()));
    let door = map.objects().next().unwrap().1;
    assert_eq!((&*door.class, door.position, door.opacity), ("Door", WorldPoint::new(12.0, -16.0), 0.5));
    assert_eq!(door.shape, Shape::Rectangle(WorldRect::new(-10.0, 0.0, 20.0, 10.0)));
    let picture = door.picture.unwrap();
    assert_eq!(picture.fit, Fit::NineSlice([1, 2, 3, 4]));
    assert_eq!(
        map.tileset_of(picture.tile).unwrap().location(picture.tile.cell()).unwrap().1,
        PixelRect::new(2, 2, 9, 9)
    );

    let mut fields = door.properties.clone();
    let (level, id) = read.others[0].follow(&fields.remove("to").unwrap()).unwrap();
    assert_eq!(
        (&*level.name, id, read.maps[&level.map].map.object(id).unwrap().1.picture),
        ("Cellar", ObjectId(2), None)
    );
    let Some(Property::Map(icon)) = fields.remove("icon") else { panic!() };
    let Property::Integer(bits) = icon["tile"] else { panic!() };
    let data = map.data_of(sprigg_tilemap::Tile::from_bits(bits as u32).unwrap()).unwrap();
    assert!(
        data.properties.values().eq([&text("slippery"), &Property::List(vec![text("Snow"), text("Lava")])])
    );
    let point = [("column".into(), Property::Integer(2)), ("row".into(), Property::Integer(1))];
    let rest = [
        ("__iid", text("d1")),
        ("__tags", Property::List(vec![text("exit")])),
        ("at", Property::Map(point.into())),
        ("ink", Property::Color(Color::rgb(255, 128, 0))),
        ("keys", Property::List(vec![Property::Integer(1), Property::Null])),
        ("locked", Property::Bool(true)),
        ("song", Property::File("color.pal".into())),
        ("speed", Property::Float(2.0)),
    ];
    assert_eq!(fields, rest.map(|(name, value)| (name.into(), value)).into());
    assert_eq!((&map.properties["biome"], &map.enums["Biome"].values[1][..]), (&text("Snow"), "Lava"));
}

#[test]
fn a_tileset_has_room_for_the_tiles_that_overhang_its_image() {
    let read = open(KEEP).unwrap();
    let stone = &read.maps["Hall"].tilesets[0];
    assert_eq!(stone.tileset.location(CellIndex(3)).unwrap().1, PixelRect::new(10, 10, 8, 8));
    assert_eq!(stone.images[0].image.as_ref().unwrap().size(), PixelSize::new(18, 18));
}

#[test]
fn what_cannot_be_used_is_left_out_with_a_warning() {
    for (from, to, words) in [
        (r#""__tilesetDefUid":1,"gridTiles""#, r#""__tilesetDefUid":2,"gridTiles""#, "icons"),
        (r#""t":2"#, r#""t":4"#, "1 of these tiles"),
        (r#""entityIid":"d2""#, r#""entityIid":"gone""#, "entity that is gone"),
        (r#""x":2"#, r#""x":18"#, "outside its tileset"),
        (r#""pxHei":16,"tileGridSize""#, r#""pxHei":40,"tileGridSize""#, "was 16 x 40 and is now 16 x 16"),
        ("NineSlice", "Swirl", "tileRenderMode"),
        ("Bool", "Quaternion", "Quaternion"),
    ] {
        let warnings = open(&changed(from, to)).unwrap().warnings;
        assert!(warnings.codes() == [codes::ODD_LDTK] && warnings.to_string().contains(words), "{warnings}");
    }
}

#[test]
fn the_frames_of_an_aseprite_tileset_make_a_square_sheet() {
    let files =
        files(KEEP).with("a.png", include_bytes!("../../../../graphics/aseprite/knight.aseprite").as_slice());
    let read = crate::open_with(&files, &Limits::default()).unwrap();
    let sheet = read.maps["Hall"].tilesets[0].images[0].image.as_ref().unwrap();
    let header = sprigg_import::measure_image(
        "a",
        &files.read("a.png", &Limits::default()).unwrap(),
        &Limits::default(),
    )
    .unwrap();
    let (frame, columns) = (header.size, f64::from(header.frames).sqrt().ceil() as u32);
    assert_eq!(
        sheet.size(),
        PixelSize::new(columns * frame.width, header.frames.div_ceil(columns) * frame.height)
    );
    for at in 0..header.frames {
        let middle =
            [at % columns * frame.width + frame.width / 2, at / columns * frame.height + frame.height / 2];
        assert_eq!(
            sheet.get(sprigg_grid::PixelPoint::new(middle[0], middle[1])).unwrap().a,
            255,
            "frame {at}"
        );
    }
}
