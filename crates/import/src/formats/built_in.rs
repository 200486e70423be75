//! The one list of the formats that sprigg knows. Each is recognised whether or not its feature is on.

use sprigg_diagnostic::{Code, Diagnostic};
use sprigg_source::paths::has_extension;

use crate::AssetKind::{self, Font, Map, Sheet, Tileset};
use crate::{Format, FormatId, IMAGE_EXTENSIONS, Imported, Job, Probe, codes, font, json, sheets};

/// Its id, its title, its kind, its extensions, how to know it, and its reader.
pub(super) struct BuiltIn(&'static str, &'static str, AssetKind, &'static [&'static str], Sign, Reader);

type Sign = fn(&Probe<'_>) -> bool;

enum Reader {
    Ready(fn(&mut Job<'_>, &[u8]) -> Option<Imported>),
    /// With the Cargo feature.
    #[allow(dead_code, reason = "a build may have every feature")]
    Off(&'static str),
    /// With the reason, and what to do.
    Never(&'static str, &'static str),
}

macro_rules! with {
    ($feature:literal, $read:path) => {
        cfg_select! { feature = $feature => Reader::Ready($read), _ => Reader::Off($feature) }
    };
}

const fn unread(advice: &'static str) -> Reader {
    Reader::Never("sprigg does not read", advice)
}

const fn legacy(title: &'static str, extension: &'static [&'static str; 1]) -> BuiltIn {
    other(
        extension[0],
        title,
        extension,
        "convert it to PNG, or register a custom factory or format for it",
        BY_NAME,
    )
}

const fn other(
    id: &'static str,
    title: &'static str,
    extensions: &'static [&'static str],
    advice: &'static str,
    sign: Sign,
) -> BuiltIn {
    BuiltIn(id, title, Sheet, extensions, sign, unread(advice))
}

const BY_NAME: Sign = |_| false;
#[rustfmt::skip]
const IMAGE: BuiltIn =
    BuiltIn("image", "an image", Sheet, IMAGE_EXTENSIONS, is_image, Reader::Ready(sheets::images::read));
#[rustfmt::skip]
const MAP: BuiltIn =
    BuiltIn("tiled-map", "a Tiled map", Map, &["tmx", "tmj"], is_tiled_map, with!("tiled", crate::tiled::read_map));
#[rustfmt::skip]
const TILESET: BuiltIn =
    BuiltIn("tiled-tileset", "a Tiled tileset", Tileset, &["tsx", "tsj"], is_tiled_tileset,
        with!("tiled", crate::tiled::read_tileset));
#[rustfmt::skip]
pub(super) const TWO_BANK: BuiltIn =
    BuiltIn("two-bank-json", "the widths of a two-bank font", Font, &[],
        |it| it.has_key(&["glyph_widths"]), with!("two-bank-font", font::two_bank::read));

/// Those with the surest signs come first.
#[rustfmt::skip]
pub(super) static ALL: &[BuiltIn] = &[
    BuiltIn("aseprite", "a native Aseprite file", Sheet, &["ase", "aseprite"],
        |it| it.bytes().get(4..6) == Some(&[0xe0, 0xa5]), with!("aseprite", sheets::aseprite::read)),
    BuiltIn("bmfont-binary", "a BMFont", Font, &[],
        |it| matches!(it.bytes(), [b'B', b'M', b'F', 0..=8, ..]), with!("bmfont", font::bmfont::read_binary)),
    BuiltIn("outline", "a TrueType or OpenType font", Font, &[], is_outline, with!("shaping", font::outline::read)),
    IMAGE,
    BuiltIn("fofrm", "a FOFRM file", Sheet, &["fofrm"], BY_NAME, with!("fofrm", sheets::fofrm::read)),
    BuiltIn("frm", "an FRM file", Sheet, &["frm", "fr0"],
        |it| has_extension(it.path(), &["fr1", "fr2", "fr3", "fr4", "fr5"]),
        with!("fofrm", sheets::frm::read)),
    BuiltIn("ldtk", "an LDtk project", Map, &["ldtk"],
        |it| it.has_key(&["jsonVersion"]) && it.has_key(&["defs"]), with!("ldtk", crate::ldtk::read)),
    BuiltIn("ldtk-level", "an LDtk level", Map, &["ldtkl"], |it| it.has_key(&["layerInstances"]),
        Reader::Never("is read only with its project", "give the `.ldtk` file")),
    BuiltIn("tiled-template", "an object template", Map, &["tx", "tj"],
        |it| it.xml_root() == Some("template") || (it.has_type("template") && it.has_key(&["object"])),
        Reader::Never("is read only with a map", "give a map that uses it")),
    BuiltIn("tiled-project", "a Tiled project", Map, &["tiled-project"],
        |it| it.has_key(&["propertyTypes", "automappingRulesFile"]), Reader::Never("is read only with a map", "give one of its maps or worlds")),
    BuiltIn("tiled-world", "a Tiled world", Map, &["world"], is_tiled_world, with!("tiled", crate::tiled::read_world)),
    MAP,
    TILESET,
    TWO_BANK,
    BuiltIn("pixel-record", "a pixel record", Sheet, &[],
        |it| it.has_key(&["w", "h"]) || (it.has_key(&["data"]) && !it.has_key(&["frames"])),
        with!("pixel-record", sheets::record::read)),
    BuiltIn("packer-json", "a JSON atlas", Sheet, &[],
        |it| it.has_key(&["frames", "textures"]), with!("atlas-json", sheets::atlas::read)),
    BuiltIn("bmfont-xml", "a BMFont", Font, &[],
        |it| it.xml_root().is_some_and(|root| root.eq_ignore_ascii_case("font")), with!("bmfont", font::bmfont::read_xml)),
    BuiltIn("bmfont-text", "a BMFont", Font, &[], is_bmfont_text, with!("bmfont", font::bmfont::read_text)),
    BuiltIn("libgdx-atlas", "a libGDX or Spine atlas", Sheet, &["atlas"], is_libgdx, with!("atlas-text", sheets::libgdx::read)),
    other("texturepacker-xml", "TexturePacker's generic XML", &[], "export it as JSON, or for Sparrow",
        |it| it.xml_root() == Some("TextureAtlas") && it.text().contains("<sprite ") && !it.text().contains("<SubTexture")),
    BuiltIn("sparrow-xml", "a Sparrow or Starling atlas", Sheet, &["xml"],
        |it| it.xml_root() == Some("TextureAtlas"), with!("atlas-text", sheets::sparrow::read)),
    other("binary-plist", "a binary property list", &[], "export it as XML, or convert it with `plutil -convert xml1`",
        |it| it.bytes().starts_with(b"bplist")),
    BuiltIn("cocos2d-plist", "a cocos2d atlas", Sheet, &["plist"],
        |it| it.xml_root() == Some("plist"), with!("atlas-text", sheets::plist::read)),
    other("spine-skeleton", "a Spine skeleton", &["skel", "spine"], "give its `.atlas` for its parts, or export its frames",
        |it| it.has_key(&["skeleton"]) && it.has_key(&["bones"])),
    other("dragonbones", "a DragonBones export", &["dbbin"], "export its frames as images",
        |it| it.has_key(&["armature", "SubTexture"])),
    other("animate-atlas", "an Adobe Animate texture atlas", &[], "export a sprite sheet for Starling, or as JSON",
        |it| it.has_key(&["ATLAS"])),
    other("spriter", "a Spriter project", &["scml", "scon"], "export its frames as images", BY_NAME),
    other("godot", "a Godot resource", &["tres", "tscn"], "give the image that it uses", BY_NAME),
    other("layered-image", "a paint program's own file", &["kra", "ora", "piskel", "pxo", "pyxel", "xcf"], "export it as PNG", BY_NAME),
    other("svg", "an SVG drawing", &["svg"], "export it as PNG", |it| it.xml_root() == Some("svg")),
    other("gpu-texture", "a GPU-compressed texture", &["astc", "basis", "ccz", "ktx", "ktx2", "pvr"], "export it as PNG", BY_NAME),
    BuiltIn("ogmo", "an Ogmo project or level", Map, &["ogmo"], |it| it.has_key(&["ogmoVersion"]), unread("save the level from Tiled")),
    BuiltIn("x11-font", "a BDF or PCF font", Font, &["bdf", "pcf"], BY_NAME, unread("convert it to a BMFont")),
    // These two say what is wrong with a file that nothing above has recognised.
    NO_SHEET,
    NO_FONT,
    legacy("an ART file", &["art"]),
    legacy("a BAM file", &["bam"]),
    legacy("a MOS file", &["mos"]),
    legacy("a RIX file", &["rix"]),
    legacy("an SPR file", &["spr"]),
    legacy("a TIL file", &["til"]),
    legacy("a ZAR file", &["zar"]),
];

#[rustfmt::skip]
const NO_SHEET: BuiltIn =
    BuiltIn("json", "JSON", Sheet, &["json"], BY_NAME, Reader::Ready(explain_json));
#[rustfmt::skip]
const NO_FONT: BuiltIn =
    BuiltIn("font", "a font", Font, &["fnt", "otc", "otf", "ttc", "ttf", "woff", "woff2"], BY_NAME,
        Reader::Ready(font::explain));

impl Format for BuiltIn {
    fn id(&self) -> FormatId {
        FormatId(self.0)
    }

    fn title(&self) -> &str {
        self.1
    }

    fn kind(&self) -> AssetKind {
        self.2
    }

    fn extensions(&self) -> &[&str] {
        self.3
    }

    fn recognizes(&self, file: &Probe<'_>) -> bool {
        self.4(file)
    }

    fn read(&self, job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
        if let Reader::Ready(read) = self.5 { read(job, bytes) } else { job.check(Err(self.refusal()?)) }
    }

    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    fn links(&self, job: &mut Job<'_>, bytes: &[u8]) -> Vec<String> {
        let links = match self.0 {
            #[cfg(feature = "ldtk")]
            "ldtk" => crate::ldtk::links(job, bytes),
            #[cfg(feature = "tiled")]
            id if id.starts_with("tiled-") => crate::tiled::links(job, id, bytes),
            _ => None,
        };
        links.unwrap_or_default()
    }

    fn refusal(&self) -> Option<Diagnostic> {
        let (code, reason, advice) = match self.5 {
            Reader::Ready(_) => return None,
            Reader::Off(feature) => {
                (code(self.2), "this build does not read", sprigg_diagnostic::turn_on(feature))
            }
            Reader::Never(reason, advice) => (codes::UNSUPPORTED_FORMAT, reason, advice.into()),
        };
        Some(Diagnostic::new(code, format!("this is {}, which {reason}", self.1)).with_advice(advice))
    }
}

/// For a file that is not of this kind.
pub(super) const fn code(kind: AssetKind) -> Code {
    match kind {
        Sheet => codes::NOT_A_SHEET,
        Font => codes::NOT_A_FONT,
        Tileset | Map => codes::NOT_TILED,
    }
}

/// The format that can best say what is wrong with a file that none recognises.
pub(super) fn last_resort(
    file: &Probe<'_>,
    wanted: Option<AssetKind>,
) -> Result<&'static dyn Format, Diagnostic> {
    Ok(match wanted {
        Some(Sheet) | None if file.is_json() => &NO_SHEET,
        Some(Sheet) => &IMAGE,
        Some(Font) => &NO_FONT,
        Some(Tileset) => &TILESET,
        Some(Map) => &MAP,
        None => {
            let message = "this is not a sprite sheet, an image, a font, a map, a tileset, a graphics tree or a manifest";
            return Err(Diagnostic::new(codes::NOT_A_SHEET, message));
        }
    })
}

fn explain_json(job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
    let text = job.text(bytes)?;
    job.check(json::Value::root(&text))?;
    let advice =
        "an Aseprite or TexturePacker export has `frames` or `textures`, and a pixel record has `w` and `h`";
    job.check(Err(Diagnostic::new(codes::NOT_A_SHEET, "this JSON is not a sprite sheet").with_advice(advice)))
}

/// TGA has no signature, and a compressed one that is 123 pixels wide starts with a line feed and a brace.
fn is_image(file: &Probe<'_>) -> bool {
    image::guess_format(file.bytes()).is_ok() || has_extension(file.path(), &["tga"])
}

/// The count of tables, or a collection's version, starts with a zero byte, as no text does.
fn is_outline(file: &Probe<'_>) -> bool {
    let has_tag = |tag: &&[u8; 5]| file.bytes().starts_with(*tag);
    matches!(file.bytes(), [0, 1, 0, 0, 0, 1..=255, ..])
        || [b"OTTO\0", b"true\0", b"ttcf\0"].iter().any(has_tag)
}

/// These are also saved as `.pack` and `.atlas.txt`.
fn is_libgdx(file: &Probe<'_>) -> bool {
    let has = |key: &str| file.text().lines().take(32).any(|line| line.trim_start().starts_with(key));
    !file.text().starts_with(['<', '{']) && (has("bounds:") || (has("xy:") && has("size:")))
}

fn is_bmfont_text(file: &Probe<'_>) -> bool {
    let first =
        file.text().split(['\n', '\r']).find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let (tag, fields) = first.and_then(|line| line.split_once([' ', '\t'])).unwrap_or_default();
    let has = |keys: [&str; 2]| keys.iter().any(|key| fields.contains(key));
    tag == "info" && has(["face=", "size="]) || tag == "common" && has(["lineHeight=", "base="])
}

/// Old JSON has no `type`, and other tools' files may have the same one.
fn has_tiled_keys(file: &Probe<'_>) -> bool {
    file.has_key(&[
        "tilewidth",
        "tileheight",
        "tiledversion",
        "compressionlevel",
        "nextobjectid",
        "tilecount",
    ])
}

fn is_tiled_map(file: &Probe<'_>) -> bool {
    let has_layers = || file.has_key(&["layers", "tilesets", "orientation"]) && !file.has_type("tileset");
    file.xml_root() == Some("map") || (has_tiled_keys(file) && (file.has_type("map") || has_layers()))
}

/// One that was written by hand need have no `type`.
fn is_tiled_world(file: &Probe<'_>) -> bool {
    let lists = |list, key| file.has_key(&[list]) && file.text().contains(key);
    file.has_type("world") || lists("maps", "\"fileName\"") || lists("patterns", "\"regexp\"")
}

fn is_tiled_tileset(file: &Probe<'_>) -> bool {
    let has_tiles = || file.has_type("tileset") || file.has_key(&["image", "tiles"]);
    file.xml_root() == Some("tileset") || (has_tiled_keys(file) && has_tiles())
}
