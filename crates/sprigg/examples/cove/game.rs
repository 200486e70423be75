//! The rules. They need no window, so a test can play them.

use std::time::Duration;

use sprigg::particles::Emissions;
use sprigg::prelude::*;
use sprigg::sheet::ClipId;

use crate::Result;
use crate::actor::{Actor, unit};
use crate::level::Level;

pub(crate) const HEARTS: u8 = 4;
const ATTACK: ClipId = ClipId::new("attack", None);
// In pixels, and pixels a second.
const REACH: f32 = 12.0;
const FOX_SIGHT: f32 = 56.0;
const FOX_SPEED: f32 = 26.0;
const HERO_SPEED: f32 = 56.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pub(crate) way: WorldVector,
    pub(crate) attack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Foxes(usize),
    Flowers(usize),
    Friend,
    Won,
    Lost,
}

pub(crate) struct Game {
    pub(crate) level: Level,
    pub(crate) hero: Actor,
    pub(crate) friend: Actor,
    pub(crate) foxes: Vec<Actor>,
    pub(crate) flowers: Vec<Actor>,
    pub(crate) dust: Emissions<Option<Sprite>>,
    pub(crate) now: Duration,
    delivered: bool,
}

impl Game {
    pub(crate) fn new(assets: &Assets) -> Result<Self> {
        let level = Level::new(assets)?;
        Ok(Self {
            hero: Actor::all("Hero", HEARTS, &level, assets)?.pop().ok_or("the map has no Hero")?,
            friend: Actor::all("Friend", 1, &level, assets)?.pop().ok_or("the map has no Friend")?,
            foxes: Actor::all("Fox", 2, &level, assets)?,
            flowers: Actor::all("Flower", 1, &level, assets)?,
            level,
            dust: assets.emissions()?,
            now: Duration::ZERO,
            delivered: false,
        })
    }

    /// Takes up new art. Everyone stays where they are, and their clips play on.
    pub(crate) fn reload(&mut self, assets: &Assets) -> Result<()> {
        for actor in
            [&mut self.hero, &mut self.friend].into_iter().chain(&mut self.foxes).chain(&mut self.flowers)
        {
            actor.sprite = actor.sprite.latest();
        }
        (self.level, self.dust) = (Level::new(assets)?, assets.emissions()?);
        Ok(())
    }

    pub(crate) fn goal(&self) -> Goal {
        match (self.foxes.len(), self.flowers.len()) {
            _ if self.hero.health == 0 => Goal::Lost,
            _ if self.delivered => Goal::Won,
            (0, 0) => Goal::Friend,
            (0, flowers) => Goal::Flowers(flowers),
            (foxes, _) => Goal::Foxes(foxes),
        }
    }

    pub(crate) fn actors(&self) -> impl Iterator<Item = &Actor> {
        [&self.hero, &self.friend].into_iter().chain(&self.foxes).chain(&self.flowers)
    }

    pub(crate) fn update(&mut self, controls: Controls, delta: Duration) -> Result<()> {
        self.now += delta;
        self.level.lighting.time = self.now;
        self.dust.advance(delta);
        self.move_hero(if self.hero.health > 0 { controls } else { Controls::default() }, delta)?;
        self.level.lighting.lamps[self.level.lantern].position = self.hero.feet + WorldVector::new(0.0, 6.0);
        self.move_foxes(delta)?;
        for bystander in self.flowers.iter_mut().chain([&mut self.friend]) {
            bystander.advance(WorldVector::ZERO, &self.level, delta);
        }

        let hero = self.hero.feet;
        let picked = self.flowers.extract_if(.., |flower| (flower.feet - hero).length() < REACH);
        let fled = self.foxes.extract_if(.., |fox| fox.health == 0 && fox.pain() == 0.0);
        picked.chain(fled).for_each(|gone| self.dust.mark("footstep", gone.feet));
        // Painting what is already there changes nothing, and a reloaded map needs it again.
        if self.foxes.is_empty() {
            self.level.ebb();
        }
        self.delivered |= self.goal() == Goal::Friend && (self.friend.feet - hero).length() < 2.0 * REACH;
        Ok(())
    }

    fn move_hero(&mut self, Controls { way, attack }: Controls, delta: Duration) -> Result<()> {
        let (hero, mut velocity) = (&mut self.hero, WorldVector::ZERO);
        if way.x != 0.0 {
            hero.mirrored = way.x < 0.0;
        }
        // Asking for the clip that is playing does not restart it.
        if attack {
            hero.player.play(hero.sprite.sheet(), ATTACK)?;
        } else if hero.player.clip() != ATTACK {
            hero.player.play(hero.sprite.sheet(), if way == WorldVector::ZERO { "idle" } else { "walk" })?;
            velocity = unit(way) * HERO_SPEED;
        }

        let (feet, mut swung) = (hero.feet, false);
        for event in hero.advance(velocity, &self.level, delta) {
            match event {
                // The artist wrote `footstep` on two cels of the walk, and on the dust's emitter.
                PlayEvent::Mark(mark) => self.dust.mark(mark, feet),
                PlayEvent::Finished => swung = true,
                _ => {}
            }
        }
        if swung {
            hero.player.play(hero.sprite.sheet(), "idle")?;
        }
        Ok(())
    }

    fn move_foxes(&mut self, delta: Duration) -> Result<()> {
        let (blade, body) = (self.hero.hit_box("blade"), self.hero.hit_box("body"));
        for fox in &mut self.foxes {
            let way = self.hero.feet - fox.feet;
            let hunts = way.length() < FOX_SIGHT && self.hero.health > 0;
            fox.player.play(fox.sprite.sheet(), (if hunts { "walk" } else { "idle" }, facing(way)))?;
            fox.advance(unit(way) * if hunts { FOX_SPEED } else { 0.0 }, &self.level, delta);

            let fur = WorldRect::new(fox.feet.x - 7.0, fox.feet.y, 14.0, 16.0);
            if blade.is_some_and(|blade| blade.overlaps(fur)) {
                fox.hurt(self.hero.feet);
            } else if hunts && fox.pain() == 0.0 && body.is_some_and(|body| body.contains(fur.center())) {
                self.hero.hurt(fox.feet);
            }
        }
        Ok(())
    }
}

fn facing(way: WorldVector) -> &'static str {
    match way.x.abs() > way.y.abs() {
        true if way.x > 0.0 => "east",
        true => "west",
        false if way.y > 0.0 => "north",
        false => "south",
    }
}
