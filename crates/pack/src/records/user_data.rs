use sprigg_sheet::{Property, UserData};

use crate::wire::{Put, Reader, Result, Take, Writer, unknown};

impl Put for UserData {
    fn put(&self, out: &mut Writer) {
        out.put((&self.text, self.color, &self.properties));
    }
}

impl Take for UserData {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        let mut data = Self::default();
        (data.text, data.color, data.properties) = input.take()?;
        Ok(data)
    }
}

/// Numbered as a material's payloads are, so that another reader needs one routine for both.
impl Put for Property {
    fn put(&self, out: &mut Writer) {
        match self {
            Self::Null => out.put(0_u8),
            Self::Bool(value) => out.put((1_u8, value)),
            Self::Integer(value) => out.put((2_u8, value)),
            Self::Float(value) => out.put((3_u8, value)),
            Self::String(value) => out.put((4_u8, value)),
            Self::List(values) => out.nested(|out| out.put((5_u8, values))),
            Self::Map(values) => out.nested(|out| out.put((6_u8, values))),
            Self::Color(value) => out.put((7_u8, value)),
            Self::File(value) => out.put((8_u8, value)),
            Self::Object(value) => out.put((9_u8, value)),
            _ => out.refuse("this kind of property"),
        };
    }
}

impl Take for Property {
    fn take(input: &mut Reader<'_>) -> Result<Self> {
        match input.take()? {
            0 => Ok(Self::Null),
            1 => input.take().map(Self::Bool),
            2 => input.take().map(Self::Integer),
            3 => input.take().map(Self::Float),
            4 => input.take().map(Self::String),
            5 => input.nested().map(Self::List),
            6 => input.nested().map(Self::Map),
            7 => input.take().map(Self::Color),
            8 => input.take().map(Self::File),
            9 => input.take().map(Self::Object),
            other => Err(unknown("property", other)),
        }
    }
}
