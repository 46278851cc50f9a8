//! The formats that can be written, and what each loses.

use std::io::Write;

use super::{Notes, life_lists, macrocell, plaintext, rle};
use crate::sim::{Cells, Counts, Rule, World, named_values};

named_values! {
    /// A format that can be written, named by its extension.
    pub enum Format {
        Rle = "rle",
        Plaintext = "cells",
        Life106 = "lif",
        Macrocell = "mc",
    }
}

impl Format {
    pub fn write(self, world: &World, notes: &Notes, out: &mut dyn Write) -> anyhow::Result<()> {
        if !world.terrain().is_bare() {
            return self.write(&world.without_ground(), notes, out);
        }
        if self != Self::Macrocell {
            world.check_not_vast("any pattern file but .mc")?;
        }
        match self {
            Self::Macrocell => macrocell::write(world, notes, out),
            Self::Rle => Ok(rle::write_world(world, notes, out)?),
            Self::Plaintext => plaintext::write(world, notes, out),
            Self::Life106 => Ok(life_lists::write_106(world, out)?),
        }
    }

    /// What the format cannot hold of this world, and what Golly would make of the file.
    pub fn warnings(self, world: &World, notes: &Notes) -> Vec<String> {
        let mut warnings = Vec::new();
        let lost = self.losses(world, notes);
        if !lost.is_empty() {
            let lost = lost.join(", ");
            warnings.push(format!(
                "a .{self} file drops {lost}; a .toml save keeps everything"
            ));
        }
        if self.is_bare() {
            return warnings;
        }
        let rule = world.settings().rule;
        if world.census().red > 0 && rule.decay == 0 {
            let need = if rule == Rule::LIFE {
                "Golly opens two colours only with a rule file named Immigration.rule, which Golly 3.3 does not bring"
            } else {
                "Golly cannot open two colours under this rule"
            };
            warnings.push(format!(
                "{need}; any Golly opens a .cells or .lif file, in one colour"
            ));
        }
        let is_literal = world.settings().has_birth_from_nothing() && rule.reach().is_none();
        if is_literal && rule.decay > 0 {
            warnings.push(format!(
                "Golly cannot run {rule}, a Generations rule with B0"
            ));
        } else if is_literal {
            warnings.push(format!(
                "Golly runs {rule} with an inverted board, so its generations will look different"
            ));
        }
        warnings
    }

    /// Whether it holds nothing about the cells but where they are.
    fn is_bare(self) -> bool {
        matches!(self, Self::Plaintext | Self::Life106)
    }

    fn losses(self, world: &World, notes: &Notes) -> Vec<&'static str> {
        let settings = world.settings();
        let is_bare = self.is_bare();
        let is_classic = settings.ignores_sides() && settings.persuasion == Counts::NONE;
        let is_off_centre = world
            .bounds()
            .is_some_and(|bounds| bounds.centre() != world.centre());
        let has_comments = notes.author.is_some() || !notes.comments.is_empty();
        let losses = [
            (
                (is_bare || settings.rule.decay > 0) && world.census().red > 0,
                "the colours",
            ),
            (is_bare && world.age_planes() > 0, "which cells are dying"),
            (is_bare && settings.rule != Rule::LIFE, "the rule"),
            (is_bare && settings.region().is_some(), "the grid"),
            (is_bare && world.generation() > 0, "the generation"),
            (self == Self::Plaintext && is_off_centre, "the position"),
            (self == Self::Life106 && has_comments, "the comments"),
            (!world.terrain().is_bare(), "the ground"),
            (!is_classic, "persuasion"),
            (settings.draws_births(), "fair births"),
            (settings.polarization.get() > 0.0, "polarization"),
            (!world.revolutions().is_empty(), "the revolutions"),
        ];
        losses
            .into_iter()
            .filter(|&(is_lost, _)| is_lost)
            .map(|(_, what)| what)
            .collect()
    }
}
