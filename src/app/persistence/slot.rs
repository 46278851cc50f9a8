//! The autosave file of one open window.

use std::path::Path;

use anyhow::{Context, bail};

use super::stored::{damaged_message, is_newer, newer_message};
use crate::{
    platform::{Home, Lock},
    scenario::{self, Recipe, Scenario, Source},
};

pub const MAX_WINDOWS: u32 = 64;

/// What the last window in this slot left behind.
enum Earlier {
    Unread,
    Nothing,
    /// It opens, and is still in the slot's own file.
    InPlace,
    /// It has been copied out of the way of this window's saves.
    Copied,
}

pub struct Slot {
    home: Home,
    name: String,
    earlier: Earlier,
    /// The last save has been made. One that was begun before it must not land after it.
    is_closed: bool,
    /// What the player has yet to be told.
    pub messages: Vec<String>,
    _lock: Lock,
}

impl Slot {
    /// The first that no other window has, and no later version has written.
    pub fn claim(home: &Home) -> anyhow::Result<Self> {
        let mut messages = Vec::new();
        for number in 1..=MAX_WINDOWS {
            let name = format!("autosave-{number}.toml");
            let Some(lock) = home.lock(&name)? else {
                continue;
            };
            if home
                .read(&name)
                .ok()
                .flatten()
                .is_some_and(|bytes| is_newer(&bytes))
            {
                messages.push(newer_message(&name));
                continue;
            }
            return Ok(Self {
                home: home.clone(),
                name,
                earlier: Earlier::Unread,
                is_closed: false,
                messages,
                _lock: lock,
            });
        }
        bail!("its files cannot be locked")
    }

    fn name_of_copy(&self) -> String {
        self.name.replace(".toml", ".earlier.toml")
    }

    fn open(&self, name: &str) -> anyhow::Result<Option<Scenario>> {
        let Some(bytes) = self.home.read(name)? else {
            return Ok(None);
        };
        let source = Source::parse_named(&crate::formats::decode(bytes)?, Path::new(name))?;
        let scenario = Recipe::default().compose(&source)?;
        scenario.recording.replay(0)?;
        Ok(Some(scenario))
    }

    /// Whether there is a session to resume. One that does not open is set aside.
    pub fn has_earlier(&mut self) -> anyhow::Result<bool> {
        if matches!(self.earlier, Earlier::Unread) {
            self.earlier = match self.open(&self.name) {
                Ok(Some(_)) => Earlier::InPlace,
                Ok(None) => Earlier::Nothing,
                Err(why) => {
                    let aside = self.home.set_aside(&self.name);
                    let aside = aside.with_context(|| format!("{} is damaged", self.name))?;
                    self.messages
                        .push(damaged_message(&self.name, &why, &aside));
                    Earlier::Nothing
                }
            };
        }
        Ok(!matches!(self.earlier, Earlier::Nothing))
    }

    pub fn open_earlier(&self) -> anyhow::Result<Scenario> {
        let name = match self.earlier {
            Earlier::Copied => self.name_of_copy(),
            _ => self.name.clone(),
        };
        let opened = self
            .open(&name)
            .and_then(|scenario| scenario.context("it is gone"));
        opened.with_context(|| self.home.describe(&name))
    }

    pub fn save(&mut self, scenario: &Scenario) -> anyhow::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        self.has_earlier()?;
        if matches!(self.earlier, Earlier::InPlace) {
            let bytes = self.home.read(&self.name)?.unwrap_or_default();
            self.home.write(&self.name_of_copy(), &bytes)?;
            self.earlier = Earlier::Copied;
        }
        self.home
            .write(&self.name, scenario::to_toml(scenario)?.as_bytes())
    }

    pub fn close(&mut self, last: &Scenario) -> anyhow::Result<()> {
        let saved = self.save(last);
        self.is_closed = true;
        saved
    }
}
