use std::fmt;
use std::num::NonZeroU32;

use sprigg_animation::{Cursor, Repeat, Timeline};

use crate::{ClipId, FrameIndex, Tag};

/// A named animation, such as `walk`, perhaps for one facing, such as `east`.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub(crate) id: ClipId,
    name: String,
    facing: Option<String>,
    timeline: Timeline<FrameIndex>,
    tag: Option<Box<Tag>>,
}

impl Clip {
    /// A clip with no facing.
    pub fn new(name: impl Into<String>, timeline: Timeline<FrameIndex>) -> Self {
        let name = name.into();
        Self { id: ClipId::new(&name, None), name, facing: None, timeline, tag: None }
    }

    pub(crate) fn from_tag(timeline: Timeline<FrameIndex>, tag: Tag) -> Self {
        let clip = Self::new(&tag.name, timeline);
        Self { tag: Some(Box::new(tag)), ..clip }
    }

    /// The same clip for one facing. Facings are free labels.
    #[must_use]
    pub fn with_facing(self, facing: impl Into<String>) -> Self {
        let facing = facing.into();
        Self { id: ClipId::new(&self.name, Some(&facing)), facing: Some(facing), ..self }
    }

    /// Its id in its sheet. Clips that share a name and a facing have different ids.
    pub const fn id(&self) -> ClipId {
        self.id
    }

    /// The tag that it was made from, if it was.
    pub fn tag(&self) -> Option<&Tag> {
        self.tag.as_deref()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its facing, if it has one.
    pub fn facing(&self) -> Option<&str> {
        self.facing.as_deref()
    }

    /// Its frames and their times.
    pub const fn timeline(&self) -> &Timeline<FrameIndex> {
        &self.timeline
    }

    /// How many times it plays, or `None` if it loops. That is its tag's count, or else the cycles that it starts.
    pub fn plays(&self) -> Option<NonZeroU32> {
        let cycles = match self.timeline.repeat() {
            Repeat::Forever => return None,
            Repeat::Steps(steps) => steps.get().div_ceil(self.timeline.steps().len() as u64),
            _ => 1,
        };
        self.tag().and_then(|tag| tag.repeat).or(NonZeroU32::new(cycles.try_into().unwrap_or(u32::MAX)))
    }

    /// A new cursor at the clip's start. It may outlive the sheet.
    pub fn cursor(&self) -> Cursor<FrameIndex> {
        self.timeline.cursor()
    }

    pub(crate) fn key(&self) -> (&str, Option<&str>) {
        (self.name(), self.facing())
    }
}

/// A request for a clip: a name, a `(name, facing)` pair, a [`ClipId`] or a `&Clip`.
#[derive(Clone, Copy, Debug)]
pub struct ClipRef<'a>(pub(crate) Request<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Request<'a> {
    Name(&'a str),
    Facing(&'a str, &'a str),
    Id(ClipId),
}

impl<'a> From<&'a str> for ClipRef<'a> {
    fn from(name: &'a str) -> Self {
        Self(Request::Name(name))
    }
}

impl<'a> From<&'a String> for ClipRef<'a> {
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl<'a> From<(&'a str, &'a str)> for ClipRef<'a> {
    fn from((name, facing): (&'a str, &'a str)) -> Self {
        Self(Request::Facing(name, facing))
    }
}

impl From<ClipId> for ClipRef<'_> {
    fn from(id: ClipId) -> Self {
        Self(Request::Id(id))
    }
}

impl From<&Clip> for ClipRef<'_> {
    fn from(clip: &Clip) -> Self {
        clip.id.into()
    }
}

/// Why a sheet cannot answer a request for a clip.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipError {
    /// No clip has this name.
    #[non_exhaustive]
    UnknownName {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// No clip has this id.
    UnknownId(ClipId),
    /// The clip exists, but not for this facing.
    #[non_exhaustive]
    UnknownFacing {
        /// The clip's name.
        name: String,
        /// The facing asked for.
        facing: String,
        /// The facings that it has.
        known: Vec<String>,
    },
    /// No facing was given, and the clip has several.
    #[non_exhaustive]
    Ambiguous {
        /// The clip's name.
        name: String,
        /// Its facings.
        facings: Vec<String>,
    },
}

impl fmt::Display for ClipError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName { name, known } => {
                write!(f, "there is no clip {name:?}; the sheet has {known:?}")
            }
            Self::UnknownId(id) => write!(f, "the sheet has no clip with the id {id:?}"),
            Self::UnknownFacing { name, facing, known } => {
                write!(f, "clip {name:?} has no facing {facing:?}; it has {known:?}")
            }
            Self::Ambiguous { name, facings } => {
                write!(f, "clip {name:?} needs a facing: one of {facings:?}")
            }
        }
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for ClipError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ClipError {}
