//! Picks frames by a shared clock, by one entity's own time and by distance. A frame is any `Copy`
//! value; here it is a letter.
//!
//! `cargo run -p sprigg-animation --example animation_alone`

use std::error::Error;
use std::time::Duration;

use sprigg_animation::{Gait, Repeat, Shift, Step, Timeline, Walk};

const TICK: Duration = Duration::from_millis(50);
const TICKS: u32 = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let step = |(frame, millis)| Step::new(frame, Duration::from_millis(millis));

    // Every torch asks one timeline about the same moment, and keeps no state.
    let torch = Timeline::new([('.', 200), ('o', 100), ('O', 100), ('o', 100)].map(step), Repeat::Forever)?;
    let frames: String = (0..TICKS).map(|tick| torch.frame_at(TICK * tick)).collect();
    println!("torch  {frames}  loops every {:?}", torch.duration());

    // A door starts to open when it is pushed, so it has a cursor of its own.
    let mut door = Timeline::new([('|', 300), ('/', 300), ('_', 300)].map(step), Repeat::Once)?.cursor();
    let mut frames = String::new();
    while !door.is_finished() {
        frames.push(door.frame());
        door.advance(TICK);
    }
    println!("door   {frames:40}  ends on {:?}", door.frame());

    // Each frame of a gait covers some ground, so a runner who speeds up steps faster.
    let gait = Gait::new(['a', 'b', 'c', 'd'].map(|frame| (frame, Shift::new(6, 0))))?;
    let mut walk = Walk::new();
    let frames: String =
        (0..TICKS as i32).map(|tick| walk.step(&gait, Shift::new(tick * tick / 14, 0)).frame).collect();
    println!("runner {frames}  {} pixels a stride", gait.stride().x);
    Ok(())
}
