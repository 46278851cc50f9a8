//! Hands parsed TOML to serde, with keys in any letter case, and with errors in the manual's words.

use std::{fmt, ops::Range};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor,
    value::MapAccessDeserializer,
};
use toml::{
    Spanned,
    de::{DeString, DeTable, DeValue},
};

use crate::{
    formats::ReadError,
    words::{nearest, quoted},
};

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ValueError {
    cause: String,
    /// The innermost key or value that it is about.
    span: Option<Range<usize>>,
    /// Whether the cause quotes the key, so that the line need not be quoted too.
    names_key: bool,
}

impl ValueError {
    pub fn at(span: Option<Range<usize>>, cause: impl fmt::Display) -> Self {
        Self {
            cause: cause.to_string(),
            span,
            names_key: false,
        }
    }

    fn within(mut self, span: Range<usize>) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Names the line of `text` that it is about.
    pub fn located(self, text: &str) -> ReadError {
        let Some(before) = self.span.and_then(|span| text.get(..span.start)) else {
            return ReadError::new(self.cause);
        };
        let number = before.matches('\n').count() + 1;
        if self.names_key {
            return ReadError::at(number, self.cause);
        }
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        ReadError::at(number, format_args!("{}: {}", quoted(line), self.cause))
    }
}

impl de::Error for ValueError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::at(None, cause)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let likely = nearest(key, known.iter().copied()).unwrap_or_default();
        let key = quoted(key);
        Self {
            names_key: true,
            ..Self::custom(format_args!(
                "unknown key {key}; the nearest known one is '{likely}'"
            ))
        }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("missing key `{key}`"))
    }

    fn duplicate_field(_: &'static str) -> Self {
        Self::custom("the key is given twice")
    }
}

pub fn parse(text: &str) -> Result<Spanned<DeTable<'_>>, ValueError> {
    DeTable::parse(text).map_err(|error| ValueError::at(error.span(), error.message().trim()))
}

pub fn deserialize<T: DeserializeOwned>(table: Spanned<DeTable<'_>>) -> Result<T, ValueError> {
    let span = table.span();
    T::deserialize(Value(&Spanned::new(
        span,
        DeValue::Table(table.into_inner()),
    )))
}

pub fn integer(value: &DeValue<'_>) -> Option<i64> {
    let number = value.as_integer()?;
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

/// Says what should have stood in the place of `value`, and whether its quotes are the trouble.
pub fn expected(value: &Spanned<DeValue<'_>>, what: impl fmt::Display) -> ValueError {
    let is_quoted = value.get_ref().as_str().is_some_and(|text| {
        DeValue::parse(text.trim()).is_ok_and(|inner| !inner.get_ref().is_str())
    });
    let advice = if is_quoted {
        ", without the quotes"
    } else {
        ""
    };
    ValueError::at(Some(value.span()), format_args!("expected {what}{advice}"))
}

#[derive(Clone, Copy)]
struct Value<'a>(&'a Spanned<DeValue<'a>>);

impl Value<'_> {
    fn expected(self, what: impl fmt::Display) -> ValueError {
        expected(self.0, what)
    }

    fn whole_number<'de, V: Visitor<'de>>(
        self,
        most: u64,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match integer(self.0.get_ref()).map(u64::try_from) {
            Some(Ok(number)) if number <= most => de::Deserializer::deserialize_any(self, visitor),
            _ => Err(self.expected(format_args!("a whole number from 0 to {most}"))),
        }
    }

    /// Passes on a value of the right kind.
    fn of_kind<'de, V: Visitor<'de>>(
        self,
        is_right: impl FnOnce(&DeValue<'_>) -> bool,
        kind: &str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        if !is_right(self.0.get_ref()) {
            return Err(self.expected(kind));
        }
        de::Deserializer::deserialize_any(self, visitor)
    }
}

impl<'de> de::Deserializer<'de> for Value<'_> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let visited = match self.0.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(truth) => visitor.visit_bool(*truth),
            DeValue::Integer(_) => match integer(self.0.get_ref()) {
                Some(number) => visitor.visit_i64(number),
                None => {
                    Err(self.expected(format_args!("a number up to the limit of {}", i64::MAX)))
                }
            },
            DeValue::Float(number) => match number.as_str().parse() {
                Ok(number) => visitor.visit_f64(number),
                Err(_) => Err(self.expected("a number")),
            },
            DeValue::Datetime(_) => Err(self.expected("text in quotes, not a date")),
            DeValue::Array(items) => visitor.visit_seq(Items(items.iter())),
            DeValue::Table(table) => visitor.visit_map(Entries::of(table)),
        };
        visited.map_err(|error| error.within(self.0.span()))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.of_kind(|value| value.is_bool(), "true or false", visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.of_kind(|value| value.is_str(), "text in quotes", visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.of_kind(
            |value| value.is_float() || value.is_integer(),
            "a number",
            visitor,
        )
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.of_kind(|value| value.is_integer(), "a whole number", visitor)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.whole_number(u8::MAX.into(), visitor)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.whole_number(u32::MAX.into(), visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.whole_number(i64::MAX.unsigned_abs(), visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let kind = if self.0.get_ref().is_table() {
            "a list of tables, each in double brackets"
        } else {
            "a list"
        };
        self.of_kind(|value| value.is_array(), kind, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        self.of_kind(
            |value| value.is_table() || value.is_array(),
            "a table",
            visitor,
        )
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &[&str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        match self.0.get_ref() {
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::of(table)))
            }
            _ => Err(self.expected(format_args!("a table with one of: {}", keys.join(", ")))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u16 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct map identifier ignored_any
    }
}

/// An error that has no place yet, such as that of a value out of its range, gets the value's.
fn read_value<'de, S: DeserializeSeed<'de>>(
    seed: S,
    value: &Spanned<DeValue<'_>>,
) -> Result<S::Value, ValueError> {
    seed.deserialize(Value(value))
        .map_err(|error| error.within(value.span()))
}

struct Items<'a>(std::slice::Iter<'a, Spanned<DeValue<'a>>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        self.0.next().map(|item| read_value(seed, item)).transpose()
    }
}

struct Entries<'a> {
    rest: toml::map::Iter<'a, Spanned<DeString<'a>>, Spanned<DeValue<'a>>>,
    value: Option<&'a Spanned<DeValue<'a>>>,
}

impl<'a> Entries<'a> {
    fn of(table: &'a DeTable<'a>) -> Self {
        Self {
            rest: table.iter(),
            value: None,
        }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        let Some((key, value)) = self.rest.next() else {
            return Ok(None);
        };
        self.value = Some(value);
        // Flags have hyphens where keys have underscores, and people mix them up.
        let name = key.get_ref().to_lowercase().replace('-', "_");
        seed.deserialize(name.into_deserializer())
            .map(Some)
            .map_err(|error: ValueError| error.within(key.span()))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, ValueError> {
        read_value(seed, self.value.take().expect("serde asks for a key first"))
    }
}
