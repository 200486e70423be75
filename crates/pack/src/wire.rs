//! The values that records are made of. Each type's two directions sit side by side, to be compared by eye.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::fmt::Display;

use sprigg_diagnostic::{Diagnostic, escape, quote};
use sprigg_grid::PixelSize;
use sprigg_pixels::Image;
use sprigg_source::{LimitExceeded, Limits};

use crate::container::unsupported;
use crate::small::{self, Hints};
use crate::{PackForm, codes};

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// How deep values may nest whatever the limits say, since each level takes stack.
const MAX_DEPTH: u64 = 256;

/// No byte of an LZ4 block stands for more bytes than this.
const LZ4_MAX_RATIO: u64 = 255;

pub(crate) fn invalid(cause: impl Display) -> Diagnostic {
    Diagnostic::new(codes::INVALID_PACK, escape(&cause.to_string()))
}

/// The section has passed its checksum, so a later release most likely wrote it.
pub(crate) fn unknown(what: &str, number: u8) -> Diagnostic {
    unsupported(format!("this release of sprigg knows no {what} of kind {number}"))
}

pub(crate) fn unknown_keyword(word: &str) -> Diagnostic {
    unsupported(format!("this release of sprigg does not know the keyword {} here", quote(word)))
}

pub(crate) trait Put {
    fn put(&self, out: &mut Writer);
}

pub(crate) trait Take: Sized {
    fn take(input: &mut Reader<'_>) -> Result<Self>;
}

/// The body of one section.
#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    depth: u64,
    fault: Option<Diagnostic>,
    form: PackForm,
}

impl Writer {
    pub(crate) fn new(form: PackForm) -> Self {
        Self { form, ..Self::default() }
    }

    pub(crate) fn put(&mut self, value: impl Put) -> &mut Self {
        value.put(self);
        self
    }

    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = impl Put>) -> &mut Self {
        self.list_with(items, |out, item| item.put(out))
    }

    pub(crate) fn list_with<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut put: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        let (start, mut count) = (self.bytes.len(), 0);
        self.put(0_u32);
        for item in items {
            put(self, item);
            count += 1;
        }
        let count = self.length(count);
        self.bytes[start..][..4].copy_from_slice(&count.to_le_bytes());
        self
    }

    /// Bytes whose length the reader will already know, compressed if that makes them fewer. In a small pack,
    /// that is left to their bundle.
    pub(crate) fn blob(&mut self, bytes: &[u8]) -> &mut Self {
        let compressed = (self.form == PackForm::Fast).then(|| lz4_flex::block::compress(bytes));
        match compressed.filter(|compressed| compressed.len() < bytes.len()) {
            Some(compressed) => self.coded(1, &compressed),
            None => self.coded(0, bytes),
        }
    }

    /// A blob of rows of numbers. Like bytes go together: the upper ones seldom differ, and so shrink to almost nothing.
    pub(crate) fn table<const N: usize>(&mut self, rows: &[[u32; N]]) -> &mut Self {
        let plane = |at: usize| rows.iter().map(move |row| row[at / 4].to_le_bytes()[at % 4]);
        self.blob(&(0..4 * N).flat_map(plane).collect::<Vec<_>>())
    }

    /// A blob of pixels, whose size the reader will already know.
    pub(crate) fn pixels(&mut self, image: &Image, hints: Hints<'_>) -> &mut Self {
        if self.form == PackForm::Fast {
            return self.blob(image.bytes());
        }
        let (codec, stored) = small::encode(image, hints);
        self.coded(codec, &stored)
    }

    fn coded(&mut self, codec: u8, stored: &[u8]) -> &mut Self {
        self.put((codec, stored.len() as u64)).bytes.extend_from_slice(stored);
        self
    }

    pub(crate) fn nested(&mut self, put: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.depth == MAX_DEPTH {
            return self.refuse("values nested over 256 deep");
        }
        self.depth += 1;
        put(self).depth -= 1;
        self
    }

    pub(crate) fn refuse(&mut self, what: &str) -> &mut Self {
        self.fault.get_or_insert_with(|| invalid(format!("a pack cannot hold {what}")));
        self
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>> {
        self.fault.map_or(Ok(self.bytes), Err)
    }

    fn length(&mut self, length: usize) -> u32 {
        u32::try_from(length).inspect_err(|_| _ = self.refuse("so long a list or text")).unwrap_or(0)
    }
}

/// Reads the body of one section.
pub(crate) struct Reader<'a> {
    pub rest: &'a [u8],
    pub limits: &'a Limits,
    pub spent: Spent,
    /// Of the map that is being read.
    pub map_cells: u64,
    depth: u64,
}

