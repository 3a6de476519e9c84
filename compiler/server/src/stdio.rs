//! Messages on standard input and output. The library's own reader would end the session at one that is not JSON.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use crossbeam_channel::Sender;
use lsp_server::{Connection, ErrorCode, Message};
use serde_json::json;

use crate::session::{is_exit, serve};
use crate::threads::spawn;

/// Runs [`serve`] on standard input and output.
///
/// # Errors
///
/// As `serve`, and if either stream breaks or a message has no length.
pub fn serve_stdio(search_path: Vec<PathBuf>) -> anyhow::Result<bool> {
    let (Connection { sender, receiver }, server) = Connection::memory();
    let reader = spawn("reader", move || read_messages(&sender))?;
    let writer = spawn("writer", move || receiver.iter().try_for_each(|it| it.write(&mut io::stdout().lock())))?;
    let was_shut_down = serve(server, search_path)?;
    reader.join().map_err(|_| anyhow!("the server has crashed"))??;
    writer.join().map_err(|_| anyhow!("the server has crashed"))??;
    Ok(was_shut_down)
}

fn read_messages(server: &Sender<Message>) -> anyhow::Result<()> {
    while let Some(body) = read_body(&mut io::stdin().lock())? {
        match serde_json::from_str(&String::from_utf8_lossy(&body)) {
            Ok(message) => {
                let is_last = is_exit(&message);
                if server.send(message).is_err() || is_last {
                    break;
                }
            }
            Err(error) => refuse(&error)?,
        }
    }
    Ok(())
}

/// `None` at the end of the input. Without a length the next message cannot be found, so that is an error.
fn read_body(input: &mut impl BufRead) -> anyhow::Result<Option<Vec<u8>>> {
    let mut length = None;
    for line in input.by_ref().lines() {
        let line = line?;
        if line.is_empty() {
            let (length, mut body) = (length.context("a message has no `Content-Length`")?, Vec::new());
            input.take(length).read_to_end(&mut body)?;
            ensure!(body.len() as u64 == length, "the input ends within a message");
            return Ok(Some(body));
        }
        if let Some((_, value)) = line.split_once(':').filter(|(name, _)| name.eq_ignore_ascii_case("Content-Length")) {
            length = value.trim().parse().ok();
        }
    }
    Ok(None)
}

/// The protocol asks for an answer whose id is `null`, which a [`Message`] cannot hold.
fn refuse(error: &serde_json::Error) -> io::Result<()> {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": format!("This message cannot be read: {error}.") });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
