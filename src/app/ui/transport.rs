//! Playing, pausing and speed: when the next generation is due.

/// What `+` and `-` step through. The last is as fast as possible.
pub const SPEEDS: [f64; 13] = [
    1.0,
    2.0,
    5.0,
    10.0,
    20.0,
    30.0,
    60.0,
    120.0,
    300.0,
    1000.0,
    3000.0,
    10_000.0,
    f64::INFINITY,
];
pub const USUAL_SPEED: f64 = 10.0;
/// A world that cannot keep up runs slower. It owes no more than this many seconds of generations.
const MAX_ARREARS: f64 = 0.1;

pub struct Transport {
    /// Generations a second.
    pub speed: f64,
    /// While the window is minimised, time stands still.
    pub is_unseen: bool,
    /// A game allows no generation now.
    pub is_held: bool,
    is_playing: bool,
    owed: f64,
    steps_asked: u32,
    /// Generations since `counted_from`, in seconds.
    counted: u64,
    counted_from: f64,
    rate: Option<f64>,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            speed: USUAL_SPEED,
            is_unseen: false,
            is_held: false,
            is_playing: true,
            owed: 0.0,
            steps_asked: 0,
            counted: 0,
            counted_from: 0.0,
            rate: None,
        }
    }
}

impl Transport {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn is_running(&self) -> bool {
        self.is_playing || self.steps_asked > 0
    }

    pub fn play(&mut self) {
        self.is_playing = true;
    }

    pub fn pause(&mut self) {
        (self.is_playing, self.owed, self.steps_asked) = (false, 0.0, 0);
    }

    pub fn toggle(&mut self) {
        if self.is_playing {
            self.pause()
        } else {
            self.play()
        }
    }

    pub fn step(&mut self) {
        (self.is_playing, self.owed) = (false, 0.0);
        self.steps_asked += 1;
    }

    /// The place of the speed in `SPEEDS`, or of the next one up.
    pub fn notch(&self) -> usize {
        SPEEDS.partition_point(|&speed| speed < self.speed)
    }

    pub fn set_notch(&mut self, notch: usize) {
        (self.speed, self.owed, self.rate) = (SPEEDS[notch.min(SPEEDS.len() - 1)], 0.0, None);
    }

    pub fn pass(&mut self, seconds: f64) {
        if self.is_playing && !self.is_unseen {
            self.owed = (self.owed + self.speed * seconds).min(1.0 + self.speed * MAX_ARREARS);
        }
    }

    pub fn take_due(&mut self) -> bool {
        if self.is_held {
            (self.owed, self.steps_asked) = (0.0, 0);
            return false;
        } else if self.steps_asked > 0 {
            self.steps_asked -= 1;
        } else if self.owed >= 1.0 && !self.is_unseen {
            self.owed -= 1.0;
        } else {
            return false;
        }
        true
    }

    /// How far the next generation has come, for smooth camera moves.
    pub fn part_of_generation(&self) -> f64 {
        self.owed.min(1.0)
    }

    pub fn count_generation(&mut self) {
        self.counted += 1;
    }

    pub fn measure_rate(&mut self, now: f64) {
        let seconds = now - self.counted_from;
        if !self.is_playing || seconds >= (20.0 / self.speed).max(1.0) {
            self.rate = self.is_playing.then(|| self.counted as f64 / seconds);
            (self.counted, self.counted_from) = (0, now);
        }
    }

    /// The generations a second that are really run, when that is clearly less than was asked.
    pub fn slower_rate(&self) -> Option<f64> {
        self.rate.filter(|&rate| rate < 0.85 * self.speed)
    }

    /// The speed that fades should suit.
    pub fn fade_speed(&self) -> f64 {
        if self.is_playing {
            self.slower_rate().unwrap_or(self.speed).clamp(1.0, 1e6)
        } else {
            USUAL_SPEED
        }
    }
}
