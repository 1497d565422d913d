//! The page's own files, which are part of the binary.

use anyboard_core::assets::PAGE;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

pub async fn file(address: Uri) -> Response {
    let name =
        Some(address.path().trim_start_matches('/')).filter(|it| !it.is_empty()).unwrap_or("index.html");
    let Some(file) = PAGE.get_file(name) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => anyboard_site::SVG,
        _ => "text/plain",
    };
    ([(header::CONTENT_TYPE, media_type)], file.contents()).into_response()
}
