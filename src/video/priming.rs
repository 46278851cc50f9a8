//! Tells players to skip the silence that primes an AAC decoder. The muxer writes no edit list, so it is added here.

use anyhow::Context;
use shiguredo_mp4::{
    BoxHeader, BoxSize, BoxType, Decode, Encode, FixedPointNumber,
    boxes::{EdtsBox, ElstBox, ElstEntry, FreeBox, FtypBox, HdlrBox, MoovBox, TrakBox, UnknownBox},
    mux::FinalizedBoxes,
};

use super::aac::PRIMING;
use crate::sound::RATE;

/// The bytes that this adds to an index, at most.
pub const ROOM: usize = 160;

fn raw_box(name: [u8; 4], fields: &[&[u8]]) -> UnknownBox {
    let payload = fields.concat();
    let box_type = BoxType::Normal(name);
    UnknownBox {
        box_type,
        box_size: BoxSize::with_payload_size(box_type, payload.len() as u64),
        payload,
    }
}

/// Says that each packet needs the one before it. Without this, Apple's players skip the priming a second time.
fn roll_groups(packets: u32) -> [UnknownBox; 2] {
    let one = &1_u32.to_be_bytes();
    let distance = (-1_i16).to_be_bytes();
    let entry_length = (distance.len() as u32).to_be_bytes();
    [
        raw_box(
            *b"sgpd",
            &[&[1, 0, 0, 0], b"roll", &entry_length, one, &distance],
        ),
        raw_box(
            *b"sbgp",
            &[&[0; 4], b"roll", one, &packets.to_be_bytes(), one],
        ),
    ]
}

/// `ticks` is how many of the movie's make a second.
fn skip_priming(sound: &mut TrakBox, ticks: u64) {
    let heard = sound.mdia_box.mdhd_box.duration - PRIMING as u64;
    sound.tkhd_box.duration = heard * ticks / u64::from(RATE);
    let entry = ElstEntry {
        edit_duration: sound.tkhd_box.duration,
        media_time: PRIMING as i64,
        media_rate: FixedPointNumber::new(1, 0),
    };
    sound.edts_box = Some(EdtsBox {
        elst_box: Some(ElstBox {
            entries: vec![entry],
        }),
        unknown_boxes: Vec::new(),
    });
    let tables = &mut sound.mdia_box.minf_box.stbl_box;
    let packets = tables
        .stts_box
        .entries
        .iter()
        .map(|entry| entry.sample_count)
        .sum();
    tables.unknown_boxes.extend(roll_groups(packets));
}

/// All of the file before its samples. A silent film needs no change.
pub fn head_with_edit_list(boxes: &FinalizedBoxes) -> anyhow::Result<Option<Vec<u8>>> {
    let mut index: MoovBox = boxes.moov_box().clone();
    let is_sound =
        |track: &&mut TrakBox| track.mdia_box.hdlr_box.handler_type == HdlrBox::HANDLER_TYPE_SOUN;
    let Some(sound) = index.trak_boxes.iter_mut().find(is_sound) else {
        return Ok(None);
    };
    skip_priming(sound, index.mvhd_box.timescale.get().into());
    let durations = index.trak_boxes.iter().map(|track| track.tkhd_box.duration);
    index.mvhd_box.duration = durations.max().unwrap_or_default();

    let mut parts = boxes.offset_and_bytes_pairs();
    let (_, old) = parts
        .find(|&(offset, _)| offset == 0)
        .context("the file has no head")?;
    let (_, type_length) = FtypBox::decode(old)?;
    let mut head = [&old[..type_length], &index.encode_to_vec()?].concat();
    let spare = old.len().checked_sub(head.len() + BoxHeader::MIN_SIZE);
    let payload = vec![0; spare.context("the index has outgrown its room")?];
    head.extend(FreeBox { payload }.encode_to_vec()?);
    Ok(Some(head))
}
