use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;

use crate::{Diagnostic, codes};

/// A range of bytes in [`Text::as_str`].
pub type Span = Range<usize>;

/// A place in a text, as editors count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
}

/// A named source text. Clones share it.
///
/// It has no byte-order mark, and every line ending (CR, LF or CRLF) has become `\n`, so a parser
/// sees the same string however the file was saved.
#[derive(Clone)]
pub struct Text(Arc<Shared>);

struct Shared {
    name: String,
    content: String,
    /// Built on the first problem: most texts have none.
    landmarks: OnceLock<Landmarks>,
}

/// What lies ahead of each block of the text, so that finding a position scans one block at most.
type Landmarks = Vec<Progress>;

const BLOCK: usize = 512;

#[derive(Clone, Copy, Default)]
struct Progress {
    lines: usize,
    characters_in_line: usize,
}

impl Progress {
    fn after(mut self, bytes: &[u8]) -> Self {
        for &byte in bytes {
            match byte {
                b'\n' => self = Self { lines: self.lines + 1, characters_in_line: 0 },
                0x80..=0xBF => {}
                _ => self.characters_in_line += 1,
            }
        }
        self
    }
}

impl Text {
    /// Wraps a string. `name` is how diagnostics will show the file.
    pub fn new(name: impl Into<String>, content: impl Into<String>) -> Self {
        let content = normalize(content.into());
        Self(Arc::new(Shared { name: name.into(), content, landmarks: OnceLock::new() }))
    }

    /// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
    ///
    /// # Errors
    ///
    /// [`codes::INVALID_ENCODING`], at the first bytes that are none of these.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (content, encoding, is_damaged) = UTF_8.decode(bytes);
        let text = Self::new(name, content);
        let Some(at) = text.as_str().find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged) else {
            return Ok(text);
        };
        Err(Diagnostic::new(codes::INVALID_ENCODING, "the file is not UTF-8 or UTF-16 text")
            .at(&text, at..at + 1)
            .with_label(format!("this is not valid {}", encoding.name()))
            .with_advice("save the file as UTF-8"))
    }

    /// The file's name, as shown to the user.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The decoded text, which spans index.
    pub fn as_str(&self) -> &str {
        &self.0.content
    }

    /// Where the character holding byte `offset` is. An offset past the end means the end.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.as_str().floor_char_boundary(offset);
        let bytes = self.as_str().as_bytes();
        let landmarks = self.0.landmarks.get_or_init(|| {
            let after_each = bytes.chunks(BLOCK).scan(Progress::default(), |progress, block| {
                *progress = progress.after(block);
                Some(*progress)
            });
            std::iter::once(Progress::default()).chain(after_each).collect()
        });
        let block = offset / BLOCK;
        let progress = landmarks[block].after(&bytes[block * BLOCK..offset]);
        Position { line: progress.lines + 1, column: progress.characters_in_line + 1 }
    }

    /// The nearest span that can be sliced.
    pub(crate) fn clamp(&self, span: Span) -> Span {
        let start = self.as_str().floor_char_boundary(span.start);
        start..self.as_str().ceil_char_boundary(span.end).max(start)
    }
}

fn normalize(mut content: String) -> String {
    let marks = content.len() - content.trim_start_matches('\u{FEFF}').len();
    content.drain(..marks);
    if content.contains('\r') { content.replace("\r\n", "\n").replace('\r', "\n") } else { content }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name() == other.name() && self.as_str() == other.as_str())
    }
}

impl Eq for Text {}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("name", &self.name()).field("bytes", &self.as_str().len()).finish()
    }
}
