//! Turns on H.264's arithmetic coding, which makes the same pictures 8 to 14% smaller. OpenH264 has it, but its Rust
//! settings have no word for it, so this is the package's only unsafe code.

use anyhow::ensure;
use openh264::encoder::Encoder;
use openh264_sys2::{ENCODER_OPTION_SVC_ENCODE_PARAM_EXT, PRO_MAIN, SEncParamExt};

use super::yuv::Planes;

/// The next frame is a keyframe. `sample` is of the film's size, and is left out of the stream.
#[expect(unsafe_code)]
pub fn turn_on(encoder: &mut Encoder, sample: &Planes) -> anyhow::Result<()> {
    // An encoder takes its settings at its first frame.
    encoder.encode(&sample.slices())?;
    let mut settings = SEncParamExt::default();
    // SAFETY: the option's value is one `SEncParamExt`, which the library fills in before it returns.
    let status = unsafe {
        let raw = encoder.raw_api();
        raw.get_option(
            ENCODER_OPTION_SVC_ENCODE_PARAM_EXT,
            (&raw mut settings).cast(),
        )
    };
    ensure!(status == 0, "the encoder does not tell its settings");
    settings.iEntropyCodingModeFlag = 1;
    settings.sSpatialLayers[0].uiProfileIdc = PRO_MAIN;
    // SAFETY: the library copies the value. The frame's size, which the wrapper relies on, stays the same.
    let status = unsafe {
        let raw = encoder.raw_api();
        raw.set_option(
            ENCODER_OPTION_SVC_ENCODE_PARAM_EXT,
            (&raw mut settings).cast(),
        )
    };
    ensure!(status == 0, "the encoder refuses arithmetic coding");
    encoder.force_intra_frame();
    Ok(())
}
