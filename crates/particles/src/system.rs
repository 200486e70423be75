use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use sprigg_grid::{MapCell, PixelSize, WorldPoint};

use crate::bouncing::{STEP, Stepper, Swarm};
use crate::flight::Flight;
use crate::recipe::scrambled;
use crate::{Emitter, Particle, Recipe, SettingError, Walls, Wave};

/// An [`Emitter`] that is running. It has no clock of its own, so it pauses and replays with the game.
///
/// Unless it collides, its cost does not depend on how many particles there are. If it does, it moves them sixty times a
/// second, and shows them smoothly one such step late.
///
/// ```
/// # use std::time::Duration;
/// # use sprigg_particles::{Particles, Preset, grid::WorldPoint};
/// let mut fire = Particles::new(Preset::Fire.emitter(), WorldPoint::new(160.0, 40.0), 7)?;
/// fire.advance(Duration::from_secs(1));
/// assert!(fire.iter().count() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    /// Where it will be at the end of the next advance. It goes there in a straight line, leaving particles on the way.
    pub position: WorldPoint,
    emitter: Arc<Emitter>,
    recipe: Recipe,
    seed: u32,
    now: Duration,
    /// When it was stopped.
    end: Option<Duration>,
    /// Bursts before this time have been started.
    scheduled: Duration,
    /// How many fixed steps have been taken.
    steps: u64,
    asked_bursts: u32,
    flights: Vec<Flight>,
    spares: Vec<Swarm>,
    /// Where it has been, the latest first, and the same as a shader reads it.
    path: VecDeque<(Duration, WorldPoint)>,
    trail: Vec<[f32; 4]>,
}

impl Particles {
    /// Starts an emitter here, and warms it up with no walls.
    ///
    /// # Errors
    /// With the first of its [problems](crate::Settings::problems).
    pub fn new(
        emitter: impl Into<Arc<Emitter>>,
        position: WorldPoint,
        seed: u32,
    ) -> Result<Self, SettingError> {
        let emitter = emitter.into();
        emitter.check()?;
        let (recipe, (now, end, scheduled, steps, asked_bursts), (flights, spares, path, trail)) =
            (Recipe::new(&emitter), Default::default(), Default::default());
        let mut particles = Self {
            position,
            emitter,
            recipe,
            seed,
            now,
            end,
            scheduled,
            steps,
            asked_bursts,
            flights,
            spares,
            path,
            trail,
        };
        particles.restart(position, seed);
        Ok(particles)
    }

    /// Starts afresh, and keeps its memory.
    pub fn restart(&mut self, position: WorldPoint, seed: u32) {
        (self.position, self.seed, self.now, self.end, self.asked_bursts) =
            (position, seed, Duration::ZERO, None, 0);
        self.path.clear();
        self.replay(self.emitter.warm_up);
    }

    /// What it runs.
    pub const fn emitter(&self) -> &Arc<Emitter> {
        &self.emitter
    }

    /// Carries on as if it had always been this emitter, as after a reload. Bursts that the game asked for are lost, and
    /// particles that had bounced are where they would be with no walls.
    ///
    /// # Errors
    /// As for [`new`](Self::new). It then goes on unchanged.
    pub fn set_emitter(&mut self, emitter: impl Into<Arc<Emitter>>) -> Result<(), SettingError> {
        let emitter = emitter.into();
        if emitter != self.emitter {
            emitter.check()?;
            (self.recipe, self.emitter) = (Recipe::new(&emitter), emitter);
            self.replay(Duration::ZERO);
        }
        Ok(())
    }

    /// Lets time pass.
    pub fn advance(&mut self, delta: Duration) {
        self.advance_among(delta, &Walls::new(PixelSize::new(u32::MAX, u32::MAX), |_| false));
    }

