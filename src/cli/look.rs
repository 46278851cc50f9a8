//! The flags that say how a clip looks.

use super::WrongUsage;
use crate::paint::{Look, Palette, Theme};

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct LookFlags {
    /// The shape of the cells, and the light on them [default: glow]
    #[arg(long, value_name = "glow|neon|stars|glass|atlas|flat")]
    theme: Option<Theme>,
    /// The colours. Paper is always flat [default: night]
    #[arg(long, value_name = "night|colour-blind|paper")]
    palette: Option<Palette>,
    /// Dead cells glow for a while
    #[arg(long)]
    trails: bool,
    /// Red cells are round and blue ones square
    #[arg(long)]
    shapes: bool,
    /// Cells change so slowly that no rule can make them flash
    #[arg(long)]
    calm: bool,
    /// Do not dim a restless board, even though it may then flash
    #[arg(long, conflicts_with = "calm")]
    flicker: bool,
    /// No shock waves, sparks or circling lights
    #[arg(long)]
    reduced_motion: bool,
}

impl LookFlags {
    pub fn check(&self) -> Result<(), WrongUsage> {
        match (self.palette, self.theme) {
            (Some(Palette::Paper), Some(theme))
                if ![Theme::default(), Theme::Flat].contains(&theme) =>
            {
                Err(WrongUsage(format!(
                    "--palette paper is always flat, so it cannot be used with --theme {theme}"
                )))
            }
            _ => Ok(()),
        }
    }

    /// What they leave out stays as it is `stored`.
    pub fn over(&self, stored: Look) -> Look {
        Look {
            theme: self.theme.unwrap_or(stored.theme),
            palette: self.palette.unwrap_or(stored.palette),
            trails: self.trails || stored.trails,
            shapes: self.shapes || stored.shapes,
            calm: self.calm || stored.calm && !self.flicker,
            flicker: self.flicker || stored.flicker,
            reduced_motion: self.reduced_motion || stored.reduced_motion,
            ..stored
        }
    }
}
