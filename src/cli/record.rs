//! `uprising record`: a video, a picture or a sound, with no window.

use std::path::PathBuf;

use anyhow::ensure;

use super::{WorldArguments, WrongUsage, generations, interrupt, progress_bar, report_seed, tell};
use crate::{
    game::tides::Playthrough,
    history::{Recording, Shot},
    jobs::{Control, block_on},
    paint::{Layer, Look, Theme, Viewport},
    scenario::Scenario,
    sim::{BadValue, whole_number},
    sound::{Mix, SoundSet},
    video::{self, Clip, Container, Film, Stretch, Style},
};

const SPEED: f64 = 10.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many generations to record [default: all that a save or script holds]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations)]
    generations: Option<u64>,
    /// A name that ends in .mp4, .gif, .png (the last frame) or .wav (the sound alone), or a folder for numbered PNG frames
    #[arg(long, value_name = "F")]
    out: PathBuf,
    /// The size of a frame [default: 1920x1080; 640x640 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Viewport::parse_up_to(text, video::LONGEST_SIDE))]
    resolution: Option<Viewport>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30, allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=video::MAX_FPS))]
    fps: u32,
    /// Generations a second [default: the script's, or 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = speed)]
    speed: Option<f64>,
    /// The generation to start at [default: the file's; without -g, its first]
    #[arg(long, value_name = "G", allow_negative_numbers = true, value_parser = generations)]
    from: Option<u64>,
    /// What to show besides the cells, of: rings, pointer, counts, chart, captions. With no value, nothing
    #[arg(long, value_name = "LIST", value_delimiter = ',', num_args = 0..=1, default_value = "rings,pointer,counts,captions")]
    show: Vec<Layer>,
    /// Keep the live cells in view, whatever the script's camera does
    #[arg(long)]
    follow: bool,
    /// Give an MP4 the run's music and effects
    #[arg(long)]
    sound: bool,
    /// The instruments, of: chimes, wood, arcade. It implies --sound [default: chimes]
    #[arg(long, value_name = "NAME")]
    sound_set: Option<SoundSet>,
    #[command(flatten)]
    world: WorldArguments,
    #[command(flatten)]
    look: Look,
}

fn speed(text: &str) -> Result<f64, BadValue> {
    text.trim()
        .parse()
        .ok()
        .filter(|speed| (0.01..=1e9).contains(speed))
        .ok_or_else(|| BadValue::expected("a number from 0.01 to 1000000000"))
}

impl Arguments {
    fn viewport(&self, container: Container) -> Result<Viewport, WrongUsage> {
        let usual = match container {
            Container::Gif => Viewport {
                width: 640,
                height: 640,
            },
            _ => Viewport {
                width: 1920,
                height: 1080,
            },
        };
        let wanted = self.resolution.unwrap_or(usual);
        let viewport = container
            .viewport(wanted)
            .map_err(|why| WrongUsage(format!("--resolution: {why}")))?;
        if viewport != wanted {
            tell(format_args!(
                "H.264 needs even sides of 16 or more, so the video is {viewport}"
            ));
        }
        Ok(viewport)
    }

    fn mix(&self, container: Container) -> Result<Option<Mix>, WrongUsage> {
        let flag = match self.sound_set {
            Some(_) => "--sound-set",
            None if self.sound || container == Container::Wav => "--sound",
            None => return Ok(None),
        };
        if !container.can_hold_sound() {
            return Err(WrongUsage(format!(
                "{flag} needs an --out that ends in .mp4 or .wav: GIF and PNG hold no sound"
            )));
        }
        let usual = Mix::default();
        let set = self.sound_set.unwrap_or(usual.set);
        Ok(Some(Mix { set, ..usual }))
    }

    /// `now` is the generation that the file holds.
    fn stretch(
        &self,
        recording: &Recording,
        now: u64,
        container: Container,
    ) -> Result<Stretch, WrongUsage> {
        let first = recording.script.opening().generation;
        let from = match (self.from, self.generations) {
            (Some(from), _) => from,
            (None, Some(_)) => now,
            (None, None) => first,
        };
        if from < first {
            return Err(WrongUsage(format!(
                "invalid value '{from}' for '--from': the file begins at generation {first}"
            )));
        }
        let end = recording.end;
        let to = match self.generations {
            Some(count) => from + count,
            None if end > from || container == Container::Png => end.max(from),
            None => {
                let mut advice = "say how many generations to record, with -g".to_owned();
                if end > first {
                    advice = format!("the file ends at generation {end}: {advice}");
                }
                return Err(WrongUsage(advice));
            }
        };
        let speed = self.speed.or(recording.direction.speed).unwrap_or(SPEED);
        Ok(Stretch {
            from,
            to,
            speed,
            rest: 0.0,
        })
    }
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let path = &arguments.out;
    let container = Container::of(path).map_err(|why| WrongUsage::of_path("--out", path, why))?;
    arguments.world.check_apart("--out", path, None)?;
    if arguments.look.is_light() && ![Theme::default(), Theme::Flat].contains(&arguments.look.theme)
    {
        let why = format!(
            "--palette paper is always flat, so it cannot be used with --theme {}",
            arguments.look.theme
        );
        return Err(WrongUsage(why).into());
    }
    let mix = arguments.mix(container)?;
    let style = Style {
        viewport: arguments.viewport(container)?,
        fps: arguments.fps,
        look: arguments.look,
        layers: arguments.show.clone(),
    };
    let scenario = arguments.world.scenario()?;
    // Flags can have made another run of a game, which its raids would not fit.
    let game = Playthrough::of_scenario(&scenario).ok();
    let omens = game.as_ref().map(|game| game.omens().into());
    let Scenario {
        mut recording,
        drawn_seed,
        ..
    } = scenario;
    let replay = arguments.world.blame(recording.replay(0))?;
    let clip =
        Clip::Timeline(arguments.stretch(&recording, replay.world().generation(), container)?);
    if arguments.follow {
        recording.direction.shots = [(0, Shot::FOLLOW)].into();
    }
    report_seed(drawn_seed);

    let mut film = Film::new(replay, recording.direction, recording.series, clip, style)
        .strict()
        .with_omens(omens);
    if let Some(mix) = mix {
        film = film.with_sound(mix, game.map(|game| game.cues()).unwrap_or_default());
    }
    let bar = progress_bar(film.frames(), "frames");
    let control = Control::until(interrupt::catch());
    block_on(video::export(film, container, path, &control, |done| {
        bar.set_position(done)
    }))?;
    ensure!(
        !control.is_cancelled(),
        "interrupted; {} holds the first {} frames",
        path.display(),
        bar.position()
    );
    Ok(())
}
