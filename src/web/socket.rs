//! An engine session over a WebSocket. A message holds one or more whole lines of the protocol.

use std::time::Duration;

use anyboard_engine::Engine;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use engine_proto::MAX_LINE_BYTES;
use tokio::sync::mpsc;

use super::{MAX_SESSIONS, Server, State};

const MAX_MESSAGE_BYTES: usize = MAX_LINE_BYTES + 1024;
/// The replies that may wait for a slow page before its session is held up.
const BACKLOG: usize = 1024;
const FAREWELL: Duration = Duration::from_secs(10);

pub async fn open(server: State, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(|mut socket| async move {
        let (code, reason) = match relay(&server, &mut socket).await {
            Ok(()) => (close_code::NORMAL, String::new()),
            Err(reason) => (close_code::POLICY, reason),
        };
        drop(socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await);
        // To hang up on unread messages would reset the connection, and the page would never learn the reason.
        let farewell = async { while let Some(Ok(_)) = socket.recv().await {} };
        drop(tokio::time::timeout(FAREWELL, farewell).await);
    })
}

/// Passes lines both ways until either end leaves. The session, and any search, ends with it.
async fn relay(server: &Server, socket: &mut WebSocket) -> Result<(), String> {
    let permit = server.sessions.clone().try_acquire_owned();
    let permit = permit.map_err(|_| format!("all {MAX_SESSIONS} sessions are in use: close another tab"))?;
    let (sender, mut replies) = mpsc::channel(BACKLOG);
    let listen = move |line| {
        let _held_until_the_session_ends = &permit;
        sender.blocking_send(line).is_ok()
    };
    let engine = Engine::start(server.policy, server.site.catalogue().clone(), listen)
        .map_err(|_| "the machine has no room for another session")?;
    let mut lines = Vec::new();
    loop {
        tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) if engine.send(&text) => {}
                Some(Ok(Message::Text(_))) => return Err("too many commands are waiting".into()),
                Some(Ok(Message::Binary(_))) => return Err("a message must be text".into()),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_))) | None => return Ok(()),
                Some(Err(_)) => return Err(format!("a message must be UTF-8 of at most {MAX_MESSAGE_BYTES} bytes")),
            },
            count = replies.recv_many(&mut lines, BACKLOG) => {
                if count == 0 || socket.send(Message::text(lines.join("\n"))).await.is_err() {
                    return Ok(());
                }
                lines.clear();
            }
        }
    }
}
