//! An emitter's fields as one list, and what may be wrong between them.

use std::ops::RangeInclusive;
use std::time::Duration;

use sprigg_material::Blend;
use sprigg_sheet::settings::{Choice, Setting};

use crate::{Area, Burst, Dot, Emitter, Preset, SettingError, Settings};

impl Dot {
    /// Each, with the name that files use.
    pub const NAMED: [(&str, Self); 3] =
        [("square", Self::Square), ("disc", Self::Disc), ("glow", Self::Glow)];
}

impl Area {
    /// Each, with the name that files use.
    pub const NAMED: [(&str, Self); 3] =
        [("rect", Self::Rect), ("ellipse", Self::Ellipse), ("ring", Self::Ring)];
}

const ANY: RangeInclusive<f32> = -1e5..=1e5;
const POSITIVE: RangeInclusive<f32> = 0.0..=1e5;
const MOST_ALIVE: f32 = 2e6;
const SHORTEST_REPEAT: Duration = Duration::from_millis(50);

impl Emitter {
    pub(crate) fn check(&self) -> Result<(), SettingError> {
        self.problems().into_iter().next().map_or(Ok(()), Err)
    }
}

impl Settings for Emitter {
    const NOUN: &'static str = "emitter";

    fn presets() -> Vec<(&'static str, Self)> {
        Preset::NAMED.map(|(name, preset)| (name, preset.emitter())).into()
    }

    fn settings(&mut self) -> Vec<(&'static str, Setting<'_>)> {
        let blends = [
            Blend::StraightAlpha,
            Blend::Additive,
            Blend::Multiply,
            Blend::Screen,
            Blend::PremultipliedAlpha,
            Blend::Opaque,
        ];
        vec![
            ("sprite", Setting::Text(&mut self.sprite)),
            ("clip", Setting::Text(&mut self.clip)),
            ("dot", Setting::Choice(Choice::new(&mut self.dot, Dot::NAMED))),
            ("blend", Setting::Choice(Choice::new(&mut self.blend, blends.map(|it| (it.name(), it))))),
            ("unlit", Setting::Switch(&mut self.unlit)),
            ("rate", Setting::Number(&mut self.rate, 0.0..=MOST_ALIVE)),
            ("bursts", Setting::Bursts(&mut self.bursts)),
            ("repeat", Setting::Time(&mut self.repeat)),
            ("duration", Setting::Time(&mut self.duration)),
            ("warm_up", Setting::Time(&mut self.warm_up)),
            ("mark", Setting::Text(&mut self.mark)),
            ("area", Setting::Choice(Choice::new(&mut self.area, Area::NAMED))),
            ("extent", Setting::Vector(&mut self.extent, POSITIVE)),
            ("local", Setting::Switch(&mut self.local)),
            ("life", Setting::Spread(&mut self.life, 0.001..=60.0)),
            ("speed", Setting::Spread(&mut self.speed, ANY)),
            ("direction", Setting::Spread(&mut self.direction, -720.0..=720.0)),
            ("outward", Setting::Switch(&mut self.outward)),
            ("gravity", Setting::Vector(&mut self.gravity, ANY)),
            ("drag", Setting::Number(&mut self.drag, 0.0..=100.0)),
            ("collides", Setting::Switch(&mut self.collides)),
            ("bounce", Setting::Number(&mut self.bounce, 0.0..=1.0)),
            ("friction", Setting::Number(&mut self.friction, 0.0..=1.0)),
            ("scale", Setting::Spread(&mut self.scale, POSITIVE)),
            ("angle", Setting::Spread(&mut self.angle, -720.0..=720.0)),
            ("spin", Setting::Spread(&mut self.spin, ANY)),
            ("stretch", Setting::Number(&mut self.stretch, 0.0..=10.0)),
            ("sizes", Setting::Sizes(&mut self.sizes)),
            ("colors", Setting::Colors(&mut self.colors)),
        ]
    }

    fn conflicts(&self) -> Vec<(&'static str, &'static str)> {
        let rounds =
            if self.repeat.is_zero() { 1.0 } else { (self.life.max / self.repeat.as_secs_f32()).ceil() };
        let births = if self.duration.is_zero() {
            self.life.max
        } else {
            self.life.max.min(self.duration.as_secs_f32())
        };
        let alive =
            self.rate * births + rounds * self.bursts.iter().map(|burst| burst.count as f32).sum::<f32>();
        let is_endless = self.duration.is_zero() && (self.rate > 0.0 || !self.repeat.is_zero());
        let is_late = |burst: &Burst| !self.duration.is_zero() && burst.at >= self.duration;
        let together = [
            (
                if self.rate > 0.0 { "rate" } else { "bursts" },
                alive > MOST_ALIVE,
                "over two million would be alive at once",
            ),
            (
                "repeat",
                !self.repeat.is_zero() && self.repeat < SHORTEST_REPEAT,
                "it is under 0.05 seconds: use a `rate`",
            ),
            ("bursts", self.bursts.iter().any(is_late), "one comes after the `duration` is over"),
            ("clip", !self.clip.is_empty() && self.sprite.is_empty(), "there is no `sprite` to play it"),
            ("collides", self.collides && self.local, "walls are in the world, so it cannot be `local` too"),
            (
                "mark",
                !self.mark.is_empty() && is_endless,
                "what a mark starts must end: give a `duration`, or a `rate` of 0 and no `repeat`",
            ),
        ];
        together.into_iter().filter(|it| it.1).map(|(key, _, problem)| (key, problem)).collect()
    }
}
