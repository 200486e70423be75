use std::fmt;

use sprigg_animation::{Cursor, Timeline};

use crate::FrameIndex;

/// A named animation, such as `walk`, perhaps for one facing, such as `east`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    name: String,
    facing: Option<String>,
    timeline: Timeline<FrameIndex>,
}

impl Clip {
    /// A clip with no facing.
    pub fn new(name: impl Into<String>, timeline: Timeline<FrameIndex>) -> Self {
        Self { name: name.into(), facing: None, timeline }
    }

    /// The same clip for one facing. Facings are free labels.
    #[must_use]
    pub fn with_facing(self, facing: impl Into<String>) -> Self {
        Self { facing: Some(facing.into()), ..self }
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

    /// A new cursor at the clip's start. It may outlive the sheet.
    pub fn cursor(&self) -> Cursor<FrameIndex> {
        self.timeline.cursor()
    }

    pub(crate) fn key(&self) -> (&str, Option<&str>) {
        (self.name(), self.facing())
    }
}

/// Why a sheet cannot answer a request for a clip.
#[derive(Clone, Debug, PartialEq, Eq)]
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
            Self::UnknownFacing { name, facing, known } => {
                write!(f, "clip {name:?} has no facing {facing:?}; it has {known:?}")
            }
            Self::Ambiguous { name, facings } => {
                write!(f, "clip {name:?} needs a facing: one of {facings:?}")
            }
        }
    }
}

impl std::error::Error for ClipError {}
