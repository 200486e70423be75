//! Names that are the same to a person, and to some file systems.

/// A browser has Unicode's tables already, so a game need not download them.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn normalized(name: &str, is_composed: bool) -> String {
    js_sys::JsString::from(name).normalize(if is_composed { "NFC" } else { "NFD" }).into()
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn normalized(name: &str, is_composed: bool) -> String {
    use unicode_normalization::UnicodeNormalization;
    if is_composed { name.nfc().collect() } else { name.nfd().collect() }
}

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
        normalized(name, false).chars().flat_map(char::to_lowercase).collect()
    }
}

/// Whether two names are equal, or differ only in how their accents are stored. Most programs write `ê` as one
/// character, but macOS often names files with an `e` and a separate mark.
pub fn same_but_for_composition(a: &str, b: &str) -> bool {
    a == b || (!(a.is_ascii() && b.is_ascii()) && normalized(a, false) == normalized(b, false))
}

/// A name with each accent joined to its letter, as a keyboard types it.
#[doc(hidden)]
pub fn compose_name(name: &str) -> String {
    if name.is_ascii() { name.into() } else { normalized(name, true) }
}
