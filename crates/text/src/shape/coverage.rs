//! Which face a grapheme is set in.

use harfrust::unicode::{Decomposed, compose, decompose};

use crate::Face;

/// The first face that can show all of some characters, as they are or in a form that Unicode calls
/// equivalent. The shaper converts between those forms as the face needs.
pub(super) fn first_covering(
    faces: &[Face],
    characters: &(impl Iterator<Item = char> + Clone),
) -> Option<u32> {
    let first = |convert: fn(char) -> char| {
        faces.iter().position(|face| covers(face, characters.clone().map(|it| convert(it).into())))
    };
    // The shaper makes any other space out of the ordinary one, at its own width.
    let as_plain_space = |character| match character {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        other => other,
    };
    first(|character| character).or_else(|| first(as_plain_space)).map(|index| index as u32)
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
