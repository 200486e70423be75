//! Which face a grapheme is set in.

use harfrust::unicode::{Decomposed, compose, decompose};

use crate::Face;

/// The first face that can show all of some characters, as they are or in a form that Unicode calls
/// equivalent. The shaper converts between those forms as the face needs.
pub(super) fn first_covering(
    faces: &[Face],
    characters: &(impl Iterator<Item = char> + Clone),
    asks_for_color: bool,
) -> Option<u32> {
    let (base, is_alone) = (characters.clone().next().unwrap_or(' '), characters.clone().nth(1).is_none());
    // A font of emoji has digits and a space too, but only to build keycaps with.
    let is_text = base.is_ascii() && !base.is_ascii_alphabetic() && is_alone && !asks_for_color;
    let is_apt = |face: &Face| {
        if asks_for_color {
            face.has_color
        } else {
            !(is_text && face.has_color && has(face, '😀'.into())) || has(face, 'a'.into())
        }
    };
    let shows = |face: &Face| {
        !face.has_color || base.is_whitespace() || (base.is_ascii() && !is_alone) || draws(face, base)
    };
    let first = |convert: fn(char) -> char| {
        let fits = |face: &Face| covers(face, characters.clone().map(|it| convert(it).into())) && shows(face);
        faces
            .iter()
            .position(|face| is_apt(face) && fits(face))
            .or_else(|| faces.iter().position(|face| !is_apt(face) && fits(face)))
    };
    // The shaper makes any other space out of the ordinary one, at its own width.
    let as_plain_space = |character| match character {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    first(|character| character).or_else(|| first(as_plain_space)).map(|index| index as u32)
}

/// A coloured glyph of a kind that cannot be drawn usually has an empty outline.
fn draws(face: &Face, character: char) -> bool {
    let glyph = face.font.charmap().map_unicode(character);
    glyph.is_none_or(|glyph| crate::raster::draws_any(face.outlines(), std::iter::once(glyph.to_u32())))
}

fn covers(face: &Face, mut characters: impl Iterator<Item = u32>) -> bool {
    let Some(mut base) = characters.next() else { return true };
    for mark in characters {
        match compose(base, mark) {
            Some(composed) if face.font.charmap().map_unicode(composed).is_some() => base = composed,
            _ if has(face, mark) => {}
            _ => return false,
        }
    }
    has(face, base)
}

fn has(face: &Face, character: u32) -> bool {
    face.font.charmap().map_unicode(character).is_some()
        || match decompose(character) {
            Some(Decomposed::Singleton(other)) => has(face, other),
            Some(Decomposed::Pair(base, mark)) => has(face, base) && has(face, mark),
            None => false,
        }
}
