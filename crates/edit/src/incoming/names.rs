//! Valid names from file names.

use std::path::{Path, PathBuf};

/// What the files of one numbered set have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Series {
    folder: PathBuf,
    before: String,
    after: String,
}

/// `None` unless the name ends in a number, as in `walk_07.png` or `walk (7).png`.
pub(super) fn series(file: &Path) -> Option<(Series, u128)> {
    let (name, stem) = (file.file_name()?.to_str()?, file.file_stem()?.to_str()?);
    let numbered = stem.strip_suffix(')').unwrap_or(stem);
    let before = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (folder, after) = (file.parent()?.into(), name[numbered.len()..].to_ascii_lowercase());
    Some((Series { folder, before: before.into(), after }, numbered[before.len()..].parse().ok()?))
}

/// What an asset of these files would be called, if any letter of their name or their folder's can be kept.
pub(super) fn suggest(files: &[PathBuf], is_sequence: bool) -> Option<String> {
    let (main, series) = (&files[0], |file: &PathBuf| series(file).map(|(series, _)| series));
    let has_siblings = |own: &Series| files[1..].iter().any(|file| series(file).as_ref() == Some(own));
    let stem = match series(main).filter(|own| is_sequence || has_siblings(own)) {
        Some(series) => series.before.into(),
        None => main.file_stem().unwrap_or_default().to_string_lossy(),
    };
    word(&stem).or_else(|| word(&main.parent()?.file_name()?.to_string_lossy()))
}

/// The name that an asset is called after, if that has letters which no id can.
pub(super) fn unspellable(main: &Path, is_sequence: bool) -> Option<String> {
    let stem = main.file_stem()?.to_string_lossy();
    // Frames that are only numbered are named after their folder.
    let is_named = stem.chars().any(char::is_alphabetic) || !is_sequence;
    let name = if is_named { stem } else { main.parent()?.file_name()?.to_string_lossy() };
    let is_lost = |letter: char| letter.is_alphabetic() && word(&letter.to_string()).is_none();
    (word(&name).is_none() || name.chars().any(is_lost)).then(|| name.into_owned())
}

/// Lower-case words joined by `_`, or by a `-` that was there.
pub(crate) fn word(text: &str) -> Option<String> {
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
