//! One of the program's own TOML files. What cannot be read whole is never overwritten.

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    app::toasts::Toasts,
    formats,
    platform::{Home, Platform},
    scenario,
};

/// The newest `format` of any stored file. A file that names none has format 1.
const FORMAT: i64 = 1;

/// The machine that the window runs on.
#[derive(Resource, Deref)]
pub struct Host(pub Platform);

impl Host {
    pub fn stored(&self, name: &str) -> Stored {
        Stored {
            name: name.to_owned(),
            home: self.home.clone(),
        }
    }
}

/// Whether a later version wrote this. Only its `format` line is read, since the rest may mean nothing here.
pub fn is_newer(bytes: &[u8]) -> bool {
    let start = bytes[..bytes.len().min(1 << 16)].to_vec();
    let text = formats::decode(start).unwrap_or_default();
    let mut keys = text
        .lines()
        .take_while(|line| !line.trim_start().starts_with('['));
    keys.any(|line| {
        let table = line
            .to_lowercase()
            .parse::<toml::Table>()
            .unwrap_or_default();
        table.get("format").and_then(toml::Value::as_integer) > Some(FORMAT)
    })
}

pub fn newer_message(name: &str) -> String {
    format!(
        "{name} is from a newer version of Uprising. It is left as it is, and nothing is saved to it."
    )
}

pub fn damaged_message(name: &str, why: &anyhow::Error, aside: &str) -> String {
    format!("{name} is damaged ({why:#}). It was set aside as {aside}")
}

pub struct Stored {
    name: String,
    /// There is none when the file must be left alone.
    home: Option<Home>,
}

fn parse<T: DeserializeOwned>(bytes: Vec<u8>) -> anyhow::Result<T> {
    scenario::table_of(&formats::decode(bytes)?)
}

impl Stored {
    pub fn is_writable(&self) -> bool {
        self.home.is_some()
    }

    /// A damaged file is set aside, and a newer one is used as far as it can be. Both get a message.
    pub fn load<T: DeserializeOwned + Default>(&mut self, toasts: &mut Toasts) -> T {
        let Some(home) = self.home.clone() else {
            return T::default();
        };
        let name = &self.name;
        let why = match home.read(name) {
            Ok(None) => return T::default(),
            Ok(Some(bytes)) if is_newer(&bytes) => {
                toasts.complain(newer_message(name));
                self.home = None;
                return parse(bytes).unwrap_or_default();
            }
            Ok(Some(bytes)) => match parse(bytes) {
                Ok(value) => return value,
                Err(why) => why,
            },
            Err(why) => why.into(),
        };
        match home.set_aside(name) {
            Ok(aside) => toasts.complain(damaged_message(name, &why, &aside)),
            Err(error) => {
                self.home = None;
                let path = home.describe(name);
                toasts.complain(format_args!(
                    "{path} is damaged ({why}) and {error:#}, so nothing is saved to it"
                ))
            }
        };
        T::default()
    }

    /// The same, but until this file exists its value is taken from one that an earlier version wrote.
    pub fn load_or_inherit<T>(&mut self, old_name: &str, toasts: &mut Toasts) -> T
    where
        T: Serialize + DeserializeOwned + Default,
    {
        if let Some(home) = &self.home
            && matches!(home.read(&self.name), Ok(None))
            && let Ok(Some(bytes)) = home.read(old_name)
            && let Ok(value) = parse::<T>(bytes)
        {
            toasts.report(self.save(&value));
            return value;
        }
        self.load(toasts)
    }

    pub fn save(&mut self, value: &impl Serialize) -> anyhow::Result<()> {
        let Some(home) = &self.home else {
            return Ok(());
        };
        // A later version may have written it since it was loaded.
        if home.read(&self.name)?.is_some_and(|bytes| is_newer(&bytes)) {
            self.home = None;
            anyhow::bail!(newer_message(&self.name));
        }
        home.write(&self.name, toml::to_string(value)?.as_bytes())
    }
}