/// What a pack's sections have taken together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub page_pixels: u64,
    pub mask_pixels: u64,
    pub cells: u64,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(body: &'a [u8], limits: &'a Limits) -> Self {
        Self { rest: body, limits, spent: Spent::default(), map_cells: 0, depth: 0 }
    }

    /// Counts what a record took that was read elsewhere, and says so, if that passes no limit.
    pub(crate) fn spend(&mut self, cost: Spent) -> bool {
        let page_pixels = self.spent.page_pixels.saturating_add(cost.page_pixels);
        let mask_pixels = self.spent.mask_pixels.saturating_add(cost.mask_pixels);
        let is_within = page_pixels.max(mask_pixels / 8) <= self.limits.total_pixels;
        if is_within {
            self.spent = Spent { page_pixels, mask_pixels, ..self.spent };
        }
        is_within
    }

    pub(crate) fn take<T: Take>(&mut self) -> Result<T> {
        T::take(self)
    }

    /// The count reserves nothing: the list grows only as items prove to be there.
    pub(crate) fn list_with<T>(&mut self, mut take: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.take::<u32>()?;
        if count as usize > self.rest.len() {
            return Err(invalid(format!("a list of {count} is longer than what is left of the section")));
        }
        (0..count).map(|_| take(self)).collect()
    }

    /// The size is within the limits.
    pub(crate) fn pixels(&mut self, size: PixelSize) -> Result<Image> {
        if matches!(self.rest.first(), Some(&(small::PALETTE | small::PREDICTED | small::JPEG))) {
            let (codec, stored) = self.take()?;
            return small::decode(codec, self.bytes(stored)?, size);
        }
        let image = Image::from_bytes(size, self.blob(size.area().saturating_mul(4))?);
        image.ok_or_else(|| invalid("the pixels do not fill the page"))
    }

    /// Its numbers count as cells of the map.
    pub(crate) fn table<const N: usize>(
        &mut self,
        rows: u64,
    ) -> Result<impl Iterator<Item = [u32; N]> + use<N>> {
        let numbers = rows.saturating_mul(N as u64);
        self.map_cells = self.map_cells.saturating_add(numbers);
        LimitExceeded::check(self.map_cells, "cells in a map", "map_cells", self.limits.map_cells)?;
        let (planes, rows) = (self.blob(numbers.saturating_mul(4))?, rows as usize);
        Ok((0..rows).map(move |row| {
            from_fn(|column| u32::from_le_bytes(from_fn(|byte| planes[(4 * column + byte) * rows + row])))
        }))
    }

    pub(crate) fn blob(&mut self, length: u64) -> Result<Vec<u8>> {
        let (codec, stored) = self.take::<(u8, u64)>()?;
        let bytes = self.bytes(stored)?;
        let mismatch = || invalid(format!("{stored} stored bytes do not make the {length} that are needed"));
        match codec {
            0 if stored == length => Ok(bytes.to_vec()),
            1 if length <= stored.saturating_mul(LZ4_MAX_RATIO) => {
                let mut plain = vec![0; isize::try_from(length).map_err(|_| mismatch())? as usize];
                let written = lz4_flex::block::decompress_into(bytes, &mut plain).ok();
                if written == Some(plain.len()) { Ok(plain) } else { Err(mismatch()) }
            }
            0 | 1 => Err(mismatch()),
            _ => Err(unknown("compression", codec)),
        }
    }

    pub(crate) fn nested<T: Take>(&mut self) -> Result<T> {
        self.depth += 1;
        let limit = self.limits.nesting_depth.min(MAX_DEPTH);
        LimitExceeded::check(self.depth, "levels of nesting", "nesting_depth", limit)?;
        let value = self.take();
        self.depth -= 1;
        value
    }

    /// One of `all`, by its name.
    pub(crate) fn keyword<T: Copy>(&mut self, all: &[T], name: fn(T) -> &'static str) -> Result<T> {
        let word = self.text()?;
        let found = all.iter().copied().find(|&known| name(known) == word);
        found.ok_or_else(|| unknown_keyword(word))
    }

    fn text(&mut self) -> Result<&'a str> {
        let length = self.take::<u32>()?;
        str::from_utf8(self.bytes(length.into())?).map_err(|_| invalid("a text is not UTF-8"))
    }

    pub(crate) fn bytes(&mut self, length: u64) -> Result<&'a [u8]> {
        let bytes = usize::try_from(length).ok().and_then(|length| self.rest.split_off(..length));
        bytes.ok_or_else(|| invalid("the record runs past the end of its section"))
    }
}

