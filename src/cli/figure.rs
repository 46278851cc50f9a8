//! The flags that put words or a picture in a world.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;

use crate::{
    paint, scenario,
    scenario::Figure,
    sim::{GroundName, Probability},
    stencil,
    stencil::{Stencil, Tracing},
    words::quoted,
};

/// Words leave a margin, where a picture has its own.
const SHARE_FOR_WORDS: f64 = 0.94;

#[derive(clap::Args)]
#[command(next_help_heading = "Words and pictures")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("figure").args(["text", "picture"]))]
pub struct FigureArguments {
    /// Put these words in the middle of the world, as large as they fit
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// The same for a PNG or a JPEG
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    /// Lay them as this ground, and not as live cells; `uprising grounds` lists them
    #[arg(long, value_name = "GROUND", requires = "figure")]
    pub lay: Option<GroundName>,
    /// How far a part of the picture must stand out from its background, from 0 to 1 [default: 0.5]
    #[arg(
        long,
        value_name = "P",
        requires = "figure",
        allow_negative_numbers = true
    )]
    threshold: Option<Probability>,
    /// Take the background in place of what stands out
    #[arg(long, requires = "figure")]
    invert: bool,
    /// Show the picture's half tones as dots
    #[arg(long, requires = "picture")]
    dither: bool,
    /// Make the picture's warm colours red cells
    #[arg(long, requires = "picture")]
    two_sides: bool,
}

impl FigureArguments {
    pub fn is_given(&self) -> bool {
        self.text.is_some() || self.picture.is_some()
    }

    pub fn read(&self) -> anyhow::Result<Option<Figure>> {
        let (stencil, share) = match (&self.text, &self.picture) {
            (Some(words), _) => {
                let refusal = |why| {
                    super::WrongUsage(format!(
                        "invalid value {} for '--text': {why}",
                        quoted(words)
                    ))
                };
                (paint::lettering(words).map_err(refusal)?, SHARE_FOR_WORDS)
            }
            (None, Some(path)) => {
                let bitmap = stencil::read_picture(&scenario::bytes_of(path)?)
                    .with_context(|| scenario::name_of(path))?;
                (Stencil::of_picture(bitmap), 1.0)
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Figure {
            stencil: Arc::new(stencil),
            tracing: Tracing {
                threshold: self.threshold.unwrap_or(Tracing::default().threshold),
                inverts: self.invert,
                dithers: self.dither,
                takes_sides: self.two_sides,
            },
            share,
            ground: self.lay,
        }))
    }
}
