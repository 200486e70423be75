use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use sprigg_diagnostic::Diagnostic;

/// A value that is either in memory or read each time that it is wanted, so that a large pack is never all
/// in memory at once.
///
/// Two are equal if both can be read, and give equal values.
#[derive(Clone)]
pub struct Deferred<T>(State<T>);

#[derive(Clone)]
enum State<T> {
    Here(T),
    Elsewhere { read: Arc<dyn Fn() -> Result<T, Diagnostic> + Send + Sync>, kept: OnceLock<T> },
}

impl<T: Clone> Deferred<T> {
    /// A value that `read` gives. It must give the same one each time, or an error.
    pub fn new(read: impl Fn() -> Result<T, Diagnostic> + Send + Sync + 'static) -> Self {
        Self(State::Elsewhere { read: Arc::new(read), kept: OnceLock::new() })
    }

    /// A value that is in memory.
    pub const fn here(value: T) -> Self {
        Self(State::Here(value))
    }

    /// The value. If it has to be read, it is not kept.
    ///
    /// # Errors
    /// If it is not in memory and cannot be read, as when its file has been written over.
    pub fn read(&self) -> Result<Cow<'_, T>, Diagnostic> {
        match &self.0 {
            State::Here(value) => Ok(Cow::Borrowed(value)),
            State::Elsewhere { read, kept } => {
                kept.get().map_or_else(|| read().map(Cow::Owned), |value| Ok(Cow::Borrowed(value)))
            }
        }
    }

    /// The value, which stays in memory from now on.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn keep(&self) -> Result<&T, Diagnostic> {
        match &self.0 {
            State::Here(value) => Ok(value),
            State::Elsewhere { read, kept } => {
                kept.get().map_or_else(|| read().map(|value| kept.get_or_init(|| value)), Ok)
            }
        }
    }
}

impl<T: Into<Vec<u8>>> From<T> for Deferred<Vec<u8>> {
    fn from(bytes: T) -> Self {
        Self::here(bytes.into())
    }
}

impl<T: Clone + PartialEq> PartialEq for Deferred<T> {
    fn eq(&self, other: &Self) -> bool {
        matches!((self.read(), other.read()), (Ok(a), Ok(b)) if a == b)
    }
}

impl<T: fmt::Debug> fmt::Debug for Deferred<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            State::Here(value) => value.fmt(f),
            State::Elsewhere { .. } => f.write_str("Deferred"),
        }
    }
}
