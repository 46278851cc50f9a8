//! `uprising record`: a video or a picture, with no window.

use std::path::PathBuf;

use anyhow::ensure;

use super::{WorldArguments, WrongUsage, generations, interrupt, progress_bar, report_seed, tell};
use crate::{
    history::Shot,
    paint::{Look, Viewport},
    scenario::Scenario,
    sim::{BadValue, whole_number},
    video::{self, Clip, Container, Film, Layer, Style},
};

const SPEED: f64 = 10.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many generations to record [default: all that a save or script holds]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations)]
    generations: Option<u64>,
    /// A name that ends in .mp4, .gif or .png (the last frame), or a folder for numbered PNG frames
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

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let path = &arguments.out;
    let container = Container::of(path).map_err(|why| WrongUsage::of_path("--out", path, why))?;
    arguments.world.check_apart("--out", path, None)?;
    let (width, height) = if container == Container::Gif {
        (640, 640)
    } else {
        (1920, 1080)
    };
    let wanted = arguments.resolution.unwrap_or(Viewport { width, height });
    let viewport = container
        .viewport(wanted)
        .map_err(|why| WrongUsage(format!("--resolution: {why}")))?;
    if viewport != wanted {
        tell(format_args!(
            "H.264 needs even sides of 16 or more, so the video is {viewport}"
        ));
    }

    let Scenario {
        mut recording,
        drawn_seed,
        ..
    } = arguments.world.scenario()?;
    let replay = arguments.world.blame(recording.replay(0))?;
    let first = recording.script.opening().generation;
    let from = arguments
        .from
        .unwrap_or(if arguments.generations.is_some() {
            replay.world().generation()
        } else {
            first
        });
    ensure!(
        from >= first,
        WrongUsage(format!(
            "invalid value '{from}' for '--from': the file begins at generation {first}"
        ))
    );
    let to = arguments
        .generations
        .map_or(recording.end.max(from), |count| from + count);
    let has_length = arguments.generations.is_some() || to > from || container == Container::Png;
    let ending = if recording.end > first {
        format!("the file ends at generation {}: ", recording.end)
    } else {
        String::new()
    };
    ensure!(
        has_length,
        WrongUsage(format!(
            "{ending}say how many generations to record, with -g"
        ))
    );
    if arguments.follow {
        recording.direction.shots = [(
            0,
            Shot {
                follow: true,
                ..Shot::default()
            },
        )]
        .into();
    }
    report_seed(drawn_seed);

    let clip = Clip::Timeline {
        from,
        to,
        speed: arguments
            .speed
            .or(recording.direction.speed)
            .unwrap_or(SPEED),
        rest: 0.0,
    };
    let style = Style {
        viewport,
        fps: arguments.fps,
        look: arguments.look,
        layers: arguments.show.clone(),
    };
    let film = Film::new(replay, recording.direction, recording.series, clip, style).strict();
    let (bar, is_interrupted) = (progress_bar(film.frames(), "frames"), interrupt::catch());
    video::export(film, container, path, |done| {
        bar.set_position(done);
        !is_interrupted()
    })?;
    ensure!(
        !is_interrupted(),
        "interrupted; {} holds the first {} frames",
        path.display(),
        bar.position()
    );
    Ok(())
}
