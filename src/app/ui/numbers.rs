//! Fields for numbers, which read a comma as it was meant.

use bevy_egui::egui::{DragValue, Response, Ui, emath::Numeric};

use super::{form, widgets};
use crate::words::grouped;

/// A number that may be negative, with its thousands set apart.
pub fn with_sign(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(number.unsigned_abs()))
}

/// Whether the commas set thousands apart, as in `12,500`.
fn is_grouped(text: &str) -> bool {
    let whole_part = text.split('.').next().unwrap_or_default();
    let mut groups = whole_part.trim_start_matches('-').split(',');
    groups
        .next()
        .is_some_and(|first| !first.is_empty() && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
}

fn read_whole(text: &str) -> Option<f64> {
    let text = text.replace(' ', "");
    text.replace(',', if is_grouped(&text) { "" } else { "." })
        .parse()
        .ok()
}

/// Half the world writes a decimal comma, and its phones have no point on the keypad.
fn read_decimal(text: &str) -> Option<f64> {
    match text.matches([',', '.']).count() {
        1 => text.replace(' ', "").replace(',', ".").parse().ok(),
        _ => read_whole(text),
    }
}

pub fn whole<N: Numeric>(value: &mut N) -> DragValue<'_> {
    DragValue::new(value)
        .custom_formatter(|value, _| with_sign(value as i64))
        .custom_parser(read_whole)
}

pub fn decimal(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).custom_parser(read_decimal)
}

/// A drag changes a number under a mouse. A finger that starts on one is scrolling its card, and only a tap edits it.
pub fn add(ui: &mut Ui, field: DragValue<'_>) -> Response {
    if !form::has_finger(ui.ctx()) {
        return ui.add(field);
    }
    let response = ui.add(field.speed(0.0));
    widgets::scroll_with_drag(ui, &response);
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_is_a_decimal_mark_unless_it_sets_thousands_apart() {
        for (text, whole, decimal) in [
            ("0,1", 0.1, 0.1),
            ("0,125", 0.125, 0.125),
            (",5", 0.5, 0.5),
            ("2,5", 2.5, 2.5),
            ("-1,250", -1250.0, -1.25),
            ("1,250,000", 1_250_000.0, 1_250_000.0),
            ("1,250.5", 1250.5, 1250.5),
            ("1 250", 1250.0, 1250.0),
        ] {
            assert_eq!(
                (read_whole(text), read_decimal(text)),
                (Some(whole), Some(decimal)),
                "{text}"
            );
        }
        assert_eq!(read_decimal("1,2,3"), None);
    }
}
