//! The stored games of one kind that are under way, however many windows are playing them.

use serde::{Deserialize, Serialize};

/// A game in brief, from which it can go on.
pub trait Resumable {
    /// Whether this is `other` itself, or what has since become of it.
    fn supersedes(&self, other: &Self) -> bool;
}

/// A window reads the file anew, calls `keep` or `forget` with its own game, and writes it back. So the games of other
/// windows stay, and a game that two windows have played on differently becomes two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished<T> {
    /// The one that was played last. Format 1 began with this key alone.
    unfinished: Option<T>,
    /// The oldest first.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<T>,
}

impl<T> Default for Unfinished<T> {
    fn default() -> Self {
        Self {
            unfinished: None,
            earlier: Vec::new(),
        }
    }
}

impl<T: Resumable> Unfinished<T> {
    /// The one that was played last comes first.
    pub fn games(&self) -> impl Iterator<Item = &T> {
        self.unfinished.iter().chain(self.earlier.iter().rev())
    }

    pub fn latest(&self) -> Option<&T> {
        self.games().next()
    }

    /// Stores a game as it stands, unless another window has taken it further.
    pub fn keep(&mut self, game: T) {
        self.forget(&game);
        if !self.games().any(|stored| stored.supersedes(&game)) {
            self.earlier.extend(self.unfinished.replace(game));
        }
    }

    /// Drops what was stored of a game that is over, or given up.
    pub fn forget(&mut self, game: &T) {
        self.earlier.extend(self.unfinished.take());
        self.earlier.retain(|stored| !game.supersedes(stored));
        self.unfinished = self.earlier.pop();
    }
}
