//! The device and queue, and hearing of their errors.

use std::fmt::Display;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use sprigg_render::RenderError;

pub(crate) fn driver(cause: impl Display) -> RenderError {
    RenderError::Driver(cause.to_string())
}

/// Tells an object from every other, in the keys of caches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Serial(u64);

impl Serial {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) limits: wgpu::Limits,
    /// On a device that we asked for ourselves, the first failure that no call has reported yet.
    failure: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub(crate) fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { limits: device.limits(), device, queue, failure: Arc::default() }
    }

    pub(crate) fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env())
    }

    pub(crate) async fn request(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(Self, wgpu::Adapter), RenderError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(driver)?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await.map_err(driver)?;
        let gpu = Self::new(device, queue);
        // Otherwise wgpu would panic.
        let [failed, lost] = [(); 2].map(|()| Arc::clone(&gpu.failure));
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            failed.lock().get_or_insert_with(|| error.to_string());
        }));
        gpu.device.set_device_lost_callback(move |_, cause| {
            lost.lock().get_or_insert_with(|| format!("the graphics device was lost: {cause}"));
        });
        Ok((gpu, adapter))
    }

    pub(crate) fn report(&self) -> Result<(), RenderError> {
        self.failure.lock().take().map_or(Ok(()), |failure| Err(RenderError::Driver(failure)))
    }

    /// Makes something that the device may refuse, or have no room for. A browser answers too late for this.
    pub(crate) fn attempt<T>(
        &self,
        task: &str,
        make: impl FnOnce(&wgpu::Device) -> T,
    ) -> Result<T, RenderError> {
        if cfg!(target_family = "wasm") {
            return Ok(make(&self.device));
        }
        let filters =
            [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::OutOfMemory];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let mut outcome = Ok(make(&self.device));
        for scope in scopes.into_iter().rev() {
            if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
            {
                outcome = outcome.and(Err(driver(format_args!("cannot {task}: {error}"))));
            }
        }
        outcome
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer, RenderError> {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let wanted = wgpu::BufferDescriptor { label: Some("sprigg"), size, usage, mapped_at_creation: false };
        self.attempt("make a buffer", |device| device.create_buffer(&wanted))
    }

    /// Runs some commands now, ahead of any later write to the queue.
    pub(crate) fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder =
            self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("sprigg") });
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}
