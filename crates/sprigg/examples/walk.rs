//! A gardener on a Tiled map. The arrows or a dragged finger walk, and water, trees and walls are in the way.
//!
//! From the repository's root: `cargo run -p sprigg --example walk`. For a browser: `cargo xtask web --out DIR`.

use sprigg::prelude::*;

/// Each way, with the velocity that it gives.
const WAYS: [(Key, &str, WorldVector); 4] = [
    (Key::Up, "north", WorldVector::new(0.0, 50.0)),
    (Key::Down, "south", WorldVector::new(0.0, -50.0)),
    (Key::Left, "west", WorldVector::new(-50.0, 0.0)),
    (Key::Right, "east", WorldVector::new(50.0, 0.0)),
];

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("The arrows walk"), async |window| {
        let assets = Assets::fetch("graphics", window.backend()).await?;
        let ((map, art), gardener) = (assets.map("island:cove")?, assets.sprite("island:gardener")?);
        let mut player = Player::new(gardener.sheet(), ("idle", "south"))?;
        let (mut feet, mut list) = (WorldPoint::new(168.0, -122.0), DrawList::new(assets.catalog()));

        Ok(move |window: &mut Window, tick: &Tick| {
            let (sheet, dragged) = (gardener.sheet(), dragged(window));
            let way = WAYS.iter().find(|&&(key, ..)| window.is_key_down(key) || dragged == Some(key));
            if let Some(&(_, facing, velocity)) = way {
                player.play(sheet, ("walk", facing))?;
                let next = feet + velocity * tick.delta.as_secs_f32();
                if map.colliders_in(WorldRect::new(next.x - 4.0, next.y, 8.0, 3.0)).next().is_none() {
                    feet = next;
                }
            } else {
                player.play(sheet, "idle")?;
            }
            player.advance(sheet, tick.delta);

            let mut camera = Camera::fit_pixels(window.size(), PixelSize::new(320, 180));
            camera.center = feet;
            list.begin();
            let mut painter = list.pass(Pass::new(&camera).clear(map.background.unwrap_or(Color::BLACK)));
            painter.map(&map, &art, MapOptions::new(tick.now).objects(false))?;
            let scenery = map.layer("scenery").ok_or("the map has no scenery")?;
            painter.sorted(SortOrder::Y, |painter| {
                painter.map_layer(&map, &art, scenery, tick.now)?;
                painter.sprite(gardener.id(), player.frame(), feet)
            })?;
            window.present(&list)?;
            Ok(())
        })
    })
}

/// The arrow that points the way in which the first finger has been dragged.
fn dragged(window: &Window) -> Option<Key> {
    let touch = window.touches().first()?;
    let (right, down) = (touch.at.x - touch.start.x, touch.at.y - touch.start.y);
    let (distance, keys) = if right.abs() > down.abs() {
        (right, [Key::Left, Key::Right])
    } else {
        (down, [Key::Up, Key::Down])
    };
    (distance.abs() > 12.0 * window.scale_factor()).then_some(keys[usize::from(distance > 0.0)])
}
