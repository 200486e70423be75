//! A file format of your own: a factory reads `.pix` files, whose pixels are letters. The sprites
//! that it makes are cached, packed onto one page and played like any others.
//!
//! `cargo run -p sprigg --example custom_format`

use std::collections::HashMap;
use std::error::Error;
use std::time::{Duration, Instant};

use sprigg::assets::{SheetImages, SpriteCache};
use sprigg::diagnostic::{Code, Diagnostic, Report, Severity};
use sprigg::prelude::*;
use sprigg::sheet::{ClipId, Frame, Picture};
use sprigg::source::{Limits, Memory, Source};

const CANDLE: &str = "\
o = f08a24
y = ffe27a
w = f4ead5
b = 8a5a3c
..o.. ...o. .o...
.oyo. ..oo. .oo..
.oyo. .oyo. .oyo.
..b.. ..b.. ..b..
.www. .www. .www.
.www. .www. .www.
.www. .www. .www.
bbbbb bbbbb bbbbb
";

const HEART: &str = "\
r = e0405a
w = ffd0d8
.rr.rr. .......
rwrrrrr ..r.r..
rrrrrrr .rwrrr.
.rrrrr. ..rrr..
..rrr.. ...r...
...r... .......
";

const BAD_PIX: Code = Code::new("bad-pix", Severity::Error, "A `.pix` file has a mistake.");

/// A line is either a colour, as `r = ff0000`, or a row of every frame with blanks between.
fn read_pix(source: &dyn Source, path: &str, limits: &Limits) -> Result<SheetImages, Report> {
    let text = source.read_text(path, limits)?;
    let mut colors = HashMap::from([('.', Color::CLEAR)]);
    let mut frames: Vec<Vec<Vec<Color>>> = Vec::new();
    let mut start = 0;
    for line in text.as_str().split_inclusive('\n') {
        let span = start..start + line.trim_end().len();
        let mistake = |message: &str| Diagnostic::new(BAD_PIX, message).at(&text, span.clone());
        start += line.len();
        if let Some((letter, hex)) = line.split_once('=') {
            let entry = letter.trim().parse().ok().zip(u32::from_str_radix(hex.trim(), 16).ok());
            let (letter, number) = entry.ok_or_else(|| mistake("write a colour as `r = ff0000`"))?;
            let [_, red, green, blue] = number.to_be_bytes();
            colors.insert(letter, Color::rgb(red, green, blue));
            continue;
        }
        for (index, letters) in line.split_whitespace().enumerate() {
            let row: Option<Vec<_>> = letters.chars().map(|letter| colors.get(&letter).copied()).collect();
            let row = row.ok_or_else(|| mistake("a letter in this row has no colour"))?;
            match frames.get_mut(index) {
                Some(rows) if rows[0].len() == row.len() => rows.push(row),
                Some(_) => return Err(mistake("this row is not as wide as the first").into()),
                None => frames.push(vec![row]),
            }
        }
    }

    // A page for each frame is fine, since the cache packs them.
    let (mut sheet, mut pages) = (Sheet::builder(), Vec::new());
    for rows in frames {
        let size = PixelSize::new(rows[0].len() as u32, rows.len() as u32);
        limits.check_image(size.width, size.height).map_err(Diagnostic::from)?;
        pages.push(Image::from_fn(size, |at| rows[at.y as usize][at.x as usize]));
        let page = sheet.add_page(size);
        let picture = sheet.add_picture(Picture::new(page, size.into()));
        sheet.add_frame(Frame::new(picture, Anchor::BottomLeft).with_duration(Duration::from_millis(220)));
    }
    Ok(SheetImages::build(sheet, pages)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(&WindowOptions::new("A custom format"))?;
    // For files on disk, use `sprigg::source::Directory`.
    let files = Memory::new()
        .with("candle.pix", CANDLE.as_bytes())
        .with("heart.pix", HEART.as_bytes())
        .with("torn.pix", b"r = ff0000\nrrr\nrxr\n".as_slice());
    let mut cache = SpriteCache::new(files, &Catalog::new());
    cache.register("pix", read_pix);

    let mut things = Vec::new();
    for path in ["candle.pix", "heart.pix", "torn.pix", "candle.pix", "heart.pix", "candle.pix"] {
        match cache.load(path, "map", window.backend()) {
            Ok(sprite) => {
                let mut player = Player::new(sprite.sheet(), ClipId::WHOLE)?;
                player.prewarm(sprite.sheet(), things.len() as u64);
                things.push((sprite, player));
            }
            Err(problem) => eprintln!("As intended, one file is refused:\n{problem}"),
        }
    }
    println!("sprites: {}, pages: {}", things.len(), cache.page_count());

    let (mut list, mut before) = (DrawList::new(cache.catalog()), Instant::now());
    while !window.poll().any(|event| event == Event::Close) {
        let now = Instant::now();
        let delta = now - std::mem::replace(&mut before, now);
        list.begin();
        let camera = Camera::fit_pixels(window.size(), PixelSize::new(64, 36));
        let mut painter = list.pass(Pass::new(&camera).clear(Color::rgb(38, 34, 56)));
        for (x, (sprite, player)) in (8_u8..).step_by(10).zip(&mut things) {
            player.advance(sprite.sheet(), delta);
            painter.sprite(sprite.id(), player.frame(), WorldPoint::new(x.into(), 14.0))?;
        }
        window.present(&list)?;
    }
    Ok(())
}
