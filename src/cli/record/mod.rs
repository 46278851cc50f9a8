//! `uprising record`: a video, a picture or a sound, with no window.

mod templated;

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::{
    WorldArguments, WrongUsage, generations, interrupt, look::LookFlags, progress_bar, report_seed,
    tell, warn,
};
use crate::{
    export,
    game::saves,
    history::{
        ClipPlan, Comparison, DEFAULT_BUDGET, Direction, Fit, Length, MAX_FPS, MaxSize, Recording,
        Shot, Speed,
    },
    jobs::{Cancelled, Control, block_on},
    paint::{Layer, Viewport},
    platform::files,
    scenario::{self, Scenario},
    sim::{Rect, limits, whole_number},
    sound::{Mix, Music, SoundSet},
    stencil::{self, Logo},
    video::{self, Clip, Container, Film, Limit, Resolution, Site, Stretch, Style, Template},
};

const SPEED: f64 = 10.0;
const FPS: u32 = 30;
const LAYERS: [Layer; 4] = [Layer::Rings, Layer::Pointer, Layer::Counts, Layer::Captions];

#[derive(clap::Args)]
pub struct Arguments {
    /// How many generations to record [default: all that a save or script holds]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations)]
    generations: Option<u64>,
    /// A name that ends in .mp4, .gif, .png (the last frame) or .wav (the sound alone), or a folder for numbered PNG frames
    #[arg(long, value_name = "F")]
    out: PathBuf,
    /// Make a finished clip, with a question, an answer and sound, of: battle, reveal, comparison, loop, highlights
    #[arg(long, value_name = "NAME", conflicts_with_all = ["direct", "is_loop", "end_speed"])]
    template: Option<Template>,
    /// The words that a template opens with, in place of its own
    #[arg(
        long,
        value_name = "WORDS",
        requires = "template",
        allow_hyphen_values = true
    )]
    title: Option<String>,
    /// Play the run backwards
    #[arg(long, conflicts_with = "is_loop")]
    reverse: bool,
    /// A PNG or a JPEG to show in a corner
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
    /// A WAV or an MP3 to play under the effects, in place of the world's music. It implies --sound
    #[arg(long, value_name = "FILE")]
    music: Option<PathBuf>,
    /// Also write the run and its clip as a save, to edit in the studio
    #[arg(long, value_name = "F.toml")]
    save: Option<PathBuf>,
    /// The size of a frame [default: 1920x1080; 640x640 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Viewport::parse_up_to(text, video::LONGEST_SIDE))]
    resolution: Option<Viewport>,
    /// Frames a second [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| whole_number(text, 1..=MAX_FPS))]
    fps: Option<u32>,
    /// Generations a second [default: the script's, or 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// Speed up or slow down exponentially, to so many generations a second at the end
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["direct", "is_loop"])]
    end_speed: Option<Speed>,
    /// Start on these cells, and zoom exponentially to the usual view or to --zoom-to
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, conflicts_with_all = ["direct", "is_loop"])]
    zoom_from: Option<Rect>,
    /// Zoom exponentially, and end on these cells
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, conflicts_with_all = ["direct", "is_loop"])]
    zoom_to: Option<Rect>,
    /// Run as fast or as slowly as it takes to last this long
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    duration: Option<Length>,
    /// The generation to start at [default: the file's; without -g, its first]
    #[arg(long, value_name = "G", allow_negative_numbers = true, value_parser = generations)]
    from: Option<u64>,
    /// What to show besides the cells, of: rings, pointer, counts, chart, score, captions. With no value, nothing [default: all but chart and score]
    #[arg(long, value_name = "LIST", value_delimiter = ',', num_args = 0..=1)]
    show: Option<Vec<Layer>>,
    /// Let the board fill the frame, and cut off what does not fit
    #[arg(long)]
    fill: bool,
    /// Turn a wide board a quarter in an upright frame, and a tall one in a wide frame
    #[arg(long)]
    turn: bool,
    /// Frame the action, move in on strikes, slow for turning points and hurry through the rest
    #[arg(long, conflicts_with_all = ["follow", "is_loop"])]
    direct: bool,
    /// Show the same seed and actions side by side, under two to four values of: polarization, strength, density, rule, persuasion, tie, unpersuaded, edges, size or seed
    #[arg(long, value_name = "NAME=A,B")]
    compare: Option<Comparison>,
    /// Run until the world repeats, and record exactly one period
    #[arg(long = "loop", conflicts_with_all = ["compare", "duration", "follow"])]
    is_loop: bool,
    /// The shape and size that a site takes, of: youtube, shorts, tiktok, reels, instagram, x, bluesky, discord, github
    #[arg(long, value_name = "NAME")]
    site: Option<Site>,
    /// Keep an MP4 or a GIF within a size, such as 10MB. Without --resolution, the picture may shrink
    #[arg(long, value_name = "SIZE")]
    max_size: Option<MaxSize>,
    /// Keep the live cells in view, whatever the script's camera does
    #[arg(long)]
    follow: bool,
    /// Give an MP4 the run's music and effects
    #[arg(long)]
    sound: bool,
    /// Leave the sound out of a template's MP4
    #[arg(long, requires = "template", conflicts_with_all = ["sound", "sound_set", "music"])]
    silent: bool,
    /// The instruments, of: world, chimes, wood, arcade. It implies --sound [default: world, where each rule has its own]
    #[arg(long, value_name = "NAME")]
    sound_set: Option<SoundSet>,
    #[command(flatten)]
    world: WorldArguments,
    #[command(flatten)]
    look: LookFlags,
}

