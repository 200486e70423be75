//! sprigg as a guest in a wgpu program. The host draws a sky, sprigg draws the island's gardener and knight, and the host
//! draws a hill in front of them, all in one render pass that is sRGB and multisampled.
//!
//! From the repository's root: `cargo run -p sprigg --features wgpu --example inside_wgpu -- out.png`

use std::error::Error;

use sprigg::prelude::*;
use sprigg::wgpu::{Attachments, WgpuBackend, wgpu};

const SIZE: PixelSize = PixelSize::new(512, 288);
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const SAMPLES: u32 = 4;

/// Its first triangle is the sky, and its second the hill.
const HOST_SHADER: &str = "
struct Corner { @builtin(position) at: vec4f, @location(0) color: vec4f }

@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
    let at = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3), vec2f(-2.5, -1), vec2f(2, -1), vec2f(0.1, -0.3))[index];
    let sky = mix(vec3f(0.9, 0.6, 0.4), vec3f(0.1, 0.3, 0.8), at.y * 0.5 + 0.5);
    return Corner(vec4f(at, 0, 1), vec4f(select(vec3f(0.1, 0.35, 0.08), sky, index < 3), 1));
}

@fragment fn shade(corner: Corner) -> @location(0) vec4f { return corner.color; }";

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or("inside-wgpu.png".into());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor::default()))?;
    let (host, [samples, picture]) =
        (host_pipeline(&device), [SAMPLES, 1].map(|count| attachment(&device, count)));

    // Once: start on the host's device, and load the art.
    let mut backend = WgpuBackend::new(&device, &queue);
    backend.set_screen_size(SIZE)?;
    let assets = Assets::load("graphics", &mut backend)?;
    let mut list = DrawList::new(assets.catalog());

    // Each frame, before the pass: record and draw. With no `clear`, the host's sky shows through.
    let mut painter = list.pass(Pass::new(&Camera::fit_pixels(SIZE, PixelSize::new(128, 72))));
    for (id, x) in [("island:gardener", 44.0), ("island:knight", 84.0)] {
        painter.sprite(assets.sprite(id)?.id(), FrameIndex(0), WorldPoint::new(x, 19.0))?;
    }
    backend.draw(&list, Output::Screen)?;

    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let [view, resolved] =
        [&samples, &picture].map(|it| it.create_view(&wgpu::TextureViewDescriptor::default()));
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: Some(&resolved),
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(&host);
    pass.draw(0..3, 0..1);
    backend.render(&mut pass, Attachments::new(FORMAT).samples(SAMPLES))?;
    pass.set_pipeline(&host);
    pass.draw(3..6, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);

    Ok(std::fs::write(path, sprigg::import::encode_png(&read(&device, &queue, &picture)?)?)?)
}

fn host_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(HOST_SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: options(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

fn attachment(device: &wgpu::Device, sample_count: u32) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.width, height: SIZE.height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// The picture's rows need no padding, since its width is a multiple of 64.
fn read(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    picture: &wgpu::Texture,
) -> Result<Image, Box<dyn Error>> {
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let size = 4 * SIZE.area();
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    encoder.copy_texture_to_buffer(
        picture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        picture.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(Image::from_bytes(SIZE, buffer.get_mapped_range(..)?.to_vec())
        .ok_or("the picture is of another size")?)
}
