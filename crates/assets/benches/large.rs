//! The memory that 250 JPEGs of 1920 x 1080 take to bake, and their pack to load. It needs Linux's `/proc`.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use serde_json::{Map, json};
use sprigg_assets::{Assets, Prepared};
use sprigg_render::backend::Recorder;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const COUNT: u32 = 250;
const ONE_STEP: &str = "--one-step";
const MEBIBYTE: u64 = 1 << 20;
const MOST_MEBIBYTES: u64 = 1024;

/// Grain over gradients, as a painting has, so that a pack cannot make it small.
fn painting(number: u32) -> RgbImage {
    RgbImage::from_fn(1920, 1080, |x, y| {
        let grain = ((x ^ y << 11 ^ number << 22).wrapping_mul(0x9e37_79b1) >> 27) as u8;
        Rgb([x / 9, y / 5, number * 4 / 5].map(|level| level as u8 + grain))
    })
}

fn draw_tree(root: &Path) -> Outcome {
    fs::create_dir(root)?;
    let mut sprites = Map::new();
    for number in 0..COUNT {
        let name = format!("{number}.jpg");
        JpegEncoder::new(BufWriter::new(File::create(root.join(&name))?)).encode_image(&painting(number))?;
        sprites.insert(format!("scene_{number}"), name.into());
    }
    let imports = json!({ "version": 1, "namespace": "game", "sprites": sprites });
    Ok(fs::write(root.join("sprigg-imports.json"), imports.to_string())?)
}

/// The most memory that this process has had, by the system's count.
fn peak_bytes() -> Outcome<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak is given")?;
    Ok(line.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
}

fn step_here(step: &str, folder: &Path) -> Outcome {
    let (pack, start) = (folder.join("graphics.sprigg"), Instant::now());
    let textures = if step == "Bake" {
        sprigg_assets::bake(folder.join("graphics"), pack).map(|_| 0)?
    } else {
        let prepared = Prepared::open(pack)?;
        Assets::new().upload(&prepared, &mut Recorder::new())?;
        prepared.summary().pixels * 4
    };
    let beyond = peak_bytes()?.saturating_sub(textures) / MEBIBYTE;
    println!(
        "| {step} | {:.0} s | {} MiB | {beyond} MiB |",
        start.elapsed().as_secs_f64(),
        textures / MEBIBYTE
    );
    if beyond >= MOST_MEBIBYTES {
        return Err(format!("it should take under {MOST_MEBIBYTES} MiB beyond its textures").into());
    }
    Ok(())
}

fn main() -> Outcome {
    if let [_, flag, step, folder] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == ONE_STEP
    {
        return step_here(step, folder.as_ref());
    }
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    draw_tree(&scratch.path().join("graphics"))?;
    println!("| Step | Time | Textures | Most memory beyond them |\n|---|---|---|---|");
    for step in ["Bake", "Load the pack"] {
        // A process's peak never comes down, so each step has its own.
        let mut child = Command::new(std::env::current_exe()?);
        if !child.args([ONE_STEP, step]).arg(scratch.path()).stdin(Stdio::null()).status()?.success() {
            return Err("a step failed".into());
        }
    }
    Ok(())
}
