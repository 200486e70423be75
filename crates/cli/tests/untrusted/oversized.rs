//! In 1 GiB and ten seconds, an oversized or self-referring file of any format is refused by name.

use std::fs::File;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use sprigg::pack::Pack;

use crate::formats::{
    BMFONT, BMFONT_XML, FOFRM, MANIFEST, PACKER_JSON, RECORD, TEMPLATE, TMJ, TMX, TSX, frm, imports, png,
    put_named,
};
use crate::{Folder, Verdicts};

/// The ten seconds are the processor's, which a busy machine does not use up. The clock only catches a wait.
const CAPS: &str = "ulimit -v 1048576; ulimit -t 10; exec timeout 300";

impl Verdicts {
    fn expect_capped(&mut self, folder: &Folder, arguments: &str, words: &str) {
        self.expect(arguments, &folder.run_after(CAPS, arguments), 1, words);
    }

    fn expect_limit(&mut self, folder: &Folder, arguments: &str, limit: &str) {
        self.expect_capped(folder, arguments, &format!("`{limit}` limit"));
    }
}

/// A zlib stream of so many mebibytes of zeros. Each is deflated alike, so only one need be.
fn zeros(mebibytes: usize) -> Vec<u8> {
    let mut block = DeflateEncoder::new(Vec::new(), Compression::default());
    block.write_all(&vec![0; 1 << 20]).and_then(|()| block.flush()).unwrap();
    let checksum = (((mebibytes << 20) % 65_521) as u32) << 16 | 1;
    [&[0x78, 0x9c], &*block.get_ref().repeat(mebibytes), &[3, 0], &checksum.to_be_bytes()].concat()
}

/// A clear PNG whose pixels take 256 MiB or more.
fn huge_png(width: u32, height: u32) -> Vec<u8> {
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    let chunks = [(b"IHDR", header), (b"IDAT", zeros(257)), (b"IEND", Vec::new())].map(|(kind, body)| {
        let covered = [&kind[..], &body].concat();
        [&(body.len() as u32).to_be_bytes()[..], &covered, &crc32fast::hash(&covered).to_be_bytes()].concat()
    });
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunks.concat()].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

/// A file of one layer, whose every frame has the same compressed cel.
fn aseprite(frames: u16, canvas: u16, cel: u16, pixels: &[u8]) -> Vec<u8> {
    let sized = |body: Vec<u8>| [longs(&[body.len() as u32 + 4]), body].concat();
    let layer = sized([words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 1]), b"a".to_vec()].concat());
    let cel =
        sized([&words(&[0x2005, 0, 0, 0])[..], &[255, 2], &[0; 8], &words(&[cel, cel]), pixels].concat());
    let frame = |chunks: &[&[u8]]| {
        sized([words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat())
    };
    let header = [words(&[0xa5e0, frames, canvas, canvas, 32, 1, 0, 100]), vec![0; 108]].concat();
    sized([header, frame(&[&layer, &cel]), frame(&[&cel]).repeat(usize::from(frames) - 1)].concat())
}

fn pack(kind: [u8; 4], body: &[u8], count: u32) -> Vec<u8> {
    let header = [&Pack::MAGIC[..], &longs(&[Pack::VERSION, count])].concat();
    let section = [&kind[..], &(body.len() as u64).to_le_bytes(), body].concat();
    let checksum = longs(&[crc32fast::hash(&section)]);
    let footer = crc32fast::hash(&[header.clone(), checksum.repeat(count as usize)].concat());
    [header, [section, checksum].concat().repeat(count as usize), longs(&[footer]), b"END.".to_vec()].concat()
}

/// A pack's page of 8192 x 8192, as one LZ4 block: a zero, a match that repeats it, and five more.
fn huge_page() -> Vec<u8> {
    let repeats = (1 << 28) - 6 - 19;
    let block = [&[0x1f, 0, 1, 0], &*vec![255; repeats / 255], &[(repeats % 255) as u8, 0x50, 0, 0, 0, 0, 0]]
        .concat();
    [longs(&[8192, 8192]), vec![0, 1], longs(&[block.len() as u32, 0]), block].concat()
}

