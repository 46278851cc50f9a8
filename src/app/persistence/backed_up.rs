//! The small files that a backup holds beside the shelf.

use std::collections::BTreeMap;

use anyhow::Context;
use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::scenario;

type Text = Box<dyn Fn(&mut World) -> anyhow::Result<String> + Send + Sync>;
type Merge = Box<dyn Fn(&mut World, &str) -> anyhow::Result<()> + Send + Sync>;

struct BackedUpFile {
    name: &'static str,
    text: Text,
    merge: Merge,
}

#[derive(Resource, Default)]
pub struct BackedUp(Vec<BackedUpFile>);

impl BackedUp {
    /// `value` gives what goes into a backup, and `merge` takes in what comes out of one.
    pub fn add<T: Serialize + DeserializeOwned + 'static>(
        app: &mut App,
        name: &'static str,
        value: fn(&mut World) -> T,
        merge: fn(&mut World, T),
    ) {
        let file = BackedUpFile {
            name,
            text: Box::new(move |world| Ok(toml::to_string(&value(world))?)),
            merge: Box::new(move |world, text| {
                scenario::table_of(text).map(|value| merge(world, value))
            }),
        };
        app.world_mut().get_resource_or_init::<Self>().0.push(file);
    }

    pub fn texts(world: &mut World) -> anyhow::Result<BTreeMap<String, String>> {
        world.resource_scope(|world, files: Mut<Self>| {
            let named = |file: &BackedUpFile| Ok((file.name.to_owned(), (file.text)(world)?));
            files.0.iter().map(named).collect()
        })
    }

    pub fn merge(world: &mut World, texts: &BTreeMap<String, String>) -> anyhow::Result<()> {
        world.resource_scope(|world, files: Mut<Self>| {
            for file in &files.0 {
                if let Some(text) = texts.get(file.name) {
                    (file.merge)(world, text)
                        .with_context(|| format!("{} in the backup", file.name))?;
                }
            }
            Ok(())
        })
    }
}
