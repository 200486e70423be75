use sprigg_grid::{PixelPoint, PixelSize};
use sprigg_material::Sampling;
use sprigg_pixels::Image;
use sprigg_render::backend::Recorder;
use sprigg_render::{Backend, BackendId, DrawList, FrameStats, Label, Output, RenderError, Target, Texture};
use sprigg_text::{Font, PreparedText, TextStyle};

/// A backend with room for so many textures.
struct Cramped(Recorder, usize);

impl Backend for Cramped {
    fn id(&self) -> BackendId {
        self.0.id()
    }

    fn max_texture_side(&self) -> u32 {
        self.0.max_texture_side()
    }

    fn create_texture(&mut self, image: &Image, sampling: Sampling) -> Result<Texture, RenderError> {
        if self.0.texture_count() == self.1 {
            return Err(RenderError::Driver("no room".into()));
        }
        self.0.create_texture(image, sampling)
    }

    fn update_texture(
        &mut self,
        texture: &mut Texture,
        at: PixelPoint,
        image: &Image,
    ) -> Result<(), RenderError> {
        self.0.update_texture(texture, at, image)
    }

    fn write_texture(&mut self, texture: &Texture, at: PixelPoint, image: &Image) -> Result<(), RenderError> {
        self.0.write_texture(texture, at, image)
    }

    fn create_target(&mut self, size: PixelSize, sampling: Sampling) -> Result<Target, RenderError> {
        self.0.create_target(size, sampling)
    }

    fn read_texture(&mut self, texture: &Texture) -> Result<Image, RenderError> {
        self.0.read_texture(texture)
    }

    fn draw(&mut self, list: &DrawList, output: Output<'_>) -> Result<FrameStats, RenderError> {
        self.0.draw(list, output)
    }
}

#[test]
fn an_upload_gives_every_page_or_nothing() {
    let layout = Font::fallback().layout("MWO", &TextStyle::new()).unwrap();
    let text = PreparedText::with_page_limit(layout, 40).unwrap();
    assert_eq!(text.pages().len(), 3);

    let mut backend = Cramped(Recorder::new(), 2);
    assert_eq!(Label::upload(&mut backend, &text).unwrap_err(), RenderError::Driver("no room".into()));
    assert_eq!(backend.0.texture_count(), 0);

    backend.1 = 3;
    let label = Label::upload(&mut backend, &text).unwrap();
    let pages: Vec<_> = label.pages().iter().map(|page| backend.read_texture(page).unwrap()).collect();
    assert_eq!((&*pages, label.bounds()), (text.pages(), text.layout().bounds()));
    drop(label);
    assert_eq!(backend.0.texture_count(), 0);
}
