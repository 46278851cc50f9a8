//! The clock that measures work against a budget, and the calendar. The time of play is the engine's, which tests set
//! by hand.

#[cfg(not(browser))]
pub use std::time::Instant;

#[cfg(browser)]
pub use web_time::Instant;

/// The date in UTC.
pub fn today() -> jiff::civil::Date {
    jiff::tz::Offset::UTC
        .to_datetime(jiff::Timestamp::now())
        .date()
}
