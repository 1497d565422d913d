//! A search's findings as protocol replies.

use anyboard_core::game::Move;
use anyboard_library::api::Position;
use anyboard_search::{Analysis, Event, Score};
use engine_proto::uci::{self, Info, Reply};

use super::Protocol;

/// The lead at which half of the games are won, and the spread of the logistic curve round it.
/// They are round figures, not fitted to games.
const HALF_WON: f64 = 150.0;
const SPREAD: f64 = 110.0;

/// Writes about searches of one position.
pub struct Reporter<'a> {
    pub position: &'a Position,
    pub protocol: Protocol,
    pub show_wdl: bool,
}

impl Reporter<'_> {
    pub fn moves(&self, line: &[Move]) -> Vec<String> {
        self.protocol.write_line(self.position, line)
    }

    pub fn event(&self, event: Event) -> Vec<Reply> {
        match event {
            Event::Iteration(analysis) => self.lines(analysis),
            Event::RootMove { depth, mv, number } => {
                let mut info = Info::default();
                info.depth = Some(depth);
                info.current_move = self.moves(&[mv]).pop();
                info.current_move_number = (self.protocol != Protocol::Usi).then_some(number as u32);
                vec![Reply::Info(info)]
            }
        }
    }

    pub fn lines(&self, analysis: &Analysis) -> Vec<Reply> {
        let replies = (1..).zip(&analysis.lines).map(|(number, line)| {
            let mut info = Info::default();
            info.depth = Some(line.depth);
            info.score = Some(match line.score {
                Score::Centipawns(score) => uci::Score::Centipawns(score),
                Score::Mate(moves) => uci::Score::Mate(moves),
            });
            info.seats.clone_from(&line.shares);
            if !line.moves.is_empty() {
                info.seldepth = Some(analysis.deepest_ply.max(line.moves.len() as u32));
                info.multipv = Some(number);
                info.wdl = self.show_wdl.then(|| win_draw_loss(line.score));
                info.nodes = Some(analysis.nodes);
                info.nps = Some(analysis.nodes_per_second());
                info.hashfull = Some(analysis.hashfull);
                info.tbhits =
                    Some(analysis.tablebase_hits).filter(|&hits| hits > 0 && self.protocol == Protocol::Uci);
                info.time = Some(analysis.time.as_millis() as u64);
                info.pv = self.moves(&line.moves);
            }
            Reply::Info(info)
        });
        replies.collect()
    }
}

/// The plies until a mate in so many moves, with the same sign.
pub fn mate_plies(moves: i32) -> i32 {
    moves.saturating_mul(2) - i32::from(moves > 0)
}

/// The reverse of [`mate_plies`].
pub fn mate_moves(plies: i32) -> i32 {
    plies / 2 + plies % 2
}

/// In thousandths.
fn win_draw_loss(score: Score) -> [u32; 3] {
    let wins = |lead: i32| (1000.0 / (1.0 + ((HALF_WON - f64::from(lead)) / SPREAD).exp())).round() as u32;
    match score {
        Score::Mate(1..) => [1000, 0, 0],
        Score::Mate(_) => [0, 0, 1000],
        Score::Centipawns(lead) => {
            [wins(lead), 1000_u32.saturating_sub(wins(lead) + wins(-lead)), wins(-lead)]
        }
    }
}

pub fn error(cause: impl std::fmt::Display) -> Reply {
    Reply::InfoString(format!("error {cause}"))
}

pub fn ignored(cause: impl std::fmt::Display) -> Reply {
    Reply::InfoString(format!("ignored: {cause}"))
}
