//! Looping GIFs. One palette, made from the painter's own colours, serves all frames, so nothing flickers.

use std::{
    io::{self, BufWriter},
    path::Path,
};

use anyhow::ensure;
use rustc_hash::FxHashMap;

use super::{Sink, Style};
use crate::{
    paint::{Colours, Frame, Rgb},
    platform::files::Output,
};

/// Players slow down any frame shorter than two hundredths of a second.
const MAX_FPS: u32 = 50;
/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;

fn palette(colours: Colours) -> Vec<Rgb> {
    let Colours {
        backdrop,
        gap,
        dead,
        blue,
        red,
        accent,
        ink,
        panel,
    } = colours;
    let mut palette = vec![backdrop, gap, panel];
    for blues in 0..=12u8 {
        palette.extend(
            (0..=12 - blues)
                .map(|reds| colours.cell(f32::from(blues) / 12.0, f32::from(reds) / 12.0)),
        );
    }
    for (from, to) in [
        (panel, ink),
        (dead, accent),
        (blue, accent),
        (red, accent),
        (blue, ink),
        (red, ink),
    ] {
        palette.extend((1..=16u8).map(|step| from.towards(to, f32::from(step) / 16.0)));
    }
    palette
}

pub struct Gif {
    encoder: gif::Encoder<BufWriter<Output>>,
    palette: Vec<Rgb>,
    nearest: FxHashMap<[u8; 4], u8>,
    shown: Vec<u8>,
    fps: u64,
    written: u64,
}

impl Gif {
    pub fn create(path: &Path, style: &Style) -> anyhow::Result<Self> {
        ensure!(
            style.fps <= MAX_FPS,
            "{} frames a second pass a GIF's limit of {MAX_FPS}",
            style.fps
        );
        let palette = palette(style.look.colours());
        let mut table: Vec<u8> = palette.iter().flat_map(|colour| colour.0).collect();
        table.resize(3 * 256, 0);
        let width = style.viewport.width.try_into()?;
        let height = style.viewport.height.try_into()?;
        let mut encoder =
            gif::Encoder::new(BufWriter::new(Output::create(path)?), width, height, &table)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            palette,
            nearest: FxHashMap::default(),
            shown: Vec::new(),
            fps: style.fps.into(),
            written: 0,
        })
    }

    fn index_of(&mut self, pixel: [u8; 4]) -> u8 {
        let distance = |colour: &Rgb| {
            colour
                .0
                .iter()
                .zip(pixel)
                .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum::<u32>()
        };
        let search = || {
            self.palette
                .iter()
                .zip(0..UNCHANGED)
                .min_by_key(|(colour, _)| distance(colour))
                .map_or(0, |(_, index)| index)
        };
        *self.nearest.entry(pixel).or_insert_with(search)
    }
}

impl Sink for Gif {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()> {
        let mut indexes = Vec::with_capacity(frame.pixels().len());
        for run in frame.pixels().chunk_by(|a, b| a == b) {
            indexes.resize(indexes.len() + run.len(), self.index_of(run[0]));
        }
        self.shown.resize(indexes.len(), UNCHANGED);
        let changes = indexes
            .iter()
            .zip(&self.shown)
            .map(|(&new, &old)| if new == old { UNCHANGED } else { new });
        // Delays are whole hundredths. Rounding the clock, not each delay, keeps the total right.
        let clock = |frames: u64| (100 * frames + self.fps / 2) / self.fps;
        self.encoder.write_frame(&gif::Frame {
            width: frame.viewport().width.try_into()?,
            height: frame.viewport().height.try_into()?,
            delay: (clock(self.written + 1) - clock(self.written)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.collect(),
            ..gif::Frame::default()
        })?;
        self.shown = indexes;
        self.written += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> anyhow::Result<()> {
        let buffered = self.encoder.into_inner()?;
        let output = buffered
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        Ok(output.commit()?)
    }
}
