//! Says which frame shows when. Never reads a clock, and never knows what a frame looks like.
//!
//! A [`Timeline`] is stateless: ask it about any moment. A [`Cursor`] is one entity's place in one.
//! A [`Gait`] and a [`Walk`] are the same for frames that follow distance rather than time.
//!
//! ```
//! use std::time::Duration;
//! use sprigg_animation::{Repeat, Step, Timeline};
//!
//! let ms = Duration::from_millis;
//! let blink = Timeline::new([Step::new("open", ms(900)), Step::new("shut", ms(100))], Repeat::Forever)?;
//!
//! // Everything that shares a clock stays in step.
//! assert_eq!(blink.frame_at(ms(1950)), "shut");
//!
//! // Or each entity keeps its own time.
//! let mut eyes = blink.cursor();
//! eyes.advance(ms(899));
//! assert_eq!(eyes.frame(), "open");
//! eyes.advance(ms(1));
//! assert_eq!(eyes.frame(), "shut");
//! # Ok::<(), sprigg_animation::TimelineError>(())
//! ```
//!
//! Time is counted in integers, so nothing drifts, and however a span of time is split, the same
//! frame shows at its end. A step owns its start and not its end.

mod cursor;
mod fixed_steps;
mod gait;
mod slots;
mod timeline;

pub use cursor::Cursor;
pub use fixed_steps::FixedSteps;
pub use gait::{Footing, Gait, Shift, Walk};
pub use timeline::{Repeat, Step, Timeline, TimelineError};
