//! Valid names from file names.

use std::path::{Path, PathBuf};

use sprigg::diagnostic::quote;
use sprigg::manifest::{Id, Name, ParseError};

use super::gather::{Content, Found};

/// What the files of one numbered set have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Series {
    folder: PathBuf,
    before: String,
    after: String,
}

/// `None` unless the name ends in a number, as in `walk_07.png` or `walk (7).png`.
pub(super) fn series(file: &Path) -> Option<Series> {
    let (name, stem) = (file.file_name()?.to_str()?, file.file_stem()?.to_str()?);
    let numbered = stem.strip_suffix(')').unwrap_or(stem);
    let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (folder, after) = (file.parent()?.into(), name[numbered.len()..].to_ascii_lowercase());
    (before.len() < numbered.len()).then(|| Series { folder, before: before.into(), after })
}

/// A different name for each asset. Namesakes are numbered from the second on.
pub(super) fn derive(all: &[Found]) -> Result<Vec<Name>, ParseError> {
    let is_map = |name: &str| all.iter().any(|it| matches!(it.content, Content::Map) && suggest(it) == name);
    let wanted = all.iter().map(|found| match suggest(found) {
        name if matches!(found.content, Content::Tileset(_)) && is_map(&name) => name + "_tiles",
        name => name,
    });
    let wanted: Vec<_> = wanted.collect();
    let mut names = Vec::<String>::new();
    for word in &wanted {
        let (mut name, mut number) = (word.clone(), 1);
        while names.contains(&name) || (number > 1 && wanted.contains(&name)) {
            number += 1;
            name = format!("{word}_{number}");
        }
        names.push(name);
    }
    names.iter().map(|name| name.parse()).collect()
}

/// What to say if an id was made from a name with letters that no id can have.
pub(super) fn note_lost_letters(id: &Id, found: &Found) -> Option<String> {
    let main = &found.files[0];
    let stem = main.file_stem()?.to_string_lossy();
    // Frames that are only numbered are named after their folder.
    let is_named = stem.chars().any(char::is_alphabetic) || !found.is_sequence();
    let name = if is_named { stem } else { main.parent()?.file_name()?.to_string_lossy() };
    let is_lost = |letter: char| letter.is_alphabetic() && word(&letter.to_string()).is_none();
    (word(&name).is_none() || name.chars().any(is_lost))
        .then(|| format!("an id cannot spell {}, so this is `{id}`; `--name` chooses another", quote(&name)))
}

fn suggest(found: &Found) -> String {
    let main = &found.files[0];
    let has_siblings = |own: &Series| found.files[1..].iter().any(|file| series(file).as_ref() == Some(own));
    let stem = match series(main).filter(|own| found.is_sequence() || has_siblings(own)) {
        Some(series) => series.before.into(),
        None => main.file_stem().unwrap_or_default().to_string_lossy(),
    };
    let folder = || word(&main.parent()?.file_name()?.to_string_lossy());
    word(&stem).or_else(folder).unwrap_or_else(|| found.content.noun().into())
}

/// Lower-case words joined by `_`, or by a `-` that was there.
pub(super) fn word(text: &str) -> Option<String> {
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿß";
    const PLAIN: &str = "aaaaaaceeeeiiiinoooooouuuuyys";
    let (mut word, mut joint, mut previous) = (String::new(), None, ' ');
    // Some systems store an accent as a character of its own.
    for written in text.chars().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)) {
        let lower = written.to_lowercase().next().unwrap_or(written);
        let letter =
            ACCENTED.chars().zip(PLAIN.chars()).find(|pair| pair.0 == lower).map_or(lower, |pair| pair.1);
        if !letter.is_ascii_alphanumeric() || (written.is_uppercase() && previous.is_lowercase()) {
            joint = Some(if letter == '-' && joint.is_none() { '-' } else { '_' });
        }
        if letter.is_ascii_alphanumeric() {
            word.extend(joint.take().filter(|_| !word.is_empty()));
            word.push(letter);
        }
        previous = written;
    }
    Some(word).filter(|word| !word.is_empty())
}

#[cfg(test)]
#[test]
fn file_names_become_words() {
    for (text, expected) in [
        ("BigTree", "big_tree"),
        ("Héros - Copy (2)", "heros_copy_2"),
        ("Bo\u{308}rg", "borg"),
        ("_ui-icons.v2_", "ui-icons_v2"),
        ("HUD", "hud"),
    ] {
        assert_eq!(word(text).unwrap(), expected);
    }
    assert_eq!(word("勇者"), None);
}
