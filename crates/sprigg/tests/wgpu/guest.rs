//! Drawing into a caller's own render pass.

use sprigg::render::Vertex;
use sprigg::wgpu::wgpu::TextureFormat::{self, Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
use sprigg::wgpu::{Attachments, WgpuBackend, wgpu};
use sprigg_testing::assert_same_picture;

use crate::rig::*;
use crate::stage::on_soft;

/// Its rows need no padding.
const SIZE: PixelSize = PixelSize::new(64, 48);
const HOSTS: Color = Color::rgb(0, 255, 0);

/// Lays the screen over a pass that the host has filled, and gives the bytes that are stored.
fn rendered(
    backend: &mut WgpuBackend,
    format: TextureFormat,
    samples: u32,
    depth: Option<TextureFormat>,
) -> Image {
    let (device, queue) = (backend.device().clone(), backend.queue().clone());
    let texture = |format, sample_count| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE.width, height: SIZE.height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    };
    let view = |texture: &wgpu::Texture| texture.create_view(&wgpu::TextureViewDescriptor::default());
    let picture = texture(format, 1);
    let (resolved, drawn, depths) =
        (view(&picture), view(&texture(format, samples)), depth.map(|it| view(&texture(it, samples))));
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: if samples > 1 { &drawn } else { &resolved },
            depth_slice: None,
            resolve_target: (samples > 1).then_some(&resolved),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::GREEN),
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: depths.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    backend
        .render(
            &mut pass,
            depth.into_iter().fold(Attachments::new(format).samples(samples), Attachments::depth),
        )
        .unwrap();
    drop(pass);
    let (size, usage) = (4 * SIZE.area(), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        picture.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let mut image = Image::from_bytes(SIZE, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap();
    if format.remove_srgb_suffix() == Bgra8Unorm {
        image.map_pixels(|it| Color::rgba(it.b, it.g, it.r, it.a));
    }
    image
}

/// Slanted edges and overlapping translucency, through a target that changes between its two uses.
fn scene(stage: &mut Stage<'_>, clear: Option<Color>, alpha: u8, blend: Blend) -> DrawList {
    let ramp =
        Image::from_fn(PixelSize::new(16, 16), |at| Color::rgba(at.x as u8 * 17, 40, at.y as u8 * 17, alpha));
    let (sprite, small) = (
        stage.image(&ramp, Anchor::Center),
        stage.backend.create_target(ramp.size(), Sampling::CRISP).unwrap(),
    );
    let mut list = DrawList::new(&stage.catalog);
    if let Some(color) = clear {
        list.pass(pass(64, 48).clear(color));
    }
    for (x, color) in [(2.0, Color::rgb(200, 10, 90)), (44.0, Color::rgb(3, 60, 130))] {
        list.pass(pass(16, 16).target(&small).clear(color));
        list.pass(pass(64, 48)).image(&small, at(x, 46.0)).unwrap();
    }
    let mut painter = list.pass(pass(64, 48));
    let mut painter = painter.styled(&Style::new().blend(blend)).unwrap();
    painter.sprite(sprite.id(), FIRST, at(20.5, 16.5)).unwrap();
    painter.sprite(sprite.id(), FIRST, at(30.0, 20.0).flip_x(true)).unwrap();
    let corners =
        [[40.0, 2.0], [62.0, 7.0], [45.0, 25.0]].map(|at| Vertex::new(at, Color::rgba(90, 90, 200, alpha)));
    painter.mesh(Topology::Triangles, &corners, None, at(0.0, 0.0)).unwrap();
    list
}

fn assert_looks_as_on_soft(
    formats: &[TextureFormat],
    clear: Option<Color>,
    alpha: u8,
    blend: Blend,
    tolerance: u8,
) {
    let expected = on_soft(|stage| {
        let list = scene(stage, clear.or(Some(HOSTS)), alpha, blend);
        stage.play(&list, SIZE).0
    });
    let Some(mut backend) = crate::backend() else { return };
    backend.set_screen_size(SIZE).unwrap();
    let list = scene(&mut Stage::new(&mut backend), clear, alpha, blend);
    for (&format, (samples, depth)) in
        formats.iter().flat_map(|it| [(1, None), (4, Some(TextureFormat::Depth32Float))].map(|way| (it, way)))
    {
        println!("{format:?} with {samples} samples");
        backend.draw(&list, Output::Screen).unwrap();
        assert_same_picture(&rendered(&mut backend, format, samples, depth), &expected, tolerance);
    }
}

const FORMATS: [TextureFormat; 4] = [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb];

#[test]
fn colours_are_the_same_in_srgb_and_with_multisampling() {
    assert_looks_as_on_soft(&FORMATS, Some(Color::rgb(30, 120, 250)), 140, Blend::StraightAlpha, 2);
}

#[test]
fn the_hosts_picture_shows_where_nothing_is_drawn() {
    assert_looks_as_on_soft(&FORMATS, None, 255, Blend::StraightAlpha, 1);
}

#[test]
fn a_plain_host_is_blended_with_and_added_to() {
    for blend in [Blend::StraightAlpha, Blend::Additive] {
        assert_looks_as_on_soft(&FORMATS[..2], None, 140, blend, 2);
    }
}

#[test]
fn each_frame_starts_clear_and_a_picture_between_does_no_harm() {
    let Some(mut backend) = crate::backend() else { return };
    let list = scene(&mut Stage::new(&mut backend), Some(Color::BLACK), 255, Blend::StraightAlpha);
    assert_eq!(backend.draw(&list, Output::Screen), Err(RenderError::NoScreen));
    backend.set_screen_size(SIZE).unwrap();
    backend.draw(&list, Output::Screen).unwrap();
    let (picture, empty) = (backend.picture(&list, SIZE).unwrap(), DrawList::new(&Catalog::new()));
    backend.picture(&empty, SIZE).unwrap();
    assert_eq!(rendered(&mut backend, Rgba8Unorm, 1, None), picture);
    backend.draw(&empty, Output::Screen).unwrap();
    assert_eq!(rendered(&mut backend, Rgba8Unorm, 1, None), Image::filled(SIZE, HOSTS));
    backend.set_screen_size(PixelSize::new(0, 8)).unwrap();
    assert_eq!(backend.draw(&list, Output::Screen).unwrap().draw_calls, 0);
}

#[test]
fn a_reading_gives_the_pixels_of_the_moment_that_it_was_started() {
    crate::stage::on_each_backend(|stage| {
        let texture = stage.texture("rg by");
        let reading = stage.backend.start_reading(&texture);
        stage.backend.write_texture(&texture, PixelPoint::ZERO, &art("w")).unwrap();
        assert_eq!(text(&pollster::block_on(reading).unwrap()), "rg by");
    });
}

#[test]
fn a_device_with_only_the_downlevel_limits_will_do() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()));
    let Some(adapter) = sprigg_testing::gl(adapter) else { return };
    let wanted =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
    for case in sprigg_conformance::CASES.iter().filter(|it| it.name().starts_with("layers_pictures")) {
        case.run(&mut WgpuBackend::new(&device, &queue));
    }
}
