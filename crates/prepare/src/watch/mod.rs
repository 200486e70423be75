//! The half of hot reload that needs no backend: a thread that hears of saves, and rebuilds what they touch.

mod context;
mod disk;
mod loose;
mod options;
mod pending;
mod place;
mod reads;
mod single;
mod subject;
mod tree;
mod worker;

pub use self::options::WatchOptions;
pub use self::subject::{Listing, Update};
pub use self::worker::Rebuilder;