macro_rules! numbers {
    ($($type:ty),+) => {$(
        impl Put for $type {
            fn put(&self, out: &mut Writer) {
                out.bytes.extend_from_slice(&self.to_le_bytes());
            }
        }

        impl Take for $type {
            fn take(input: &mut Reader<'_>) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(input.bytes(size_of::<Self>() as u64)?);
                Ok(Self::from_le_bytes(bytes))
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, i8, i32, i128, f32, f64);

macro_rules! tuples {
    ($(($($index:tt $type:ident),+)),+) => {$(
        impl<$($type: Put),+> Put for ($($type,)+) {
            fn put(&self, out: &mut Writer) {
                $(self.$index.put(out);)+
            }
        }

        impl<$($type: Take),+> Take for ($($type,)+) {
            fn take(input: &mut Reader<'_>) -> Result<Self> {
                Ok(($(input.take::<$type>()?,)+))
            }
        }
    )+};
}

tuples!((0 A, 1 B), (0 A, 1 B, 2 C));

/// Stores types as their public fields, in the order given. `= blank` gives a value to fill in, for a
/// type that cannot be written as a literal.
macro_rules! fields {
    ($($type:ident { $($field:tt),+ } $(= $blank:expr)?;)+) => {$(
        impl $crate::wire::Put for $type {
            fn put(&self, out: &mut $crate::wire::Writer) {
                $(out.put(&self.$field);)+
            }
        }

        impl $crate::wire::Take for $type {
            fn take(input: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result<Self> {
                fields!(@take input { $($field),+ } $($blank)?)
            }
        }
    )+};
    (@take $input:ident { $($field:tt),+ }) => { Ok(Self { $($field: $input.take()?),+ }) };
    (@take $input:ident { $($field:tt),+ } $blank:expr) => {{
        let mut value = $blank;
        $(value.$field = $input.take()?;)+
        Ok(value)
    }};
}

/// Stores enums by their names, which manifests fix, so that no reordering in Rust can change a pack.
macro_rules! keywords {
    ($($type:ident),+) => {$(
        impl $crate::wire::Put for $type {
            fn put(&self, out: &mut $crate::wire::Writer) {
                out.put(self.name());
            }
        }

        impl $crate::wire::Take for $type {
            fn take(input: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result<Self> {
                input.keyword(&Self::ALL[..], Self::name)
            }
        }
    )+};
}

/// Stores enums as a `u8`: their place in the list given. A variant that it lacks is refused.
macro_rules! numbered {
    ($($type:ident $noun:literal [$($variant:ident),+];)+) => {$(
        impl $crate::wire::Put for $type {
            fn put(&self, out: &mut $crate::wire::Writer) {
                match [$(Self::$variant),+].iter().position(|other| other == self) {
                    Some(number) => out.put(number as u8),
                    None => out.refuse(concat!("this ", $noun)),
                };
            }
        }

        impl $crate::wire::Take for $type {
            fn take(input: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result<Self> {
                let number = input.take::<u8>()?;
                let found = [$(Self::$variant),+].get(usize::from(number)).copied();
                found.ok_or_else(|| $crate::wire::unknown($noun, number))
            }
        }
    )+};
}

pub(crate) use {fields, keywords, numbered};

impl<T: Put + ?Sized> Put for &T {
    fn put(&self, out: &mut Writer) {
        (**self).put(out);
    }
}

impl Put for bool {
    fn put(&self, out: &mut Writer) {
        out.put(u8::from(*self));
    }
}

impl Take for bool {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take::<u8>()? {
            flag @ (0 | 1) => Ok(flag == 1),
            other => Err(invalid(format!("a flag is {other}, which is neither 0 nor 1"))),
        }
    }
}

impl Put for str {
    fn put(&self, out: &mut Writer) {
        let length = out.length(self.len());
        out.put(length).bytes.extend_from_slice(self.as_bytes());
    }
}

impl Put for String {
    fn put(&self, out: &mut Writer) {
        out.put(self.as_str());
    }
}

impl Take for String {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.text().map(Self::from)
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, out: &mut Writer) {
        out.put(self.is_some());
        if let Some(value) = self {
            out.put(value);
        }
    }
}

impl<T: Take> Take for Option<T> {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.take::<bool>()?.then(|| input.take()).transpose()
    }
}

impl<T: Put, const N: usize> Put for [T; N] {
    fn put(&self, out: &mut Writer) {
        for item in self {
            out.put(item);
        }
    }
}

impl<T: Take + Copy + Default, const N: usize> Take for [T; N] {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = input.take()?;
        }
        Ok(items)
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(&self, out: &mut Writer) {
        out.list(self);
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        input.list_with(Reader::take)
    }
}

impl<T: Put> Put for BTreeMap<String, T> {
    fn put(&self, out: &mut Writer) {
        out.list(self);
    }
}

impl<T: Take> Take for BTreeMap<String, T> {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let members: Vec<(String, T)> = input.take()?;
        match members.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
            Some(pair) => Err(invalid(format!("the key {} is repeated or out of order", quote(&pair[1].0)))),
            // Collecting would sort them again, with code of its own for each `T` that a browser must download.
            None => Ok(members.into_iter().fold(Self::new(), |mut all, (key, value)| {
                all.insert(key, value);
                all
            })),
        }
    }
}
