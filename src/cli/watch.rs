//! `uprising watch`: the board in a terminal, two pixels to a character.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    time::{Duration, Instant},
};

use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind},
    execute, queue,
    style::{Color, Colored, Colors, Print, ResetColor, SetColors},
    terminal,
};

use super::{WorldArguments, generations, interrupt, report_seed, run, terminal::FullScreen};
use crate::{
    history::Replay,
    paint::{Camera, Frame, Look, Pace, Painter, Rgb, Spot, Viewport},
    scenario::Scenario,
    sim::{Action, BadValue, Cells, Point, Revolution, Tally, World},
};

const PLAIN_FRAMES: u64 = 20;
/// The longest wait for a key, so that an interrupt is noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const DELAY: Duration = Duration::from_millis(200);
/// A terminal's pixels are too coarse for the gaps that the painter draws between larger cells.
const LARGEST_SCALE: f64 = 4.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many generations to show [default: no end; 20 when piped]
    #[arg(short, long, value_name = "N", allow_negative_numbers = true, value_parser = generations)]
    generations: Option<u64>,
    /// Seconds between generations [default: 0.2; none when piped]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = delay)]
    delay: Option<Duration>,
    #[command(flatten)]
    world: WorldArguments,
}

fn delay(text: &str) -> Result<Duration, BadValue> {
    match text.trim().parse() {
        Ok(seconds) if (0.0..=3600.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(BadValue::expected("seconds from 0 to 3600")),
    }
}

pub fn main(arguments: &Arguments) -> anyhow::Result<()> {
    show(
        &arguments.world,
        &arguments.world.scenario()?,
        arguments.generations,
        arguments.delay,
    )
}

pub fn show(
    flags: &WorldArguments,
    scenario: &Scenario,
    generations: Option<u64>,
    delay: Option<Duration>,
) -> anyhow::Result<()> {
    let mut replay = flags.blame(scenario.recording.replay(0))?;
    let mut out = BufWriter::with_capacity(1 << 18, io::stdout().lock());
    if io::stdout().is_terminal() {
        let last = generations.map(|count| replay.world().generation() + count);
        let screen = animate(&mut out, &mut replay, last, delay.unwrap_or(DELAY))?;
        screen.draw(&mut out, replay.world())?;
        writeln!(
            out,
            "{}, seed {}",
            status(replay.world()),
            replay.world().seed()
        )?;
        return Ok(out.flush()?);
    }
    report_seed(scenario.drawn_seed);
    let frames = generations.unwrap_or(PLAIN_FRAMES);
    for _ in 0..frames.max(1) {
        if frames > 0 {
            replay.step(Tally::Skip)?;
        }
        writeln!(out, "{}", status(replay.world()))?;
        run::write_board(&mut out, replay.world())?;
        writeln!(out)?;
        out.flush()?;
        std::thread::sleep(delay.unwrap_or_default());
    }
    Ok(())
}

fn status(world: &World) -> String {
    let census = world.census();
    format!(
        "generation {}: {} blue, {} red",
        world.generation(),
        census.blue,
        census.red
    )
}

/// Where the board lies in the terminal.
#[derive(Clone, Copy)]
struct Screen {
    viewport: Viewport,
    camera: Camera,
}

impl Screen {
    fn fitting(world: &World) -> Self {
        let (columns, rows) = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 2)
            .unwrap_or((80, 24));
        let mut viewport = Viewport {
            width: columns.into(),
            height: 2 * u32::from(rows - 2),
        };
        let mut camera = Camera::showing(world, viewport);
        if camera.scale >= 1.0 {
            camera.scale = camera.scale.floor().min(LARGEST_SCALE);
        }
        if let Some(area) = world.settings().area() {
            let pixels = |cells: i64| (cells as f64 * camera.scale).ceil() as u32;
            viewport = Viewport {
                width: pixels(area.width),
                height: pixels(area.height).next_multiple_of(2),
            };
        }
        Self { viewport, camera }
    }

    fn cell_at(self, column: u16, row: u16) -> Point {
        let pixel = Spot {
            x: f64::from(column) + 0.5,
            y: 2.0 * f64::from(row) + 0.5,
        };
        self.camera.to_world(pixel, self.viewport).cell()
    }

    fn draw(self, out: &mut impl Write, world: &World) -> io::Result<()> {
        let mut frame = Frame::new(self.viewport);
        let look = Look::flat();
        let width = self.viewport.width as usize;
        let mut painter = Painter::default();
        painter.read(world, self.camera, self.viewport, &look);
        painter.paint(&mut frame, self.camera, &look, Pace::INSTANT);
        let has_true_colour =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let colour = |Rgb([r, g, b])| {
            let step = |channel: u8| channel.saturating_sub(35) / 40;
            if has_true_colour {
                Color::Rgb { r, g, b }
            } else {
                Color::AnsiValue(16 + 36 * step(r) + 6 * step(g) + step(b))
            }
        };
        let is_lit = |pixel: Rgb| ![look.colours().dead, look.colours().backdrop].contains(&pixel);
        for lines in frame.pixels().chunks(2 * width) {
            let pairs: Vec<_> = lines[..width]
                .iter()
                .zip(&lines[width..])
                .map(|(&upper, &lower)| [upper, lower].map(Rgb::of_pixel))
                .collect();
            for alike in pairs.chunk_by(|a, b| a == b) {
                let [upper, lower] = alike[0];
                let glyph = if Colored::ansi_color_disabled_memoized() {
                    match (is_lit(upper), is_lit(lower)) {
                        (false, false) => " ",
                        (false, true) => "▄",
                        (true, false) => "▀",
                        (true, true) => "█",
                    }
                } else {
                    "▀"
                };
                queue!(
                    out,
                    SetColors(Colors::new(colour(upper), colour(lower))),
                    Print(glyph.repeat(alike.len()))
                )?;
            }
            queue!(out, ResetColor, Print("\r\n"))?;
        }
        Ok(())
    }
}

