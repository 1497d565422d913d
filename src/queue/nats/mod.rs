//! The queue on a NATS server: one `JetStream` stream, from which a message goes once it has been acknowledged.
//!
//! A worker acknowledges a job only after the server has its result, and the coordinator a result only after it has
//! been collected. So a job may be done twice but is never lost, and the coordinator drops the second result.

mod coordinator;
mod worker;

use std::fmt::Display;
use std::time::{Duration, Instant};

use async_nats::jetstream::context::GetStreamErrorKind;
use async_nats::jetstream::{self, Context, ErrorCode, stream};
use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tokio::runtime::Runtime;

pub use self::coordinator::coordinate;
pub use self::worker::work;
use super::{News, RunError, Server};

const VERSION: u32 = 1;
const WORKERS: &str = "workers";
const COORDINATOR: &str = "coordinator";
/// How long a request for messages waits, and so how soon a stop is noticed.
const POLL: Duration = Duration::from_millis(300);
/// How long the server may be away.
const MAX_OUTAGE: Duration = Duration::from_secs(300);

/// A job or a result.
#[derive(Serialize, Deserialize)]
struct Parcel {
    run: u64,
    number: u64,
    body: serde_json::Value,
}

/// The stream's description.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Label {
    version: u32,
    run: u64,
    /// The length of the briefing. Workers ask the coordinator for it, a part at a time.
    briefing: usize,
}

struct Link<'a> {
    server: &'a Server,
    /// Without any password.
    address: String,
    context: Context,
    news: News<'a>,
}

impl<'a> Link<'a> {
    fn open(server: &'a Server, news: News<'a>) -> Result<(Runtime, Self), RunError> {
        let addresses: Result<Vec<ServerAddr>, _> = server.url.split(',').map(str::parse).collect();
        let addresses = addresses.map_err(|cause| {
            RunError::Refused(format!("expected a URL such as nats://HOST:4222: {cause}"))
        })?;
        let first = &addresses[0];
        let address = format!("{}:{}", first.host(), first.port());
        let options = credentials(first)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime =
            runtime.map_err(|cause| RunError::Failed(format!("cannot use the network: {cause}")))?;
        let context = runtime.block_on(async {
            options.name("anyboard").ignore_discovered_servers().connect(addresses).await.map(jetstream::new)
        });
        let context = context.map_err(|cause| {
            RunError::Failed(format!("cannot connect to the NATS server at {address}: {cause}"))
        })?;
        let link = Self { server, address, context, news };
        if let Err(cause) = runtime.block_on(link.look()) {
            return Err(
                link.failed(format_args!("{cause}; start it with JetStream, as by `nats-server -js`"))
            );
        }
        Ok((runtime, link))
    }

    fn stream_name(&self) -> String {
        format!("anyboard-{}", self.server.queue)
    }

    fn subject(&self, end: impl Display) -> String {
        format!("anyboard.{}.{end}", self.server.queue)
    }

    /// The queue's stream and its label, if there is a run. An error is the server's.
    async fn look(&self) -> Result<Option<(stream::Stream, Option<Label>)>, String> {
        match self.context.get_stream(self.stream_name()).await {
            Ok(stream) => {
                let label = stream.cached_info().config.description.as_deref();
                let label = label.and_then(|label| serde_json::from_str(label).ok());
                Ok(Some((stream, label)))
            }
            Err(cause) => match cause.kind() {
                GetStreamErrorKind::JetStream(error) if error.error_code() == ErrorCode::STREAM_NOT_FOUND => {
                    Ok(None)
                }
                _ => Err(cause.to_string()),
            },
        }
    }

    /// Refuses what the server would close the connection for.
    fn pack(&self, parcel: &Parcel) -> Result<Vec<u8>, RunError> {
        let bytes = serde_json::to_vec(parcel).map_err(|cause| RunError::Failed(cause.to_string()))?;
        if bytes.len() + 256 > self.context.client().server_info().max_payload {
            return Err(self.failed(format_args!(
                "job {} needs a max_payload of over {} bytes",
                parcel.number,
                bytes.len()
            )));
        }
        Ok(bytes)
    }

    fn failed(&self, cause: impl Display) -> RunError {
        RunError::Failed(format!("the NATS server at {}: {cause}", self.address))
    }
}

/// Those of the URL come before those of the environment.
fn credentials(address: &ServerAddr) -> Result<ConnectOptions, RunError> {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let [user, password, token, file] =
        Server::SECRETS.map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    let (user, password) =
        (address.username().map(decoded).or(user), address.password().map(decoded).or(password));
    Ok(match (user, password, token, file) {
        (Some(user), Some(password), ..) => ConnectOptions::with_user_and_password(user, password),
        (None, Some(_), ..) => {
            return Err(RunError::Refused("a password needs a user: set NATS_USER".into()));
        }
        (Some(token), ..) | (_, _, Some(token), _) => ConnectOptions::with_token(token),
        (.., Some(file)) => std::fs::read_to_string(&file)
            .and_then(|text| ConnectOptions::with_credentials(&text))
            .map_err(|cause| RunError::bad_file(file.as_ref(), format_args!("NATS_CREDS: {cause}")))?,
        _ => ConnectOptions::new(),
    })
}

/// Since when the server has not answered.
#[derive(Default)]
struct Outage(Option<Instant>);

impl Outage {
    /// Takes the outcome of a request, and gives its answer if it had one. Only a long outage is an error.
    async fn note<T>(&mut self, link: &Link<'_>, outcome: Result<T, String>) -> Result<Option<T>, RunError> {
        match (outcome, self.0) {
            (Ok(answer), since) => {
                self.0 = None;
                if since.is_some() {
                    (link.news)("The NATS server answers again");
                }
                return Ok(Some(answer));
            }
            (Err(cause), Some(since)) if since.elapsed() > MAX_OUTAGE => return Err(link.failed(cause)),
            (Err(_), Some(_)) => {}
            (Err(cause), None) => {
                self.0 = Some(Instant::now());
                (link.news)(&format!("Waiting for {}", link.failed(cause)));
            }
        }
        tokio::time::sleep(POLL).await;
        Ok(None)
    }
}