#[test]
fn a_file_of_any_kind_may_be_too_long() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    for end in "json png aseprite fofrm frm tmx tsx tmj fnt ttf".split(' ') {
        File::create(folder.place(&format!("a.{end}"))).unwrap().set_len(2 << 30).unwrap();
        verdicts.expect_limit(&folder, &format!("inspect a.{end}"), "file_bytes");
    }
    File::create(folder.place("a.sprigg")).unwrap().set_len(17 << 30).unwrap();
    verdicts.expect_limit(&folder, "inspect a.sprigg", "pack_bytes");
    verdicts.expect_limit(&folder, "inspect /dev/zero --limit file_bytes=1000000", "file_bytes");
    verdicts.finish();
}

#[test]
fn an_image_may_declare_too_much() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    let bmp = [&b"BM"[..], &longs(&[0, 0, 54, 40, 40_000, 40_000, 0x18_0001, 0, 0, 0, 0, 0, 0])].concat();
    let gif = [
        &b"GIF89a"[..],
        &words(&[60_000, 60_000]),
        &[0x80; 9],
        b",",
        &words(&[0, 0, 1, 1]),
        b"\0\x02\x02\x44\x01\0;",
    ];
    let wide_frm = [&frm(1, 1)[..62], &[0xea, 0x60, 0, 1, 0, 0, 0xea, 0x60], &vec![0; 60_004]].concat();
    let jpeg =
        b"\xff\xd8\xff\xc0\0\x0b\x08\x3e\x80\x3e\x80\x01\x01\x11\0\xff\xda\0\x08\x01\x01\0\0\x3f\0\0\xff\xd9";
    for (name, file, limit) in [
        ("wide.png", huge_png(1 << 20, 64), "image_side"),
        ("large.png", huge_png(16_384, 16_384), "image_pixels"),
        ("a.bmp", bmp, "image_side"),
        ("a.gif", gif.concat(), "image_side"),
        ("a.jpg", jpeg.to_vec(), "image_pixels"),
        ("a.tga", words(&[0, 10, 0, 0, 0, 0, 60_000, 60_000, 32, 0]), "image_side"),
        ("a.frm", wide_frm, "image_side"),
        ("canvas.aseprite", aseprite(1, 60_000, 1, &[]), "image_side"),
        ("cel.aseprite", aseprite(1, 1, 16_384, &zeros(1024)), "sheet_pixels"),
        ("frames.aseprite", aseprite(60_000, 8192, 1, &[]), "sheet_pixels"),
        ("cels.aseprite", aseprite(8, 1, 8192, &zeros(256)), "sheet_pixels"),
    ] {
        folder.put("color.pal", [0; 768]).put(name, file);
        verdicts.expect_limit(&folder, &format!("frames {name} --out out"), limit);
    }
    verdicts.finish();
}

