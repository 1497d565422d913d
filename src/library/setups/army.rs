//! Draws an army at random, and arranges it so that its pieces protect each other.

use std::cmp::Reverse;

use anyboard_core::sort::sort_by_key;

use super::dice::Dice;
use super::formation::{Class, Formation, Places};

/// A small board runs out of the best set-ups. After so many failures in a row, the wings may differ, one more
/// piece may go unprotected, and the arrangement need not be the best of its army.
const FAILURES_FOR_UNLIKE_WINGS: u32 = 60;
const FAILURES_FOR_A_LOOSE_PIECE: u32 = 120;
const FAILURES_FOR_ANY_ORDER: u32 = 400;
/// One king in this many takes the corner, and one pawn in this many is a doggy.
const CORNER_ODDS: usize = 5;
const DOGGY_ODDS: usize = 3;

/// Places that get one kind: a single one, or twins.
type Post = Vec<usize>;

pub struct Army<'a> {
    formation: &'a Formation,
    /// By place.
    kinds: Vec<usize>,
}

impl<'a> Army<'a> {
    /// The kind on each place, unless the army that was drawn is unsound.
    pub fn draw(formation: &'a Formation, dice: &mut Dice, failures: u32) -> Option<Vec<usize>> {
        let king = formation.corner.filter(|_| dice.below(CORNER_ODDS) == 0).unwrap_or(formation.throne);
        let has_like_wings = king == formation.throne && failures < FAILURES_FOR_UNLIKE_WINGS;
        let (pawns, pieces): (Vec<_>, Vec<_>) = posts(formation, king, has_like_wings)
            .into_iter()
            .partition(|post| formation.places[post[0]].is_pawn);
        let kind_of = |class| formation.classes.iter().position(|&known| known == class);
        let mut army = Self { formation, kinds: vec![kind_of(Class::King)?; formation.places.len()] };
        army.draw_pieces(&pieces, dice)?;
        for post in &pawns {
            army.put(post, kind_of(if dice.below(DOGGY_ODDS) == 0 { Class::Doggy } else { Class::Pawn })?);
        }
        if 2 * army.count(Class::Doggy) > army.count(Class::Doggy) + army.count(Class::Pawn) {
            return None;
        }
        if failures < FAILURES_FOR_ANY_ORDER {
            // The strongest stay beside the king.
            let beside = pieces.first().map(|post| formation.distance(king, post[0]));
            let guard = pieces.iter().take_while(|post| Some(formation.distance(king, post[0])) == beside);
            let (guard, others) = pieces.split_at(guard.count());
            while [guard, others, &pawns].into_iter().any(|posts| army.improve(posts)) {}
        }
        let (Reverse(threats), Reverse(loose), _) = army.merit();
        (threats == 0 && loose <= failures / FAILURES_FOR_A_LOOSE_PIECE).then_some(army.kinds)
    }

    /// Gives each post a kind that the army has least of, the strongest to the first.
    fn draw_pieces(&mut self, posts: &[Post], dice: &mut Dice) -> Option<()> {
        let classes = &self.formation.classes;
        let (mut counts, mut drawn) = (vec![0; classes.len()], Vec::new());
        for (index, post) in posts.iter().enumerate() {
            let suits = |&kind: &usize| match classes[kind] {
                Class::Queen => counts[kind] == 0 && post.len() == 1 && posts[0].len() == 1,
                Class::Heavy => true,
                Class::Medium | Class::Light => index > 0,
                Class::King | Class::Doggy | Class::Pawn => false,
            };
            let suited: Vec<_> = (0..classes.len()).filter(suits).collect();
            let least = suited.iter().map(|&kind| counts[kind] / 2).min()?;
            let kind =
                dice.pick(&suited.into_iter().filter(|&kind| counts[kind] / 2 == least).collect::<Vec<_>>())?;
            counts[kind] += post.len();
            drawn.push((post.len(), kind));
        }
        sort_by_key(&mut drawn, |&(_, kind)| classes[kind]);
        let strongest = classes[drawn.first()?.1];
        for post in posts {
            let next = drawn.iter().position(|&(size, _)| size == post.len())?;
            self.put(post, drawn.remove(next).1);
        }
        (classes[self.kinds[posts[0][0]]] == strongest).then_some(())
    }

    fn put(&mut self, post: &Post, kind: usize) {
        for &place in post {
            self.kinds[place] = kind;
        }
    }

    fn count(&self, class: Class) -> usize {
        self.kinds.iter().filter(|&&kind| self.formation.classes[kind] == class).count()
    }

    /// Lets two posts change their pieces, if that makes for a better army.
    fn improve(&mut self, posts: &[Post]) -> bool {
        let before = self.merit();
        let mut pairs =
            posts.iter().enumerate().flat_map(|(index, a)| posts[..index].iter().map(move |b| (a, b)));
        pairs.any(|(a, b)| {
            let exchange = |kinds: &mut [usize]| a.iter().zip(b).for_each(|(&a, &b)| kinds.swap(a, b));
            exchange(&mut self.kinds);
            let is_better = a.len() == b.len() && self.merit() > before;
            if !is_better {
                exchange(&mut self.kinds);
            }
            is_better
        })
    }

    /// What counts, in order: the pieces and loose pieces that another army attacks at once, the loose pieces, and the
    /// times that one piece protects another.
    fn merit(&self) -> (Reverse<u32>, Reverse<u32>, u32) {
        let (mut protected, mut attacked, mut pawns, mut subjects): (Places, Places, Places, Places) =
            (0, 0, 0, 0);
        for (index, (place, &kind)) in self.formation.places.iter().zip(&self.kinds).enumerate() {
            protected |= place.protects[kind];
            attacked |= place.attacks[kind];
            pawns |= Places::from(place.is_pawn) << index;
            subjects |= Places::from(self.formation.classes[kind] != Class::King) << index;
        }
        let pieces = self.formation.places.iter().zip(&self.kinds);
        let bonds = pieces.map(|(place, &kind)| (place.protects[kind] & subjects).count_ones()).sum();
        let threats = attacked & !(pawns & protected);
        (Reverse(threats.count_ones()), Reverse((subjects & !protected).count_ones()), bonds)
    }
}

/// Every place but the king's, the nearest to it first.
fn posts(formation: &Formation, king: usize, has_like_wings: bool) -> Vec<Post> {
    let mut places: Vec<_> = (0..formation.places.len()).filter(|&place| place != king).collect();
    let twin = |place: usize| formation.places[place].twin.filter(|&twin| has_like_wings && twin != king);
    sort_by_key(&mut places, |&place| (formation.distance(king, place), twin(place).is_some()));
    let mut posts: Vec<Post> = Vec::new();
    for place in places {
        if !posts.iter().any(|post| post.contains(&place)) {
            posts.push([place].into_iter().chain(twin(place)).collect());
        }
    }
    posts
}
