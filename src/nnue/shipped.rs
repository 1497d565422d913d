//! The nets that are built in, and the choice between them and a user's own.

use std::path::Path;
use std::sync::Arc;

use anyboard_core::assets::net_file;
use anyboard_core::error::Error;
use anyboard_core::game::{Description, FeatureShape};

use super::Net;

/// The net that `make EVALFILE=…` builds in, which comes before the one that ships for its game.
const EVAL_FILE: &str = "EVALFILE";

#[derive(Clone, Debug, Default)]
pub enum Choice {
    /// The net that ships for the game, or else the general one.
    #[default]
    Shipped,
    /// The general net, even where a game has its own.
    General,
    /// The game's own evaluation alone.
    None,
    /// This net in its game, and the shipped ones in others.
    Own(Arc<Net>),
}

impl Choice {
    /// As `EvalFile` gives it: nothing, `general`, `none`, or a file.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(match text {
            "" => Self::Shipped,
            _ if text.eq_ignore_ascii_case("general") => Self::General,
            _ if text.eq_ignore_ascii_case("none") => Self::None,
            _ => Self::Own(Arc::new(Net::open(Path::new(text))?)),
        })
    }

    /// Fails if the user's net is for another game.
    pub fn check(&self, game: &Description, feature_shape: Option<FeatureShape>) -> Result<(), Error> {
        match self {
            Self::Own(net) if !feature_shape.is_some_and(|feature_shape| net.is_for(game, feature_shape)) => {
                let other = if net.game == game.name { "other rules of " } else { "" };
                let its_game = anyboard_core::error::quoted(&net.game);
                Err(Error::Net(format!(
                    "the net was trained for {other}{its_game}, so {} cannot use it",
                    game.name
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn for_game(&self, game: &Description, feature_shape: FeatureShape) -> Option<Arc<Net>> {
        match self {
            Self::General | Self::None => None,
            Self::Own(net) if net.is_for(game, feature_shape) => Some(net.clone()),
            _ => {
                let files = [EVAL_FILE, &file_name(game)].map(net_file).into_iter().flatten();
                let mut nets = files.filter_map(|file| Net::from_bytes(file).ok());
                nets.find(|net| net.is_for(game, feature_shape)).map(Arc::new)
            }
        }
    }
}

impl Net {
    fn is_for(&self, game: &Description, feature_shape: FeatureShape) -> bool {
        self.identity == game.identity && self.layout.fits(game, feature_shape)
    }
}

/// Of the game's own net in `nets/`, if it has one.
pub fn file_name(game: &Description) -> String {
    format!("{}.net", game.name)
}
