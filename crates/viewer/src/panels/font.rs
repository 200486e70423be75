//! A sample of a font, with the characters that it lacks.

use std::collections::BTreeSet;

use egui::{Color32, Key, Slider, TextEdit, Ui};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::text::{Align, Bank, BitmapFont, Font, Glyph, TextLayout, TextStyle};

use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{count, facts, section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Fonts",
    ids: |prepared| prepared.fonts().iter().map(|font| font.id.clone()).collect(),
    open: || Box::<FontPanel>::default(),
};

const SAMPLE: &str = "The quick brown fox jumps over the lazy dog.\n\
    ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?'\"()+-%&";
/// For characters that the user's keyboard lacks.
const SCRIPTS: [(&str, &str); 8] = [
    ("Accents", "àâäãåæçéèêëíîïñóôöõøœßúûü ąćęłńśźż čěřšžů ğış ÀÄÇÉÑÖÜ ¿¡ €£ «» “” – …"),
    ("Greek", "αβγδεζηθικλμνξοπρσςτυφχψω άέήίόύώ ΓΔΘΛΞΠΣΦΨΩ"),
    ("Cyrillic", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя ґєії БГДЖЛФЦЧШЯ"),
    ("Hebrew", "שלום עולם"),
    ("Arabic", "مرحبا بالعالم"),
    ("Devanagari", "नमस्ते दुनिया"),
    ("Chinese and Japanese", "你好，世界。こんにちは、ゲーム。"),
    ("Korean", "안녕하세요 세계"),
];
const NO_LAYOUT: &str = "The sample is not laid out.";
/// A wider sample would start shrunken in a window of the usual size.
const WIDEST_START: f32 = 700.0;
const MOST_LISTED: usize = 100;

#[derive(Default)]
struct FontPanel {
    sample: Option<Sample>,
    /// With the revision and the sample that it was made from.
    layout: Option<(u64, Sample, TextLayout)>,
    shows_lines: bool,
}

#[derive(Clone, PartialEq)]
struct Sample {
    text: String,
    /// `None` follows the font, even when a reload changes it.
    size: Option<f32>,
    wraps: bool,
    width: f32,
    align: Align,
    color: [u8; 3],
    is_smooth: bool,
    bank: Bank,
}

/// Where a glyph came from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Own,
    /// One of the faces after the first.
    Fallback,
    Missing,
}

impl Sample {
    fn new(font: &Font) -> Self {
        Self {
            text: SAMPLE.into(),
            size: None,
            wraps: true,
            width: (own_size(font) * 28.0).round().min(WIDEST_START),
            align: Align::Start,
            color: [255; 3],
            is_smooth: font.as_bitmap().is_none(),
            bank: Bank::Main,
        }
    }

    fn style(&self, font: &Font) -> TextStyle {
        let [red, green, blue] = self.color;
        let style = TextStyle::new().align(self.align).color([red, green, blue, 255].into());
        let style = style.size(self.size.unwrap_or(own_size(font))).smooth(self.is_smooth);
        let style = style.bank(if has_two_banks(font) { self.bank } else { Bank::Main });
        if self.wraps { style.width(self.width) } else { style }
    }

    fn controls(&mut self, ui: &mut Ui, font: &Font) {
        section(ui, "Sample");
        ui.add(
            TextEdit::multiline(&mut self.text)
                .desired_rows(4)
                .desired_width(f32::INFINITY)
                .char_limit(20_000),
        );
        ui.horizontal(|ui| {
            if ui.button("Reset").clicked() {
                *self = Self::new(font);
            }
            ui.menu_button("Add…", |ui| {
                for (name, line) in SCRIPTS {
                    if ui.button(name).clicked() {
                        self.text.extend(["\n", line]);
                    }
                }
            });
            if let Some(bitmap) = font.as_bitmap()
                && ui.button("Every character").clicked()
            {
                self.text = every_character(bitmap);
            }
        });
        section(ui, "Style");
        let mut size = self.size.unwrap_or(own_size(font));
        let range = 4.0_f32.min(size)..=256.0_f32.max(size);
        if ui.add(Slider::new(&mut size, range).logarithmic(true).max_decimals(0).text("Size")).changed() {
            self.size = Some(size.round().max(1.0));
        }
        ui.horizontal(|ui| {
            let range = 16.0..=4096.0_f32.max(self.width);
            ui.add_enabled(self.wraps, Slider::new(&mut self.width, range).logarithmic(true).max_decimals(0));
            ui.checkbox(&mut self.wraps, "Wrap");
        });
        ui.horizontal(|ui| {
            for (align, name) in [(Align::Start, "Start"), (Align::Center, "Centre"), (Align::End, "End")] {
                ui.selectable_value(&mut self.align, align, name);
            }
            ui.color_edit_button_srgb(&mut self.color);
        });
        toggle(ui, &mut self.is_smooth, "Smooth", Key::S);
        if has_two_banks(font) {
            let mut is_alternate = self.bank == Bank::Alternate;
            ui.checkbox(&mut is_alternate, "Alternate bank");
            self.bank = if is_alternate { Bank::Alternate } else { Bank::Main };
        }
    }
}

impl FontPanel {
    fn lay_out(&mut self, subject: &Subject<'_>) -> Outcome {
        let font = subject.assets.font(subject.id)?;
        let sample = self.sample.get_or_insert_with(|| Sample::new(&font));
        if self
            .layout
            .as_ref()
            .is_none_or(|(revision, old, _)| *revision != subject.revision || old != sample)
        {
            self.layout =
                Some((subject.revision, sample.clone(), font.layout(&sample.text, &sample.style(&font))?));
        }
        Ok(())
    }
}

