//! H.264 in MP4. Samples go straight to the file; room for the index is kept at its start.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    num::NonZeroU32,
    path::Path,
};

use anyhow::{Context, ensure};
use shiguredo_mp4::{
    TrackKind,
    bitstream::h264::{
        H264NalUnitType, H264SampleEntryConfig, LengthSize, build_avc1_box_from_annexb,
        parse_annexb_nal_units,
    },
    boxes::SampleEntry,
    mux::{Mp4FileMuxer, Mp4FileMuxerOptions, Sample, estimate_maximum_moov_box_size},
};

use super::{
    Sink, Style,
    rate::{self, Encoded, RateControl},
    yuv::Planes,
};
use crate::{paint::Frame, platform::files::Output};

/// Where the level lies in a sequence parameter set.
const LEVEL_BYTE: usize = 3;

pub struct Mp4 {
    rate: RateControl,
    muxer: Mp4FileMuxer,
    output: Output,
    /// The output's own file or, for a pipe or a device, one that is copied to it at the end.
    file: File,
    fps: NonZeroU32,
    /// Until the first frame has described the stream.
    level: Option<u8>,
}

impl Mp4 {
    pub fn create(path: &Path, style: &Style, frames: u64) -> anyhow::Result<Self> {
        let fps = NonZeroU32::new(style.fps).context("a clip needs at least one frame a second")?;
        let muxer = Mp4FileMuxer::with_options(Mp4FileMuxerOptions {
            reserved_moov_box_size: estimate_maximum_moov_box_size(&[frames as usize]),
            ..Mp4FileMuxerOptions::default()
        })?;
        let mut output = Output::create(path)?;
        let mut file = match output.seekable() {
            Some(file) => file.try_clone()?,
            None => tempfile::tempfile()?,
        };
        file.write_all(muxer.initial_boxes_bytes())?;
        Ok(Self {
            rate: RateControl::new(style.viewport, style.fps, frames),
            muxer,
            output,
            file,
            fps,
            level: Some(rate::level(style.viewport, style.fps)),
        })
    }

    fn append(&mut self, frame: &Encoded) -> anyhow::Result<()> {
        // The parameter sets belong in the index, and each other unit follows its length.
        let mut data = Vec::with_capacity(frame.bytes.len());
        for unit in parse_annexb_nal_units(&frame.bytes)? {
            if !matches!(
                unit.nal_unit_type,
                H264NalUnitType::Sps | H264NalUnitType::Pps
            ) {
                data.extend((unit.data.len() as u32).to_be_bytes());
                data.extend(unit.data);
            }
        }
        ensure!(!data.is_empty(), "the encoder dropped a frame");
        let sample_entry = self
            .level
            .take()
            .map(|level| describe(frame, level))
            .transpose()?;
        let data_offset = self.file.stream_position()?;
        self.file.write_all(&data)?;
        Ok(self.muxer.append_sample(&Sample {
            track_kind: TrackKind::Video,
            sample_entry,
            keyframe: frame.is_keyframe,
            timescale: self.fps,
            duration: 1,
            composition_time_offset: None,
            data_offset,
            data_size: data.len(),
        })?)
    }
}

/// The encoder's own level takes no account of more than 60 frames a second, so it is replaced.
fn describe(first: &Encoded, level: u8) -> anyhow::Result<SampleEntry> {
    let config = H264SampleEntryConfig {
        length_size: LengthSize::FourBytes,
    };
    let mut entry = build_avc1_box_from_annexb(&first.bytes, &config)?;
    entry.avcc_box.avc_level_indication = level;
    for parameters in &mut entry.avcc_box.sps_list {
        parameters[LEVEL_BYTE] = level;
    }
    Ok(SampleEntry::Avc1(entry))
}

impl Sink for Mp4 {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()> {
        for encoded in self.rate.push(Planes::of(frame))? {
            self.append(&encoded)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> anyhow::Result<()> {
        for encoded in self.rate.flush()? {
            self.append(&encoded)?;
        }
        for (offset, bytes) in self.muxer.finalize()?.offset_and_bytes_pairs() {
            self.file.seek(SeekFrom::Start(offset))?;
            self.file.write_all(bytes)?;
        }
        if self.output.seekable().is_none() {
            self.file.rewind()?;
            io::copy(&mut self.file, &mut self.output)?;
        }
        drop(self.file);
        Ok(self.output.commit()?)
    }
}
