use std::sync::Arc;
use std::time::Duration;

use sprigg_grid::{MapCell, WorldPoint};

use crate::{Emitter, Particles, SettingError, Walls};

/// Emitters that a clip's marks start, such as dust at each footstep. Each runs until it is finished, and is then used again.
///
/// `Art` is whatever the renderer needs to draw one.
///
/// ```
/// # use {sprigg_grid::WorldPoint, sprigg_particles::{Emissions, Preset}, std::time::Duration};
/// let mut dust = Preset::Dust.emitter();
/// dust.mark = "footstep".into();
/// let mut emissions = Emissions::default();
/// emissions.add(dust, ())?;
///
/// emissions.mark("footstep", WorldPoint::new(40.0, 8.0));
/// assert_eq!(emissions.iter().count(), 1);
/// emissions.advance(Duration::from_secs(1));
/// assert_eq!(emissions.iter().count(), 0);
/// # Ok::<(), sprigg_particles::SettingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Emissions<Art> {
    /// Each emitter, with those of its runs that are over.
    kinds: Vec<(Particles, Art, Vec<Particles>)>,
    /// Each with its kind, the oldest first.
    running: Vec<(usize, Particles)>,
    /// How many have been started, which seeds the next.
    started: u32,
}

impl<Art> Default for Emissions<Art> {
    fn default() -> Self {
        Self { kinds: Vec::new(), running: Vec::new(), started: 0 }
    }
}

impl<Art> Emissions<Art> {
    /// Adds an emitter, for its [mark](Emitter::mark) to start.
    ///
    /// # Errors
    /// With the first of its [problems](crate::Settings::problems).
    pub fn add(&mut self, emitter: impl Into<Arc<Emitter>>, art: Art) -> Result<(), SettingError> {
        self.kinds.push((Particles::new(emitter, WorldPoint::ZERO, 0)?, art, Vec::new()));
        Ok(())
    }

    /// Starts here every emitter that has this mark.
    pub fn mark(&mut self, mark: &str, position: WorldPoint) {
        for (kind, (model, _, spares)) in self
            .kinds
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| !mark.is_empty() && it.0.emitter().mark == mark)
        {
            let mut particles = spares.pop().unwrap_or_else(|| model.clone());
            self.started = self.started.wrapping_add(1);
            particles.restart(position, self.started);
            self.running.push((kind, particles));
        }
    }

    /// Lets time pass for all that are running.
    pub fn advance(&mut self, delta: Duration) {
        self.each(|particles| particles.advance(delta));
    }

    /// The same, with walls.
    pub fn advance_among(&mut self, delta: Duration, walls: &Walls<impl Fn(MapCell) -> bool>) {
        self.each(|particles| particles.advance_among(delta, walls));
    }

    /// Those that are running, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (&Particles, &Art)> {
        self.running.iter().map(|(kind, particles)| (particles, &self.kinds[*kind].1))
    }

    fn each(&mut self, advance: impl Fn(&mut Particles)) {
        self.running.iter_mut().for_each(|(_, particles)| advance(particles));
        for (kind, particles) in self.running.extract_if(.., |(_, particles)| particles.is_finished()) {
            self.kinds[kind].2.push(particles);
        }
    }
}
