//! H.264 and AAC in MP4. Samples go straight to the file; room for the index is kept at its start.

use std::{
    io::{Seek, SeekFrom, Write},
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
    Film,
    aac::{self, Aac, Packet},
    h264::{self, Encoded},
    priming,
    rate::RateControl,
    sink::{Closed, Picture, Sink, Supply},
    soundtrack,
};
use crate::{
    platform::files::Spool,
    sound::{self, Stereo},
};

/// Where the level lies in a sequence parameter set.
const LEVEL_BYTE: usize = 3;

const SOUND_RATE: NonZeroU32 = NonZeroU32::new(sound::RATE).unwrap();

pub struct Mp4 {
    rate: RateControl,
    muxer: Mp4FileMuxer,
    spool: Spool,
    fps: NonZeroU32,
    /// Until the first frame has described the stream.
    level: Option<u8>,
    aac: Option<Aac>,
    /// Sound follows each batch of pictures, so it lies near them in the file, and is the second stream.
    packets: Vec<Packet>,
}

impl Mp4 {
    pub fn create(path: &Path, film: &Film, quantiser: u8) -> anyhow::Result<Self> {
        let style = film.style();
        let frames = film.frames();
        let fps = NonZeroU32::new(style.fps).context("a clip needs at least one frame a second")?;
        let mut samples_by_stream = vec![frames as usize];
        if film.has_sound() {
            let samples = soundtrack::samples_in(frames, style.fps) as usize;
            samples_by_stream.push((aac::PRIMING + samples).div_ceil(aac::SAMPLES_A_PACKET));
        }
        let muxer = Mp4FileMuxer::with_options(Mp4FileMuxerOptions {
            reserved_moov_box_size: estimate_maximum_moov_box_size(&samples_by_stream)
                + priming::ROOM,
            ..Mp4FileMuxerOptions::default()
        })?;
        let mut spool = Spool::create(path)?;
        spool.file.write_all(muxer.initial_boxes_bytes())?;
        Ok(Self {
            rate: RateControl::new(style.viewport, style.fps, frames, quantiser)?,
            muxer,
            spool,
            fps,
            level: Some(h264::level(style.viewport, style.fps)),
            aac: film.has_sound().then(Aac::default),
            packets: Vec::new(),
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
        let data_offset = self.spool.file.stream_position()?;
        self.spool.file.write_all(&data)?;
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

    fn append_sound(&mut self) -> anyhow::Result<()> {
        for packet in self.packets.drain(..) {
            let data_offset = self.spool.file.stream_position()?;
            self.spool.file.write_all(&packet.bytes)?;
            self.muxer.append_sample(&Sample {
                track_kind: TrackKind::Audio,
                sample_entry: Some(aac::describe()?),
                keyframe: true,
                timescale: SOUND_RATE,
                duration: packet.samples as u32,
                composition_time_offset: None,
                data_offset,
                data_size: packet.bytes.len(),
            })?;
        }
        Ok(())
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
    fn push(&mut self, picture: Picture) -> anyhow::Result<()> {
        let batch = self.rate.push(picture.into_planes())?;
        for encoded in &batch {
            self.append(encoded)?;
        }
        if !batch.is_empty() {
            self.append_sound()?;
        }
        Ok(())
    }

    fn push_sound(&mut self, samples: &[Stereo]) -> anyhow::Result<()> {
        let aac = self.aac.as_mut().context("the film has no sound")?;
        self.packets.extend(aac.push(samples));
        Ok(())
    }

    fn is_behind(&mut self, supply: Supply) -> anyhow::Result<bool> {
        self.rate.is_behind(supply)
    }

    fn bytes(&mut self) -> u64 {
        self.spool.file.stream_position().unwrap_or(0)
    }

    fn close(mut self: Box<Self>) -> anyhow::Result<Option<Closed>> {
        for encoded in self.rate.flush()? {
            self.append(&encoded)?;
        }
        if let Some(aac) = self.aac.take() {
            self.packets.extend(aac.finish());
            self.append_sound()?;
        }
        let boxes = self.muxer.finalize()?;
        for (offset, bytes) in boxes.offset_and_bytes_pairs() {
            self.spool.file.seek(SeekFrom::Start(offset))?;
            self.spool.file.write_all(bytes)?;
        }
        if let Some(head) = priming::head_with_edit_list(boxes)? {
            self.spool.file.rewind()?;
            self.spool.file.write_all(&head)?;
        }
        let bytes = self.spool.file.seek(SeekFrom::End(0))?;
        Ok(Some(Closed {
            output: self.spool.into_output()?,
            bytes,
        }))
    }
}
