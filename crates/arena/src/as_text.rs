//! The referee's types within a serialised [`Tournament`](crate::Tournament), as their text.

use narabe_rules::{Opening, Point, RuleSet, Size, parse_points};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) mod rules {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(rules: &RuleSet, to: S) -> Result<S::Ok, S::Error> {
        (rules.to_string(), rules.size().to_string()).serialize(to)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<RuleSet, D::Error> {
        let (name, size) = <(String, String)>::deserialize(from)?;
        let size: Size = size.parse().map_err(Error::custom)?;
        name.parse::<RuleSet>().and_then(|rules| rules.with_size(size)).map_err(Error::custom)
    }
}

pub(crate) mod opening {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(opening: &Opening, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(opening)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Opening, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

pub(crate) mod openings {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(all: &[Vec<Point>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(all.iter().map(|points| narabe_formats::opening::to_moves(points)))
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Vec<Vec<Point>>, D::Error> {
        let texts = Vec::<String>::deserialize(from)?;
        texts.iter().map(|text| parse_points(text).map_err(Error::custom)).collect()
    }
}
