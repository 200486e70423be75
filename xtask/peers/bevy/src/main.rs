//! Both scenes in Bevy, in the modes `discs` and `crowd`.
//!
//! With `GALLIUM_NOOP` set it runs on wgpu's null backend, and otherwise on Vulkan. It keeps Bevy's default of rendering one
//! frame while the next is updated, on every core.

mod crowd;
#[path = "../../../../crates/sprigg/examples/bench_scene/scene/mod.rs"]
mod scene;

use std::sync::{Arc, mpsc};
use std::time::Instant;

use bevy::asset::RenderAssetUsages;
use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::RenderCreation;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::sprite::Anchor;
use bevy::tasks::block_on;
use bevy::window::ExitCondition;

use crate::scene::discs::{ATLAS_SIDE, Disc, discs, texel};
use crate::scene::{CELL, HEIGHT, STEPS, TICKS_PER_STEP, WARM_UP, WIDTH};

/// Frames in which the scene stands still, so that art is uploaded and pipelines are made.
const SETTLING: u32 = 4;

#[derive(Resource, Default)]
struct Tick {
    number: u32,
    is_held: bool,
}

#[derive(Component)]
struct Mover<T: Send + Sync + 'static>(T);

fn main() {
    let (mode, count, frames) = scene::arguments().expect("usage: MODE N FRAMES");
    let (render_creation, renderer) = device();
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(ImagePlugin::default_nearest())
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() }),
    )
    .init_resource::<Tick>()
    .add_systems(First, (|mut tick: ResMut<Tick>| tick.number += 1).run_if(is_moving));
    if mode == "crowd" {
        app.add_systems(Update, (crowd::march, crowd::scroll).run_if(is_moving));
    } else {
        app.add_systems(Update, drift.run_if(is_moving));
    }
    app.finish();
    app.cleanup();
    let world = app.world_mut();
    let target = Image::new_target_texture(WIDTH, HEIGHT, TextureFormat::Rgba8UnormSrgb, None);
    let target = world.resource_mut::<Assets<Image>>().add(target);
    world.spawn((
        (
            Camera2d,
            Camera { clear_color: Color::BLACK.into(), ..default() },
            RenderTarget::from(target.clone()),
        ),
        (
            Msaa::Off,
            Tonemapping::None,
            CompositingSpace::Srgb,
            place(WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0, 0.0),
        ),
    ));
    if mode == "crowd" {
        crowd::spawn(world, count)
    } else {
        spawn(world, count)
    }

    (0..SETTLING + WARM_UP).for_each(|_| app.update());
    let hash = if renderer == "NOOP" { 0 } else { take_picture(&mut app, target) };
    let time = |_| {
        let start = Instant::now();
        app.update();
        start.elapsed().as_secs_f64() * 1e3
    };
    scene::report(&format!("bevy/{mode}"), &renderer, count, (0..frames).map(time).collect(), hash);
}

fn is_moving(frames: Res<FrameCount>, tick: Res<Tick>) -> bool {
    frames.0 >= SETTLING && !tick.is_held
}

fn device() -> (RenderCreation, String) {
    let is_null = std::env::var_os("GALLIUM_NOOP").is_some();
    let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
    wanted.backends = if is_null { wgpu::Backends::NOOP } else { wgpu::Backends::VULKAN };
    wanted.backend_options.noop.enable = is_null;
    let instance = wgpu::Instance::new(wanted);
    let adapter = block_on(instance.request_adapter(&default())).expect("there is an adapter");
    // The null adapter has no limits, and Bevy allocates by them.
    let required_limits = if is_null { default() } else { adapter.limits() };
    let wanted = wgpu::DeviceDescriptor { required_limits, ..default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).expect("it gives a device");
    let name = if is_null { "NOOP".into() } else { adapter.get_info().name };
    let creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    (creation, name)
}

fn take_picture(app: &mut App, target: Handle<Image>) -> u64 {
    let (sender, pictures) = mpsc::channel();
    app.world_mut().resource_mut::<Tick>().is_held = true;
    app.world_mut()
        .spawn(Screenshot::image(target))
        .observe(move |taken: On<ScreenshotCaptured>| _ = sender.send(taken.image.data.clone()));
    let picture = (0..1000).find_map(|_| {
        app.update();
        pictures.try_recv().ok()?
    });
    app.world_mut().resource_mut::<Tick>().is_held = false;
    let from_bottom: Vec<_> =
        picture.expect("the picture comes").rchunks(WIDTH as usize * 4).flatten().copied().collect();
    scene::take_picture(&from_bottom).expect("the picture can be saved")
}

/// The scenes' y runs down, and Bevy's runs up.
fn place(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, -y, z)
}

fn paint(size: UVec3, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..size.element_product()).flat_map(|at| texel(at % size.x, at / size.x)).collect();
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
    Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default())
}

fn atlas(world: &mut World, cell: UVec2, cells: UVec2, texel: impl Fn(u32, u32) -> [u8; 4]) -> Sprite {
    let image = world.resource_mut::<Assets<Image>>().add(paint((cell * cells).extend(1), texel));
    let layout = TextureAtlasLayout::from_grid(cell, cells.x, cells.y, None, None);
    Sprite::from_atlas_image(image, world.resource_mut::<Assets<TextureAtlasLayout>>().add(layout).into())
}

fn show(sprite: &mut Mut<Sprite>, clip: u32, ticks: u32) {
    // An untouched sprite spares Bevy the work that follows a change.
    let index = (clip * STEPS + ticks / TICKS_PER_STEP % STEPS) as usize;
    if sprite.texture_atlas.as_ref().is_some_and(|atlas| atlas.index != index) {
        sprite.texture_atlas.iter_mut().for_each(|atlas| atlas.index = index);
    }
}

fn spawn(world: &mut World, count: usize) {
    let sprite = atlas(world, UVec2::splat(CELL), UVec2::splat(ATLAS_SIDE / CELL), texel);
    let entity = |(index, disc)| {
        (sprite.clone(), Anchor::TOP_LEFT, place(0.0, 0.0, index as f32 / 1024.0), Mover::<Disc>(disc))
    };
    world.spawn_batch(discs(count).enumerate().map(entity));
}

fn drift(tick: Res<Tick>, mut discs: Query<(&mut Mover<Disc>, &mut Transform, &mut Sprite)>) {
    discs.par_iter_mut().for_each(|(mut mover, mut transform, mut sprite)| {
        let disc = &mut mover.0;
        disc.body.step();
        *transform = place(disc.body.x, disc.body.y, transform.translation.z);
        show(&mut sprite, disc.clip, tick.number + disc.phase);
    });
}
