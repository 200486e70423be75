//! A map at night: the lights that were placed in Tiled, a fire's sparks, and a torch that circles.
//!
//! From the repository's root: `cargo run -p sprigg --example night`.

use sprigg::prelude::*;

const FIRE: WorldPoint = WorldPoint::new(148.0, -198.0);

fn main() -> std::process::ExitCode {
    Window::run(&WindowOptions::new("Night").size(PixelSize::new(640, 400)), async |window| {
        let assets = Assets::fetch("graphics", window.backend()).await?;
        let (map, art) = assets.map("island:cove")?;
        let mut lighting = assets.lighting(&map)?;
        let torch = lighting.add(&Light::point(Color::rgb(255, 190, 110), 64.0), FIRE);
        let mut sparks = Particles::new(assets.emitter("island:sparks")?.0, FIRE, 7)?;
        let mut list = DrawList::new(assets.catalog());

        Ok(move |window: &mut Window, tick: &Tick| {
            let mut camera = Camera::fit_pixels(window.size(), PixelSize::new(320, 200));
            camera.center = FIRE + WorldVector::new(50.0, 50.0);
            let around = WorldVector::from_angle(Angle::from_degrees(30.0 * tick.now.as_secs_f32()));
            lighting.lamps[torch].position = camera.center + around * 50.0;
            lighting.time = tick.now;
            sparks.advance(tick.delta);

            list.begin();
            // The map casts the shadows, from the layers that its property `shadows` names.
            list.pass(Pass::new(&camera).clear(Color::BLACK)).lit(&lighting, &map, |painter| {
                painter.map(&map, &art, tick.now)?;
                painter.particles(&sparks, None)
            })?;
            window.present(&list)?;
            Ok(())
        })
    })
}
