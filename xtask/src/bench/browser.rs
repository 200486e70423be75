//! Runs a scene in Chromium, on a page that is served from here and posts its result back.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, thread};

use anyhow::Context;

use super::runner::Job;
use crate::checks::run;
use crate::tools::{Tools, is_root};
use crate::web::{CHROMIUM_FLAGS, TARGET};

const PIXI: &str = "pixi.js@8.23.0";
const PATIENCE: Duration = Duration::from_mins(5);

/// Where it was posted, and what.
type Post = (String, Vec<u8>);

pub(super) struct Browser {
    port: u16,
    posts: Receiver<Post>,
}

impl Browser {
    /// Builds the site in `site`, and serves it until this program ends.
    pub(super) fn new(root: &Path, site: &Path) -> anyhow::Result<Self> {
        let mut tools = Tools::for_target(root, TARGET)?;
        tools.add_wasm_bindgen()?;
        let features = "--no-default-features --features headless,lights,looks,particles,sources";
        run(&mut tools.cargo(&format!(
            "build --release --target {TARGET} -p sprigg {features} --example bench_scene"
        )))?;
        let module = tools.target_directory.join(format!("{TARGET}/release/examples/bench_scene.wasm"));
        run(tools
            .command("wasm-bindgen")
            .args(["--target", "web", "--no-typescript", "--out-dir"])
            .arg(site)
            .arg(module))?;
        run(Command::new("npm")
            .args(["install", "--silent", "--no-save", "--ignore-scripts", PIXI, "--prefix"])
            .arg(site))?;

        let folders = [root.join("xtask/peers/pixi"), site.into(), site.join("node_modules/pixi.js/dist")];
        let (listener, (sender, posts)) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, mpsc::channel());
        let port = listener.local_addr()?.port();
        thread::spawn(move || {
            // A browser opens connections that it never uses, so none may hold up another.
            for stream in listener.incoming().flatten() {
                let (folders, sender) = (folders.clone(), sender.clone());
                thread::spawn(move || answer(&stream, &folders, &sender));
            }
        });
        Ok(Self { port, posts })
    }

    /// Gives the page's report.
    pub(super) fn run(&self, job: Job, picture: Option<&Path>) -> anyhow::Result<String> {
        let (Job { name, sprites, frames, .. }, profile) = (job, tempfile::tempdir()?);
        let query =
            format!("name={name}&sprites={sprites}&frames={frames}{}", picture.map_or("", |_| "&picture"));
        let mut chromium = Command::new("chromium")
            .args(
                CHROMIUM_FLAGS
                    .split_whitespace()
                    .chain(["--headless"])
                    .chain(is_root().then_some("--no-sandbox")),
            )
            // SwiftShader rounds corners to a sixteenth of a pixel, which moves the texels of PixiJS's rotated sprites.
            .args(["--use-angle=gl-egl", "--ignore-gpu-blocklist"])
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg(format!("http://127.0.0.1:{}/index.html?{query}", self.port))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start chromium")?;
        let wait = || loop {
            match (self.posts.recv_timeout(PATIENCE).context("the page reported nothing")?, picture) {
                ((path, body), Some(file)) if path == "picture" => fs::write(file, body)?,
                ((_, body), _) => return Ok(String::from_utf8(body)?),
            }
        };
        let report = wait();
        chromium.kill().and_then(|()| chromium.wait())?;
        report
    }
}

fn answer(mut stream: &TcpStream, folders: &[PathBuf], posts: &Sender<Post>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let name = head.first()?.split([' ', '?']).nth(1)?.rsplit(['/', '\\']).next()?;
    let mut body = Vec::new();
    if let Some(length) = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()) {
        reader.take(length).read_to_end(&mut body).ok()?;
        posts.send((name.into(), std::mem::take(&mut body))).ok()?;
    } else {
        body = folders.iter().find_map(|folder| fs::read(folder.join(name)).ok())?;
    }
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("wasm") => "application/wasm",
        _ => "text/javascript",
    };
    // Only an isolated page is given a precise clock.
    let isolation = "Cross-Origin-Opener-Policy: same-origin\r\nCross-Origin-Embedder-Policy: require-corp";
    write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n{isolation}\r\n\r\n")
        .and_then(|()| stream.write_all(&body))
        .ok()
}