impl Panel for FontPanel {
    fn controls(&mut self, ui: &mut Ui, subject: &mut Subject<'_>) -> Outcome {
        let font = subject.assets.font(subject.id)?;
        facts(ui, summary(&font));
        self.sample.get_or_insert_with(|| Sample::new(&font)).controls(ui, &font);
        toggle(ui, &mut self.shows_lines, "Baselines", Key::L);

        // Not in `update`: a style that fails must leave the controls there to mend it.
        self.lay_out(subject)?;
        let (_, sample, layout) = self.layout.as_ref().ok_or(NO_LAYOUT)?;
        section(ui, "Characters");
        let missing = characters(&sample.text, layout, Origin::Missing);
        let borrowed = characters(&sample.text, layout, Origin::Fallback);
        if missing.is_empty() && borrowed.is_empty() {
            ui.colored_label(ink::GREEN, "The font has all of the sample.");
        }
        list(ui, &missing, "missing", ink::RED);
        list(ui, &borrowed, "from a fallback", ink::YELLOW);
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.layout.as_ref().ok_or(NO_LAYOUT)?.2.bounds())
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, _: &mut Subject<'_>) -> Outcome {
        let (_, sample, layout) = self.layout.as_ref().ok_or(NO_LAYOUT)?;
        canvas.painter.text_layout(layout, WorldPoint::ZERO)?;
        let bounds = layout.bounds();
        if sample.wraps {
            canvas.outline(bounds, ink::GRID);
        }
        for line in layout.lines() {
            let at = |x| WorldPoint::new(x, line.baseline);
            if self.shows_lines {
                canvas.line(at(bounds.min.x), at(bounds.max.x), ink::BLUE);
            }
            for glyph in &layout.glyphs()[line.glyphs.clone()] {
                let height = layout.ascent() + layout.descent();
                // A font may leave no room for what it lacks.
                let width = glyph.advance.max(3.0 / canvas.zoom());
                let rect = WorldRect::new(glyph.position.x, line.baseline - layout.descent(), width, height);
                let origin = origin(glyph);
                if origin != Origin::Own {
                    let color = if origin == Origin::Missing { ink::RED } else { ink::YELLOW };
                    canvas.fill(rect, color.gamma_multiply(0.25));
                    canvas.outline(rect, color);
                }
                if canvas.pointer.is_some_and(|pointer| rect.contains(pointer.at)) {
                    canvas.outline(rect, ink::TEXT);
                    canvas.status = status(&sample.text, layout, glyph);
                }
            }
        }
        Ok(())
    }
}

fn own_size(font: &Font) -> f32 {
    font.as_bitmap().map_or(TextStyle::DEFAULT_SIZE, BitmapFont::size)
}

fn has_two_banks(font: &Font) -> bool {
    font.as_bitmap().and_then(|font| font.glyphs().last()).is_some_and(|glyph| glyph.bank == Bank::Alternate)
}

fn every_character(font: &BitmapFont) -> String {
    let glyphs = font.glyphs().iter().filter(|glyph| glyph.bank == Bank::Main);
    glyphs.map(|glyph| glyph.character).filter(|it| !it.is_control() && !it.is_whitespace()).collect()
}

fn summary(font: &Font) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    if let Some(font) = font.as_bitmap() {
        rows.push(("Bitmap", font.name().to_owned()));
        rows.push(("Made at", format!("{} px, lines {} px apart", font.size(), font.line_height())));
        rows.push(("Glyphs", format!("{} on {}", font.glyphs().len(), count(font.pages().len(), "page"))));
        rows.push(("Kerning", count(font.kerning_pairs().len(), "pair")));
    }
    for (index, face) in font.as_collection().iter().flat_map(|font| font.faces()).enumerate() {
        let role = if index == 0 { "Outline" } else { "Fallback" };
        rows.push((role, format!("{}, {}", face.family(), count(face.glyph_count() as usize, "glyph"))));
    }
    rows.retain(|(_, value)| !value.is_empty());
    rows
}

fn origin(glyph: &Glyph) -> Origin {
    match glyph.face.0 {
        _ if glyph.missing => Origin::Missing,
        0 => Origin::Own,
        _ => Origin::Fallback,
    }
}

fn characters(text: &str, layout: &TextLayout, wanted: Origin) -> BTreeSet<char> {
    let glyphs = layout.glyphs().iter().filter(|glyph| origin(glyph) == wanted);
    glyphs.filter_map(|glyph| text.get(glyph.bytes.clone())).flat_map(str::chars).collect()
}

/// Beyond ASCII they have their numbers, since the interface's own font may lack them too.
fn list(ui: &mut Ui, characters: &BTreeSet<char>, heading: &str, color: Color32) {
    if !characters.is_empty() {
        ui.colored_label(color, format!("{} {heading}", characters.len()));
        let name =
            |&it: &char| if it.is_ascii_graphic() { it.into() } else { named(it).replace(' ', "\u{a0}") };
        let names: Vec<_> = characters.iter().take(MOST_LISTED).map(name).collect();
        ui.label(names.join("  ") + if characters.len() > MOST_LISTED { " …" } else { "" });
    }
}

fn named(character: char) -> String {
    format!("{character} U+{:04X}", u32::from(character))
}

fn status(text: &str, layout: &TextLayout, glyph: &Glyph) -> String {
    let names: Vec<_> = text.get(glyph.bytes.clone()).unwrap_or_default().chars().map(named).collect();
    let face = layout.font().as_collection().and_then(|font| font.faces().get(glyph.face.0 as usize));
    let note = match (origin(glyph), face) {
        (Origin::Missing, _) => "missing".into(),
        (Origin::Fallback, Some(face)) => format!("from {}", face.family()),
        _ => format!("advances {:.1} px", glyph.advance),
    };
    format!("{}: {note}", names.join(", "))
}