impl Arguments {
    /// Takes from a stored plan all that would keep a flag from doing what it says.
    fn drop_what_is_overruled(&self, plan: &mut ClipPlan) {
        let is_ramped = self.end_speed.is_some() || self.zoom_from.or(self.zoom_to).is_some();
        let sets_stretch = self.generations.or(self.from).is_some() || self.duration.is_some();
        if is_ramped
            || sets_stretch
            || self.direct
            || self.reverse
            || self.follow
            || self.compare.is_some()
        {
            plan.is_loop = false;
        }
        if self.is_loop {
            plan.compare = None;
            plan.is_reversed = false;
        }
        if self.speed.or(self.end_speed).is_some() {
            plan.duration = None;
        }
        if self.follow {
            plan.zoom_from = None;
            plan.zoom_to = None;
        }
    }

    /// A flag beats the site, and the site beats the file.
    fn apply(&self, direction: &mut Direction) {
        let plan = &mut direction.clip;
        if let Some(site) = self.site {
            site.apply(plan);
        }
        self.drop_what_is_overruled(plan);
        plan.speed = self.speed.or(plan.speed);
        plan.end_speed = self.end_speed.or(plan.end_speed);
        plan.zoom_from = self.zoom_from.or(plan.zoom_from);
        plan.zoom_to = self.zoom_to.or(plan.zoom_to);
        plan.duration = self.duration.or(plan.duration);
        plan.resolution = self.resolution.or(plan.resolution);
        plan.fps = self.fps.or(plan.fps);
        plan.show = self.show.clone().or(plan.show.take());
        plan.compare = self.compare.clone().or(plan.compare.take());
        plan.max_size = self.max_size.or(plan.max_size);
        plan.is_loop |= self.is_loop;
        plan.is_reversed |= self.reverse;
        plan.may_turn |= self.turn;
        if self.fill {
            plan.fit = Fit::Fill;
        }
        if self.follow {
            direction.shots = [(0, Shot::FOLLOW)].into();
        }
    }

    fn style(&self, plan: &ClipPlan, viewport: Viewport) -> Style {
        Style {
            viewport,
            fps: plan.fps.unwrap_or(FPS),
            look: self.look.over(plan.look.unwrap_or_default()),
            layers: plan.show.clone().unwrap_or(LAYERS.into()),
        }
    }

    fn limit(&self, plan: &ClipPlan, container: Container) -> Result<Option<Limit>, WrongUsage> {
        if !container.can_be_held_to_size() && self.max_size.is_some() {
            return Err(WrongUsage(
                "--max-size needs an --out that ends in .mp4 or .gif".to_owned(),
            ));
        }
        let resolution = if self.resolution.is_some() {
            Resolution::Fixed
        } else {
            Resolution::MayShrink
        };
        let size = plan.max_size.filter(|_| container.can_be_held_to_size());
        Ok(size.map(|size| Limit { size, resolution }))
    }

    fn viewport(plan: &ClipPlan, container: Container) -> Result<Viewport, WrongUsage> {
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
        let wanted = plan.resolution.unwrap_or(usual);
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
            None if self.music.is_some() => "--music",
            None if self.sound || container == Container::Wav => "--sound",
            None if self.template.is_some() && !self.silent && container.can_hold_sound() => {
                "--template"
            }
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
        let plan = &recording.direction.clip;
        let from = match (self.from, self.generations) {
            (Some(from), _) => from,
            (None, Some(_)) => now,
            (None, None) => plan.from.unwrap_or(first),
        };
        if from < first {
            return Err(WrongUsage(format!(
                "invalid value '{from}' for '--from': the file begins at generation {first}"
            )));
        }
        let speed = plan
            .speed
            .map(Speed::get)
            .or(recording.direction.speed)
            .unwrap_or(SPEED);
        let mut end = plan.to.unwrap_or(recording.end);
        // A world with no end of its own runs on for as long as the clip lasts.
        if end <= from
            && let Some(duration) = self.duration
        {
            end = from
                .saturating_add((speed * duration.get()).ceil() as u64)
                .min(limits::GENERATION);
        }
        let to = match self.generations {
            Some(count) => from + count,
            None if end > from || container == Container::Png || plan.is_loop => end.max(from),
            None => {
                let mut advice = "say how many generations to record, with -g".to_owned();
                if end > first {
                    advice = format!("the file ends at generation {end}: {advice}");
                }
                return Err(WrongUsage(advice));
            }
        };
        Ok(Stretch {
            from,
            to,
            speed,
            rest: plan.rest.get(),
        })
    }
}

