//! AAC-LC, from `rusty_aac`'s transform and code books.
//!
//! Its own encoder spends as many bits on inaudible treble as on notes, which leaves pure tones only 15 dB above their
//! noise. Here each channel of a packet has one quantiser, so the bits go where the sound is.

use std::{f32::consts::PI, ops::Range};

use rusty_aac::encode::{BitWriter, FRAME_LEN, LONG_N, analyze_long, spectral_emit};
use shiguredo_mp4::{
    bitstream::aac::{
        AudioObjectType, AudioSpecificConfig, ChannelConfiguration, Mp4aSampleEntryConfig,
        SamplingFrequency, build_mp4a_box,
    },
    boxes::SampleEntry,
};

use crate::sound::{RATE, Stereo};

pub const SAMPLES_A_PACKET: usize = FRAME_LEN;
/// The silence before the sound. Apple's players skip this much whatever a file says (TN2258), so an edit list that
/// says the same keeps every player in time.
pub const PRIMING: usize = 2112;
const MAX_BITS_A_SECOND: u32 = 320_000;
const MAX_PACKET_BYTES: usize = MAX_BITS_A_SECOND as usize / 8 * SAMPLES_A_PACKET / RATE as usize;
/// Where the standard's bands begin at 48 kHz, up to 20 kHz.
const BAND_EDGES: [usize; 47] = [
    0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 48, 56, 64, 72, 80, 88, 96, 108, 120, 132, 144, 160,
    176, 196, 216, 240, 264, 292, 320, 352, 384, 416, 448, 480, 512, 544, 576, 608, 640, 672, 704,
    736, 768, 800, 832, 864,
];
/// A quantiser's step grows by 1.5 dB with each unit of gain, and is 1 at this.
const UNIT_GAIN: u32 = 100;
/// The step is so many times smaller than the strongest line.
const DEPTH: f32 = 4000.0;
/// Its noise is about that of 16-bit samples.
const FINEST_GAIN: u32 = 120;
/// The standard's, which rounds a little towards zero.
const ROUNDING: f32 = 0.4054;
const CHANNEL_PAIR: u32 = 1;
const END: u32 = 7;

pub struct Packet {
    pub bytes: Vec<u8>,
    /// Fewer than usual in the last.
    pub samples: usize,
}

pub struct Aac {
    /// From the start of the next packet.
    samples: Vec<Stereo>,
    window: Vec<f32>,
}

impl Default for Aac {
    fn default() -> Self {
        let sine = |index| (PI * (index as f32 + 0.5) / LONG_N as f32).sin();
        Self {
            samples: vec![[0.0; 2]; PRIMING],
            window: (0..LONG_N).map(sine).collect(),
        }
    }
}

impl Aac {
    pub fn push(&mut self, samples: &[Stereo]) -> Vec<Packet> {
        self.samples.extend(samples);
        std::iter::from_fn(|| (self.samples.len() >= LONG_N).then(|| self.next_packet())).collect()
    }

    pub fn finish(mut self) -> Vec<Packet> {
        std::iter::from_fn(|| (!self.samples.is_empty()).then(|| self.next_packet())).collect()
    }

    /// A packet overlaps the next.
    fn next_packet(&mut self) -> Packet {
        let spectra = [0, 1].map(|ear| {
            let sample = |index: usize| self.samples.get(index).map_or(0.0, |stereo| stereo[ear]);
            let [first, second] =
                [0, FRAME_LEN].map(|start| std::array::from_fn(|index| sample(start + index)));
            analyze_long(&first, &second, &self.window)
        });
        let mut coarsening = 0;
        let mut bytes = encode(&spectra, coarsening);
        while bytes.len() > MAX_PACKET_BYTES {
            coarsening += 2;
            bytes = encode(&spectra, coarsening);
        }
        let samples = self.samples.len().min(SAMPLES_A_PACKET);
        self.samples.drain(..samples);
        Packet { bytes, samples }
    }
}

fn encode(spectra: &[Vec<f32>; 2], coarsening: u32) -> Vec<u8> {
    let mut out = BitWriter::new();
    out.write(CHANNEL_PAIR, 3);
    // Its tag, and that the channels share no window.
    out.write(0, 5);
    for spectrum in spectra {
        let strongest = spectrum.iter().fold(0.0, |most, line| line.abs().max(most));
        let gain = (UNIT_GAIN as f32 + 4.0 * (strongest / DEPTH).log2()) as u32;
        write_channel(&mut out, spectrum, gain.max(FINEST_GAIN) + coarsening);
    }
    out.write(END, 3);
    out.into_bytes()
}

fn quantise(spectrum: &[f32], gain: u32) -> Vec<i32> {
    let step = ((gain - UNIT_GAIN) as f32 / 4.0).exp2();
    let quantise = |line: &f32| {
        let root = (line.abs() / step).sqrt();
        (root * root.sqrt() + ROUNDING).copysign(*line) as i32
    };
    spectrum.iter().map(quantise).collect()
}

struct Band {
    lines: Range<usize>,
    /// The standard's number for it. With 0, the band is silent.
    book: usize,
}

impl Band {
    fn new(lines: Range<usize>, values: &[i32]) -> Self {
        let largest = values[lines.clone()]
            .iter()
            .map(|value| value.unsigned_abs())
            .max();
        let book = match largest.unwrap_or(0) {
            0 => 0,
            1 => 1,
            2 => 4,
            3..=4 => 6,
            5..=7 => 8,
            8..=12 => 10,
            _ => 11,
        };
        Self { lines, book }
    }

    fn values_a_code(&self) -> usize {
        if self.book <= 4 { 4 } else { 2 }
    }
}

/// ISO/IEC 14496-3's `individual_channel_stream`.
fn write_channel(out: &mut BitWriter, spectrum: &[f32], gain: u32) {
    const LONGER_SECTION: usize = 31;
    let values = quantise(spectrum, gain);
    let bands: Vec<_> = BAND_EDGES
        .windows(2)
        .map(|edges| Band::new(edges[0]..edges[1], &values))
        .collect();
    out.write(gain, 8);
    // One long sine window.
    out.write(0, 4);
    out.write(bands.len() as u32, 6);
    // No prediction.
    out.write(0, 1);
    for section in bands.chunk_by(|one, next| one.book == next.book) {
        out.write(section[0].book as u32, 4);
        for _ in 0..section.len() / LONGER_SECTION {
            out.write(LONGER_SECTION as u32, 5);
        }
        out.write((section.len() % LONGER_SECTION) as u32, 5);
    }
    let sounding = || bands.iter().filter(|band| band.book != 0);
    // Each has the same gain as the one before.
    sounding().for_each(|_| out.write(0, 1));
    // No pulses, noise shaping or gain control.
    out.write(0, 3);
    for band in sounding() {
        for values in values[band.lines.clone()].chunks(band.values_a_code()) {
            spectral_emit(band.book, values, out);
        }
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
        buffer_size_db: MAX_PACKET_BYTES as u32,
        max_bitrate: MAX_BITS_A_SECOND,
        avg_bitrate: 0,
    };
    Ok(SampleEntry::Mp4a(build_mp4a_box(&stream, &entry)?))
}
