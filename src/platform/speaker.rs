//! The machine's loudspeaker. Its library finds the system's sound server at run time, so the build needs none.

use std::{
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use maudio::{
    MaResult,
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::{Context, ContextBuilder, ThreadPriority},
    device::{
        Device,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};

use super::Connection;

/// The device holds three of these. Less would crackle on a busy machine, and more would trail the picture.
const PERIOD_MILLISECONDS: u32 = 20;
/// A device that asks for nothing for this long is gone, and so often another is looked for.
const PATIENCE: Duration = Duration::from_secs(3);
/// Each system has only some, and ALSA is tried after them. The library's own list ends with one that plays to
/// nowhere, and would never fail.
const BACKENDS: [Backend; 6] = [
    Backend::Wasapi,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
];

/// Fills a buffer with left and right samples.
type Source = dyn FnMut(&mut [[f32; 2]]) + Send;

/// It plays until it is dropped.
pub struct Speaker {
    _source: Arc<Mutex<Source>>,
    news: Mutex<Receiver<Connection>>,
    connection: Connection,
}

impl Speaker {
    /// Returns at once. `source` is called on the device's own thread, for `rate` samples a second.
    pub fn open(rate: u32, source: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Self {
        let source: Arc<Mutex<Source>> = Arc::new(Mutex::new(source));
        let (sender, news) = mpsc::channel();
        let keeper = Keeper {
            rate,
            source: Arc::downgrade(&source),
            news: sender,
        };
        // Opening and closing a device can take seconds, or hang with its server.
        thread::spawn(move || keeper.keep_playing());
        Self {
            _source: source,
            news: Mutex::new(news),
            connection: Connection::Opening,
        }
    }

    pub fn connection(&mut self) -> Connection {
        if let Ok(news) = self.news.get_mut() {
            self.connection = news.try_iter().last().unwrap_or(self.connection);
        }
        self.connection
    }
}

fn context_of(backends: &[Backend]) -> MaResult<Context> {
    ContextBuilder::new()
        .preferred_backends(backends.iter().copied())
        .thread_priority(ThreadPriority::Realtime)
        .build()
}

/// ALSA writes a page to standard error whenever it finds no device. The program's own messages wait meanwhile.
#[cfg(target_os = "linux")]
fn without_complaints<T>(work: impl FnOnce() -> T) -> T {
    use std::{fs::File, io, os::fd::AsFd};

    use rustix::stdio::dup2_stderr;

    let messages = io::stderr().lock();
    let nowhere = File::options().write(true).open("/dev/null");
    let (Ok(usual), Ok(nowhere)) = (messages.as_fd().try_clone_to_owned(), nowhere) else {
        return work();
    };
    dup2_stderr(nowhere).ok();
    let result = work();
    dup2_stderr(usual).ok();
    result
}

#[cfg(not(target_os = "linux"))]
fn without_complaints<T>(work: impl FnOnce() -> T) -> T {
    work()
}

struct Keeper {
    rate: u32,
    source: Weak<Mutex<Source>>,
    news: Sender<Connection>,
}

impl Keeper {
    fn is_wanted(&self) -> bool {
        self.source.strong_count() > 0
    }

    fn keep_playing(self) {
        // It is kept between tries, so that the library is not loaded anew every few seconds.
        let mut alsa = None;
        let mut silence = Connection::Missing;
        while self.is_wanted() {
            let was_fed = Arc::new(AtomicBool::new(true));
            let device = context_of(&BACKENDS)
                .and_then(|context| self.start(&context, was_fed.clone()))
                .or_else(|_| {
                    without_complaints(|| {
                        let context = alsa
                            .take()
                            .map_or_else(|| context_of(&[Backend::Alsa]), Ok)?;
                        self.start(alsa.insert(context), was_fed.clone())
                    })
                });
            if device.is_ok() {
                self.news.send(Connection::Playing).ok();
                silence = Connection::Lost;
                while self.is_wanted() && was_fed.swap(false, Relaxed) {
                    thread::sleep(PATIENCE);
                }
            }
            self.news.send(silence).ok();
            drop(device);
            thread::sleep(PATIENCE);
        }
    }

    fn start(&self, context: &Context, was_fed: Arc<AtomicBool>) -> MaResult<Device<f32>> {
        let source = self.source.clone();
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(context)
            .playback_channels(2)
            .sample_rate(SampleRate::try_from(self.rate)?)
            .period_size_millis(PERIOD_MILLISECONDS)
            .with_callback(move |_, samples| {
                was_fed.store(true, Relaxed);
                // Only this device's thread takes the lock, so it never waits.
                if let Some(source) = source.upgrade()
                    && let Ok(mut source) = source.lock()
                {
                    source(samples.as_chunks_mut().0);
                }
            })?;
        device.device_start()?;
        Ok(device)
    }
}
