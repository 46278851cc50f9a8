//! H.264 in MP4. Samples go straight to the file; room for the index is kept at its start.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    num::NonZeroU32,
    path::Path,
};

use anyhow::{Context, ensure};
use openh264::{
    OpenH264API,
    encoder::{
        BitRate, Complexity, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod,
        QpRange, RateControlMode, VuiConfig,
    },
    formats::YUVSlices,
};
use shiguredo_mp4::{
    TrackKind,
    bitstream::h264::{
        H264NalUnitType, H264SampleEntryConfig, LengthSize, build_avc1_box_from_annexb,
        parse_annexb_nal_units,
    },
    boxes::SampleEntry,
    mux::{Mp4FileMuxer, Mp4FileMuxerOptions, Sample, estimate_maximum_moov_box_size},
};

use super::{Sink, Style};
use crate::{paint::Frame, sim::Vectors, storage};

pub struct Mp4 {
    encoder: Encoder,
    muxer: Mp4FileMuxer,
    file: File,
    /// A pipe or device, which cannot seek. It gets a copy of `file` at the end.
    pipe: Option<File>,
    fps: NonZeroU32,
    planes: Planes,
    is_described: bool,
}

impl Mp4 {
    pub fn create(path: &Path, style: &Style, frames: u64) -> anyhow::Result<Self> {
        // This mode never skips a frame, and keeps to the fine quantisers that leave cell edges crisp.
        let config = EncoderConfig::new()
            .rate_control_mode(RateControlMode::Bufferbased)
            .bitrate(BitRate::from_bps(20_000_000))
            .qp(QpRange::new(20, 22))
            .complexity(Complexity::Low)
            .skip_frames(false)
            .scene_change_detect(false)
            .adaptive_quantization(false)
            .background_detection(false)
            .max_frame_rate(FrameRate::from_hz(style.fps as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(2 * style.fps))
            .vui(VuiConfig::bt709());
        let encoder = Encoder::with_api_config(OpenH264API::from_source(), config)?;
        let reserved_moov_box_size = estimate_maximum_moov_box_size(&[frames as usize]);
        let muxer = Mp4FileMuxer::with_options(Mp4FileMuxerOptions {
            reserved_moov_box_size,
            ..Mp4FileMuxerOptions::default()
        })?;
        let target = File::create(path)?;
        let (mut file, pipe) = if storage::is_special(path) {
            (tempfile::tempfile()?, Some(target))
        } else {
            (target, None)
        };
        file.write_all(muxer.initial_boxes_bytes())?;
        let fps = NonZeroU32::new(style.fps).context("a clip needs at least one frame a second")?;
        Ok(Self {
            encoder,
            muxer,
            file,
            pipe,
            fps,
            planes: Planes::default(),
            is_described: false,
        })
    }
}

impl Sink for Mp4 {
    fn push(&mut self, frame: &Frame) -> anyhow::Result<()> {
        let encoded = self.encoder.encode(&self.planes.of(frame))?;
        let (keyframe, annex_b) = (encoded.frame_type() == FrameType::IDR, encoded.to_vec());
        // The parameter sets belong in the index, and each other unit follows its length.
        let mut data = Vec::with_capacity(annex_b.len());
        for unit in parse_annexb_nal_units(&annex_b)? {
            if !matches!(
                unit.nal_unit_type,
                H264NalUnitType::Sps | H264NalUnitType::Pps
            ) {
                data.extend((unit.data.len() as u32).to_be_bytes());
                data.extend(unit.data);
            }
        }
        ensure!(!data.is_empty(), "the encoder dropped a frame");
        let describe = || {
            build_avc1_box_from_annexb(
                &annex_b,
                &H264SampleEntryConfig {
                    length_size: LengthSize::FourBytes,
                },
            )
        };
        let sample_entry = (!std::mem::replace(&mut self.is_described, true))
            .then(describe)
            .transpose()?
            .map(SampleEntry::Avc1);
        let data_offset = self.file.stream_position()?;
        self.file.write_all(&data)?;
        Ok(self.muxer.append_sample(&Sample {
            track_kind: TrackKind::Video,
            sample_entry,
            keyframe,
            timescale: self.fps,
            duration: 1,
            composition_time_offset: None,
            data_offset,
            data_size: data.len(),
        })?)
    }

    fn finish(mut self: Box<Self>) -> anyhow::Result<()> {
        for (offset, bytes) in self.muxer.finalize()?.offset_and_bytes_pairs() {
            self.file.seek(SeekFrom::Start(offset))?;
            self.file.write_all(bytes)?;
        }
        if let Some(mut pipe) = self.pipe {
            self.file.rewind()?;
            io::copy(&mut self.file, &mut pipe)?;
        }
        Ok(())
    }
}

/// A frame as limited-range BT.709, which is what the file is tagged as. The encoder's own conversion is BT.601.
#[derive(Default)]
struct Planes {
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
}

impl Planes {
    fn of(&mut self, frame: &Frame) -> YUVSlices<'_> {
        let (width, height) = (
            frame.viewport().width as usize,
            frame.viewport().height as usize,
        );
        self.luma.resize(width * height, 0);
        self.blue.resize(width * height / 4, 0);
        self.red.resize(width * height / 4, 0);
        Vectors::best().run(
            #[inline(always)]
            || self.convert(frame.pixels(), width),
        );
        YUVSlices::new(
            (&self.luma, &self.blue, &self.red),
            (width, height),
            (width, width / 2, width / 2),
        )
    }

    #[inline(always)]
    fn convert(&mut self, pixels: &[[u8; 4]], width: usize) {
        // Weights of red, green and blue, times 2^14.
        let weigh =
            |[r, g, b]: [i32; 3], [red, green, blue]: [i32; 3]| r * red + g * green + b * blue;
        let channels = |pixel: [u8; 4]| {
            [0, 8, 16].map(|shift| (u32::from_le_bytes(pixel) >> shift & 0xff) as i32)
        };
        for (luma, &pixel) in self.luma.iter_mut().zip(pixels) {
            *luma = (16 + ((weigh(channels(pixel), [2991, 10064, 1016]) + (1 << 13)) >> 14)) as u8;
        }
        let chroma = self
            .blue
            .chunks_mut(width / 2)
            .zip(self.red.chunks_mut(width / 2));
        for (lines, (blues, reds)) in pixels.chunks(2 * width).zip(chroma) {
            let (upper, lower) = (
                lines[..width].as_chunks::<2>().0,
                lines[width..].as_chunks::<2>().0,
            );
            for ((upper, lower), (blue, red)) in
                upper.iter().zip(lower).zip(blues.iter_mut().zip(reds))
            {
                let [a, b, c, d] = [
                    channels(upper[0]),
                    channels(upper[1]),
                    channels(lower[0]),
                    channels(lower[1]),
                ];
                let sum = std::array::from_fn(|channel| {
                    a[channel] + b[channel] + c[channel] + d[channel]
                });
                *blue = (128 + ((weigh(sum, [-1649, -5547, 7196]) + (1 << 15)) >> 16)) as u8;
                *red = (128 + ((weigh(sum, [7196, -6536, -660]) + (1 << 15)) >> 16)) as u8;
            }
        }
    }
}
