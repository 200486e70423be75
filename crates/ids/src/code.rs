//! Writes the Rust. A name appears only in a string literal, and never in a comment.

use std::collections::BTreeMap;

use crate::HEADER;
use crate::identifier::{Identifier, assign};
use crate::names::{Asset, Names};

/// Outer attributes, since `include!` takes no inner ones.
const ATTRIBUTES: [&str; 2] = [
    "#[rustfmt::skip]",
    "#[allow(dead_code, unreachable_pub, clippy::all, clippy::nursery, clippy::pedantic, reason = \"generated\")]",
];

pub(crate) fn write(names: &Names) -> String {
    let mut code = Code { text: format!("{HEADER}\n"), depth: 0 };
    for ((namespace, assets), identifier) in names.iter().zip(assign(names.keys())) {
        code.line("");
        code.line("/// The ids of one namespace.");
        for attribute in ATTRIBUTES {
            code.line(attribute);
        }
        code.module(&identifier.module(), |code| {
            for ((name, asset), identifier) in assets.iter().zip(assign(assets.keys())) {
                let id = if namespace.is_empty() { name.clone() } else { format!("{namespace}:{name}") };
                code.asset(&identifier, &id, asset);
            }
        });
    }
    code.text
}

struct Code {
    text: String,
    depth: usize,
}

impl Code {
    fn asset(&mut self, identifier: &Identifier, id: &str, asset: &Asset) {
        let kinds = asset.kinds.iter().copied().collect::<Vec<_>>().join(" and ");
        self.constant(&format!("The {kinds}'s id."), identifier, id);
        if asset.parts.is_empty() && asset.enums.is_empty() {
            return;
        }
        self.line(&format!("/// The names within the {kinds}."));
        self.module(&identifier.module(), |code| {
            for (part, names) in &asset.parts {
                code.line(&format!("/// Its {part}{}s.", if part.ends_with('s') { "e" } else { "" }));
                code.module(part, |code| {
                    for (name, identifier) in names.iter().zip(assign(names)) {
                        code.constant(&format!("The {part}'s name."), &identifier, name);
                    }
                });
            }
            code.each("world", "The ids of its other worlds.", &asset.worlds, |code, identifier, id| {
                code.constant("The world's id.", identifier, id);
            });
            code.each("enums", "The enums of its project.", &asset.enums, |code, identifier, values| {
                code.line("/// One enum.");
                code.module(&identifier.module(), |code| {
                    for (value, identifier) in values.iter().zip(assign(values)) {
                        code.constant("One of its values.", &identifier, value);
                    }
                });
            });
            code.each("value", "The values of its grid layers.", &asset.grids, |code, identifier, values| {
                code.each(&identifier.module(), "Those of one layer.", values, |code, identifier, value| {
                    code.line("/// The number of a `TerrainId`.");
                    code.line(&format!("pub const {}: u32 = {value};", identifier.constant()));
                });
            });
        });
    }

    /// A module with whatever `write` makes of each of `items`, if there are any.
    fn each<T>(
        &mut self,
        name: &str,
        about: &str,
        items: &BTreeMap<String, T>,
        write: impl Fn(&mut Self, &Identifier, &T),
    ) {
        if !items.is_empty() {
            self.line(&format!("/// {about}"));
            self.module(name, |code| {
                items
                    .values()
                    .zip(assign(items.keys()))
                    .for_each(|(item, identifier)| write(code, &identifier, item));
            });
        }
    }

    fn module(&mut self, name: &str, contents: impl FnOnce(&mut Self)) {
        self.line(&format!("pub mod {name} {{"));
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.line("}");
    }

    fn constant(&mut self, about: &str, identifier: &Identifier, value: &str) {
        // Letters stay as they are, so that a search finds them.
        let spell = |it: char| if it.is_alphanumeric() { it.into() } else { it.escape_default().to_string() };
        let literal: String = value.chars().map(spell).collect();
        self.line(&format!("/// {about}"));
        self.line(&format!("pub const {}: &str = \"{literal}\";", identifier.constant()));
    }

