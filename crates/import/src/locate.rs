//! Finds the files that an export names, which were often named on another machine.

use sprigg_source::{Limits, Source};

use crate::paths::{beside, escapes};

/// Where the file that `export` calls `named` may be, best first. None comes from an absolute path.
pub(crate) fn as_named(export: &str, named: &str) -> Vec<String> {
    let as_url = percent_decode(named.split(['?', '#']).next().unwrap_or_default());
    let mut paths = Vec::new();
    for name in [named.trim(), as_url.trim()].map(|name| name.replace('\\', "/")) {
        // A colon belongs to a drive or a URL's scheme.
        if !name.starts_with('/') && !name.contains(':') {
            paths.push(beside(export, &name));
        }
        paths.push(beside(export, name.rsplit(['/', ':']).next().unwrap_or_default()));
    }
    paths
}

/// Images named after the export: for `hero.aseprite.json`, `hero.aseprite.png` and then `hero.png`.
#[cfg(any(feature = "atlas-json", feature = "bmfont", feature = "two-bank-font"))]
pub(crate) fn namesakes(export: &str) -> Vec<String> {
    use crate::paths::without_extension;
    const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "bmp", "gif", "tga"];
    let stem = without_extension(export);
    let stems = [stem, without_extension(stem)];
    IMAGE_EXTENSIONS.iter().flat_map(|extension| stems.map(|stem| format!("{stem}.{extension}"))).collect()
}

/// The real spelling of the first of `paths` that exists in any letter case. Failing that, it gives the
/// very first if a confined source refuses it, so that reading it explains.
pub(crate) fn first(source: &dyn Source, paths: &[String], limits: &Limits) -> Option<String> {
    let is_new = |&(at, path): &(usize, &String)| !path.is_empty() && !paths[..at].contains(path);
    let found = paths.iter().enumerate().filter(is_new).find_map(|(_, path)| source.find(path, limits));
    found.or_else(|| paths.first().filter(|path| escapes(source, path)).cloned())
}

fn percent_decode(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let digit = |at: usize| char::from(*after.get(at)?).to_digit(16);
        let escaped = digit(0).zip(digit(1)).filter(|_| *first == b'%');
        bytes.push(escaped.map_or(*first, |(high, low)| (high * 16 + low) as u8));
        rest = &after[if escaped.is_some() { 2 } else { 0 }..];
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
