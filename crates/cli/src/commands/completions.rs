use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Arguments, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
                        sprigg completions bash > ~/.local/share/bash-completion/completions/sprigg\n  \
                        sprigg completions zsh > ~/.zfunc/_sprigg\n  \
                        sprigg completions fish > ~/.config/fish/completions/sprigg.fish\n  \
                        sprigg completions powershell >> $PROFILE")]
pub(crate) struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "sprigg", &mut script);
        console::results(|out| out.write_all(&script))
    }
}
