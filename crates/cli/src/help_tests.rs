//! Keeps the help true to the commands, and the commands true to earlier releases.

use std::collections::BTreeSet;

use clap::CommandFactory;

use crate::Arguments;

/// The words of a line up to any redirection, as a shell would split them.
fn words(line: &str) -> Vec<&str> {
    let command = line.split('>').next().unwrap();
    let parts = command.split(['"', '\'']).zip([false, true].into_iter().cycle());
    parts
        .flat_map(|(part, is_quoted)| if is_quoted { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[test]
fn every_command_has_examples_of_itself_and_each_is_good_usage() {
    let whole = Arguments::command();
    whole.clone().debug_assert();
    for command in whole.get_subcommands().chain([&whole]) {
        let name = command.get_name();
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default().replace("\\\n", "");
        let (_, examples) =
            help.split_once("Examples:\n").unwrap_or_else(|| panic!("{name} has no examples"));
        for example in examples.lines().take_while(|line| !line.is_empty()) {
            assert!(words(example).contains(&name), "{example}");
            let refusal =
                whole.clone().try_get_matches_from(words(example)).err().filter(clap::Error::use_stderr);
            assert!(refusal.is_none(), "{example}\n{refusal:?}");
        }
    }
}

#[test]
fn every_command_and_option_says_what_it_does() {
    for command in Arguments::command().get_subcommands() {
        assert!(command.get_about().is_some(), "{command}");
        for option in command.get_arguments() {
            assert!(option.get_help().is_some(), "{command} {}", option.get_id());
        }
    }
}

/// One line for each thing that a script can rely on: a flag, a short form, a choice or a default.
fn usage() -> BTreeSet<String> {
    let mut whole = Arguments::command().disable_help_subcommand(true);
    whole.build();
    let mut lines = BTreeSet::new();
    for command in whole.get_subcommands() {
        for argument in command.get_arguments().filter(|it| it.get_id() != "help") {
            let name = match (argument.get_long(), argument.get_index()) {
                (Some(long), _) => format!("{command} --{long}"),
                (None, place) => format!("{command} #{}", place.unwrap()),
            };
            lines.extend(argument.get_short().map(|short| format!("{name} is also -{short}")));
            if argument.get_action().takes_values() {
                lines.insert(format!("{name} takes a value"));
                let (choices, defaults) = (argument.get_possible_values(), argument.get_default_values());
                lines.extend(choices.iter().map(|it| format!("{name} may be {}", it.get_name())));
                lines.extend(defaults.iter().map(|it| format!("{name} defaults to {}", it.display())));
            } else {
                lines.insert(name);
            }
        }
    }
    lines
}

#[test]
fn released_usage_is_kept_and_new_usage_is_listed() {
    let listed: BTreeSet<_> = include_str!("../tests/fixtures/usage.txt").lines().map(String::from).collect();
    let found = usage();
    let lost: Vec<_> = listed.difference(&found).collect();
    assert!(lost.is_empty(), "scripts rely on these: {lost:#?}");
    let new: Vec<_> = found.difference(&listed).map(String::as_str).collect();
    assert!(new.is_empty(), "add these lines to tests/fixtures/usage.txt:\n{}\n", new.join("\n"));
}
