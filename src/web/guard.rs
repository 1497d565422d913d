//! Keeps other sites out: any page that the user visits can make the browser call a port on loopback.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// With any port, so that a tunnel may lead here. Any other name could be a stranger's, pointed at loopback.
const HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match refusal(request.headers()) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(headers: &HeaderMap) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default().to_lowercase());
    let host = text("host").unwrap_or_default();
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |it| it.0);
    if !HOSTS.contains(&name) {
        return Some("anyboard answers only to the names 127.0.0.1 and localhost");
    }
    let is_foreign = text("origin").is_some_and(|origin| origin != format!("http://{host}"));
    // A link from elsewhere may lead here, but a picture or script elsewhere may load nothing.
    let is_embedded = matches!(text("sec-fetch-site").as_deref(), Some("cross-site" | "same-site"))
        && text("sec-fetch-dest").as_deref() != Some("document");
    (is_foreign || is_embedded).then_some("anyboard answers only to its own page")
}
