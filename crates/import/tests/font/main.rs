//! Fonts of every format.
#![cfg(test)]
#![cfg(all(feature = "bmfont", feature = "two-bank-font", feature = "png"))]

mod channels;
mod corpus;
mod damage;
mod detection;
mod encodings;
mod fixtures;
mod pages;
mod problems;
mod two_bank;
