//! A gardener on a Tiled map. The arrows walk, and water, trees and walls are in the way.
//!
//! From the repository's root: `cargo run -p sprigg --example walk`

use std::time::Instant;

use sprigg::prelude::*;

const WAYS: [(Key, &str, WorldVector); 4] = [
    (Key::Up, "north", WorldVector::new(0.0, 50.0)),
    (Key::Down, "south", WorldVector::new(0.0, -50.0)),
    (Key::Left, "west", WorldVector::new(-50.0, 0.0)),
    (Key::Right, "east", WorldVector::new(50.0, 0.0)),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut window = Window::open(&WindowOptions::new("The arrows walk"))?;
    let assets = Assets::load("graphics", window.backend())?;
    let ((map, art), gardener) = (assets.map("island:cove")?, assets.sprite("island:gardener")?);
    let (sheet, scenery) = (gardener.sheet(), map.layer("scenery").ok_or("the map has no scenery")?);
    let (mut player, mut feet) = (Player::new(sheet, ("idle", "south"))?, WorldPoint::new(168.0, -122.0));

    let (mut list, start, mut before) = (DrawList::new(assets.catalog()), Instant::now(), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let delta = std::mem::replace(&mut before, Instant::now()).elapsed();
        if let Some(&(_, facing, velocity)) = WAYS.iter().find(|(key, ..)| window.is_key_down(*key)) {
            player.play(sheet, ("walk", facing))?;
            let next = feet + velocity * delta.as_secs_f32();
            if map.colliders_in(WorldRect::new(next.x - 4.0, next.y, 8.0, 3.0)).next().is_none() {
                feet = next;
            }
        } else {
            player.play(sheet, "idle")?;
        }
        player.advance(sheet, delta);

        let mut camera = Camera::fit_pixels(window.size(), PixelSize::new(320, 180));
        camera.center = feet;
        list.begin();
        let mut painter = list.pass(Pass::new(&camera).clear(map.background.unwrap_or(Color::BLACK)));
        painter.map(&map, &art, MapOptions::new(start.elapsed()).objects(false))?;
        painter.sorted(SortOrder::Y, |painter| {
            painter.map_layer(&map, &art, scenery, start.elapsed())?;
            painter.sprite(gardener.id(), player.frame(), feet)
        })?;
        window.present(&list)?;
    }
    Ok(())
}
