use sprigg_pixels::{DrawingLayer, Ink};

use super::{Mode, PixelRecord, UnknownFields};

impl PixelRecord {
    /// The record as JSON, in the form that it was read in, with a line for each row of pixels.
    pub fn to_json(&self) -> String {
        let mut writer = Writer::default();
        match &self.wrapper {
            Some(wrapper) => writer.object(&wrapper.unknown, |fields| {
                fields.optional("id", wrapper.id.as_ref().map(|id| format!("\"{id}\"")));
                self.write_data(fields.key("data"));
            }),
            None => self.write_data(&mut writer),
        }
        writer.json + "\n"
    }

    fn write_data(&self, writer: &mut Writer) {
        let size = self.drawing.size();
        writer.object(&self.unknown, |fields| {
            fields.key("w").json += &size.width.to_string();
            fields.key("h").json += &size.height.to_string();
            let mode = match &self.mode {
                Mode::Missing => None,
                Mode::Null => Some("null".into()),
                Mode::Named(name) => Some(serde_json::Value::from(name.as_str()).to_string()),
            };
            fields.optional("mode", mode);
            fields.key("frames").array(self.drawing.frames(), |writer, frame| {
                writer.object(&frame.extra, |fields| {
                    fields
                        .key("layers")
                        .array(&frame.layers, |writer, layer| writer.layer(layer, size.width));
                });
            });
        });
    }
}

#[derive(Default)]
struct Writer {
    json: String,
    depth: usize,
}

impl Writer {
    fn layer(&mut self, layer: &DrawingLayer<UnknownFields>, width: u32) {
        self.object(&layer.extra, |fields| {
            fields.key("pixels").array(layer.pixels.chunks(width as usize), |writer, row| {
                for (column, pixel) in row.iter().enumerate() {
                    writer.json += if column == 0 { "" } else { ", " };
                    match pixel {
                        Some(Ink(ink)) => writer.json += &ink.to_string(),
                        None => writer.json += "null",
                    }
                }
            });
            fields.key("visible").json += if layer.visible { "true" } else { "false" };
        });
    }

    fn object(&mut self, unknown: &UnknownFields, known: impl FnOnce(&mut Fields<'_>)) {
        self.nest('{', '}', |writer| {
            let mut fields = Fields { writer, unknown, position: 0 };
            known(&mut fields);
            fields.advance();
        });
    }

    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.nest('[', ']', |writer| {
            for item in items {
                writer.next_item();
                write(writer, item);
            }
        });
    }

    fn nest(&mut self, open: char, close: char, inside: impl FnOnce(&mut Self)) {
        self.json.push(open);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.new_line();
        self.json.push(close);
    }

    fn next_item(&mut self) {
        if !self.json.ends_with(['[', '{']) {
            self.json.push(',');
        }
        self.new_line();
    }

    fn new_line(&mut self) {
        self.json.push('\n');
        self.json.extend(std::iter::repeat_n("  ", self.depth));
    }
}

/// Writes an object's known fields, in the format's order, with the unknown ones between them.
struct Fields<'a> {
    writer: &'a mut Writer,
    unknown: &'a UnknownFields,
    position: usize,
}

impl Fields<'_> {
    fn key(&mut self, name: &str) -> &mut Writer {
        self.advance();
        self.writer.next_item();
        self.writer.json.extend(["\"", name, "\": "]);
        self.writer
    }

    fn optional(&mut self, name: &str, json: Option<String>) {
        match json {
            Some(json) => self.key(name).json += &json,
            None => self.advance(),
        }
    }

    fn advance(&mut self) {
        for field in self.unknown.0.iter().filter(|field| field.position == self.position) {
            self.writer.next_item();
            self.writer.json.extend([&field.key, ": ", &field.json]);
        }
        self.position += 1;
    }
}
