//! Tells Tiled's files apart by content, since any of them may be called `.xml` or `.json`.

use std::fmt;

/// The kinds of file that Tiled saves, each in XML or JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TiledKind {
    /// A map, for [`read_tiled_map`](super::read_tiled_map).
    Map,
    /// A tileset, for [`read_tiled_tileset`](super::read_tiled_tileset).
    Tileset,
    /// An object template, which is read with the maps that use it.
    Template,
}

impl TiledKind {
    /// What a file holds, or `None` if it is not Tiled's. Give it the whole file: JSON may say so only at its
    /// end. The syntax is not checked, so a damaged file is usually still recognised.
    ///
    /// ```
    /// use sprigg_import::TiledKind;
    ///
    /// assert_eq!(TiledKind::detect(b"<?xml version='1.0'?><tileset/>"), Some(TiledKind::Tileset));
    /// assert_eq!(TiledKind::detect(br#"{"layers": [], "tilewidth": 8}"#), Some(TiledKind::Map));
    /// assert_eq!(TiledKind::detect(br#"{"frames": []}"#), None);
    /// ```
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        let is_ascii = |byte: &u8| (1..0x80).contains(byte);
        match bytes {
            [0xFF, 0xFE, units @ ..] => {
                of_text(units.as_chunks().0.iter().map(|&unit| narrow(u16::from_le_bytes(unit))))
            }
            [0xFE, 0xFF, units @ ..] => {
                of_text(units.as_chunks().0.iter().map(|&unit| narrow(u16::from_be_bytes(unit))))
            }
            _ => of_text(bytes.iter().copied().filter(is_ascii)),
        }
    }

    /// A stable name for scripts, such as `tiled-map`.
    pub const fn name(self) -> &'static str {
        ["tiled-map", "tiled-tileset", "tiled-template"][self as usize]
    }

    /// The XML's root element, and the JSON's `type`.
    pub(super) const fn root(self) -> &'static str {
        ["map", "tileset", "template"][self as usize]
    }

    pub(super) fn of_root(name: &str) -> Option<Self> {
        [Self::Map, Self::Tileset, Self::Template].into_iter().find(|kind| kind.root() == name)
    }
}

impl fmt::Display for TiledKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tiled {}", self.root())
    }
}

fn narrow(unit: u16) -> u8 {
    unit.min(0x7F) as u8
}

fn of_text(ascii: impl Iterator<Item = u8>) -> Option<TiledKind> {
    let mut ascii = ascii.skip_while(u8::is_ascii_whitespace).peekable();
    match ascii.peek()? {
        b'<' => of_xml(&ascii.take(16 << 10).map(char::from).collect::<String>()),
        b'{' => of_json(ascii),
        _ => None,
    }
}

fn of_xml(mut head: &str) -> Option<TiledKind> {
    loop {
        head = head.split_once('<')?.1;
        if head.starts_with("!--") {
            head = head.split_once("-->")?.1;
        } else if !head.starts_with(['?', '!']) {
            return TiledKind::of_root(head.split([' ', '\t', '\r', '\n', '/', '>']).next()?);
        }
    }
}

/// By the root's keys, since old files have no `type` and other tools' files may have the same one.
fn of_json(mut ascii: impl Iterator<Item = u8>) -> Option<TiledKind> {
    const SIGNS: [&str; 12] = [
        "layers",
        "tilesets",
        "tilewidth",
        "tileheight",
        "tiledversion",
        "compressionlevel",
        "nextobjectid",
        "image",
        "tiles",
        "tilecount",
        "object",
        "orientation",
    ];
    let (mut depth, mut last, mut is_type) = (0_usize, String::new(), false);
    let (mut seen, mut declared) = ([false; SIGNS.len()], None);
    while let Some(byte) = ascii.next() {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                last.clear();
                while let Some(byte) = ascii.next().filter(|&byte| byte != b'"') {
                    let byte = if byte == b'\\' { ascii.next().unwrap_or(byte) } else { byte };
                    last.extend((last.len() < 20).then_some(char::from(byte)));
                }
                if depth == 1 && std::mem::take(&mut is_type) {
                    declared = TiledKind::of_root(&last);
                }
            }
            b':' if depth == 1 => {
                is_type = last == "type";
                if let Some(at) = SIGNS.iter().position(|&sign| sign == last) {
                    seen[at] = true;
                }
            }
            _ => {}
        }
    }
    let has = |keys: &[&str]| SIGNS.iter().zip(seen).any(|(sign, is_seen)| is_seen && keys.contains(sign));
    let is_tiled =
        has(&["tilewidth", "tileheight", "tiledversion", "compressionlevel", "nextobjectid", "tilecount"]);
    match declared {
        Some(TiledKind::Template) => declared.filter(|_| has(&["object"])),
        Some(_) if is_tiled => declared,
        _ if is_tiled && has(&["layers", "tilesets", "orientation"]) => Some(TiledKind::Map),
        _ => (is_tiled && has(&["image", "tiles"])).then_some(TiledKind::Tileset),
    }
}
