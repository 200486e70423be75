//! What ten times the files cost to import, and to import again.
//!
//! The files are tiny, so that no bookkeeping can hide behind decoding.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use sprigg_edit::import::pixels::Color;
use sprigg_edit::source::{Directory, Limits};
use sprigg_edit::{Edit, IfTaken, ImportOptions, Incoming, Numbered};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The files of the asset with this number, the one to import first. Each edition's images are different.
type Art = fn(number: u32, edition: u8) -> Vec<(String, Vec<u8>)>;

const ROUNDS: usize = 5;
const ONE_ROUND: &str = "--one-round";
const MOST_RATIO: f64 = 12.0;

const STEPS: [(&str, u8, IfTaken); 3] =
    [("new", 0, IfTaken::Refuse), ("unchanged", 0, IfTaken::Refuse), ("replaced", 1, IfTaken::Replace)];

/// With the smaller count, and how many of the steps apply: namesakes are replaced one at a time, by name.
const CASES: [(&str, u32, usize, Art); 5] = [
    ("PNG files", 400, 3, |number, edition| vec![(format!("icon_{number}.png"), png(number, edition))]),
    ("PNG files of one name", 400, 2, |number, edition| {
        vec![(format!("{number}/icon.png"), png(number, edition))]
    }),
    ("Maps that share a tileset", 200, 3, |number, edition| {
        map(&format!("level_{number}.tmx"), "", "", png(0, edition))
    }),
    ("Maps that name one another", 200, 3, |number, edition| {
        let door = format!("level_{}.tmx", number.saturating_sub(1));
        map(&format!("level_{number}.tmx"), "", &door, png(0, edition))
    }),
    ("Maps and tilesets of one name", 200, 2, |number, edition| {
        map("level.tmx", &format!("{number}/"), "", png(number, edition))
    }),
];

fn png(number: u32, edition: u8) -> Vec<u8> {
    let color = Color::rgb(number as u8, (number >> 8) as u8, edition);
    sprigg_testing::png(8, 8, |_, _| color)
}

fn map(name: &str, folder: &str, door: &str, image: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <properties><property name="door" type="file" value="{door}"/></properties><tileset firstgid="1" source="t.tsx"/>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    );
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>"#;
    [(name, map.into()), ("t.tsx", tileset.into()), ("t.png", image)]
        .map(|(name, bytes)| (format!("{folder}{name}"), bytes))
        .into()
}

fn draw(folder: &Path, art: Art, count: u32, edition: u8) -> Outcome<Vec<PathBuf>> {
    let mut given = Vec::new();
    for files in (0..count).map(|number| art(number, edition)) {
        given.push(folder.join(&files[0].0));
        for (path, bytes) in files {
            fs::create_dir_all(folder.join(&path).parent().ok_or("no folder")?)?;
            fs::write(folder.join(path), bytes)?;
        }
    }
    Ok(given)
}

/// Prints the seconds that each step takes.
fn round_here(case: usize, count: u32) -> Outcome {
    let ((_, _, steps, art), scratch) = (CASES[case], tempfile::tempdir()?);
    let (mut options, limits) = (ImportOptions::default(), Limits::default());
    options.numbered = Numbered::Separate;
    for &(_, edition, if_taken) in &STEPS[..steps] {
        let (given, start) = (draw(&scratch.path().join("art"), art, count, edition)?, Instant::now());
        let incoming = Incoming::read(&given, &options, &limits)?;
        let mut edit = Edit::open(&Directory::new(scratch.path().join("graphics")), "", &limits)?;
        edit.import(&incoming, &"game".parse()?, None, if_taken)?;
        assert_eq!(edit.imports().sprites.len() + edit.imports().maps.len(), count as usize);
        edit.commit()?;
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}

/// In a process of its own, as a command is. In this one, the small import would reuse memory that the allocator
/// had kept.
fn round(case: usize, count: u32) -> Outcome<Vec<f64>> {
    let mut child = Command::new(env::current_exe()?);
    let output =
        child.args([ONE_ROUND, &case.to_string(), &count.to_string()]).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err("an import failed".into());
    }
    Ok(String::from_utf8(output.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Outcome {
    if let [_, flag, case, count] = &env::args().collect::<Vec<_>>()[..]
        && flag == ONE_ROUND
    {
        return round_here(case.parse()?, count.parse()?);
    }
    let mut worst = 0.0_f64;
    println!("| Import | Count | Time | Time for ten times the count | Ratio |\n|---|---|---|---|---|");
    for (case, (name, few, steps, _)) in CASES.into_iter().enumerate() {
        let rounds = (0..ROUNDS).map(|_| Ok([round(case, few)?, round(case, few * 10)?]));
        let rounds = rounds.collect::<Outcome<Vec<_>>>()?;
        for (step, (state, ..)) in STEPS[..steps].iter().enumerate() {
            let [small, large] =
                [0, 1].map(|size| median(rounds.iter().map(|round| round[size][step] * 1e3)));
            let ratio = median(rounds.iter().map(|[few, many]| many[step] / few[step]));
            println!("| {name}, {state} | {few} | {small:.0} ms | {large:.0} ms | {ratio:.1} |");
            worst = worst.max(ratio);
        }
    }
    if worst > MOST_RATIO {
        return Err(format!("ten times the files should cost at most {MOST_RATIO} times as much").into());
    }
    Ok(())
}
