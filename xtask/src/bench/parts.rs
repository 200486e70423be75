//! The measurements, each with its target.

use anyhow::Result;

use super::rounds::interleave;
use super::runner::{Job, Runner};
use super::table::Table;
use super::table::Target::{self, AtLeast, AtMost};

const IMMEDIATE: &str = "sprigg/immediate";
const PLAYERS: &str = "sprigg/players";
const COLUMNS: &str = "sprigg/columns";
const RETAINED: &str = "sprigg/retained";
const SOFT: &str = "sprigg/soft";
const CROWD: &str = "sprigg/crowd";
const PARTICLES: &str = "sprigg/particles";
const BOUNCING: &str = "sprigg/bouncing";
const LIGHTS: &str = "sprigg/lights";
const PEERS: [&str; 4] = ["macroquad/default", "macroquad/big", "sdl2/copyf", "sdl2/geometry"];

/// Rounds for what is slow to time, and has a wide margin or only chooses a rival.
const FEW_ROUNDS: usize = 5;

pub(super) fn instructions(runner: &Runner, table: &mut Table) -> Result<()> {
    // The difference between two runs leaves out loading and warming up. Those vary by a few million instructions.
    const DRAWN: u32 = 4_000_000;
    let each = |name, sprites| -> Result<f64> {
        let count = |frames| runner.instructions(Job::null(name, sprites, frames));
        Ok((count(1 + DRAWN / sprites)? - count(1)?) / f64::from(DRAWN))
    };
    let peers = format!(
        "macroquad/big {:.0}, sdl2/geometry {:.0}",
        each("macroquad/big", 100_000)?,
        each("sdl2/geometry", 100_000)?
    );
    table.add("100,000 immediate sprites: instructions each", each(IMMEDIATE, 100_000)?, AtMost(65.0), peers);
    table.add("The same with a `Player` each", each(PLAYERS, 100_000)?, AtMost(100.0), "");
    table.add("The same with players, many at once", each(COLUMNS, 100_000)?, AtMost(40.0), "");
    let peer = format!("macroquad/crowd-big {:.0}", each("macroquad/crowd-big", 20_000)?);
    table.add("The second scene: instructions for each sprite", each(CROWD, 20_000)?, AtMost(170.0), peer);
    Ok(())
}

pub(super) fn cpu(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let names = [IMMEDIATE, PLAYERS, COLUMNS, PEERS[0], PEERS[1], PEERS[2], PEERS[3]];
    let [ours, players, columns, peers @ ..] =
        interleave(runner, rounds, names.map(|name| Job::null(name, 100_000, 7)))?;
    let peer = ours.strongest(&peers);
    let work = "100,000 immediate sprites: times faster on the CPU";
    table.add(work, peer.over(&ours), AtLeast(5.0), format!("{ours}, {peer}"));
    table.add("The same with a `Player` each", peer.over(&players), Target::None, players);
    table.add("The same with players, many at once", peer.over(&columns), Target::None, columns);
    Ok(())
}

pub(super) fn frame(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    // Full frames are slow, so a smaller trial finds each peer's better configuration.
    let trial = interleave(runner, rounds.min(FEW_ROUNDS), PEERS.map(|name| Job::drawn(name, 10_000, 3)))?;
    let [macroquad, sdl2] = [&trial[..2], &trial[2..]].map(|pair| pair[0].strongest(pair).job.name);
    let jobs = [IMMEDIATE, macroquad, sdl2].map(|name| Job::drawn(name, 100_000, 1));
    let [ours, peers @ ..] = interleave(runner, rounds, jobs)?;
    let peer = ours.strongest(&peers);
    let work = "A whole frame of 100,000 on llvmpipe: time over the peer's";
    table.add(work, ours.over(peer), AtMost(1.1), format!("{ours}, {peer}"));
    Ok(())
}

