//! Errors and warnings about files, each with a stable code, a place and advice, shown in rustc's style.
//!
//! This crate knows no file format and opens no file. A format's crate declares its [`Code`]s with
//! [`codes!`], decodes bytes into a [`Text`], and gathers every [`Diagnostic`] in a [`Report`].
//!
//! ```
//! use sprigg_diagnostic::{Diagnostic, Report, Text, did_you_mean};
//!
//! mod codes {
//!     sprigg_diagnostic::codes! {
//!         /// A setting has a name that the format does not have.
//!         UNKNOWN_SETTING = Error "unknown-setting";
//!     }
//! }
//!
//! let text = Text::decode("hero.ini", b"rows = 2\r\ncolums = 4\r\n")?;
//! let meant = did_you_mean("colums", ["rows", "columns"]).unwrap();
//! let problem = Diagnostic::new(codes::UNKNOWN_SETTING, "unknown setting `colums`")
//!     .at(&text, 9..15)
//!     .with_advice(format!("did you mean `{meant}`?"));
//! assert_eq!((problem.line(), problem.column()), (Some(2), Some(1)));
//!
//! let report = Report::from(problem);
//! assert!(report.has_errors());
//! assert!(report.to_string().contains("2 | colums = 4"));
//! # Ok::<(), Diagnostic>(())
//! ```

mod code;
mod diagnostic;
mod escape;
mod render;
mod report;
mod suggest;
mod text;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Note};
pub use escape::{escape, quote};
pub use report::Report;
pub use suggest::did_you_mean;
pub use text::{Position, Span, Text};

/// The problems that this crate reports itself.
pub mod codes {
    crate::codes! {
        /// A text file is neither UTF-8 nor UTF-16. It was probably saved in an older encoding such as
        /// Windows-1252, or is not text at all. Save it again as UTF-8.
        INVALID_ENCODING = Error "invalid-encoding";
    }
}

/// What to tell someone whose build lacks a Cargo feature of sprigg's.
#[doc(hidden)]
pub fn turn_on(feature: &str) -> String {
    format!(
        "turn on the Cargo feature `{feature}`: in Cargo.toml, add the line `\"{feature}\",` to sprigg's `features`, or to \
         `default` in a game from `sprigg new`"
    )
}
