use super::*;
use crate::stage::text;

pub(crate) fn an_old_handle_draws_the_tileset_that_replaced_it(stage: &mut Stage<'_>) {
    let (layer, camera) = (layer_of(&[(0, 0, tile(0)), (1, 0, tile(2))]), from_top_left(2, 1));
    for is_sorted in [false, true] {
        // One list throughout, since a list remembers the tiles that it placed.
        let (tiles, mut list) = ([stage.lettered("rg", 2)], DrawList::new(&stage.catalog));
        let mut frame = |stage: &mut Stage<'_>| {
            list.begin();
            let mut painter = list.pass(Pass::new(&camera));
            let draw = |p: &mut Painter<'_>| p.tile_layer(&layer, squares(1), &tiles, START);
            if is_sorted { painter.sorted(SortOrder::Y, draw) } else { draw(&mut painter) }.unwrap();
            text(&stage.play(&list, camera.viewport).0)
        };
        assert_eq!(frame(stage), "r.");
        let image = art("byc");
        let mut tileset = strip(&image, 3);
        tileset.add_animation(animation(0, [1, 0], Duration::from_secs(1)));
        let page = stage.backend.create_texture(&image, Sampling::CRISP).unwrap();
        stage.catalog.replace_tiles(&tiles[0], tileset.build().unwrap(), [page], None).unwrap();
        assert_eq!(frame(stage), "yc");
        assert_eq!(tiles[0].latest().tileset().animations().len(), 1);
    }
}