pub(super) fn retained(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let jobs = [10_000, 1_000_000].map(|sprites| Job::null(RETAINED, sprites, 1001));
    let [few, many] = interleave(runner, rounds, jobs)?;
    let work = "Retained sprites: CPU time for 1,000,000 over 10,000";
    table.add(work, many.over(&few), AtMost(1.25), format!("{few}, then {many}"));
    let uploaded = runner.run(jobs[0])?.number("uploaded")?.max(runner.run(jobs[1])?.number("uploaded")?);
    table.add(
        "Retained sprites: bytes uploaded in a frame",
        uploaded,
        AtMost(0.0),
        "the most in any frame of either",
    );
    // A hundredth of them are in view, since they are spread evenly over a hundred screens.
    let drawn = runner.run(Job::null("sprigg/world", 1_000_000, 200))?.number("drawn")?;
    table.add(
        "1,000,000 retained sprites with 1% in view: those drawn, over those in view",
        drawn / 10_000.0,
        AtMost(2.0),
        format!("{drawn} drawn"),
    );
    Ok(())
}

pub(super) fn soft(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let jobs =
        [SOFT, IMMEDIATE, PEERS[0], PEERS[1], PEERS[2], PEERS[3]].map(|name| Job::drawn(name, 10_000, 5));
    let [ours, on_mesa @ ..] = interleave(runner, rounds.min(FEW_ROUNDS), jobs)?;
    let rival = ours.strongest(&on_mesa);
    let work = "`soft`, 10,000 sprites: times faster than llvmpipe";
    table.add(work, rival.over(&ours), AtLeast(4.0), format!("{ours}, {rival}"));
    Ok(())
}

pub(super) fn crowd(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let jobs = [CROWD, "macroquad/crowd", "macroquad/crowd-big"].map(|name| Job::null(name, 20_000, 21));
    let [ours, peers @ ..] = interleave(runner, rounds, jobs)?;
    let peer = ours.strongest(&peers);
    table.add(
        "The second scene: times faster on the CPU",
        peer.over(&ours),
        AtLeast(8.0),
        format!("{ours}, {peer}"),
    );
    let calls = |name| runner.run(Job::null(name, 20_000, 1))?.number("calls");
    let (one, eight) = (calls(CROWD)?, calls("sprigg/crowd-pages")?);
    table.add(
        "Its draw calls with the art on 8 pages, over those with 1",
        eight / one,
        AtMost(1.0),
        format!("{eight} and {one}"),
    );
    let [one, two] =
        interleave(runner, rounds, [CROWD, "sprigg/crowd-threads"].map(|name| Job::null(name, 200_000, 11)))?;
    table.add(
        "With 200,000 sprites: times faster when two threads record it",
        one.over(&two),
        Target::None,
        format!("{one}, {two}"),
    );
    Ok(())
}

pub(super) fn bevy(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    for (scene, names, sprites) in
        [("first", [PLAYERS, "bevy/discs"], 100_000), ("second", [CROWD, "bevy/crowd"], 20_000)]
    {
        let [ours, peer] =
            interleave(runner, rounds.min(FEW_ROUNDS), names.map(|name| Job::null(name, sprites, 41)))?;
        table.add(
            &format!("The {scene} scene: times faster than Bevy on the CPU"),
            peer.over(&ours),
            AtLeast(5.0),
            format!("{ours}, {peer}"),
        );
    }
    Ok(())
}

pub(super) fn pixi(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    for (scene, names, sprites) in [
        ("first", ["web/players", "pixi/sprites", "pixi/particles"], 100_000),
        ("second", ["web/crowd", "pixi/crowd-sprites", "pixi/crowd-particles"], 20_000),
    ] {
        let [ours, peers @ ..] =
            interleave(runner, rounds.min(3), names.map(|name| Job::null(name, sprites, 41)))?;
        let (work, from) = (
            format!("The {scene} scene: times less script than PixiJS"),
            format!("{ours}, {}, {}", peers[0], peers[1]),
        );
        table.add(&work, ours.strongest(&peers).over(&ours), AtLeast(2.0), from);
    }
    Ok(())
}

