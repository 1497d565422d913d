//! Cats and mouse: the mouse makes for the rim, and all the cats step at once.

use super::grid::{EDGES, Leaps};
use super::text::turn_text;
use super::{FIRST, Grid, Held, Rules, SECOND, Seat, Spot, State, Token, Turn, at_most_one, crowd_tokens};

pub const MOST_CATS: usize = 3;
const USUAL_CATS: usize = 2;
const MOUSE: usize = 0;
const CAT: usize = 1;

pub struct CatsMouse(pub Grid);

impl CatsMouse {
    /// The game before anyone is placed. Against three cats the mouse has a head start.
    pub fn start_with(cats: usize) -> State {
        State { cats_in_hand: cats, has_head_start: cats == MOST_CATS, ..State::default() }
    }

    pub fn count_cats(state: &State) -> usize {
        state.cats_in_hand + state.crowd(SECOND).len()
    }

    pub fn steps(&self, from: Spot) -> Leaps {
        self.0.leaps(from, &EDGES)
    }

    pub fn is_rim(&self, cell: Spot) -> bool {
        self.steps(cell).len() < EDGES.len()
    }

    /// Whether one of so many cats may start on a cell that the mouse doesn't hold.
    pub fn may_place_cat(&self, cell: Spot, cats: usize) -> bool {
        cats == MOST_CATS || self.is_rim(cell)
    }

    fn mouse_turns(&self, state: &State, from: Spot) -> Vec<Turn> {
        let mut turns = Vec::new();
        for stop in self.steps(from) {
            let first = Turn::single(Some(from), stop);
            if state.has_head_start && !state.has(SECOND, stop) && !self.is_rim(stop) {
                turns.extend(self.steps(stop).iter().map(|&to| first.and(Some(stop), to)));
            } else {
                turns.push(first);
            }
        }
        turns
    }

    fn cat_turns(&self, state: &State, mouse: Spot) -> Vec<Turn> {
        let cats = state.crowd(SECOND).iter().map(|&cat| Some(cat));
        let mut turns = vec![Turn::default()];
        for from in cats.chain(std::iter::repeat_n(None, state.cats_in_hand)) {
            let is_open = |&cell: &Spot| cell != mouse && self.may_place_cat(cell, state.cats_in_hand);
            let cells =
                from.map_or_else(|| self.0.cells().filter(is_open).collect(), |it| self.steps(it).to_vec());
            let longer = turns.iter().flat_map(|turn| cells.iter().map(move |&to| turn.and(from, to)));
            // Cats are alike, so only one order of the legs counts.
            turns = longer.filter(|turn| turn.0.is_sorted()).collect();
        }
        turns
    }
}

impl Rules for CatsMouse {
    fn grid(&self) -> &Grid {
        &self.0
    }

    fn kinds(&self) -> &'static [(char, &'static str)] {
        &[('M', "mouse"), ('C', "cat")]
    }

    fn seat_names(&self) -> [&'static str; 2] {
        ["Mouse", "Cats"]
    }

    fn zones(&self) -> Vec<(&'static str, Vec<Spot>)> {
        vec![("rim", self.0.cells().filter(|&cell| self.is_rim(cell)).collect())]
    }

    fn start(&self) -> State {
        Self::start_with(USUAL_CATS)
    }

    fn turns(&self, state: &State) -> Vec<Turn> {
        match state.piece {
            None if state.cats_in_hand == 0 => Vec::new(),
            None => self.0.cells().filter(|&to| !self.is_rim(to)).map(|to| Turn::single(None, to)).collect(),
            Some(mouse) if state.has(SECOND, mouse) => Vec::new(),
            Some(mouse) if state.turn == SECOND => self.cat_turns(state, mouse),
            Some(mouse) if self.is_rim(mouse) => Vec::new(),
            Some(mouse) => self.mouse_turns(state, mouse),
        }
    }

    fn move_pieces(&self, state: &mut State, turn: &Turn) {
        if state.turn == SECOND {
            state.cats_in_hand = 0;
            state.crowds[1] = turn.0.iter().map(|leg| leg.to).collect();
            state.crowds[1].sort_unstable();
            return;
        }
        let has_spare_step =
            state.piece.is_some() && std::mem::take(&mut state.has_head_start) && turn.0.len() == 1;
        // A step to spare on the rim is the jump.
        state.piece = Some(turn.end()).filter(|&to| !has_spare_step || state.has(SECOND, to));
    }

    fn winner(&self, state: &State) -> (Seat, &'static str) {
        if state.piece.is_some_and(|mouse| state.has(SECOND, mouse)) {
            (SECOND, "eaten")
        } else {
            (FIRST, "escaped")
        }
    }

    fn tokens(&self, state: &State) -> Vec<Token> {
        let mouse = state.piece.map(|cell| Token { cell, seat: FIRST, kind: MOUSE });
        mouse.into_iter().chain(crowd_tokens(state, SECOND, CAT)).collect()
    }

    fn hands(&self, state: &State) -> Vec<Held> {
        let mouse = Held { seat: FIRST, kind: MOUSE, count: u32::from(state.piece.is_none()) };
        let cats = Held { seat: SECOND, kind: CAT, count: state.cats_in_hand as u32 };
        [mouse, cats].into_iter().filter(|held| held.count > 0 && cats.count > 0).collect()
    }

    fn reach(&self, kind: usize, from: Spot) -> Option<(Vec<Spot>, Vec<Spot>)> {
        Some((self.steps(from).to_vec(), if kind == CAT { self.steps(from).to_vec() } else { Vec::new() }))
    }

    fn state(&self, tokens: &[Token], hands: &[Held], turn: Seat) -> Result<State, String> {
        let mut state = State { turn, piece: at_most_one(tokens, MOUSE, "mouse")?, ..State::default() };
        state.crowds[1] = tokens.iter().filter(|token| token.kind == CAT).map(|token| token.cell).collect();
        state.crowds[1].sort_unstable();
        let held = hands.iter().filter(|held| held.kind == CAT).map(|held| held.count as usize).sum();
        state.cats_in_hand = match (state.crowd(SECOND).len(), held) {
            (0, 0) => USUAL_CATS,
            (0, _) | (_, 0) => held,
            _ => {
                return Err("the cats are placed together, but some are on the board and some in hand".into());
            }
        };
        if Self::count_cats(&state) > MOST_CATS {
            return Err(format!(
                "there are {} cats, but may be at most {MOST_CATS}",
                Self::count_cats(&state)
            ));
        }
        if state.cats_in_hand > 0 && state.piece.is_some() != (turn == SECOND) {
            return Err("the mouse is placed on its turn (w), and then the cats on theirs (b)".into());
        }
        Ok(state)
    }

    fn moving_kind(&self, state: &State) -> usize {
        state.turn.index()
    }

    fn allows_head_start(&self) -> bool {
        true
    }

    fn san(&self, state: &State, turn: &Turn) -> String {
        turn_text(self, state, turn)
    }
}
