use sprigg_diagnostic::Diagnostic;
use sprigg_pixels::Image;
use sprigg_source::{Limits, Source};

pub(crate) fn image(source: &dyn Source, path: &str, limits: &Limits) -> Result<Image, Diagnostic> {
    let name = source.display(path);
    let bytes = source.read(path, limits).map_err(|error| error.into_diagnostic(&name))?;
    sprigg_import::decode_image(&name, &bytes, limits)
}
