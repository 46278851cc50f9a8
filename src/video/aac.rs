//! AAC-LC. The encoder takes only a whole sound, so it is given a few seconds at a time, with some to spare at each end.

use anyhow::Context;
use rusty_aac::{AacEncoder, AacEncoderConfig};
use shiguredo_mp4::{
    bitstream::aac::{
        AudioObjectType, AudioSpecificConfig, ChannelConfiguration, Mp4aSampleEntryConfig,
        SamplingFrequency, build_mp4a_box,
    },
    boxes::SampleEntry,
};

use crate::sound::{RATE, Stereo};

const BITS_A_SECOND: u32 = 192_000;
pub const SAMPLES_A_PACKET: usize = 1024;
/// The most that the standard allows a stereo packet.
const MAX_PACKET_BYTES: u32 = 1536;
const STRETCH: usize = 128 * SAMPLES_A_PACKET;
/// The encoder chooses a packet's window from its neighbours. With so many, it chooses as it would from the whole.
const MARGIN: usize = 6 * SAMPLES_A_PACKET;

pub struct Packet {
    pub bytes: Vec<u8>,
    /// Fewer than usual in the last.
    pub samples: usize,
}

#[derive(Default)]
pub struct Aac {
    samples: Vec<Stereo>,
    /// So many at the start have been encoded already, and are the next stretch's margin.
    done: usize,
}

impl Aac {
    pub fn push(&mut self, samples: &[Stereo]) -> anyhow::Result<Vec<Packet>> {
        self.samples.extend(samples);
        if self.samples.len() < self.done + STRETCH + MARGIN {
            return Ok(Vec::new());
        }
        let end = (self.samples.len() - MARGIN) / SAMPLES_A_PACKET * SAMPLES_A_PACKET;
        let packets = self.encode_up_to(end)?;
        self.samples.drain(..end - MARGIN);
        self.done = MARGIN;
        Ok(packets)
    }

    pub fn finish(self) -> anyhow::Result<Vec<Packet>> {
        self.encode_up_to(self.samples.len())
    }

    fn encode_up_to(&self, end: usize) -> anyhow::Result<Vec<Packet>> {
        let mut encoder = AacEncoder::new(AacEncoderConfig {
            bitrate_bps: BITS_A_SECOND,
            // Those are judged against the mean of all that it is given, which differs from stretch to stretch.
            relative_transients: false,
            ..AacEncoderConfig::default()
        });
        encoder.push_pcm(self.samples.as_flattened(), 2, RATE)?;
        encoder.finish();
        // The first packet only primes a decoder. Kept, it would put all the sound 21 ms behind the picture.
        let mut packets = std::iter::from_fn(|| encoder.next_packet().ok())
            .skip(1 + self.done / SAMPLES_A_PACKET);
        self.samples[self.done..end]
            .chunks(SAMPLES_A_PACKET)
            .map(|samples| {
                let packet = packets.next().context("the encoder dropped some sound")?;
                Ok(Packet {
                    bytes: packet.data,
                    samples: samples.len(),
                })
            })
            .collect()
    }
}

pub fn describe() -> anyhow::Result<SampleEntry> {
    let stream = AudioSpecificConfig {
        audio_object_type: AudioObjectType::AacLc,
        sampling_frequency: SamplingFrequency::from_hz(RATE)?,
        channel_configuration: ChannelConfiguration::Stereo,
    };
    let entry = Mp4aSampleEntryConfig {
        es_id: 2,
        buffer_size_db: MAX_PACKET_BYTES,
        max_bitrate: BITS_A_SECOND,
        avg_bitrate: 0,
    };
    Ok(SampleEntry::Mp4a(build_mp4a_box(&stream, &entry)?))
}
