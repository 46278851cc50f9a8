//! The grounds that every world knows. Saves name them without their rules, so those never change.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Ground, GroundName};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuiltInGround {
    pub name: GroundName,
    pub description: String,
    pub ground: Ground,
}

/// In the palette's order.
pub static BUILT_IN_GROUNDS: LazyLock<Vec<BuiltInGround>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct List {
        grounds: Vec<BuiltInGround>,
    }
    let list: List = toml::from_str(include_str!("../../../assets/grounds.toml"))
        .expect("the tests read the built-in grounds");
    list.grounds
});

impl BuiltInGround {
    pub fn named(name: GroundName) -> Option<&'static Self> {
        BUILT_IN_GROUNDS.iter().find(|known| known.name == name)
    }
}
