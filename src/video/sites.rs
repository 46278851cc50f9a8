//! What the usual sites take.

use super::Container;
use crate::{
    history::{ClipPlan, Fit, MaxSize},
    paint::Viewport,
    sim::named_values,
};

named_values! {
    pub enum Site {
        YouTube = "YouTube",
        Shorts = "Shorts",
        TikTok = "TikTok",
        Reels = "Reels",
        Instagram = "Instagram",
        X = "X",
        Bluesky = "Bluesky",
        Discord = "Discord",
        GitHub = "GitHub",
    }
}

impl Site {
    pub fn container(self) -> Container {
        // A README shows a GIF with no player.
        if self == Self::GitHub {
            Container::Gif
        } else {
            Container::Mp4
        }
    }

    pub fn viewport(self) -> Viewport {
        let [width, height] = match self {
            Self::YouTube | Self::X | Self::Bluesky => [1920, 1080],
            Self::Shorts | Self::TikTok | Self::Reels => [1080, 1920],
            Self::Instagram => [1080, 1080],
            Self::Discord => [1280, 720],
            Self::GitHub => [640, 360],
        };
        Viewport { width, height }
    }

    /// For an account that pays nothing. The others take more than a clip comes to.
    pub fn max_size(self) -> Option<MaxSize> {
        match self {
            Self::Discord | Self::GitHub => Some(MaxSize::megabytes(10)),
            Self::Bluesky => Some(MaxSize::megabytes(100)),
            Self::X => Some(MaxSize::megabytes(512)),
            _ => None,
        }
    }

    pub fn apply(self, plan: &mut ClipPlan) {
        let viewport = self.viewport();
        plan.resolution = Some(viewport);
        plan.max_size = self.max_size();
        plan.fps = Some(self.container().usual_fps());
        if viewport.height > viewport.width {
            plan.fit = Fit::Fill;
        }
    }
}
