//! Names that are the same to a person, and to some file systems.

use unicode_normalization::UnicodeNormalization;

/// One form for all the spellings of a name or path that differ only in letter case or in
/// [composition](same_but_for_composition). Windows or macOS would take such names for one file.
///
/// ```
/// use sprigg_source::fold_name;
///
/// assert_eq!(fold_name("For\u{ea}t.PNG"), fold_name("fore\u{302}t.png"));
/// assert_ne!(fold_name("for\u{ea}t.png"), fold_name("foret.png"));
/// ```
pub fn fold_name(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfd().flat_map(char::to_lowercase).collect()
    }
}

/// Whether two names are equal, or differ only in how their accents are stored. Most programs write `ê` as one
/// character, but macOS often names files with an `e` and a separate mark.
pub fn same_but_for_composition(a: &str, b: &str) -> bool {
    a.nfd().eq(b.nfd())
}

/// A name with each accent joined to its letter, as a keyboard types it.
#[doc(hidden)]
pub fn compose_name(name: &str) -> String {
    name.nfc().collect()
}
