//! The gallery's worlds. `docs/worlds.md` says what makes one.

use std::sync::LazyLock;

use super::{Recipe, Scenario, Source};
use crate::{library, sim::BadValue};

/// Each world's name and text, in the gallery's order.
const WORLDS: &[(&str, &str)] = &[
    ("article", include_str!("../../assets/worlds/article.toml")),
    ("rise", include_str!("../../assets/worlds/rise.toml")),
    ("bugs", include_str!("../../assets/worlds/bugs.toml")),
    (
        "continents",
        include_str!("../../assets/worlds/continents.toml"),
    ),
    (
        "wildfire",
        include_str!("../../assets/worlds/wildfire.toml"),
    ),
    ("chain", include_str!("../../assets/worlds/chain.toml")),
    (
        "territories",
        include_str!("../../assets/worlds/territories.toml"),
    ),
    ("river", include_str!("../../assets/worlds/river.toml")),
    ("fleets", include_str!("../../assets/worlds/fleets.toml")),
    (
        "fireworks",
        include_str!("../../assets/worlds/fireworks.toml"),
    ),
    ("spirals", include_str!("../../assets/worlds/spirals.toml")),
    (
        "microbes",
        include_str!("../../assets/worlds/microbes.toml"),
    ),
    ("foam", include_str!("../../assets/worlds/foam.toml")),
    ("gate", include_str!("../../assets/worlds/gate.toml")),
    ("echo", include_str!("../../assets/worlds/echo.toml")),
    ("coral", include_str!("../../assets/worlds/coral.toml")),
    ("guns", include_str!("../../assets/worlds/guns.toml")),
    (
        "carousel",
        include_str!("../../assets/worlds/carousel.toml"),
    ),
    ("garden", include_str!("../../assets/worlds/garden.toml")),
    ("rose", include_str!("../../assets/worlds/rose.toml")),
    ("lava", include_str!("../../assets/worlds/lava.toml")),
    (
        "kaleidoscope",
        include_str!("../../assets/worlds/kaleidoscope.toml"),
    ),
    ("maze", include_str!("../../assets/worlds/maze.toml")),
    (
        "collapse",
        include_str!("../../assets/worlds/collapse.toml"),
    ),
    ("waves", include_str!("../../assets/worlds/waves.toml")),
    (
        "fireflies",
        include_str!("../../assets/worlds/fireflies.toml"),
    ),
    ("brain", include_str!("../../assets/worlds/brain.toml")),
    ("ripples", include_str!("../../assets/worlds/ripples.toml")),
    ("spores", include_str!("../../assets/worlds/spores.toml")),
    ("lichen", include_str!("../../assets/worlds/lichen.toml")),
    ("mandala", include_str!("../../assets/worlds/mandala.toml")),
    ("clouds", include_str!("../../assets/worlds/clouds.toml")),
    ("ink", include_str!("../../assets/worlds/ink.toml")),
    ("islands", include_str!("../../assets/worlds/islands.toml")),
];

pub struct Entry {
    pub name: &'static str,
    /// The file as it was read, for flags to be laid over.
    pub source: Source,
    pub scenario: Scenario,
}

impl Entry {
    fn read(name: &'static str, text: &str) -> anyhow::Result<Self> {
        let source = Source::parse(text)?;
        let scenario = Recipe::default().compose(&source)?;
        Ok(Self {
            name,
            source,
            scenario,
        })
    }

    pub fn title(&self) -> &str {
        self.scenario.title.as_deref().unwrap_or(self.name)
    }

    /// One line on what to try.
    pub fn description(&self) -> &str {
        self.scenario.description.as_deref().unwrap_or_default()
    }
}

pub fn all() -> &'static [Entry] {
    static READ: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        WORLDS
            .iter()
            .map(|(name, text)| Entry::read(name, text).expect("the tests open every world"))
            .collect()
    });
    &READ
}

/// By its name or its title, in any letter case.
pub fn find(typed: &str) -> Result<&'static Entry, BadValue> {
    let name = library::spelled_as_name(typed);
    let is_meant =
        |entry: &&Entry| entry.name == name || library::spelled_as_name(entry.title()) == name;
    all().iter().find(is_meant).ok_or_else(|| {
        let names: Vec<_> = all().iter().map(|entry| entry.name).collect();
        BadValue::expected(format_args!("one of {}", names.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Action, Cells, Point, Preset, Revolution, World};

    fn run(world: &mut World, generations: u64) {
        for _ in 0..generations {
            world.step().unwrap();
        }
    }

    fn after(entry: &Entry, generations: u64) -> World {
        let mut world = World::open(entry.scenario.recording.script.opening()).unwrap();
        run(&mut world, generations);
        world
    }

    fn cells_that_differ(one: &World, other: &World) -> usize {
        let area = one.settings().area().unwrap();
        let mut count = 0;
        for y in area.y..area.bottom() {
            let row = one.row_text(area, y);
            let other_row = other.row_text(area, y);
            let pairs = row.bytes().zip(other_row.bytes());
            count += pairs.filter(|(cell, other)| cell != other).count();
        }
        count
    }

    #[test]
    fn the_gallery_begins_with_the_article_and_each_world_is_found_by_name_and_title() {
        let first = all()[0].scenario.recording.script.opening();
        let article = Preset::Article.opening(first.seed);
        assert_eq!(first.settings, article.settings);
        assert_eq!(first.revolutions, article.revolutions);
        assert!(all().len() >= 12);
        for entry in all() {
            assert!(std::ptr::eq(find(entry.name).unwrap(), entry));
            assert!(std::ptr::eq(find(entry.title()).unwrap(), entry));
            assert!(
                (20..=80).contains(&entry.description().len()),
                "{}",
                entry.name
            );
            assert!(entry.scenario.warnings.is_empty(), "{}", entry.name);
        }
    }

    /// A click drops the rest of a script, and a restart then drops what it had stamped.
    #[test]
    fn no_world_leans_on_a_script_or_a_drawn_seed() {
        for entry in all() {
            assert_eq!(
                entry.scenario.recording.script.events().len(),
                0,
                "{}",
                entry.name
            );
            assert!(entry.source.seed().is_some(), "{}", entry.name);
        }
    }

    #[test]
    fn late_in_the_run_both_sides_live_and_the_board_still_changes_outside_the_rings() {
        for entry in all() {
            let before = after(entry, 2500);
            let census = before.census();
            assert!(
                census.blue.min(census.red) * 10 > census.population(),
                "{}",
                entry.name
            );
            let mut later = before.clone();
            // Neither a ring nor a blinker may pass for life, so the rings go and the wait is even.
            later.apply(&Action::Revolutions(Vec::new())).unwrap();
            run(&mut later, 2);
            let unstirred = later.clone();
            run(&mut later, 14);
            let changed = cells_that_differ(&unstirred, &later);
            assert!(changed >= 150, "{}: {changed}", entry.name);
        }
    }

    #[test]
    fn a_click_changes_much_of_every_board() {
        for entry in all() {
            let mut left_alone = after(entry, 200);
            let mut clicked = left_alone.clone();
            let area = clicked.settings().area().unwrap();
            let first = clicked.revolutions()[0].revolution;
            let revolution = Revolution {
                on: true,
                ..first.at(Point::new(area.width / 4, area.height / 8))
            };
            clicked
                .apply(&Action::Place {
                    index: 0,
                    revolution,
                })
                .unwrap();
            run(&mut left_alone, 21);
            run(&mut clicked, 21);
            let changed = cells_that_differ(&left_alone, &clicked);
            assert!(changed >= 60, "{}: {changed}", entry.name);
        }
    }
}
