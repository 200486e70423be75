//! Properties as a source for serde.

use std::collections::{BTreeMap, btree_map};

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, Visitor};

use crate::{Property, PropertyError};

impl Error for PropertyError {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

/// Unlike serde's own walk over a map, it names the member that is wrong.
pub(crate) struct Members<'a> {
    rest: btree_map::Iter<'a, String, Property>,
    current: Option<(&'a String, &'a Property)>,
}

impl<'a> Members<'a> {
    pub(crate) fn new(members: &'a BTreeMap<String, Property>) -> Self {
        Self { rest: members.iter(), current: None }
    }
}

impl<'a> MapAccess<'a> for Members<'a> {
    type Error = PropertyError;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, PropertyError> {
        self.current = self.rest.next();
        self.current.map(|(name, _)| seed.deserialize(BorrowedStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, PropertyError> {
        let (name, value) =
            self.current.ok_or_else(|| PropertyError::custom("a value was asked for before its name"))?;
        seed.deserialize(value).map_err(|cause| PropertyError(format!("in the property {name:?}: {cause}")))
    }
}

impl<'a> IntoDeserializer<'a, PropertyError> for &'a Property {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'a> Deserializer<'a> for &'a Property {
    type Error = PropertyError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        match self {
            Property::Null => visitor.visit_unit(),
            Property::Bool(it) => visitor.visit_bool(*it),
            Property::Integer(it) => match (i64::try_from(*it), u64::try_from(*it)) {
                (Ok(it), _) => visitor.visit_i64(it),
                (_, Ok(it)) => visitor.visit_u64(it),
                _ => visitor.visit_i128(*it),
            },
            Property::Float(it) => visitor.visit_f64(*it),
            Property::String(it) | Property::File(it) => visitor.visit_borrowed_str(it),
            Property::Object(it) => visitor.visit_u32(*it),
            Property::Color(it) => {
                SeqDeserializer::new(<[u8; 4]>::from(*it).into_iter()).deserialize_any(visitor)
            }
            Property::List(it) => SeqDeserializer::new(it.iter()).deserialize_any(visitor),
            Property::Map(it) => visitor.visit_map(Members::new(it)),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        if *self == Property::Null { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        visitor.visit_newtype_struct(self)
    }

    /// Tiled may store an enum as its place in the list.
    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        match self {
            Property::String(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Property::Integer(place) => {
                visitor.visit_enum(u32::try_from(*place).unwrap_or(u32::MAX).into_deserializer())
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}
