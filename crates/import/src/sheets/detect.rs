//! Tells formats apart by content, since most of them are `.json`.

use std::fmt;

use sprigg_diagnostic::{Diagnostic, Text};

use super::{Draft, Job, images};
use crate::codes;

/// The kinds of file that [`read_sheet`](super::read_sheet) reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SheetFormat {
    /// A native `.aseprite` or `.ase` file.
    Aseprite,
    /// Aseprite's JSON export.
    AsepriteJson,
    /// TexturePacker's JSON, as many packers write it.
    PackerJson,
    /// A layered pixel record.
    PixelRecord,
    /// One image.
    Image,
    /// Numbered images.
    ImageSequence,
    /// A FOFRM descriptor, in the classic dialect.
    Fofrm,
    /// Fallout's FRM, whole or split into FR0 to FR5.
    Frm,
    /// An animated GIF or PNG.
    AnimatedImage,
}

impl SheetFormat {
    /// A stable name for scripts, such as `aseprite-json`.
    pub const fn name(self) -> &'static str {
        [
            "aseprite",
            "aseprite-json",
            "packer-json",
            "pixel-record",
            "image",
            "image-sequence",
            "fofrm",
            "frm",
            "animated-image",
        ][self as usize]
    }
}

impl fmt::Display for SheetFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(super) fn read(job: &mut Job<'_>) -> Option<Draft> {
    let bytes = job.read(job.path)?;
    let extension = job.path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_image = image::guess_format(&bytes).is_ok();
    // The extension only decides who explains a file that is too damaged to recognise.
    if bytes.get(4..6) == Some(&[0xe0, 0xa5])
        || (!is_image && ["ase", "aseprite"].contains(&&*extension) && !is_json(&bytes))
    {
        #[cfg(feature = "aseprite")]
        return super::aseprite::read(job, &bytes);
        #[cfg(not(feature = "aseprite"))]
        return lacks(job, "a native Aseprite file", "aseprite");
    }
    match &*extension {
        _ if is_image => {}
        #[cfg(feature = "fofrm")]
        "fofrm" => return super::fofrm::read(job, &bytes),
        #[cfg(feature = "fofrm")]
        "frm" | "fr0" | "fr1" | "fr2" | "fr3" | "fr4" | "fr5" => return super::frm::read(job, &bytes),
        #[cfg(not(feature = "fofrm"))]
        "fofrm" | "frm" | "fr0" | "fr1" | "fr2" | "fr3" | "fr4" | "fr5" => {
            return lacks(job, "a FOFRM or FRM file", "fofrm");
        }
        "rix" | "art" | "spr" | "zar" | "til" | "mos" | "bam" if !is_json(&bytes) => {
            let message = format!("sprigg does not read {} files", extension.to_uppercase());
            let advice =
                format!("convert it to PNG, or register a custom factory for `{extension}` with the loader");
            job.problem(Diagnostic::new(codes::UNSUPPORTED_FORMAT, message).with_advice(advice));
            return None;
        }
        _ => {}
    }
    // A compressed TGA that is 123 pixels wide starts with a line feed and a brace.
    if is_image || extension == "tga" || !(is_json(&bytes) || extension == "json") {
        return images::read(job, &bytes);
    }
    let text = job.check(Text::decode(job.name(), &bytes))?;
    read_json(job, &text)
}

/// Whether the first character is `{`, in any encoding.
fn is_json(bytes: &[u8]) -> bool {
    bytes
        .iter()
        .find(|byte| !matches!(byte, 0 | 0xef | 0xbb | 0xbf | 0xfe | 0xff | b' ' | b'\t' | b'\r' | b'\n'))
        == Some(&b'{')
}

#[cfg(any(feature = "atlas-json", feature = "pixel-record"))]
fn read_json(job: &mut Job<'_>, text: &Text) -> Option<Draft> {
    let keys = job.check(crate::json::root_keys(text))?;
    let has = |key: &str| keys.iter().any(|known| known == key);
    if has("w") || has("h") || (has("data") && !has("frames")) {
        #[cfg(feature = "pixel-record")]
        return super::record::read(job, text);
        #[cfg(not(feature = "pixel-record"))]
        return lacks(job, "a pixel record", "pixel-record");
    }
    if has("frames") || has("textures") {
        #[cfg(feature = "atlas-json")]
        return super::atlas::read(job, text);
        #[cfg(not(feature = "atlas-json"))]
        return lacks(job, "an atlas", "atlas-json");
    }
    let advice =
        "an Aseprite or TexturePacker export has `frames` or `textures`, and a pixel record has `w` and `h`";
    job.problem(Diagnostic::new(codes::NOT_A_SHEET, "this JSON is not a sprite sheet").with_advice(advice));
    None
}

#[cfg(not(any(feature = "atlas-json", feature = "pixel-record")))]
fn read_json(job: &mut Job<'_>, _: &Text) -> Option<Draft> {
    lacks(job, "JSON", "atlas-json")
}

#[cfg(not(all(feature = "aseprite", feature = "atlas-json", feature = "fofrm", feature = "pixel-record")))]
fn lacks(job: &mut Job<'_>, what: &str, feature: &str) -> Option<Draft> {
    let problem =
        Diagnostic::new(codes::NOT_A_SHEET, format!("this is {what}, which this build does not read"));
    job.problem(problem.with_advice(format!("turn on the Cargo feature `{feature}`")));
    None
}
