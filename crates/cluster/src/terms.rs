//! The rules and the evaluation of a job, in a form that can be sent.

use std::error::Error;
use std::sync::Arc;

use narabe_engine::{Evaluation, Weights};
use narabe_rules::{Opening, RuleSet};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Terms {
    rules: String,
    size: String,
    opening: String,
    is_bootstrap: bool,
    network: Option<Vec<u8>>,
}

impl Terms {
    pub(crate) fn new(rules: RuleSet, opening: Opening, evaluation: &Evaluation) -> Terms {
        Terms {
            rules: rules.to_string(),
            size: rules.size().to_string(),
            opening: opening.to_string(),
            is_bootstrap: matches!(evaluation, Evaluation::Bootstrap),
            network: match evaluation {
                Evaluation::Network(weights) => Some(weights.to_bytes()),
                _ => None,
            },
        }
    }

    pub(crate) fn read(self) -> Result<(RuleSet, Opening, Evaluation), Box<dyn Error>> {
        let evaluation = match self.network {
            Some(bytes) => Evaluation::Network(Arc::new(Weights::from_bytes(&bytes)?)),
            None if self.is_bootstrap => Evaluation::Bootstrap,
            None => Evaluation::Shipped,
        };
        let rules = self.rules.parse::<RuleSet>()?.with_size(self.size.parse()?)?;
        Ok((rules, self.opening.parse()?, evaluation))
    }
}
