//! What is heard in a film.

use super::Film;
use crate::{jobs::Control, sound::Timed, video::soundtrack::Soundtrack};

/// A longer clip takes its loudness from so many.
const MEASURED_SECONDS: u64 = 120;
impl Film {
    /// To set its loudness, the film is first run through unseen.
    pub(in crate::video) async fn soundtrack(
        &self,
        control: &Control,
    ) -> anyhow::Result<Option<Soundtrack>> {
        let Some(listener) = &self.listener else {
            return Ok(None);
        };
        let make = || {
            Soundtrack::new(
                listener.mix,
                listener.music.clone(),
                self.style.fps,
                self.frames(),
            )
        };
        let Some(loudness) = self.direction.clip.loudness else {
            return Ok(Some(make()));
        };
        let mut unseen = self.retake(self.style.viewport);
        let mut heard = Vec::new();
        for index in -self.warm_up_frames()
            ..self
                .frames()
                .min(MEASURED_SECONDS * u64::from(self.style.fps)) as i64
        {
            unseen.pass(index, control).await?;
            heard.extend((index >= 0).then(|| unseen.take_sounds()));
        }
        Ok(Some(Soundtrack::levelled(make, &heard, loudness)))
    }

    /// What has been heard since this was last asked.
    pub(in crate::video) fn take_sounds(&mut self) -> Vec<Timed> {
        let listener = self.listener.as_mut();
        listener
            .map(|listener| std::mem::take(&mut listener.sounds))
            .unwrap_or_default()
    }

    pub(in crate::video) fn has_sound(&self) -> bool {
        self.listener.is_some()
    }
}