    /// The same, with walls for an emitter that [collides](Emitter::collides).
    pub fn advance_among(&mut self, delta: Duration, walls: &Walls<impl Fn(MapCell) -> bool>) {
        self.now = self.now.saturating_add(delta);
        let life = self.life();
        // Whatever was born before this is gone, even from a picture that is a step late.
        let horizon = self.now.saturating_sub(life + 3 * STEP);
        self.follow(horizon);
        self.schedule(horizon);
        if self.emitter.collides {
            let stepper = Stepper {
                emitter: &self.emitter,
                recipe: &self.recipe,
                walls,
                trail: &self.trail,
                now: self.now,
                life,
            };
            let count = |time: Duration| (time.as_nanos() / STEP.as_nanos()) as u64;
            for step in self.steps.max(count(horizon))..=count(self.now) {
                let time = Duration::from_nanos_u128(STEP.as_nanos() * u128::from(step));
                self.flights.iter_mut().for_each(|flight| stepper.step(flight, time));
            }
            self.steps = count(self.now) + 1;
        }
        let shown = self.shown();
        let is_over = |flight: &mut Flight| flight.alive(shown, life).start == flight.count;
        self.spares.extend(self.flights.extract_if(.., is_over).map(|flight| flight.swarm));
    }

    /// Goes somewhere at once, leaving no particles on the way.
    pub fn jump_to(&mut self, position: WorldPoint) {
        self.position = position;
        self.advance(Duration::ZERO);
    }

    /// Bears so many now at its [`position`](Self::position), beyond the emitter's own. It bears a million at most.
    pub fn burst(&mut self, count: u32) {
        self.asked_bursts = self.asked_bursts.wrapping_add(1);
        let place = (!self.emitter.local).then_some([0.0, self.position.x, self.position.y, 0.0]);
        self.launch([u32::MAX, self.asked_bursts], self.now, 0.0, count.min(1_000_000).into()).place = place;
    }

    /// Ends its births. Those in flight live on.
    pub fn stop(&mut self) {
        let end = *self.end.get_or_insert(self.now);
        for flight in self.flights.iter_mut().filter(|flight| flight.rate > 0.0) {
            flight.count = flight.alive(end, Duration::MAX).end;
        }
    }

    /// Whether the last has died, and no more will be born.
    pub fn is_finished(&self) -> bool {
        let Emitter { bursts, repeat, duration, .. } = &*self.emitter;
        let last = if repeat.is_zero() || bursts.is_empty() {
            Some(bursts.iter().map(|it| it.at).max().unwrap_or_default())
        } else {
            Some(*duration).filter(|it| !it.is_zero())
        };
        self.flights.is_empty() && (self.end.is_some() || last.is_some_and(|last| self.now >= last))
    }

