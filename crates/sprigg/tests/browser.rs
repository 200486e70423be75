//! A game in a real page, whose canvas is sent events, resized and robbed of its context.
#![cfg(test)]
#![cfg(target_family = "wasm")]

#[macro_use]
extern crate sprigg_testing;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Promise;
use sprigg::assets::Prepared;
use sprigg::material::ShaderSource;
use sprigg::prelude::*;
use sprigg::source::Limits;
use wasm_bindgen_futures::JsFuture;

/// Runs some JavaScript, lets a few frames pass, and gives its result as text.
async fn page(script: &str) -> String {
    let script = format!(
        "(async () => {{
            const canvas = document.querySelector('canvas'), frame = () => new Promise(requestAnimationFrame);
            const send = (to, event) => !to.dispatchEvent(event), live = {{ bubbles: true, cancelable: true }};
            const result = await (async () => {{ {script} }})();
            for (let n = 0; n < 4; n++) await frame();
            return String(result);
        }})()"
    );
    JsFuture::from(Promise::resolve(&js_sys::eval(&script).unwrap())).await.unwrap().as_string().unwrap()
}

#[derive(Default)]
struct Seen {
    events: Vec<Event>,
    size: PixelSize,
    picture: Option<Image>,
    text_area: Option<PixelRect>,
    must_fail: bool,
}

/// Draws a pack's map, a retained layer, an effect and a texture that has been changed.
fn start(window: &mut Window) -> Result<impl FnMut(&Camera) -> DrawList + use<>, Box<dyn std::error::Error>> {
    let (assets, pack) = (Assets::new(), include_bytes!("fixtures/game-v1.sprigg"));
    assets.upload(&Prepared::from_pack("game", pack, &Limits::default())?, window.backend())?;
    let ((map, art), gardener) = (assets.map("game:meadow")?, assets.sprite("game:gardener")?);
    let code =
        "uniform vec4 glow; vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) { return texel * glow; }";
    let effect = window.backend().create_effect(&ShaderSource::new("glow", code))?;
    let glowing = Style::new().effect(&effect).values(Values::new().with("glow", [1.0, 0.0, 1.0, 1.0]));
    let dot = |side, color| Image::filled(PixelSize::new(side, side), color);
    let mut texture = window.backend().create_texture(&dot(8, Color::WHITE), Sampling::CRISP)?;
    window.backend().update_texture(&mut texture, PixelPoint::new(1, 2), &dot(3, Color::BLACK))?;
    let mut layer = SpriteLayer::new(assets.catalog());
    layer.insert(&gardener, FrameIndex(1), Placement::at([50.0, -40.0]))?;
    Ok(move |camera: &Camera| {
        let (mut list, now) = (DrawList::new(assets.catalog()), std::time::Duration::ZERO);
        let mut painter = list.pass(Pass::new(camera));
        painter.map(&map, &art, MapOptions::new(now)).unwrap();
        painter.sprite_layer(&layer, now).unwrap();
        painter.image(&texture, Placement::at([4.0, -4.0])).unwrap();
        painter
            .styled(&glowing)
            .unwrap()
            .sprite(gardener.id(), FrameIndex(0), Placement::at([24.0, -40.0]))
            .unwrap();
        list
    })
}

