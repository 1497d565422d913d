use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyboard_library::api::Position;
use engine_proto::uci::{Command, Reply, Score};

use super::{Exchange, Interpreter};
use crate::{Engine, Policy, Protocol};

fn interpreter(protocol: Protocol, game: &str) -> Interpreter {
    Interpreter::new(protocol, &Position::start(game).unwrap())
}

/// Plays out a script, in which `>` marks the referee's lines, and gives all that the interpreter sends on.
fn transcript(mut interpreter: Interpreter, script: &str) -> (Vec<String>, Vec<String>) {
    let (mut lines, mut replies) = (Vec::new(), Vec::new());
    for line in script.lines().map(str::trim) {
        let exchange = match line.strip_prefix("> ") {
            Some(command) => interpreter.tell(&command.parse().unwrap()),
            None if line == "(alarm)" => interpreter.ring(),
            None => interpreter.hear(line),
        };
        lines.extend(exchange.lines);
        replies.extend(exchange.replies.iter().map(Reply::to_string));
    }
    (lines, replies)
}

#[test]
fn usi_gets_its_own_clocks_and_gives_mates_in_moves() {
    let (lines, replies) = transcript(
        interpreter(Protocol::Usi, "shogi"),
        "> uci
        usiok
        > setoption name UCI_Variant value shogi
        > setoption name Hash value 8
        > position startpos moves c3c4
        > go wtime 1000 btime 2000 winc 1 binc 2
        info depth 3 score mate 5 pv 3c3d 8h2b+ nonsense
        bestmove 3c3d ponder 8h2b+
        > go movetime 50
        bestmove g7g6
        bestmove win",
    );
    let position = "position startpos moves 7g7f";
    let (timed, fixed) = ("go btime 999 wtime 1998 binc 1 winc 2", "go btime 0 wtime 0 byoyomi 50");
    assert_eq!(lines, ["usi", "setoption name USI_Hash value 8", position, timed, position, fixed]);
    let (info, best) = ("info depth 3 score mate 3 pv g7g6 b2h8+", "bestmove g7g6 ponder b2h8+");
    assert_eq!(replies[3..], ["uciok", info, best, "bestmove usi:g7g6", "bestmove win"]);
}

#[test]
fn ucci_gets_seconds_unless_it_offers_milliseconds() {
    for (offer, go) in [
        ("a banner", "go time 2 increment 0 opptime 1 oppincrement 0"),
        (
            "option usemillisec type check default false",
            "go time 2500 increment 0 opptime 1000 oppincrement 0",
        ),
    ] {
        let script = "ucciok
            > position startpos moves h3e3
            > go wtime 1000 btime 2500
            info time 7 nodes 90
            info depth 2 score -9996 pv h9g7
            bestmove h9g7 resign";
        let (lines, replies) =
            transcript(interpreter(Protocol::Ucci, "xiangqi"), &format!("{offer}\n{script}"));
        assert!(lines[lines.len() - 2].ends_with(" w - - 0 1 moves h2e2") && lines[lines.len() - 1] == go);
        let info = "info depth 2 score mate -2 nodes 90 time 7 pv h10g8";
        assert_eq!(replies[replies.len() - 2..], [info, "bestmove resign"]);
    }
}

#[test]
fn an_old_xboard_engine_gets_edit_and_may_answer_in_algebraic_notation() {
    let (lines, replies) = transcript(
        interpreter(Protocol::XBoard, "chess"),
        "feature san=1 done=1
        > isready
        1-0 {of the game before}
        (alarm)
        > position fen 4k3/8/8/8/8/8/8/4K2R b - - 0 1
        > go wtime 9000 btime 30500 movestogo 40
        Illegal move: otim 900
        2 -100003 5 99 1... Kd7 2. Rh7+
        1. ... Kd7
        > position fen 4k3/8/8/8/8/8/8/4K2R b - - 0 1 moves e8d7 h1h7
        > go wtime 9000 btime 30000 movestogo 39
        1/2-1/2 {Because}",
    );
    let expected = "rejected san,accepted done,new,force,easy,post,h2h4,edit,#,Ke1,Rh1,c,Ke8,.,\
                    level 40 0:30 0,time 3050,otim 900,go,force,h1h7,time 3000,otim 900,go";
    assert_eq!(lines.join(","), expected);
    let expected = "uciok,info string claim 1-0 {of the game before},readyok,\
                    info depth 2 score mate -3 nodes 99 time 50 pv e8d7 h1h7,bestmove e8d7,\
                    info string claim 1/2-1/2 {Because},bestmove (none)";
    assert_eq!(replies[1..].join(","), expected);
}

