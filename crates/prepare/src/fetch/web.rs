use js_sys::{Reflect, Uint8Array};
use sprigg_diagnostic::Diagnostic;
use sprigg_pack::codes::CANNOT_FETCH;
use sprigg_source::{LimitExceeded, Limits};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReadableStreamDefaultReader, Response};

use super::Download;

pub(super) async fn download(
    url: &str,
    limits: &Limits,
    mut on_progress: impl FnMut(Download),
) -> Result<Vec<u8>, Diagnostic> {
    let refusal = |cause: String, advice: &str| {
        Diagnostic::new(CANNOT_FETCH, format!("cannot download the pack: {cause}"))
            .with_advice(advice)
            .in_file(url)
    };
    let failure = |error: JsValue| {
        let cause = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
        refusal(
            cause.unwrap_or_default(),
            "check the connection, and that the page comes from a server and not a disk",
        )
    };
    let page = web_sys::window()
        .ok_or_else(|| refusal("this is a worker".into(), "fetch it on the page's thread"))?;
    let response: Response =
        JsFuture::from(page.fetch_with_str(url)).await.map_err(failure)?.unchecked_into();
    if !response.ok() {
        let cause = format!("the server answers {} for {}", response.status(), response.url());
        return Err(refusal(cause, "bake it with `sprigg bake --small`, and put it there"));
    }
    let header = |name| response.headers().get(name).ok().flatten();
    // The length of a compressed answer is not that of the bytes that come.
    let total = header("content-length")
        .filter(|_| header("content-encoding").is_none())
        .and_then(|it| it.parse().ok());
    let (mut bytes, Some(body)) = (Vec::new(), response.body()) else { return Ok(Vec::new()) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    loop {
        let done = bytes.len() as u64;
        LimitExceeded::check(
            done.max(total.unwrap_or(0)),
            "bytes in a pack",
            "pack_bytes",
            limits.pack_bytes,
        )
        .map_err(|exceeded| Diagnostic::from(exceeded).in_file(url))?;
        on_progress(Download { done, total: total.filter(|&total| total >= done) });
        let next = JsFuture::from(reader.read()).await.map_err(failure)?;
        match Reflect::get(&next, &"value".into()).map_err(failure)?.dyn_into::<Uint8Array>() {
            Ok(piece) => bytes.extend(piece.to_vec()),
            Err(_) => return Ok(bytes),
        }
    }
}