    fn line(&mut self, line: &str) {
        self.text.extend([&"    ".repeat(self.depth), line, "\n"]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::process::Command;
    use std::{env, fs};

    use super::*;
    use crate::names::entry;

    const AWKWARD: &str = "|_|__|-|type|Type|self|Self|super|crate|gen|str|core|std|clip|2|2x|_2x|a-b|a_b|a b|aB|\
                           A_B|a__b|unnamed|u5f|\"|\\|\\\"; fn x() {}|'|*/|/*|//|a\nb|a\r\nb|\r|\0|\x1b[2J|{}|{0}|\
                           r#\"|走る|е|e|é|e\u{301}|İ|ß|ẞ|\u{202e}|\u{2066}a|\u{200b}|\u{feff}|\u{85}|\u{2028}|🦀|`";

    /// Compiles a program with every warning denied, and runs it. Or gives what rustc said.
    fn run(ids: &str, main: &str, edition: &str) -> Result<(), String> {
        let folder = tempfile::tempdir().unwrap();
        let start = "//! A game.\n/// Both ways in.\npub mod ids;\nmod again { include!(\"ids.rs\"); }";
        fs::write(folder.path().join("main.rs"), format!("{start}\nfn main() {{ {main} }}")).unwrap();
        fs::write(folder.path().join("ids.rs"), ids).unwrap();
        let game = folder.path().join(format!("game{}", env::consts::EXE_SUFFIX));
        let output = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
            .args(["-Dwarnings", "-Dmissing-docs", "-Dunreachable-pub", "--edition", edition, "-o"])
            .args([&game, &folder.path().join("main.rs")])
            .output()
            .unwrap();
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        assert!(Command::new(game).status().unwrap().success());
        Ok(())
    }

    #[test]
    fn any_name_at_any_level_compiles_cleanly_and_keeps_its_bytes() {
        let awkward: BTreeSet<_> = AWKWARD.split('|').map(String::from).collect();
        let mut names = Names::new();
        for name in &awkward {
            entry(&mut names, &format!("{name}:x"), "font");
            entry(&mut names, &format!("str:{name}"), "sprite").add("clip", [name]);
        }
        entry(&mut names, "str:x", "sprite").add("slice", &awkward);
        let world = entry(&mut names, "str:x", "world");
        for name in &awkward {
            world.enums.insert(name.clone(), [name.clone()].into());
            world.grids.insert(name.clone(), [(name.clone(), 1)].into());
        }

        let mut checks = Vec::new();
        let mut check = |path: String, text: &str| {
            checks
                .push(format!("assert_eq!(ids::{path}.as_bytes(), Vec::<u8>::from({:?}));", text.as_bytes()));
        };
        for (name, identifier) in awkward.iter().zip(assign(&awkward)) {
            let (constant, module) = (identifier.constant(), identifier.module());
            check(format!("str::x::slice::{constant}"), name);
            check(format!("str::x::enums::{module}::{}", assign([name])[0].constant()), name);
            check(format!("str::x::value::{module}::{}.to_string()", assign([name])[0].constant()), "1");
            check(format!("str::{constant}"), &format!("str:{name}"));
            check(format!("str::{module}::clip::{}", assign([name])[0].constant()), name);
            check(format!("{module}::X"), format!("{name}:x").trim_start_matches(':'));
        }
        for edition in ["2018", "2024"] {
            run(&write(&names), &checks.join("\n"), edition).unwrap_or_else(|said| panic!("{said}"));
        }
    }

    #[test]
    fn a_misspelt_name_fails_to_compile() {
        let mut names = Names::new();
        entry(&mut names, "game:hero", "sprite").add("clip", ["walk"]);
        let said = run(&write(&names), "let _ = (ids::game::HERRO, ids::game::hero::clip::WAKL);", "2024");
        let said = said.unwrap_err();
        assert!(
            said.contains("cannot find value `HERRO`") && said.contains("cannot find value `WAKL`"),
            "{said}"
        );
    }

    #[test]
    fn no_assets_make_an_empty_module() {
        assert_eq!(run(&write(&Names::new()), "", "2024"), Ok(()));
    }
}