    /// Those that are alive, in the order in which they are drawn.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.flights.iter().flat_map(move |flight| {
            let alive = flight.alive(self.shown(), self.life());
            let wave = flight.wave(&alive, self.shown());
            alive.enumerate().filter_map(move |(index, number)| {
                let mut state = None;
                flight.swarm.states(number..number + 1, self.share(), |own| state = own.first().copied());
                self.recipe.particle(&wave, index, flight.trail(&self.trail), state)
            })
        })
    }

    fn life(&self) -> Duration {
        Duration::from_secs_f32(self.emitter.life.max)
    }

    fn shown(&self) -> Duration {
        self.now.saturating_sub(if self.emitter.collides { STEP } else { Duration::ZERO })
    }

    fn share(&self) -> f32 {
        (self.now.as_nanos() % STEP.as_nanos()) as f32 / STEP.as_nanos() as f32
    }

    /// Forgets every particle, and works out again those that are alive after a further `delta`.
    fn replay(&mut self, delta: Duration) {
        self.spares.extend(self.flights.drain(..).map(|flight| flight.swarm));
        (self.scheduled, self.steps) = (Duration::ZERO, 0);
        let (rate, duration) = (f64::from(self.emitter.rate), self.emitter.duration);
        if rate > 0.0 {
            let count = if duration.is_zero() {
                u64::MAX
            } else {
                (duration.as_secs_f64() * rate - 1e-6).ceil() as u64
            };
            self.launch([u32::MAX; 2], Duration::ZERO, rate, count);
        }
        if self.end.is_some() {
            self.stop();
        }
        self.advance(delta);
    }

    fn launch(&mut self, name: [u32; 2], start: Duration, rate: f64, count: u64) -> &mut Flight {
        let key = name
            .into_iter()
            .fold(scrambled(self.seed), |key, part| scrambled(key.wrapping_add(0x9e37_79b9) ^ part));
        let mut swarm = self.spares.pop().unwrap_or_default();
        swarm.clear();
        // In order of birth, whichever advance brought each.
        let at = self.flights.partition_point(|other| {
            (other.start, other.rate == 0.0, other.key) <= (start, rate == 0.0, key)
        });
        self.flights.insert(at, Flight { key, start, rate, count, place: None, swarm });
        &mut self.flights[at]
    }

    fn schedule(&mut self, horizon: Duration) {
        let (emitter, from) = (self.emitter.clone(), self.scheduled.max(horizon));
        let last = [self.end, emitter.duration.checked_sub(Duration::from_nanos(1))]
            .into_iter()
            .flatten()
            .fold(self.now, Duration::min);
        for (index, burst) in (0..).zip(&emitter.bursts) {
            let period = emitter.repeat.as_nanos();
            let rounds = if period == 0 {
                0..1
            } else {
                from.saturating_sub(burst.at).as_nanos().div_ceil(period)..last.as_nanos() / period + 1
            };
            for round in rounds {
                let start = burst.at.saturating_add(Duration::from_nanos_u128(period * round));
                if (from..=last).contains(&start) {
                    self.launch([index, round as u32], start, 0.0, burst.count.into());
                }
            }
        }
        self.scheduled = self.now.saturating_add(Duration::from_nanos(1));
    }

    fn follow(&mut self, horizon: Duration) {
        let is_here = |nth: usize| self.path.get(nth).is_some_and(|key| key.1 == self.position);
        if is_here(0) && is_here(1) {
            self.path.pop_front();
        }
        // The jumps of a paused game need only their first place and their last.
        if self.path.get(1).is_some_and(|key| key.0 == self.now) {
            self.path.pop_front();
        }
        self.path.push_front((self.now, self.position));
        let kept = if self.emitter.local { 1 } else { self.path.partition_point(|key| key.0 > horizon) + 1 };
        self.path.truncate(kept.max(if self.emitter.local { 1 } else { 2 }));
        self.trail.clear();
        self.trail.extend(
            self.path
                .iter()
                .map(|(time, at)| [self.now.saturating_sub(*time).as_secs_f64() as f32, at.x, at.y, 0.0]),
        );
    }
}

/// For the renderer, which has a shader work the particles out.
#[doc(hidden)]
impl Particles {
    pub const fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    pub fn trail(&self) -> &[[f32; 4]] {
        &self.trail
    }

    /// What takes the place of the trail for one wave.
    pub fn own_place(&self, wave: usize) -> Option<[f32; 4]> {
        self.flights[wave].place
    }

    /// Each that has any particle, with its index.
    pub fn waves(&self) -> impl Iterator<Item = (usize, Wave)> {
        let waves = self
            .flights
            .iter()
            .map(|flight| flight.wave(&flight.alive(self.shown(), self.life()), self.shown()));
        waves.enumerate().filter(|(_, wave)| wave.count > 0)
    }

    /// Fills `states` with the place and the velocity of each of a wave's particles, if they collide.
    pub fn write_states(&self, wave: usize, mut states: &mut [[f32; 4]]) {
        let flight = &self.flights[wave];
        flight.swarm.states(flight.alive(self.shown(), self.life()), self.share(), |some| {
            states.split_off_mut(..some.len()).into_iter().for_each(|room| room.copy_from_slice(some));
        });
    }
}
