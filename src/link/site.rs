//! The address of the page that opens links.

use std::str::FromStr;

use super::Code;
use crate::sim::BadValue;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

impl Site {
    /// `homepage` in `Cargo.toml`, once that is set.
    pub fn published() -> Option<Self> {
        env!("CARGO_PKG_HOMEPAGE").parse().ok()
    }

    pub fn link_to(&self, code: &Code) -> String {
        format!("{}#{code}", self.0)
    }

    /// The address that opens on the built-in story.
    #[cfg(feature = "window")]
    pub fn link_to_story(&self) -> String {
        let joint = if self.0.contains('?') { '&' } else { '?' };
        format!("{}{joint}story", self.0)
    }

    /// The HTML that shows a run inside another page.
    #[cfg(feature = "window")]
    pub fn frame_for(&self, code: &Code) -> String {
        let joint = if self.0.contains('?') { '&' } else { '?' };
        let address = format!("{}{joint}embed#{code}", self.0);
        let source = address.replace('&', "&amp;").replace('"', "&quot;");
        format!(
            r#"<iframe src="{source}" width="640" height="480" style="border:0;max-width:100%" allow="fullscreen" title="Uprising"></iframe>"#
        )
    }
}

impl FromStr for Site {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        let page = text.split_once('#').map_or(text, |(page, _)| page);
        let is_web = page.split_once("://").is_some_and(|(scheme, rest)| {
            !rest.is_empty() && ["http", "https"].contains(&scheme.to_lowercase().as_str())
        });
        if !is_web || page.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
            return Err(BadValue::expected(
                "an address such as https://example.org/uprising/, with no spaces",
            ));
        }
        Ok(Self(page.to_owned()))
    }
}
