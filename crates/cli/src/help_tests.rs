//! Keeps the help true to the commands.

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
