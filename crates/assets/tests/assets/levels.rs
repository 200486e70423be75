use std::time::Duration;

use sprigg_assets::{Assets, Levels, Loader, Packing, Prepared};
use sprigg_grid::{PixelSize, WorldRect};
use sprigg_pixels::Color;
use sprigg_render::backend::Recorder;
use sprigg_render::{Backend, Camera, DrawList, Pass};
use sprigg_source::{Limits, Memory};

/// Three maps of one cell, 100 pixels apart, each with a tileset of its own.
fn pack(packing: Packing) -> Prepared {
    let mut tree = Memory::new()
        .with("sprigg-imports.json", br#"{"version": 1, "namespace": "g", "maps": {"land": "land.world"}}"#)
        .with("land.world", br#"{"patterns": [{"regexp": "(\\d)(\\d).tmx", "multiplierX": 100}]}"#);
    for x in 0..3 {
        let map = format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="{x}.png"/></tileset>
            <layer name="a"><data encoding="csv">1</data></layer></map>"#
        );
        tree.insert(&format!("{x}0.tmx"), map.into_bytes());
        tree.insert(&format!("{x}.png"), sprigg_testing::png(8, 8, |_, _| Color::rgb(x, 0, 0)));
    }
    Prepared::from_pack("a", Loader::new(tree).packing(packing).bake().unwrap().bytes(), &Limits::default())
        .unwrap()
}

#[test]
fn levels_come_and_go_with_their_textures_and_keep_their_edits_while_they_stay() {
    for (packing, textures) in [(Packing::off(), [1, 2, 1, 0]), (Packing::new(), [1, 1, 1, 0])] {
        let (assets, mut backend) = (Assets::new(), Recorder::new());
        let mut levels = Levels::new(pack(packing), "g:land", assets.catalog()).unwrap();
        let steps = [
            (0.0, 9.0, &["00"][..]),
            (0.0, 100.0, &["00*", "10"]),
            (50.0, 60.0, &["10*"]),
            (900.0, 1.0, &[]),
        ];
        for ((x, width, names), textures) in steps.into_iter().zip(textures) {
            let near = WorldRect::new(x, -8.0, width, 8.0);
            assert!(levels.keep(near, &mut backend).unwrap() && !levels.keep(near, &mut backend).unwrap());
            assert!(
                levels.loaded().map(|it| it.level.name.clone() + &it.map.class).eq(names.iter().copied())
            );
            assert_eq!(backend.texture_count(), textures);
            levels.loaded_mut().for_each(|it| it.map.class = "*".into());

            let (mut list, mut camera) =
                (DrawList::new(assets.catalog()), Camera::new(PixelSize::new(400, 400)));
            camera.center = near.min;
            levels.draw(&mut list.pass(Pass::new(&camera)), Duration::ZERO).unwrap();
            let target =
                backend.create_target(PixelSize::new(400, 400), sprigg_material::Sampling::CRISP).unwrap();
            assert_eq!(
                backend.draw(&list, sprigg_render::Output::Target(&target)).unwrap().chunks,
                names.len()
            );
        }
    }
}
