use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use sprigg_grid::WorldVector;
use sprigg_pixels::Color;

use crate::{FromProperty, Property};

/// One field of some [`Settings`](super::Settings). A range is what each of its numbers may be.
#[derive(Debug)]
#[expect(missing_docs, reason = "each is named for its type")]
pub enum Setting<'a> {
    Text(&'a mut String),
    Switch(&'a mut bool),
    Count(&'a mut u32, RangeInclusive<u32>),
    Number(&'a mut f32, RangeInclusive<f32>),
    Spread(&'a mut Spread, RangeInclusive<f32>),
    Vector(&'a mut WorldVector, RangeInclusive<f32>),
    Time(&'a mut Duration),
    Color(&'a mut Color),
    Choice(Choice<'a>),
    Bursts(&'a mut Vec<Burst>),
    Sizes(&'a mut Vec<f32>),
    Colors(&'a mut Vec<Color>),
}

/// A field that is one of a few named things.
pub struct Choice<'a> {
    /// Each that it can be.
    pub names: Vec<&'static str>,
    /// Which it is, or nothing if it is none of them.
    pub name: &'static str,
    choose: Box<dyn FnMut(usize) + 'a>,
}

impl<'a> Choice<'a> {
    /// A field, and all that it can be.
    pub fn new<T: Copy + PartialEq>(field: &'a mut T, all: impl Into<Vec<(&'static str, T)>>) -> Self {
        let all = all.into();
        let (names, name) =
            (all.iter().map(|it| it.0).collect(), all.iter().find(|it| it.1 == *field).map_or("", |it| it.0));
        Self { names, name, choose: Box::new(move |index| *field = all[index].1) }
    }

    /// Sets the field by a name in any letter case, and says whether there is one.
    pub fn choose(&mut self, name: &str) -> bool {
        let found = self.names.iter().position(|known| known.eq_ignore_ascii_case(name));
        found.inspect(|&index| self.name = self.names[index]).map(&mut self.choose).is_some()
    }
}

impl fmt::Debug for Choice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Each particle takes a number between two, by chance. One number converts to one with no spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The least.
    pub min: f32,
    /// The greatest.
    pub max: f32,
}

impl Spread {
    /// From the least to the greatest.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max }
    }
}

impl From<f32> for Spread {
    fn from(only: f32) -> Self {
        Self::new(only, only)
    }
}

/// Particles that are born at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// How long after the emitter starts.
    pub at: Duration,
    /// How many.
    pub count: u32,
}

impl Setting<'_> {
    /// The most bursts, sizes or colours.
    pub const MOST_KEYS: usize = 16;
    /// The longest that a time may be.
    pub const LONGEST: Duration = Duration::from_hours(24);

    /// Its value, as a file has it.
    pub fn get(&self) -> Property {
        // By way of its shortest spelling, or 0.1 would gain digits.
        let number = |number: f32| plain(number.to_string().parse().unwrap_or_default());
        let color = |color: &Color| {
            Property::String(format!("{color:?}")[..if color.a == 255 { 7 } else { 9 }].into())
        };
        let list = |numbers: &[f32]| Property::List(numbers.iter().copied().map(number).collect());
        let burst = |it: &Burst| {
            Property::Map(
                [
                    ("at".into(), plain(it.at.as_secs_f64())),
                    ("count".into(), Property::Integer(it.count.into())),
                ]
                .into(),
            )
        };
        match self {
            Self::Text(text) => Property::String((*text).clone()),
            Self::Switch(is_on) => Property::Bool(**is_on),
            Self::Count(count, _) => Property::Integer((**count).into()),
            Self::Number(only, _) => number(**only),
            Self::Spread(spread, _) if spread.min == spread.max => number(spread.min),
            Self::Spread(spread, _) => list(&[spread.min, spread.max]),
            Self::Vector(vector, _) => list(&[vector.x, vector.y]),
            Self::Time(time) => plain(time.as_secs_f64()),
            Self::Color(only) => color(only),
            Self::Choice(choice) => Property::String(choice.name.into()),
            Self::Bursts(bursts) => Property::List(bursts.iter().map(burst).collect()),
            Self::Sizes(sizes) => list(sizes),
            Self::Colors(colors) => Property::List(colors.iter().map(color).collect()),
        }
    }

    /// Sets its value. The range is not checked.
    ///
    /// # Errors
    /// With what to write instead, if the value is of another kind.
    pub fn set(&mut self, value: &Property) -> Result<(), String> {
        fn put<T>(field: &mut T, value: Option<T>, wanted: &str) -> Result<(), String> {
            value.map(|value| *field = value).ok_or_else(|| format!("write {wanted}"))
        }
        let (number, text) = (f32::from_property(value), <&str>::from_property(value));
        let pair = || <[f32; 2]>::try_from(each(value, f32::from_property)?).ok();
        match self {
            Self::Text(field) => put(*field, text.map(String::from), "some text"),
            Self::Switch(field) => put(*field, bool::from_property(value), "`true` or `false`"),
            Self::Count(field, _) => put(
                *field,
                number.filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u32),
                "a whole number",
            ),
            Self::Number(field, _) => put(*field, number, "a number"),
            Self::Spread(field, _) => {
                let spread =
                    number.map(Spread::from).or_else(|| pair().map(|[min, max]| Spread::new(min, max)));
                put(*field, spread, "a number, or the least and the greatest as in `[1, 2]`")
            }
            Self::Vector(field, _) => put(*field, pair().map(WorldVector::from), "x and y, as in `[0, -90]`"),
            Self::Time(field) => put(*field, time(value), "a number of seconds, from 0"),
            Self::Color(field) => put(*field, color(value), "a colour as `#rrggbb` or `#rrggbbaa`"),
            Self::Choice(choice) => text
                .filter(|name| choice.choose(name))
                .map(drop)
                .ok_or_else(|| format!("write one of `{}`", choice.names.join("`, `"))),
            Self::Bursts(field) => {
                put(*field, each(value, burst), r#"a list such as `[{"at": 0, "count": 10}]`"#)
            }
            Self::Sizes(field) => put(*field, each(value, f32::from_property), "a list of numbers"),
            Self::Colors(field) => {
                put(*field, each(value, color), "a list of colours, each as `#rrggbb` or `#rrggbbaa`")
            }
        }
    }

    pub(super) fn problem(&self) -> Option<String> {
        let keys = |count: usize, least: usize| {
            outside(&[count], &(least..=Self::MOST_KEYS)).map(|it| format!("its length {it}"))
        };
        let late = |time: Duration| (time > Self::LONGEST).then(|| "a time may be a day at most".into());
        match self {
            Self::Count(count, range) => outside(&[**count], range),
            Self::Number(number, range) => outside(&[**number], range),
            Self::Spread(spread, _) if spread.min > spread.max => Some("the lesser number goes first".into()),
            Self::Spread(spread, range) => outside(&[spread.min, spread.max], range),
            Self::Vector(vector, range) => outside(&[vector.x, vector.y], range),
            Self::Time(time) => late(**time),
            Self::Bursts(bursts) => {
                keys(bursts.len(), 0).or_else(|| bursts.iter().find_map(|burst| late(burst.at)))
            }
            Self::Sizes(sizes) => keys(sizes.len(), 1).or_else(|| outside(sizes, &(0.0..=1e5))),
            Self::Colors(colors) => keys(colors.len(), 1),
            Self::Text(_) | Self::Switch(_) | Self::Color(_) | Self::Choice(_) => None,
        }
    }
}

fn outside<T: PartialOrd + fmt::Display>(numbers: &[T], range: &RangeInclusive<T>) -> Option<String> {
    let wrong = numbers.iter().find(|number| !range.contains(number))?;
    Some(format!("{wrong} is not from {} to {}", range.start(), range.end()))
}

fn plain(number: f64) -> Property {
    if number.fract() == 0.0 { Property::Integer(number as i128) } else { Property::Float(number) }
}

fn each<'a, T>(list: &'a Property, read: impl Fn(&'a Property) -> Option<T>) -> Option<Vec<T>> {
    <&[Property]>::from_property(list)?.iter().map(read).collect()
}

fn time(value: &Property) -> Option<Duration> {
    Duration::try_from_secs_f64(f64::from_property(value)?).ok()
}

fn color(value: &Property) -> Option<Color> {
    let Property::String(text) = value else { return Color::from_property(value) };
    let digits = text.strip_prefix('#').filter(|it| [6, 8].contains(&it.len()) && !it.starts_with('+'))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    Some(if digits.len() == 6 { number << 8 | 255 } else { number }.to_be_bytes().into())
}

fn burst(value: &Property) -> Option<Burst> {
    let Property::Map(members) = value else { return None };
    let (at, count) = (members.get("at"), u32::from_property(members.get("count")?)?);
    (members.len() == 1 + usize::from(at.is_some()))
        .then_some(Burst { at: at.map_or(Some(Duration::ZERO), time)?, count })
}