#[test]
fn images_that_each_pass_may_be_too_many() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    let file = huge_png(8192, 8192);
    let each = |line: &dyn Fn(usize) -> String, between| (0..20).map(line).collect::<Vec<_>>().join(between);
    for at in 0..20 {
        folder.put(&format!("graphics/{at}.png"), &file);
    }
    folder.put("graphics/graphics-manifests.json", r#"{"version": "2.0", "manifests": []}"#);
    verdicts.expect_limit(&folder, "validate", "total_pixels");
    verdicts.expect_limit(&folder, "bake --out a.sprigg", "total_pixels");
    verdicts.expect_limit(&folder, "pack graphics --out a.json", "total_pixels");
    verdicts.expect_limit(&folder, "frames graphics/0.png --sequence --out out", "sheet_pixels");

    let references = each(&|at| format!("frm_{at} = {at}.png"), "\n");
    let pages = each(&|at| format!("page id={at} file=\"{at}.png\""), "\n");
    let tiles = each(&|at| format!(r#"<tile id="{at}"><image source="{at}.png"/></tile>"#), "");
    let texture = |at| {
        format!(
            r#"{{"image": "{at}.png", "frames": {{"{at}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}}}}"#
        )
    };
    for (name, text, limit) in [
        ("a.fofrm", format!("count = 20\n{references}"), "sheet_pixels"),
        ("a.json", format!(r#"{{"textures": [{}]}}"#, each(&texture, ",")), "sheet_pixels"),
        ("a.fnt", BMFONT.text.replace("page id=0 file=\"@\"", &pages), "sheet_pixels"),
        (
            "a.tsx",
            format!(r#"<tileset name="a" tilewidth="4" tileheight="4">{tiles}</tileset>"#),
            "total_pixels",
        ),
    ] {
        verdicts.expect_limit(
            folder.put(&format!("graphics/{name}"), text),
            &format!("inspect graphics/{name}"),
            limit,
        );
    }
    verdicts.finish();
}

#[test]
fn a_document_may_be_too_deep_or_ask_for_too_much() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    put_named(&folder, ".");
    let deep = format!("{{\"a\": {}{}, ", "[".repeat(100_000), "]".repeat(100_000));
    let deepened = |text: String| text.replacen('{', &deep, 1);
    let nested = |tag: &str| format!("<{tag}>").repeat(100_000) + &format!("</{tag}>").repeat(100_000);
    let groups = r#"{"type": "group", "layers": ["#.repeat(100_000) + &"]}".repeat(100_000);
    let (map, font) = (TMX.naming("p.tsx"), BMFONT_XML.naming("p.png"));
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let bomb = format!(r#"encoding="base64" compression="zlib">{}"#, STANDARD.encode(zeros(2048)));
    let layer = format!(
        r#"<layer width="4096" height="4096"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        STANDARD.encode(zeros(64))
    );
    let bombed = map.replace("encoding=\"csv\">\n1,2,\n2,0", &bomb);
    for (name, text, limit) in [
        ("deep.json", deepened(MANIFEST.naming("p.png")), "nesting_depth"),
        ("graphics/graphics-manifests.json", deepened(MANIFEST.list("a.json").1), "nesting_depth"),
        ("graphics/sprigg-imports.json", deepened(imports("sprites", "\"p.png\"")), "nesting_depth"),
        ("deep-atlas.json", deepened(PACKER_JSON.naming("p.png")), "nesting_depth"),
        (
            "deep.tmj",
            TMJ.naming("p.tsx").replace("\"layers\": [", &format!("\"layers\": [{groups},")),
            "nesting_depth",
        ),
        ("deep.tmx", map.replace("</map>", &(nested("group") + "</map>")), "nesting_depth"),
        ("deep.fnt", font.replace("</font>", &(nested("a") + "</font>")), "nesting_depth"),
        (
            "values.fnt",
            font.replace("</font>", &("<a b='' c='' d=''/>".repeat(1_100_000) + "</font>")),
            "document_values",
        ),
        ("grid.json", MANIFEST.naming("p.png").replace("\"rows\": 1", "\"rows\": 100000000"), "grid_cells"),
        (
            "frames.json",
            format!(r#"{{"frames": [{}], "meta": {{"image": "p.png"}}}}"#, vec![frame; 70_000].join(",")),
            "sheet_frames",
        ),
        (
            "record.json",
            RECORD.text.replace(
                "\"frames\": [",
                &format!(
                    "\"frames\": [{}",
                    r#"{"layers": [{"pixels": [1, 1], "visible": true}]},"#.repeat(70_000)
                ),
            ),
            "sheet_frames",
        ),
        ("values.tmx", map.replace("</map>", &("<a/>".repeat(5_000_000) + "</map>")), "document_values"),
        (
            "bomb.tmx",
            bombed.replace(r#"width="2" height="2""#, r#"width="65536" height="32768""#),
            "map_cells",
        ),
        ("layers.tmx", map.replace("</map>", &(layer.repeat(65) + "</map>")), "map_cells"),
        ("cells.tmj", TMJ.naming("p.tsx").replace("\": 2,", "\": 1000000,"), "map_cells"),
        ("image.tsx", TSX.naming("wide.png"), "image_side"),
        ("page.fnt", BMFONT.naming("wide.png"), "image_side"),
    ] {
        folder.put("wide.png", huge_png(1 << 20, 64)).put(name, text);
        verdicts.expect_limit(&folder, &format!("inspect {name}"), limit);
    }
    // These are bounded by the file's own words, so no limit is to blame.
    verdicts.expect_capped(folder.put("liar.tmx", bombed), "inspect liar.tmx", "more than the 4 cells");
    let entities = map.replace("<map ", "<!DOCTYPE map [<!ENTITY a \"&a;&a;\">]><map a=\"&a;\" ");
    verdicts.expect_capped(folder.put("entity.tmx", entities), "inspect entity.tmx", "entity declarations");
    verdicts.finish();
}

#[test]
fn a_pack_may_expand_too_far() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    for (name, file, limit) in [
        ("page", pack(*b"PAGE", &longs(&[1 << 20, 1, 0]), 1), "image_side"),
        ("pages", pack(*b"PAGE", &huge_page(), 20), "total_pixels"),
        ("font", pack(*b"FDAT", &longs(&[0, 1]), 1), "file_bytes"),
    ] {
        verdicts.expect_limit(folder.put(name, file), &format!("validate {name}"), limit);
    }
    verdicts.finish();
}

#[test]
fn a_terrain_may_be_too_large() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    folder.run("new .");
    folder.run("import graphics/maps/ground.tsx --namespace game");
    folder.put("a.csv", ("1,".repeat(2100) + "1\n").repeat(2100));
    verdicts.expect_limit(
        &folder,
        "autotile --asset game:ground --rule ground --terrain a.csv",
        "total_cells",
    );
    verdicts.finish();
}

#[test]
fn references_may_go_round_or_on_and_on() {
    let (folder, mut verdicts) = (Folder::new(), Verdicts::default());
    put_named(&folder, ".");
    for at in 0..200 {
        folder.put(&format!("chain{at}.fofrm"), FOFRM.naming(&format!("chain{}.fofrm", at + 1)));
        let next = if at < 40 { format!("twice{}.fofrm", at + 1) } else { "p.png".into() };
        folder.put(
            &format!("twice{at}.fofrm"),
            format!("fps = 0\ncount = 2\nfrm_0 = {next}\nfrm_1 = {next}\n"),
        );
    }
    verdicts.expect_limit(&folder, "inspect chain0.fofrm", "reference_depth");
    verdicts.expect_limit(&folder, "inspect twice0.fofrm", "sheet_frames");
    for (format, words) in
        [(FOFRM, "reference-cycle"), (TMX, "not-tiled"), (TMJ, "not-tiled"), (TEMPLATE, "not-tiled")]
    {
        folder.put(format.file, format.naming(format.file));
        verdicts.expect_capped(&folder, &format!("inspect {}", format.file), words);
    }
    for format in [PACKER_JSON, TSX, BMFONT] {
        folder.put(format.file, format.naming(format.file));
        verdicts.expect_capped(&folder, &format!("inspect {}", format.file), "not-an-image");
    }
    let (index, text) = MANIFEST.list("graphics-manifests.json");
    verdicts.expect_capped(folder.put(&format!("graphics/{index}"), text), "validate", "nested-index");
    verdicts.finish();
}

#[test]
fn the_advice_on_a_limit_works() {
    let (folder, mut verdicts) = (FOFRM.tree("p.png"), Verdicts::default());
    folder.put("graphics/p.png", png());
    for command in [
        "validate",
        "bake --out a.sprigg",
        "ids --out a.rs",
        "inspect graphics/p.png",
        "frames graphics --asset t:a --out frames",
        "pack graphics/p.png --out a.json",
        "import graphics/p.png --namespace t",
        "view --backend soft --asset none --out a.png",
    ] {
        verdicts.expect(
            command,
            &folder.run(&format!("{command} --limit image_side=7")),
            1,
            "`--limit image_side=N`",
        );
    }
    verdicts.expect("enough", &folder.run("--limit image_side=8 validate"), 0, "no problems");
    verdicts.expect("misspelt", &folder.run("validate --limit image_size=8"), 2, "`image_side`");
    verdicts.finish();
}
