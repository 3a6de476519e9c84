//! `effects lsp`, as far as its streams go. The server's own tests have the rest.

use std::fs::File;

use crate::{Run, Sandbox};

const INITIALIZE: &str = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}"#;
const SHUTDOWN: &str = r#"{"jsonrpc":"2.0","id":2,"method":"shutdown"}"#;
const EXIT: &str = r#"{"jsonrpc":"2.0","method":"exit"}"#;

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn serve(input: &str) -> Run {
    let sandbox = Sandbox::with(&[("input", input)]);
    Run::of(sandbox.command("lsp").stdin(File::open(sandbox.path("input")).unwrap()))
}

#[test]
fn a_message_that_cannot_be_read_costs_only_its_own_answer() {
    let run = serve(&[INITIALIZE, "{\"id\":", "[7]", SHUTDOWN, EXIT].map(framed).concat());
    run.gives(0, &[r#""code":-32700"#, r#""code":-32600"#, r#""id":2,"result":null"#]);
}

#[test]
fn a_message_without_a_true_length_ends_the_session() {
    for (rest, reason) in [
        ("Content-Length: many\r\n\r\n{}", "no `Content-Length`"),
        ("Content-Length: 9000000000000000000\r\n\r\n{}", "ends within a message"),
    ] {
        serve(&(framed(INITIALIZE) + rest)).gives(2, &[reason]);
    }
}