fn read_input<T>(
    path: &Path,
    read: impl FnOnce(Vec<u8>) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    read(scenario::bytes_of(path)?).with_context(|| scenario::name_of(path))
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    let path = &arguments.out;
    let container = Container::of(path).map_err(|why| WrongUsage::of_path("--out", path, why))?;
    for input in [&arguments.music, &arguments.logo, &arguments.save, &None] {
        arguments
            .world
            .check_apart("--out", path, input.as_deref())?;
    }
    if let Some(save) = &arguments.save {
        arguments.world.check_apart("--save", save, None)?;
        if files::extension(save) != "toml" {
            return Err(
                WrongUsage::of_path("--save", save, "expected a name that ends in .toml").into(),
            );
        }
    }
    arguments.look.check()?;
    let mix = arguments.mix(container)?;
    let mut scenario = arguments.world.scenario()?;
    let direction = &mut scenario.recording.direction;
    if let Some(template) = arguments.template {
        template.clear(direction);
    }
    arguments.apply(direction);
    if let Some(logo) = &arguments.logo {
        direction.clip.logo = Some(read_input(logo, |bytes| {
            Logo::of(&stencil::read_picture(&bytes)?)
        })?);
    }
    let music = arguments
        .music
        .as_deref()
        .map(|path| read_input(path, Music::read))
        .transpose()?;
    let viewport = Arguments::viewport(&direction.clip, container)?;
    let limit = arguments.limit(&direction.clip, container)?;

    let control = Control::until(interrupt::catch());
    if let Some(template) = arguments.template {
        scenario = templated::make(template, scenario, arguments, viewport, &control)?;
    }
    let recording = &scenario.recording;
    // Going backwards, each frame is replayed from a keyframe.
    let budget = if recording.direction.clip.is_reversed {
        DEFAULT_BUDGET
    } else {
        0
    };
    let replay = arguments.world.blame(recording.replay(budget))?;
    let mut stretch = match arguments.template {
        Some(_) => Stretch::of_plan(&recording.direction.clip),
        None => arguments.stretch(recording, replay.world().generation(), container)?,
    };
    let style = arguments.style(&recording.direction.clip, viewport);
    if style
        .layers
        .iter()
        .any(|layer| matches!(layer, Layer::Captions | Layer::Score))
        && let Some(warning) = video::missing_letters(&recording.direction)
    {
        warn(warning);
    }
    report_seed(scenario.drawn_seed);

    let mut direction = recording.direction.clone();
    if arguments.direct {
        direction = block_on(video::direct(
            replay.clone(),
            direction,
            stretch,
            viewport,
            &control,
        ))?;
        stretch = stretch.as_planned(&direction.clip);
    }
    if let Some(path) = &arguments.save {
        save(scenario.clone(), &direction, stretch, &style, path)?;
    }
    let staging = saves::staging_of(&scenario);
    let mut film = Film::new(
        replay,
        direction,
        scenario.recording.series,
        Clip::Timeline(stretch),
        style,
    )
    .strict()
    .with_marker(staging.marker);
    if let Some(mix) = mix {
        film = film.with_sound(mix, staging.cues).with_music(music);
    }
    write(
        block_on(film.prepared(budget, &control))?,
        container,
        path,
        limit,
        &control,
    )
}

/// With every choice spelled out, so that the save gives the same frames.
fn save(
    mut scenario: Scenario,
    direction: &Direction,
    stretch: Stretch,
    style: &Style,
    path: &Path,
) -> anyhow::Result<()> {
    let clip = ClipPlan {
        from: Some(stretch.from),
        to: Some(stretch.to),
        speed: Some(Speed::clamped(stretch.speed)),
        resolution: Some(style.viewport),
        fps: Some(style.fps),
        show: Some(style.layers.clone()),
        look: Some(style.look),
        ..direction.clip.clone()
    };
    scenario.recording.direction = Direction {
        clip,
        ..direction.clone()
    };
    scenario.recording.end = scenario.recording.end.max(stretch.to);
    export::write_text(path, &scenario::to_toml(&scenario)?)
}

fn write(
    film: Film,
    container: Container,
    path: &Path,
    limit: Option<Limit>,
    control: &Control,
) -> anyhow::Result<()> {
    let bar = progress_bar(film.frames(), "frames");
    let written = video::export_within(film, container, path, limit, control, |done| {
        bar.set_position(done)
    });
    match block_on(written) {
        Err(error) if error.is::<Cancelled>() => {
            bail!("interrupted; {} is as it was", path.display())
        }
        written => written?.into_iter().for_each(warn),
    }
    ensure!(
        !control.is_cancelled(),
        "interrupted; {} holds the first {} frames",
        path.display(),
        bar.position()
    );
    Ok(())
}
