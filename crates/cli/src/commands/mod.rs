mod autotile;
mod demo;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Show the built-in island in a window, or draw it to a PNG
    Demo(demo::Demo),
    /// Choose tiles for a terrain by a tileset's rule; print them as CSV, and draw them
    Autotile(autotile::Autotile),
}

impl Command {
    pub(crate) fn run(&self) -> anyhow::Result<()> {
        match self {
            Self::Demo(demo) => demo.run(),
            Self::Autotile(autotile) => autotile.run(),
        }
    }
}