#[test]
async fn a_game_hears_its_page_and_outlives_its_context() {
    page(r#"document.body.insertAdjacentHTML('afterbegin', '<canvas style="width: 200px; height: 100px"></canvas>')"#).await;
    let seen = Rc::new(RefCell::new(Seen::default()));
    let shared = Rc::clone(&seen);
    Window::run(&WindowOptions::new("A test"), async move |window| {
        let (mut scene, mut camera) = (start(window)?, Camera::new(PixelSize::new(64, 64)));
        camera.center = WorldPoint::new(32.0, -32.0);
        Ok(move |window: &mut Window, tick: &Tick| {
            let (mut seen, list) = (shared.borrow_mut(), scene(&camera));
            seen.events.extend(tick.events.iter().cloned());
            (seen.size, seen.picture) =
                (window.size(), Some(window.backend().picture(&list, camera.viewport)?));
            window.set_text_input(seen.text_area);
            window.present(&list)?;
            if seen.must_fail { Err("<b>the end</b>".into()) } else { Ok(()) }
        })
    });
    while seen.borrow().picture.is_none() {
        page("").await;
    }
    let events = || std::mem::take(&mut seen.borrow_mut().events);
    assert_eq!(
        (page("return document.title").await.as_str(), seen.borrow().size),
        ("A test", PixelSize::new(200, 100))
    );

    events();
    let is_kept_from_the_page = page(
        "return send(canvas, new KeyboardEvent('keydown', { ...live, code: 'ArrowDown', key: 'ArrowDown' }))",
    );
    assert_eq!((is_kept_from_the_page.await.as_str(), events()), ("true", vec![Event::KeyDown(Key::Down)]));

    page("canvas.style.width = '301px'").await;
    assert_eq!(events(), [Event::Resized(PixelSize::new(301, 100))]);
    assert_eq!(page("return [canvas.width, canvas.height]").await, "301,100");

    seen.borrow_mut().text_area = Some(PixelRect::new(10, 10, 80, 20));
    page("canvas.focus()").await;
    events();
    page(
        "const field = document.querySelector('input');
        send(field, new CompositionEvent('compositionupdate', { data: 'に' }));
        field.value = '日';
        send(field, new CompositionEvent('compositionend', { data: '日' }));
        send(field, new KeyboardEvent('keydown', { code: 'KeyA', key: 'a' }));
        field.value = 'a';
        send(field, new InputEvent('input'));",
    )
    .await;
    let typed = events();
    assert!(matches!(&typed[0], Event::Composing { text, .. } if text == "に"), "{typed:?}");
    assert_eq!(typed[2..], [Event::Character('日'), Event::KeyDown(Key::A), Event::Character('a')]);

    let before = seen.borrow_mut().picture.take().unwrap();
    assert!(before.pixels().any(|color| color.g == 0 && color.r > 99), "the effect does not show");
    page("globalThis.thief = canvas.getContext('webgl2').getExtension('WEBGL_lose_context'); thief.loseContext()").await;
    seen.borrow_mut().picture = None;
    page("").await;
    assert!(seen.borrow().picture.is_none());
    page("thief.restoreContext(); await new Promise(done => canvas.addEventListener('webglcontextrestored', done))").await;
    assert!(events().contains(&Event::GraphicsRestored));
    assert!(seen.borrow().picture.as_ref() == Some(&before));
    assert_eq!(page("return canvas.getContext('webgl2').getError()").await, "0");

    seen.borrow_mut().must_fail = true;
    page("").await;
    assert_eq!(page("return document.querySelector('[role=alert]').textContent").await, "<b>the end</b>");
}

#[test]
async fn a_pack_is_fetched_with_progress_or_refused_by_name() {
    let (pack, limits) = (include_bytes!("fixtures/game-v1.sprigg"), Limits::default());
    let url = page(&format!("return URL.createObjectURL(new Blob([new Uint8Array({pack:?})]))")).await;
    let mut progress = Vec::new();
    let prepared =
        Prepared::fetch(&format!("{url}#game.sprigg"), &limits, |it| progress.push(it.fraction())).await;
    assert!(prepared.unwrap().sheet("game:gardener").is_ok());
    assert_eq!((progress.first(), progress.last()), (Some(&Some(0.0)), Some(&Some(1.0))));

    let missing = Prepared::fetch("art/lost", &limits, drop).await.unwrap_err().to_string();
    assert!(
        ["cannot-fetch", "404", "/art/lost.sprigg"].iter().all(|words| missing.contains(words)),
        "{missing}"
    );
}

/// WebGPU cannot wait for pixels, so the conformance suite cannot run here. This has the browser build every program.
#[cfg(feature = "wgpu")]
#[wasm_bindgen_test::wasm_bindgen_test]
async fn webgpu_draws_every_kind_of_batch_as_webgl_does() {
    use sprigg::material::{ShaderSource, Topology};
    use sprigg::pixels::{Silhouette, SilhouetteOptions};
    use sprigg::render::Vertex;
    use sprigg::tilemap::{Projection, Tileset, TilesetIndex};

    const EFFECT: &str =
        "uniform bool on; uniform sampler2D mask; vec4 effect(vec4 texel, vec4 tint, vec2 uv, vec4 value) {
        if (on && texel.a > 0.0) return texture(mask, uv).bgra; return texel_at(vec2(1, 0)); }";
    let (size, now) = (PixelSize::new(48, 32), std::time::Duration::ZERO);
    let image = Image::from_fn(PixelSize::new(8, 8), |at| {
        Color::rgba(at.x as u8 * 30, 90, at.y as u8 * 30, if at.x < at.y { 255 } else { 0 })
    });
    let draw = |backend: &mut dyn Backend| -> Result<_, Box<dyn std::error::Error>> {
        let (catalog, page) = (Catalog::new(), backend.create_texture(&image, Sampling::CRISP)?);
        let grid = sprigg::grid::Grid::builder(image.size()).build()?;
        let mut sheet = Sheet::from_grid(image.size(), grid, Anchor::BottomLeft).build()?;
        let plain = catalog.add_sprite(sheet.clone(), [page.clone()], None)?;
        sheet.set_silhouette(
            sprigg::sheet::PictureIndex(0),
            Silhouette::trace(&image, &SilhouetteOptions::default()).ok_or("no mesh")?,
        )?;
        let cut = catalog.add_sprite(sheet, [page.clone()], None)?;
        let tiles = [catalog.add_tiles(Tileset::builder(grid).build()?, [page.clone()], None)?];
        let (mut cells, mut layer) = (TileLayer::new(), SpriteLayer::new(&catalog));
        cells.push(MapCell::new(0, -4), Tile::new(TilesetIndex(0), CellIndex(0)).ok_or("no tile")?);
        layer.insert(&plain, FrameIndex(0), WorldPoint::new(10.0, 10.0))?;
        let values = Values::new().with("on", true).with("mask", ImageBinding::new(&page, 1));
        let effect =
            Style::new().effect(&backend.create_effect(&ShaderSource::new("a", EFFECT))?).values(values);
        let (mut list, target) = (DrawList::new(&catalog), backend.create_target(size, Sampling::CRISP)?);
        let mut painter = list.pass(Pass::new(&Camera::new(size)).clear(Color::BLACK));
        painter.sprite(plain.id(), FrameIndex(0), WorldPoint::new(0.0, 0.0))?;
        painter.tile_layer(&cells, Projection::orthogonal(image.size())?, &tiles, now)?;
        painter.sprite(cut.id(), FrameIndex(0), WorldPoint::new(10.0, 0.0))?;
        painter.sprite_layer(&layer, now)?;
        painter.fill_rect(WorldRect::new(20.0, 0.0, 4.0, 4.0), Color::WHITE)?;
        let corners = [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]]
            .map(|[x, y]| Vertex::new([x, y], Color::WHITE).with_uv(x / 8.0, y / 8.0));
        painter.mesh(Topology::Triangles, &corners, Some(&page), WorldPoint::new(30.0, 0.0))?;
        painter
            .styled(&Style::new().sampling(Sampling::SMOOTH))?
            .image(&page, Placement::at([40.0, 8.0]).scale(0.5))?;
        painter.styled(&effect)?.sprite(plain.id(), FrameIndex(0), WorldPoint::new(20.0, 20.0))?;
        painter.styled(&effect.model(Transform::scale(2.0, 1.0).to_matrix()))?.sprite_layer(&layer, now)?;
        backend.draw(&list, Output::Target(&target))?;
        Ok((backend.start_reading(target.texture()), target))
    };
    let expected = draw(sprigg::window::Headless::new().unwrap().backend()).unwrap().0.await.unwrap();
    let mut backend = sprigg::wgpu::WgpuBackend::request().await.unwrap();
    let (reading, target) = draw(&mut backend).unwrap();
    sprigg_testing::assert_same_picture(&reading.await.unwrap(), &expected, 2);
    assert_eq!(backend.read_texture(target.texture()), Err(RenderError::CannotWait));
}