pub(super) fn particles(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let [few, many] =
        interleave(runner, rounds, [10_000, 1_000_000].map(|count| Job::null(PARTICLES, count, 1001)))?;
    table.add(
        "A closed-form emitter: CPU time for 1,000,000 over 10,000",
        many.over(&few),
        AtMost(1.25),
        format!("{few}, then {many}"),
    );
    for (work, names, count) in [
        ("30,000 bouncing particles in streams", ["sprigg/fountains", "macroquad/fountains"], 30_000),
        ("100,000 bouncing particles that never die", [BOUNCING, "macroquad/bouncing"], 100_000),
    ] {
        let [ours, peer] =
            interleave(runner, rounds.min(FEW_ROUNDS), names.map(|name| Job::null(name, count, 301)))?;
        table.add(
            &format!("{work}: times faster on the CPU"),
            peer.over(&ours),
            AtLeast(5.0),
            format!("{ours}, {peer}"),
        );
    }
    Ok(())
}

pub(super) fn lights(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let [small, large] = interleave(
        runner,
        rounds.min(FEW_ROUNDS),
        [LIGHTS, "sprigg/lights-4096"].map(|name| Job::null(name, 200, 101)),
    )?;
    table.add(
        "200 lights with shadows: CPU time at 4096 cells over 256",
        large.over(&small),
        AtMost(1.25),
        format!("{small}, then {large}"),
    );
    let calls = |count| runner.run(Job::null(LIGHTS, count, 1))?.number("calls");
    table.add("The same: draw calls", calls(200)?, AtMost(calls(1)?), "no more than for one light");
    Ok(())
}

pub(super) fn allocations(runner: &Runner, table: &mut Table) -> Result<()> {
    let (mut total, mut each) = (0.0, Vec::new());
    for name in [IMMEDIATE, PLAYERS, COLUMNS, RETAINED, SOFT, CROWD, PARTICLES, BOUNCING, LIGHTS] {
        let count = runner
            .run(Job::null(name, if name == LIGHTS { 200 } else { 20_000 }, 100))?
            .number("allocations")?;
        total += count;
        each.push(format!("{} {count}", name.trim_start_matches("sprigg/")));
    }
    table.add("Heap allocations in 100 steady frames", total, AtMost(0.0), each.join(", "));
    Ok(())
}

pub(super) fn scaling(runner: &Runner, rounds: usize, table: &mut Table) -> Result<()> {
    let steps = [
        ("10,000 to 100,000 immediate", IMMEDIATE, 10_000),
        ("100,000 to 1,000,000 immediate", IMMEDIATE, 100_000),
        ("10,000 to 100,000 on `soft`", SOFT, 10_000),
        ("20,000 to 200,000 in the second scene", CROWD, 20_000),
    ];
    for (step, name, sprites) in steps {
        let jobs = [sprites, sprites * 10].map(|sprites| Job::null(name, sprites, 7));
        let [few, many] = interleave(runner, rounds.min(FEW_ROUNDS), jobs)?;
        table.add(
            &format!("{step}: times the time"),
            many.over(&few),
            AtMost(12.0),
            format!("{few}, then {many}"),
        );
        memory(runner, step, jobs, table)?;
    }
    let jobs = [100_000, 1_000_000].map(|sprites| Job::null(RETAINED, sprites, 1));
    memory(runner, "100,000 to 1,000,000 retained", jobs, table)
}

fn memory(runner: &Runner, step: &str, [few, many]: [Job; 2], table: &mut Table) -> Result<()> {
    let mebibytes = |job| runner.run(job)?.number("heap").map(|bytes| bytes / f64::from(1 << 20));
    let (few, many) = (mebibytes(few)?, mebibytes(many)?);
    table.add(
        &format!("{step}: times the heap"),
        many / few,
        AtMost(12.0),
        format!("{few:.1} MiB, then {many:.1} MiB"),
    );
    Ok(())
}
