//! Looping GIFs.

use std::{
    io::{self, BufWriter},
    path::Path,
};

use anyhow::ensure;

use super::{
    Film,
    gif_palette::GifPalette,
    sink::{Closed, Picture, Sink},
};
use crate::platform::files::Output;

/// Players slow down any frame shorter than two hundredths of a second.
const MAX_FPS: u32 = 50;
/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;

pub struct Gif {
    encoder: gif::Encoder<BufWriter<Output>>,
    palette: GifPalette,
    shown: Vec<u8>,
    fps: u64,
    /// It keeps so many frames a second, and the last.
    kept_fps: u64,
    frames: u64,
    pushed: u64,
    /// The frames whose time has been written.
    written: u64,
}

impl Gif {
    pub fn create(path: &Path, film: &Film, kept_fps: u32) -> anyhow::Result<Self> {
        let style = film.style();
        ensure!(
            style.fps <= MAX_FPS,
            "{} frames a second pass a GIF's limit of {MAX_FPS}",
            style.fps
        );
        let palette = GifPalette::new(&style.look);
        let mut table: Vec<u8> = palette.colours.iter().flat_map(|colour| colour.0).collect();
        table.resize(3 * 256, 0);
        let width = style.viewport.width.try_into()?;
        let height = style.viewport.height.try_into()?;
        let mut encoder =
            gif::Encoder::new(BufWriter::new(Output::create(path)?), width, height, &table)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            palette,

            shown: Vec::new(),
            fps: style.fps.into(),
            kept_fps: kept_fps.into(),
            frames: film.frames(),
            pushed: 0,
            written: 0,
        })
    }
}

impl Sink for Gif {
    fn push(&mut self, picture: Picture) -> anyhow::Result<()> {
        let frame = &picture.into_frame();
        self.pushed += 1;
        let kept_by = |frames: u64| frames * self.kept_fps / self.fps;
        if kept_by(self.pushed) == kept_by(self.written) && self.pushed < self.frames {
            return Ok(());
        }
        let indexes = self.palette.indexes(frame);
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
            delay: (clock(self.pushed) - clock(self.written)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.collect(),
            ..gif::Frame::default()
        })?;
        self.shown = indexes;
        self.written = self.pushed;
        Ok(())
    }

    fn bytes(&mut self) -> u64 {
        self.encoder.get_ref().get_ref().written()
    }

    fn close(self: Box<Self>) -> anyhow::Result<Option<Closed>> {
        let buffered = self.encoder.into_inner()?;
        let output = buffered
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        Ok(Some(Closed {
            bytes: output.written(),
            output,
        }))
    }
}
