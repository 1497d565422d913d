//! Resignations, flags and agreed draws. They stand in the move list, as throws do, so that a game replays exactly.

use super::{Description, Ending, Move, Seat};

/// No game gives a move all of these bits.
const MARK: u32 = 0xffff_ff00;
const DRAW_TEXT: &str = "draw:agreed";

/// Why a seat gives up the game.
///
/// ```
/// let mut position = anyboard::Position::start("chess")?;
/// position.play(position.forfeit(position.player(), anyboard::Forfeit::Time).unwrap())?;
/// assert_eq!(position.outcome().unwrap().reason, "time");
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Resignation,
    Time,
    /// An illegal move, or an engine's failure.
    Foul,
}

/// What bears on the result, but is no move on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Forfeit(Seat, Forfeit),
    /// Among all the seats that are still in.
    Draw,
}

impl Forfeit {
    const ALL: [Self; 3] = [Self::Resignation, Self::Time, Self::Foul];

    fn word(self) -> &'static str {
        ["resign", "time", "forfeit"][self as usize]
    }

    #[doc(hidden)]
    pub fn ending(self) -> Ending {
        [Ending::Resignation, Ending::Time, Ending::Forfeit][self as usize]
    }
}

impl Claim {
    /// The claim that a move stands for, if any.
    pub fn of(Move(bits): Move) -> Option<Self> {
        match bits.checked_sub(MARK)? as usize {
            0xff => Some(Self::Draw),
            code => Some(Self::Forfeit(Seat::new(code % 8), *Forfeit::ALL.get(code / 8)?)),
        }
    }

    /// As in `resign:w`, in every notation.
    pub fn text(self, description: &Description) -> String {
        match self {
            Self::Forfeit(seat, cause) => format!("{}:{}", cause.word(), description.seat(seat).letter),
            Self::Draw => DRAW_TEXT.into(),
        }
    }

    /// Nothing if the text is no claim, and the cause if it is one by no seat of the game.
    pub fn read(text: &str, description: &Description) -> Option<Result<Self, &'static str>> {
        if text == DRAW_TEXT {
            return Some(Ok(Self::Draw));
        }
        let (word, letter) = text.split_once(':')?;
        let cause = Forfeit::ALL.into_iter().find(|cause| cause.word() == word)?;
        let seat = description.seats.iter().position(|seat| letter.chars().eq([seat.letter]));
        Some(seat.map(|seat| Self::Forfeit(Seat::new(seat), cause)).ok_or("no seat has that letter"))
    }
}

impl From<Claim> for Move {
    fn from(claim: Claim) -> Self {
        Self(match claim {
            Claim::Forfeit(seat, cause) => MARK + 8 * cause as u32 + seat.index() as u32,
            Claim::Draw => MARK + 0xff,
        })
    }
}
