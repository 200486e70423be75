//! FOFRM, FRM and TGA.
#![cfg(test)]
#![cfg(all(feature = "fofrm", feature = "png"))]

mod combining;
mod corpus;
mod damage;
mod fixtures;
mod frm;
mod references;
mod syntax;
#[cfg(feature = "tga")]
mod tga;
