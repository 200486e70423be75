//! Runs one program on one scene, and reads its report.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use super::Part;
use super::browser::Browser;
use super::setup::{self, Display, output};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Driver {
    /// Mesa's front end alone, which leaves the library's own work.
    Null,
    /// Mesa's software rasteriser.
    Llvmpipe,
}

/// One run of one program.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// `LIBRARY/MODE`, as the program reports it.
    pub(super) name: &'static str,
    pub(super) driver: Driver,
    pub(super) sprites: u32,
    pub(super) frames: u32,
}

impl Job {
    pub(super) const fn null(name: &'static str, sprites: u32, frames: u32) -> Self {
        Self { name, driver: Driver::Null, sprites, frames }
    }

    pub(super) const fn drawn(name: &'static str, sprites: u32, frames: u32) -> Self {
        Self { name, driver: Driver::Llvmpipe, sprites, frames }
    }

    /// What the program must report, lest a figure be put down to the wrong driver.
    fn renderer(self) -> &'static str {
        match self.driver {
            _ if self.name.starts_with("sprigg/soft") => "cpu",
            Driver::Null => "NOOP",
            Driver::Llvmpipe => "llvmpipe",
        }
    }
}

/// All that a run printed.
pub(super) struct Report(String);

impl Report {
    /// The number in a word such as `ms=1.5`.
    pub(super) fn number(&self, name: &str) -> anyhow::Result<f64> {
        let value = self.0.split_whitespace().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
        value.and_then(|value| value.parse().ok()).with_context(|| format!("no `{name}` in {:?}", self.0))
    }
}

pub(super) struct Runner {
    target: PathBuf,
    display: Option<Display>,
    browser: Option<Browser>,
}

impl Runner {
    pub(super) fn new(root: &Path, parts: &[Part]) -> anyhow::Result<Self> {
        let (target, with_peers) =
            (setup::target_directory(root)?, parts.iter().any(|part| part.needs_peers()));
        if parts.contains(&Part::Bevy) {
            setup::build_peer(root, "bevy", &target.join("peers"))?;
        }
        let browser =
            parts.contains(&Part::Pixi).then(|| Browser::new(root, &target.join("peers/web"))).transpose()?;
        if with_peers {
            setup::build_peers(root, &target.join("peers"))?;
        }
        setup::build_sprigg(root)?;
        fs::create_dir_all(target.join("bench"))?;
        Ok(Self { target, browser, display: with_peers.then(Display::open).transpose()? })
    }

    pub(super) fn run(&self, job: Job) -> anyhow::Result<Report> {
        self.finish(Command::new(self.program(job)), job, None)
    }

    /// Saves the job's picture, and says where.
    pub(super) fn picture(&self, job: Job) -> anyhow::Result<PathBuf> {
        let path = self.target.join(format!("bench/{}-{}.ppm", job.name.replace('/', "-"), job.sprites));
        self.finish(Command::new(self.program(job)), job, Some(&path)).map(|_| path)
    }

    /// The instructions of the whole process.
    pub(super) fn instructions(&self, job: Job) -> anyhow::Result<f64> {
        let counts = self.target.join("bench/cachegrind.out");
        let mut command = Command::new("valgrind");
        command.args(["--tool=cachegrind", "--cache-sim=no"]);
        command.arg(format!("--cachegrind-out-file={}", counts.display())).arg(self.program(job));
        self.finish(command, job, None)?;
        let counts = fs::read_to_string(counts)?;
        let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")?.trim().parse().ok());
        total.context("cachegrind wrote no summary")
    }

    fn program(&self, job: Job) -> PathBuf {
        match job.name.split_once('/') {
            Some(("sprigg", _)) | None => self.target.join("release/examples/bench_scene"),
            Some((peer @ "macroquad", "crowd" | "crowd-big")) => {
                self.target.join(format!("peers/release/peer-{peer}-crowd"))
            }
            Some((peer, "bouncing" | "fountains")) => {
                self.target.join(format!("peers/release/peer-{peer}-particles"))
            }
            Some((peer, _)) => self.target.join(format!("peers/release/peer-{peer}")),
        }
    }

    fn finish(&self, mut command: Command, job: Job, picture: Option<&Path>) -> anyhow::Result<Report> {
        if let Some(browser) =
            self.browser.as_ref().filter(|_| job.name.starts_with("web/") || job.name.starts_with("pixi/"))
        {
            let report = browser.run(job, picture)?;
            ensure!(report.starts_with(job.name), "{} failed: {report}", job.name);
            return Ok(Report(report));
        }
        command.envs(picture.map(|path| ("BENCH_PICTURE", path)));
        command.args(job.name.rsplit('/').next()).args([job.sprites, job.frames].map(|it| it.to_string()));
        command.env("LIBGL_ALWAYS_SOFTWARE", "1").env_remove("WAYLAND_DISPLAY");
        command.envs(self.display.as_ref().map(|display| ("DISPLAY", display.name())));
        match job.driver {
            Driver::Null => command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0"),
            Driver::Llvmpipe => command.env_remove("GALLIUM_NOOP").env_remove("GALLIUM_THREAD"),
        };
        let [line, notes] = output(&mut command)?;
        let (found, wanted) = (line.split(' ').nth(1).unwrap_or("nothing"), job.renderer());
        ensure!(found == wanted, "{} drew with {found}, but the method needs Mesa's {wanted}", job.name);
        Ok(Report(line + &notes))
    }
}
