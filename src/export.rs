//! Writes a board as whichever kind of file its name asks for.

use std::path::Path;

use crate::{
    formats::Format,
    paint::{self, Look, Viewport},
    scenario::{self, Scenario},
    sim::{BadValue, World},
    storage, video,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Pattern(Format),
    Picture,
    Save,
}

impl Target {
    pub fn of(path: &Path) -> Result<Self, BadValue> {
        match storage::extension(path).as_str() {
            "png" => Ok(Self::Picture),
            "toml" => Ok(Self::Save),
            "life" => Ok(Self::Pattern(Format::Life106)),
            "" if storage::is_special(path) => Ok(Self::Pattern(Format::Rle)),
            other => other.parse().map(Self::Pattern).map_err(|_| {
                BadValue::expected("a name that ends in .rle, .cells, .lif, .png or .toml")
            }),
        }
    }
}

pub fn write_save(path: &Path, scenario: &Scenario) -> anyhow::Result<()> {
    storage::write_atomically(path, |out| {
        Ok(out.write_all(scenario::to_toml(scenario)?.as_bytes())?)
    })
}

/// Returns a warning if the format had to drop something.
pub fn write(
    target: Target,
    path: &Path,
    world: &World,
    look: &Look,
    save: impl FnOnce() -> Scenario,
) -> anyhow::Result<Option<String>> {
    match target {
        Target::Pattern(format) => storage::write_atomically(path, |out| format.write(world, out))
            .map(|()| format.warning(world)),
        Target::Picture => video::write_png(
            &paint::picture(
                world,
                Viewport {
                    width: 1920,
                    height: 1080,
                },
                look,
            ),
            path,
        )
        .map(|()| None),
        Target::Save => write_save(path, &save()).map(|()| None),
    }
}
