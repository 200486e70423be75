//! A small file of each text format, which names one other file.

use crate::Folder;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) file: &'static str,
    /// The section of an imports file that lists it, or `manifests` for an index.
    pub(crate) section: &'static str,
    /// `@` stands for the path of the other file.
    pub(crate) text: &'static str,
    pub(crate) named: &'static str,
}

pub(crate) const MANIFEST: Format = Format {
    file: "sprite.json",
    section: "manifests",
    text: r#"{"asset_class": "sprite-tileset", "version": "2.0", "namespace": "t", "$schema": "a",
"defaults": {"sprite": {"pivot": {"x": 0, "y": 0}}, "tileset": {"pivot": {"x": 0, "y": 0}}},
"sprites": {"a": {"texture": "@", "grid": {"origin": {"x": 0, "y": 0}, "frame": {"width": 4, "height": 4},
"spacing": {"x": 0, "y": 0}, "rows": 1, "columns": 2, "cell_order": "row-major"}}}}
"#,
    named: "p.png",
};

pub(crate) const ASEPRITE_JSON: Format = Format {
    file: "aseprite.json",
    section: "sprites",
    text: r#"{"frames": [{"filename": "é", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 100}],
"meta": {"app": "https://www.aseprite.org/",
"image": "@"}}
"#,
    named: "p.png",
};

pub(crate) const PACKER_JSON: Format = Format {
    file: "packer.json",
    section: "sprites",
    text: r#"{"frames": {"é.png": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}}},
"meta": {"image": "@"}}
"#,
    named: "p.png",
};

pub(crate) const RECORD: Format = Format {
    file: "record.json",
    section: "sprites",
    text: r#"{"w": 2, "h": 1, "title": "é",
"frames": [{"layers": [{"pixels": [255, null], "visible": true}]}]}
"#,
    named: "p.png",
};

pub(crate) const FOFRM: Format = Format {
    file: "a.fofrm",
    section: "sprites",
    text: "fps = 8\n# é\ncount = 1\nfrm_0 = @\n",
    named: "p.png",
};

pub(crate) const TSX: Format = Format {
    file: "set.tsx",
    section: "tilesets",
    text: r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="é" tilewidth="4" tileheight="4" tilecount="2" columns="2">
<image source="@" width="8" height="4"/>
</tileset>
"#,
    named: "p.png",
};

pub(crate) const TMX: Format = Format {
    file: "map.tmx",
    section: "maps",
    text: r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">
<tileset firstgid="1" source="@"/>
<layer id="1" name="é" width="2" height="2"><data encoding="csv">
1,2,
2,0
</data></layer>
</map>
"#,
    named: "p.tsx",
};

pub(crate) const TMJ: Format = Format {
    file: "map.tmj",
    section: "maps",
    text: r#"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
"tilesets": [{"firstgid": 1, "source": "@"}],
"layers": [{"type": "tilelayer", "id": 1, "name": "é", "width": 2, "height": 2, "data": [1, 2, 2, 0]}]}
"#,
    named: "p.tsx",
};

pub(crate) const IMAGE_LAYER: Format = Format {
    file: "backdrop.tmx",
    section: "maps",
    text: r#"<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">
<imagelayer id="1" name="é"><image source="@"/></imagelayer>
</map>
"#,
    named: "p.png",
};

pub(crate) const TEMPLATE: Format = Format {
    file: "objects.tmx",
    section: "maps",
    text: r#"<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">
<objectgroup id="1" name="é"><object id="1" template="@" x="0" y="4"/></objectgroup>
</map>
"#,
    named: "p.tx",
};

pub(crate) const BMFONT: Format = Format {
    file: "text.fnt",
    section: "fonts",
    text: r#"info face="é" size=4 unicode=1
common lineHeight=4 base=4 scaleW=8 scaleH=4 pages=1
page id=0 file="@"
chars count=1
char id=65 x=4 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
"#,
    named: "p.png",
};

pub(crate) const BMFONT_XML: Format = Format {
    file: "xml.fnt",
    section: "fonts",
    text: r#"<?xml version="1.0"?>
<font><info face="é" size="4"/><common lineHeight="4" base="4" pages="1"/>
<pages><page id="0" file="@"/></pages>
<chars><char id="65" x="4" y="0" width="4" height="4" xoffset="0" yoffset="0" xadvance="4"/></chars></font>
"#,
    named: "p.png",
};

/// Other tools' files that name another.
pub(crate) const EXPORTS: [Format; 10] =
    [ASEPRITE_JSON, PACKER_JSON, FOFRM, TSX, TMX, TMJ, IMAGE_LAYER, TEMPLATE, BMFONT, BMFONT_XML];

impl Format {
    pub(crate) fn naming(self, path: &str) -> String {
        let is_json = self.text.starts_with('{');
        self.text.replace('@', &if is_json { path.replace('\\', "\\\\") } else { path.into() })
    }

    /// The name and text of the list that makes the file at `path` the asset `t:a`.
    pub(crate) fn list(self, path: &str) -> (&'static str, String) {
        if self.section == "manifests" {
            ("graphics-manifests.json", format!("{{\"version\": \"2.0\",\n\"manifests\": [\"{path}\"]}}\n"))
        } else {
            ("sprigg-imports.json", imports(self.section, &format!("\"{path}\"")))
        }
    }

    /// The tree `graphics`, with this file naming `path`.
    pub(crate) fn tree(self, path: &str) -> Folder {
        let (folder, (list, text)) = (Folder::new(), self.list(self.file));
        folder
            .put(&format!("graphics/{list}"), text)
            .put(&format!("graphics/{}", self.file), self.naming(path));
        folder
    }
}

pub(crate) fn imports(section: &str, entry: &str) -> String {
    format!("{{\"version\": 1,\n\"{section}\": {{\"t:a\": {entry}}}}}\n")
}

/// Puts every file that a format may name in the folder `at`.
pub(crate) fn put_named(folder: &Folder, at: &str) {
    let template = r#"<template><tileset firstgid="1" source="p.tsx"/><object gid="2" width="4" height="4"/></template>"#;
    folder.put(&format!("{at}/p.png"), png()).put(&format!("{at}/p.tsx"), TSX.naming("p.png"));
    folder.put(&format!("{at}/p.tx"), template);
}

/// 8 x 4, with no two pixels alike.
pub(crate) fn png() -> Vec<u8> {
    sprigg_testing::png(8, 4, |x, y| {
        sprigg::pixels::Color::rgb((64 * y + 8 * x) as u8, (255 - 8 * y - x) as u8, 0)
    })
}

/// An FRM that declares so many frames of a size, and holds one pixel.
pub(crate) fn frm(frames: u16, side: u16) -> Vec<u8> {
    let mut file = vec![0; 62];
    file[3] = 4;
    file[8..10].copy_from_slice(&frames.to_be_bytes());
    file.extend([side, side].map(u16::to_be_bytes).concat());
    file.extend(u32::from(side).pow(2).to_be_bytes());
    file.extend([0, 0, 0, 0, 1]);
    file
}
