//! Works out what a file holds, and says so when that is nothing we can decode.

use image::ImageFormat;
use sprigg_diagnostic::{Diagnostic, turn_on};

use crate::codes;

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub(super) codec: ImageFormat,
    pub(super) name: &'static str,
    /// Our own feature decides, so that what loads does not depend on who else uses the `image` crate.
    enabled: bool,
}

/// How the names of the images that sprigg reads end, whichever features are on. The likeliest is first.
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "tga", "webp", "apng"];

const FORMATS: [Format; 6] = [
    Format { codec: ImageFormat::Png, name: "PNG", enabled: cfg!(feature = "png") },
    Format { codec: ImageFormat::Jpeg, name: "JPEG", enabled: cfg!(feature = "jpeg") },
    Format { codec: ImageFormat::Bmp, name: "BMP", enabled: cfg!(feature = "bmp") },
    Format { codec: ImageFormat::Gif, name: "GIF", enabled: cfg!(feature = "gif") },
    Format { codec: ImageFormat::Tga, name: "TGA", enabled: cfg!(feature = "tga") },
    Format { codec: ImageFormat::WebP, name: "WebP", enabled: cfg!(feature = "webp") },
];

/// The mark of the file, and then that of its first frame: two bytes alone could be another format's.
pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && bytes.get(132..134).is_none_or(|mark| mark == [0xfa, 0xf1])
}

pub(super) fn identify(name: &str, bytes: &[u8]) -> Result<Format, Diagnostic> {
    if bytes.is_empty() {
        return Err(Diagnostic::new(codes::NOT_AN_IMAGE, "the image file is empty")
            .with_advice("export the image again"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Diagnostic::new(codes::NOT_AN_IMAGE, "the file is a Git LFS pointer, not an image")
            .with_advice("run `git lfs pull` to fetch the image itself"));
    }
    if is_aseprite(bytes) {
        return Err(Diagnostic::new(codes::UNSUPPORTED_IMAGE, "this build does not read Aseprite files")
            .with_advice(turn_on("aseprite")));
    }
    let guess = image::guess_format(bytes).ok();
    // TGA has no signature, and its first bytes can pass for an icon's.
    let named_tga = sprigg_source::paths::has_extension(name, &["tga"]);
    let known = |codec| FORMATS.into_iter().find(|format| Some(format.codec) == codec);
    match known(guess).or_else(|| known(named_tga.then_some(ImageFormat::Tga))) {
        Some(format) if format.enabled => Ok(format),
        Some(Format { name, .. }) => {
            Err(Diagnostic::new(codes::UNSUPPORTED_IMAGE, format!("this build does not read {name} images"))
                .with_advice(turn_on(&name.to_lowercase())))
        }
        None => Err(unknown(guess, bytes)),
    }
}

fn unknown(guess: Option<ImageFormat>, bytes: &[u8]) -> Diagnostic {
    let other = guess.and_then(|codec| codec.extensions_str().first().copied());
    if let Some(other) = other.or(bytes.starts_with(b"8BPS").then_some("psd")) {
        let message = format!("the file is a {} image, which sprigg does not read", other.to_uppercase());
        return Diagnostic::new(codes::UNSUPPORTED_IMAGE, message).with_advice("save it as PNG");
    }
    if bytes.starts_with(b"\x89PNG") {
        return Diagnostic::new(codes::BROKEN_IMAGE, "the PNG image has a damaged signature")
            .with_advice("export it again, and check that nothing treats it as text");
    }
    Diagnostic::new(codes::NOT_AN_IMAGE, "the file is not an image")
        .with_label("it does not start as a PNG, JPEG, BMP, GIF or WebP file does")
        .with_advice("export the image again as PNG")
}
