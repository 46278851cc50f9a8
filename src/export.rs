//! Writes a board as whichever kind of file its name asks for.

use std::path::Path;

use anyhow::Context;

use crate::{
    formats::{Format, Notes, TEXT_LIMIT},
    paint::{self, Look, Viewport},
    platform::files,
    scenario::{self, Scenario},
    sim::{BadValue, Cells, World, limits},
};

const PICTURE: Viewport = Viewport {
    width: 1920,
    height: 1080,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Pattern(Format),
    Picture,
    Save,
}

impl Target {
    pub fn of(path: &Path) -> Result<Self, BadValue> {
        match files::extension(path).as_str() {
            "png" => Ok(Self::Picture),
            "toml" => Ok(Self::Save),
            "life" => Ok(Self::Pattern(Format::Life106)),
            "" if files::is_special(path) && !path.is_dir() => Ok(Self::Pattern(Format::Rle)),
            other => other.parse().map(Self::Pattern).map_err(|_| {
                BadValue::expected("a name that ends in .rle, .mc, .cells, .lif, .png or .toml")
            }),
        }
    }
}

/// Why Uprising would refuse a pattern file of this board, if it would.
fn past_limits(world: &World, length: u64) -> Option<String> {
    let is_out_of_reach = world.bounds().is_some_and(|bounds| {
        let corners = [bounds.top_left(), bounds.bottom_right()];
        corners.iter().any(|corner| corner.within_reach().is_err())
    });
    let limit = if length > TEXT_LIMIT {
        "256 MiB of text".to_owned()
    } else if is_out_of_reach {
        format!("{} for a coordinate", limits::REACH)
    } else {
        return None;
    };
    Some(format!(
        "the file passes the limit of {limit}, so Uprising cannot open it again; it can open a .toml save"
    ))
}

fn write_pattern(
    format: Format,
    path: &Path,
    world: &World,
    notes: &Notes,
) -> anyhow::Result<Vec<String>> {
    let length = files::write_atomically(path, |out| format.write(world, notes, out))?;
    let mut warnings = format.warnings(world, notes);
    warnings.extend(past_limits(world, length));
    Ok(warnings)
}

pub fn write_text(path: &Path, text: &str) -> anyhow::Result<()> {
    files::write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))?;
    Ok(())
}

pub fn write_save(path: &Path, scenario: &Scenario) -> anyhow::Result<()> {
    write_text(
        path,
        &scenario::to_toml(scenario).with_context(|| files::cannot_write(path))?,
    )
}

/// Writes `world`, which `scenario` has led to. Returns warnings of what the file cannot hold or do.
pub fn write(
    target: Target,
    path: &Path,
    world: &World,
    scenario: Scenario,
    look: &Look,
) -> anyhow::Result<Vec<String>> {
    match target {
        Target::Pattern(format) => return write_pattern(format, path, world, &scenario.notes()),
        Target::Picture => paint::picture(world, PICTURE, look).save_png(path)?,
        Target::Save => {
            let recording = scenario.recording.played_to(world);
            write_save(
                path,
                &Scenario {
                    recording,
                    ..scenario
                },
            )?;
        }
    }
    Ok(Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    #[test]
    fn a_pattern_file_that_could_not_be_opened_again_comes_with_a_warning() {
        let glider = world("pattern = 'glider'");
        assert_eq!(past_limits(&glider, TEXT_LIMIT), None);
        assert!(
            past_limits(&glider, TEXT_LIMIT + 1)
                .unwrap()
                .contains("256 MiB")
        );

        let mut leaving = world("pattern = 'glider'\nposition = [-1000000000000000, 0]");
        assert_eq!(past_limits(&leaving, 0), None);
        (0..8).for_each(|_| leaving.step().unwrap());
        assert!(
            past_limits(&leaving, 0)
                .unwrap()
                .contains("for a coordinate")
        );
    }
}
