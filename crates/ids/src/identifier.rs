//! Makes identifiers of names. Games' code depends on every rule here, so none may change.
//!
//! Identifiers are ASCII, because rustc's lints about confusable letters cannot be turned off for one module.

use std::collections::{BTreeMap, BTreeSet};

/// Those of every edition, and the reserved words.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
                        false final fn for gen if impl in let loop macro match mod move mut override priv pub \
                        ref return self static struct super trait true try type typeof unsafe unsized use \
                        virtual where while yield";

const LATIN: [(&str, &str); 20] = [
    ("àáâãäåāăą", "a"),
    ("æ", "ae"),
    ("çćč", "c"),
    ("ðďđ", "d"),
    ("èéêëēėęě", "e"),
    ("ğ", "g"),
    ("ìíîïīįı", "i"),
    ("ĺľł", "l"),
    ("ñńň", "n"),
    ("òóôõöøōő", "o"),
    ("œ", "oe"),
    ("ŕř", "r"),
    ("śşšș", "s"),
    ("ß", "ss"),
    ("ţťț", "t"),
    ("þ", "th"),
    ("ùúûüūůűų", "u"),
    ("ýÿ", "y"),
    ("źżž", "z"),
    // Combining accents, as macOS stores them.
    ("\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}", ""),
];

/// Words in lower case, with an underscore between each two.
#[derive(Debug)]
pub(crate) struct Identifier(String);

impl Identifier {
    pub(crate) fn constant(&self) -> String {
        self.0.to_ascii_uppercase()
    }

    pub(crate) fn module(&self) -> String {
        // Raw identifiers would not do for `self`, `super` and `crate`.
        let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == self.0);
        format!("{}{}", self.0, if is_keyword { "_" } else { "" })
    }
}

/// A different identifier for each of some different names, in their order.
pub(crate) fn assign<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<Identifier> {
    let wanted: Vec<_> = names.into_iter().map(|name| (name, plain(name))).collect();
    let mut claims = BTreeMap::<&str, usize>::new();
    for (_, plain) in &wanted {
        *claims.entry(plain).or_default() += 1;
    }
    let mut suffixed = BTreeSet::new();
    let settle = |(name, plain): &(&String, String)| {
        if claims[plain.as_str()] == 1 {
            return Identifier(plain.clone());
        }
        let mut suffix = hash(name);
        loop {
            let candidate = format!("{plain}_{suffix:08x}");
            if !claims.contains_key(candidate.as_str()) && suffixed.insert(candidate.clone()) {
                return Identifier(candidate);
            }
            suffix = suffix.wrapping_add(1);
        }
    };
    wanted.iter().map(settle).collect()
}

fn plain(name: &str) -> String {
    let code_point = |letter: char| format!("u{:x}", u32::from(letter));
    let (mut spaced, mut after_small) = (Vec::new(), false);
    for letter in name.chars() {
        let small = letter.to_lowercase().next().unwrap_or(letter);
        if after_small && letter.is_uppercase() {
            spaced.push(" ".into());
        }
        after_small = letter.is_lowercase();
        spaced.push(match LATIN.iter().find(|(accented, _)| accented.contains(small)) {
            Some((_, bare)) => (*bare).into(),
            None if small.is_ascii_alphanumeric() => small.to_string(),
            None if letter.is_ascii() => " ".into(),
            None => format!(" {} ", code_point(letter)),
        });
    }
    let mut words: Vec<_> = spaced.concat().split_whitespace().map(String::from).collect();
    if words.is_empty() {
        words.extend(name.chars().map(code_point));
    }
    match words.join("_") {
        joined if joined.is_empty() => "unnamed".into(),
        joined if joined.starts_with(|first: char| first.is_ascii_digit()) => format!("_{joined}"),
        joined => joined,
    }
}

/// 32-bit FNV-1a.
fn hash(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |state, byte| (state ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn constants(names: &[&str]) -> Vec<String> {
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        assign(&names).iter().map(Identifier::constant).collect()
    }

    #[test]
    fn each_documented_rule_holds() {
        for (name, constant, module) in [
            ("walk-left", "WALK_LEFT", "walk_left"),
            (" Walk  Left!", "WALK_LEFT", "walk_left"),
            ("walkLeft", "WALK_LEFT", "walk_left"),
            ("HUD", "HUD", "hud"),
            ("2x", "_2X", "_2x"),
            ("type", "TYPE", "type_"),
            ("Self", "SELF", "self_"),
            ("Décor", "DECOR", "decor"),
            ("E\u{301}te\u{301}", "ETE", "ete"),
            ("走", "U8D70", "u8d70"),
            ("?", "U3F", "u3f"),
            ("_", "U5F", "u5f"),
            ("", "UNNAMED", "unnamed"),
        ] {
            let identifier = Identifier(plain(name));
            assert_eq!((identifier.constant(), identifier.module()), (constant.into(), module.into()));
        }
    }

    #[test]
    fn rivals_get_suffixes_of_their_own_whoever_else_is_there() {
        // FNV's published values for "a" and "foobar".
        assert_eq!(hash("foobar"), 0xbf9c_f968);
        let (two, three) = (constants(&["A", "a"]), constants(&["-a", "A", "a", "b"]));
        assert_eq!(two[1], "A_E40C292C");
        assert_eq!(three[1..], [&*two[0], &*two[1], "B"]);
    }

    #[test]
    fn a_suffix_never_takes_another_names_identifier() {
        assert_eq!(constants(&["A", "a", "a_e40c292c"])[1..], ["A_E40C292D", "A_E40C292C"]);
    }
}