#[test]
fn each_protocol_gets_the_time_that_is_in_hand() {
    let (increment, byoyomi) =
        ("wtime 3000 btime 500 winc 2000", "wtime 1 btime 3000 binc 1000 byoyomi 2000");
    for (protocol, game, clocks, told) in [
        (Protocol::Usi, "shogi", increment, "go btime 1000 wtime 500 binc 2000 winc 0"),
        (Protocol::Usi, "shogi", byoyomi, "go btime 1 wtime 3000 byoyomi 2000"),
        (Protocol::Ucci, "xiangqi", byoyomi, "go time 2 movestogo 1 opptime 3 oppincrement 1"),
        (Protocol::XBoard, "chess", byoyomi, "st 2"),
    ] {
        let (lines, _) = transcript(interpreter(protocol, game), &format!("> go {clocks}"));
        assert!(lines.contains(&told.into()), "{lines:?}");
    }
}

#[test]
fn an_xboard_engine_is_awaited_only_if_it_has_sent_done_0() {
    let greetings = |script: &str| {
        let (_, replies) = transcript(interpreter(Protocol::XBoard, "chess"), &format!("> uci\n{script}"));
        replies.iter().filter(|reply| *reply == "uciok").count()
    };
    assert_eq!(["(alarm)", "feature ping=1\n(alarm)\nfeature done=1"].map(greetings), [1, 1]);
    assert_eq!(["feature done=0\n(alarm)", "feature done=0\n(alarm)\nfeature done=1"].map(greetings), [0, 1]);
}

/// This program's own engine, behind an interpreter.
struct Player {
    interpreter: Interpreter,
    engine: Engine,
    lines: Receiver<String>,
}

impl Player {
    fn new(protocol: Protocol, game: &str) -> Self {
        let (sender, lines) = channel();
        let engine =
            Engine::start(Policy::TRUSTING, std::sync::Arc::default(), move |line| sender.send(line).is_ok());
        Self { interpreter: interpreter(protocol, game), engine: engine.unwrap(), lines }
    }

    /// The replies to some commands, up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut pass_on = |exchange: Exchange| {
            assert!(self.engine.send(&exchange.lines.join("\n")));
            replies.extend(exchange.replies);
            replies.last().is_some_and(|reply: &Reply| reply.to_string().starts_with(last))
        };
        for command in commands.lines() {
            pass_on(self.interpreter.tell(&command.parse::<Command>().unwrap()));
        }
        while !pass_on(self.interpreter.hear(&self.lines.recv_timeout(Duration::from_secs(120)).unwrap())) {}
        replies
    }
}

/// A search to a depth repeats exactly, so a protocol that loses nothing gives UCI's very game.
#[test]
fn each_protocol_gives_the_same_game_as_uci() {
    let games = ["chess960", "shogi", "xiangqi", "janggi", "grand", "crazyhouse", "shatar"];
    let others = [(Protocol::Usi, "shogi"), (Protocol::Usi, "minishogi"), (Protocol::Ucci, "xiangqi")];
    for (protocol, game) in games.map(|game| (Protocol::XBoard, game)).into_iter().chain(others) {
        let mut players = [Protocol::Uci, protocol].map(|protocol| Player::new(protocol, game));
        for player in &mut players {
            player.ask("uci", "uciok");
            player.ask(&format!("setoption name UCI_Variant value {game}\nisready"), "readyok");
        }
        let (mut position, mut random) = (Position::start(game).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..40 {
            let chance = random.choice(position.legal_texts()).filter(|_| position.outcome().is_none());
            let Some((text, mv)) = chance else { break };
            // SFEN has no count of quiet moves, and the evaluation looks at it.
            let fen = position.fen();
            let fen = fen.rsplitn(3, ' ').last().unwrap();
            let script = format!("ucinewgame\nposition fen {fen} 0 1 moves {text}\ngo depth 2");
            position.play(mv).unwrap();
            if position.outcome().is_some() {
                break;
            }
            let [(best, score), other] = players.each_mut().map(|it| outcome(&it.ask(&script, "bestmove")));
            assert_eq!((&best, score), (&other.0, other.1), "{protocol} {script}");
            position.play_text(&best).unwrap();
        }
    }
}

fn outcome(replies: &[Reply]) -> (String, Option<Score>) {
    let Some(Reply::BestMove { best: Some(best), .. }) = replies.last() else { panic!("{replies:?}") };
    let score = |reply: &Reply| if let Reply::Info(info) = reply { info.score } else { None };
    (best.clone(), replies.iter().rev().find_map(score))
}
