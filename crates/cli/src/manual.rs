//! Writes the manual's page on the command line from the commands' own definitions.

use std::fmt::{self, Write};
use std::{env, fs};

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};

use crate::{Arguments, sheet_flags};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/command-line.md");
const OPENING: &str = "\
# The command line

<!-- Written by `cargo xtask docs` from the commands' definitions. Edit those, not this page. -->

`sprigg help COMMAND` prints the same. [JSON from the commands](formats/json-output.md) lists the keys of `--json`.
";

fn page() -> Result<String, fmt::Error> {
    let mut whole = Arguments::command().disable_help_subcommand(true);
    whole.build();
    let mut page = format!("{OPENING}\n| Command | Does |\n|---|---|\n");
    for command in whole.get_subcommands() {
        writeln!(page, "| [`{command}`](#sprigg-{command}) | {} |", prose(command.get_about()))?;
    }
    page += "\n## Every command\n\n";
    describe(&mut page, &whole, Arg::is_global_set)?;
    page += "\n## Sheet files\n\nAn option that does not suit the file's format is bad usage.\n\n";
    table(&mut page, whole.find_subcommand("frames").ok_or(fmt::Error)?, reads_sheets)?;
    for command in whole.get_subcommands_mut() {
        let usage = command.render_usage().to_string().replace("Usage: ", "");
        writeln!(page, "\n## sprigg {command}\n\n```text\n{usage}\n```\n")?;
        describe(&mut page, command, |option| !option.is_global_set() && option.get_id() != "help")?;
    }
    Ok(page)
}

fn describe(page: &mut String, command: &Command, is_listed: impl Fn(&Arg) -> bool) -> fmt::Result {
    writeln!(page, "{}\n", prose(command.get_long_about()))?;
    table(page, command, |option| is_listed(option) && !reads_sheets(option))?;
    if command.get_arguments().any(reads_sheets) {
        page.push_str("\nIt also takes the options for [sheet files](#sheet-files).\n");
    }
    let closing = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (notes, examples) = closing.split_once("Examples:\n  ").unwrap_or_default();
    writeln!(page, "\n{}```sh\n{}\n```", notes.replace('*', "\\*"), examples.replace("\n  ", "\n"))
}

fn reads_sheets(option: &Arg) -> bool {
    option.get_help_heading() == Some(sheet_flags::HEADING)
}

fn table(page: &mut String, command: &Command, is_listed: impl Fn(&Arg) -> bool) -> fmt::Result {
    page.push_str("| Option | Does |\n|---|---|\n");
    for option in command.get_arguments().filter(|option| is_listed(option) && !option.is_hide_set()) {
        write!(page, "| `{option}` | {}", prose(option.get_help()).replace('|', "\\|"))?;
        if option.get_action().takes_values() {
            let choices: Vec<_> =
                option.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
            if !choices.is_empty() {
                write!(page, " [one of: {}]", choices.join(", "))?;
            }
            for default in option.get_default_values().iter().filter(|_| !option.is_hide_default_value_set())
            {
                write!(page, " [default: {}]", default.display())?;
            }
        }
        page.push_str(" |\n");
    }
    Ok(())
}

fn prose(help: Option<&StyledStr>) -> String {
    help.map(ToString::to_string).unwrap_or_default().replace('*', "\\*")
}

#[test]
fn the_page_is_fresh() {
    let page = page().unwrap();
    if env::var_os("SPRIGG_WRITE_DOCS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(
        fs::read_to_string(PAGE).unwrap() == page,
        "docs/command-line.md is stale: run `cargo xtask docs`"
    );
}
