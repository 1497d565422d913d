//! The server behind `anyboard serve`. It hands out the page, pictures and engine sessions, and keeps no game:
//! docs/guide/browser.md lists its addresses. `export` writes the same page for any other server.

mod export;
mod files;
mod guard;
mod socket;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use anyboard_core::error::Error;
use anyboard_engine::Policy;
pub use anyboard_site::Site;
use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

pub use self::export::export;

/// A page at a board has two: one to referee, and one to search.
const MAX_SESSIONS: usize = 32;
const MAX_BODY_BYTES: usize = 16 << 20;
/// For pictures and records.
const WORKERS: usize = 4;

struct Server {
    site: Site,
    policy: Policy,
    sessions: Arc<Semaphore>,
}

type State = axum::extract::State<Arc<Server>>;

/// Serves until the program ends.
pub fn serve(listener: TcpListener, site: Site, policy: Policy) -> io::Result<()> {
    let server = Server { site, policy, sessions: Arc::new(Semaphore::new(MAX_SESSIONS)) };
    let routes = Router::new()
        .route("/engine", get(socket::open))
        .route("/games.json", get(answer))
        .route("/games/{*rest}", get(answer).post(answer))
        .fallback(get(files::file))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(axum::middleware::from_fn(guard::admit))
        .with_state(Arc::new(server));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(WORKERS).enable_all().build()?;
    runtime.block_on(async {
        // Questions and answers are short, and each waits for the last.
        let listener =
            axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
                drop(stream.set_nodelay(true));
            });
        axum::serve(listener, routes).await
    })
}

/// Does slow work away from the thread that serves the sockets.
async fn answer(server: State, address: Uri, body: Bytes) -> Response {
    match tokio::task::spawn_blocking(move || server.site.answer(&address.path()[1..], &body)).await {
        Ok(Ok((media_type, text))) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        Ok(Err(cause @ Error::UnknownGame(_))) => (StatusCode::NOT_FOUND, cause.to_string()).into_response(),
        Ok(Err(cause)) => (StatusCode::BAD_REQUEST, cause.to_string()).into_response(),
        Err(cause) => (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response(),
    }
}
