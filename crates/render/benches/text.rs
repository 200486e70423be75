//! What text costs: drawn again, drawn in bulk, ten times as long, and always changing.
//!
//! Lists are played by the `Recorder`, so times are those of the CPU's side alone.

use std::error::Error;
use std::time::{Duration, Instant};

use allocation_counter::measure;
use sprigg_grid::{PixelRect, PixelSize, WorldPoint, WorldVector};
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::Recorder;
use sprigg_render::{Backend, Camera, Catalog, DrawList, FrameStats, Output, Pass};
use sprigg_text::{BitmapFont, BitmapGlyph, Font, TextError, TextStyle};

const RUNS: usize = 51;
const SHORT: usize = 2_000;
const MOST_GROWTH: f64 = 12.0;
const MOST_DRIFT: f64 = 1.1;

const WORDS: &str = "Five or six big jet planes zoomed quickly by the tower. ";
const ARABIC: &str = "مرحبا بك في البستان يا صديقي ";

struct Game {
    backend: Recorder,
    list: DrawList,
}

impl Game {
    fn new() -> Self {
        Self { backend: Recorder::new(), list: DrawList::new(&Catalog::new()) }
    }

    fn frame(&mut self, texts: &[String], font: &Font, style: &TextStyle) -> FrameStats {
        self.list.begin();
        let mut painter = self.list.pass(Pass::new(&Camera::new(PixelSize::new(1920, 1080))));
        for text in texts {
            painter.text(text, font, style, WorldPoint::new(8.0, 1000.0)).expect("the style is valid");
        }
        self.backend.draw(&self.list, Output::Screen).expect("the list has no foreign handle")
    }

    fn time(&mut self, texts: &[String], font: &Font, style: &TextStyle) -> Duration {
        let start = Instant::now();
        self.frame(texts, font, style);
        start.elapsed()
    }
}

fn repeated(text: &str, characters: usize) -> String {
    text.chars().cycle().take(characters).collect()
}

/// Printable ASCII, each a block of its own.
fn bitmap_font() -> Result<Font, TextError> {
    let mut builder = BitmapFont::builder(8.0, 10.0);
    let page = builder.add_page(Image::filled(PixelSize::new(6, 8), Color::WHITE));
    for character in '!'..='~' {
        let glyph = BitmapGlyph::new(character, 7.0);
        builder.add_glyph(glyph.with_picture(page, PixelRect::new(0, 0, 6, 8), WorldVector::new(0.0, 8.0)));
    }
    Ok(builder.build()?.into())
}

/// 10,000 glyphs, as 1,000 names. A layout always allocates, so no allocation means no shaping.
fn unchanged(font: &Font) -> bool {
    let names: Vec<_> = (0..1000).map(|number| format!("Player{number:04}")).collect();
    let (mut game, style) = (Game::new(), TextStyle::new().size(16.0));
    let first = game.time(&names, font, &style);
    let (mut again, mut stats) = (Duration::MAX, FrameStats::default());
    let allocations = measure(|| {
        again = (0..1000).map(|_| game.time(&names, font, &style)).fold(again, Duration::min);
        stats = game.frame(&names, font, &style);
    });
    println!("{} glyphs in {} draw call(s)", stats.sprites, stats.draw_calls);
    println!(
        "first frame {first:.2?}, later frames {again:.2?}, with {} allocations\n",
        allocations.count_total
    );
    (stats.sprites, stats.draw_calls, allocations.count_total) == (10_000, 1, 0)
}

fn scales(name: &str, text: &str, font: &Font, style: &TextStyle) -> bool {
    let (mut game, mut serial) = (Game::new(), 10_000);
    let mut time = |count: u32, length: usize| {
        // A number at the end keeps each text out of the cache.
        let numbered = |number| format!("{}{number}", repeated(text, length - 5));
        let texts: Vec<_> = (serial..serial + count).map(numbered).collect();
        serial += count;
        game.time(&texts, font, style) / count
    };
    // Ten short texts are timed together just before a long one, so a busy machine disturbs both alike.
    let runs = [(); RUNS].map(|()| [time(10, SHORT), time(1, 10 * SHORT)]);
    let mut ratios = runs.map(|[short, long]| long.div_duration_f64(short));
    ratios.sort_by(f64::total_cmp);
    let [short, long] =
        [0, 1].map(|size| runs.iter().map(|run| run[size]).fold(Duration::MAX, Duration::min));
    let growth = ratios[RUNS / 2];
    println!("{name:24}{short:>10.2?}{long:>10.2?}{growth:6.1} x");
    growth <= MOST_GROWTH
}

/// New strings in new sizes, so that both strings and glyphs must keep making way.
fn holds_steady(font: &Font) -> bool {
    let (mut game, mut held) = (Game::new(), 0);
    let peaks = [0, 1, 2, 3].map(|quarter| {
        let memory = measure(|| {
            for frame in quarter * 5000..(quarter + 1) * 5000 {
                let texts = [0, 1, 2, 3].map(|line| format!("Score {}", (frame * 4 + line) * 7919_u64));
                game.frame(&texts, font, &TextStyle::new().size(24.0 + frame as f32 * 0.618 % 40.0));
            }
        });
        let peak = (held + memory.bytes_max as i64) as f64 / f64::from(1 << 20);
        held += memory.bytes_current;
        peak
    });
    println!("\nmost MiB held in each quarter of 20,000 changing frames: {peaks:.1?}");
    peaks[3] <= peaks[1] * MOST_DRIFT
}

fn main() -> Result<(), Box<dyn Error>> {
    let (font, bitmap, word) = (Font::fallback(), bitmap_font()?, WORDS.replace([' ', '.'], ""));
    let (line, wrapped) = (TextStyle::new().size(16.0), TextStyle::new().size(16.0).width(400.0));
    let mut failures = Vec::new();
    if !unchanged(&font) {
        failures.push("unchanged text should take one call and no allocation".to_owned());
    }
    for (name, text, font, style) in [
        ("words", WORDS, &font, &line),
        ("words, wrapped", WORDS, &font, &wrapped),
        ("one word", &word, &font, &line),
        ("one word, wrapped", &word, &font, &wrapped),
        ("Arabic, wrapped", ARABIC, &font, &wrapped),
        ("one Arabic word, wrapped", "بست", &font, &wrapped),
        ("bitmap, wrapped", WORDS, &bitmap, &wrapped),
        ("bitmap word, wrapped", &word, &bitmap, &wrapped),
    ] {
        if !scales(name, text, font, style) {
            failures
                .push(format!("{name}: ten times the text should take at most {MOST_GROWTH} times as long"));
        }
    }
    if !holds_steady(&font) {
        failures.push("changing text should hold its memory steady".to_owned());
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("; ").into()) }
}