/// Puts the first revolution at `to`, or makes one there.
fn place_revolution(world: &World, to: Point) -> Action {
    let revolution = match world.revolutions().first() {
        Some(placed) => placed.revolution.at(to),
        None => Revolution::new(to, Revolution::USUAL_STRENGTH),
    };
    Action::Place {
        index: 0,
        revolution,
    }
}

fn animate(
    out: &mut impl Write,
    replay: &mut Replay,
    last: Option<u64>,
    delay: Duration,
) -> anyhow::Result<Screen> {
    let is_interrupted = interrupt::catch();
    let FullScreen(out) = &mut FullScreen::enter(out)?;
    let mut screen = Screen::fitting(replay.world());
    let mut paused = false;
    let mut is_stale = true;
    let mut due = Instant::now() + delay;
    while !is_interrupted() && Some(replay.world().generation()) != last {
        if is_stale {
            is_stale = false;
            queue!(out, cursor::MoveTo(0, 0))?;
            screen.draw(out, replay.world())?;
            let line = format!(
                "{} | click: revolution, space: pause, f: fit, q: quit",
                status(replay.world())
            );
            let columns =
                terminal::size().map_or(80, |(columns, _)| columns.saturating_sub(1).into());
            execute!(
                out,
                Print(line.chars().take(columns).collect::<String>()),
                terminal::Clear(terminal::ClearType::UntilNewLine)
            )?;
        }
        let mut steps = !paused && Instant::now() >= due;
        let timeout = if paused {
            POLL_INTERVAL
        } else {
            due.saturating_duration_since(Instant::now())
                .min(POLL_INTERVAL)
        };
        if event::poll(timeout)? {
            let mut refits = false;
            match event::read()? {
                Event::Key(key) if key.kind == KeyEventKind::Press => match key.code {
                    KeyCode::Char('q') | KeyCode::Esc => break,
                    KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
                    KeyCode::Char(' ') | KeyCode::Enter => paused = !paused,
                    KeyCode::Right => steps = true,
                    KeyCode::Char('f') => refits = true,
                    _ => {}
                },
                Event::Mouse(mouse) => {
                    if let MouseEventKind::Down(MouseButton::Left)
                    | MouseEventKind::Drag(MouseButton::Left) = mouse.kind
                    {
                        let to = screen.cell_at(mouse.column, mouse.row);
                        let is_drag = !paused && matches!(mouse.kind, MouseEventKind::Drag(_));
                        if is_drag && !replay.world().revolutions().is_empty() {
                            replay.act(Action::Drag { index: 0, to })?;
                        } else {
                            replay.act(place_revolution(replay.world(), to))?;
                        }
                    }
                }
                Event::Resize(..) => refits = true,
                _ => {}
            }
            if refits {
                queue!(out, terminal::Clear(terminal::ClearType::All))?;
                screen = Screen::fitting(replay.world());
                is_stale = true;
            }
        }
        if steps {
            replay.step(Tally::Skip)?;
            due = Instant::now() + delay;
            is_stale = true;
        }
    }
    Ok(screen)
}
