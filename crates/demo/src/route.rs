//! Where a walker is at any moment. This is game logic: it knows nothing of sprites.

use std::time::Duration;

use sprigg::grid::WorldPoint;

const REST: Duration = Duration::from_millis(1900);
/// A walker rests on reaching every third waypoint, and wherever it turns back.
const REST_EVERY: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    South,
    North,
    East,
    West,
}

impl Facing {
    pub(crate) const ALL: [Self; 4] = [Self::South, Self::North, Self::East, Self::West];

    /// The facing's name in the manifest.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::South => "south",
            Self::North => "north",
            Self::East => "east",
            Self::West => "west",
        }
    }

    fn of(from: WorldPoint, to: WorldPoint) -> Self {
        let step = to - from;
        if step.x.abs() > step.y.abs() {
            if step.x > 0.0 { Self::East } else { Self::West }
        } else if step.y > 0.0 {
            Self::North
        } else {
            Self::South
        }
    }
}

/// A closed loop of straight walks and rests.
pub(crate) struct Route {
    legs: Vec<Leg>,
    lap: Duration,
}

struct Leg {
    start: Duration,
    length: Duration,
    from: WorldPoint,
    to: WorldPoint,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: WorldPoint,
    pub(crate) facing: Facing,
    pub(crate) walking: bool,
}

impl Route {
    /// `speed` is in pixels a second. Gives `None` if the route goes nowhere.
    pub(crate) fn new(waypoints: &[WorldPoint], speed: f32) -> Option<Self> {
        let mut route = Self { legs: Vec::new(), lap: Duration::ZERO };
        for index in 0..waypoints.len() {
            let [from, to, next] = [0, 1, 2].map(|ahead| waypoints[(index + ahead) % waypoints.len()]);
            route.add(from, to, Duration::try_from_secs_f32((to - from).length() / speed).ok()?);
            if (index + 1) % REST_EVERY == 0 || next == from {
                route.add(to, to, REST);
            }
        }
        route.legs.iter().any(|leg| leg.from != leg.to).then_some(route)
    }

    pub(crate) fn pose(&self, time: Duration) -> Pose {
        let time = Duration::from_nanos((time.as_nanos() % self.lap.as_nanos()) as u64);
        let Leg { start, length, from, to } =
            self.legs[self.legs.partition_point(|leg| leg.start <= time) - 1];
        let position = from + (to - from) * time.saturating_sub(start).div_duration_f32(length);
        Pose { position, facing: Facing::of(from, to), walking: from != to }
    }

    fn add(&mut self, from: WorldPoint, to: WorldPoint, length: Duration) {
        if !length.is_zero() {
            self.legs.push(Leg { start: self.lap, length, from, to });
            self.lap += length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walker_faces_its_way_rests_and_comes_round() {
        let corners = [(0.0, 0.0), (8.0, 0.0), (8.0, 8.0), (0.0, 8.0)].map(|(x, y)| WorldPoint::new(x, y));
        let route = Route::new(&corners, 8.0).unwrap();
        for (milliseconds, x, y, facing, walking) in [
            (500, 4.0, 0.0, Facing::East, true),
            (1500, 8.0, 4.0, Facing::North, true),
            (2500, 4.0, 8.0, Facing::West, true),
            (4000, 0.0, 8.0, Facing::South, false),
            (5400, 0.0, 4.0, Facing::South, true),
            (6400, 4.0, 0.0, Facing::East, true),
        ] {
            let expected = Pose { position: WorldPoint::new(x, y), facing, walking };
            assert_eq!(route.pose(Duration::from_millis(milliseconds)), expected);
        }
        assert!(Route::new(&corners[..1], 8.0).is_none() && Route::new(&corners, 0.0).is_none());
    }
}
