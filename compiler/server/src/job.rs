//! What the worker is told.

use std::path::PathBuf;
use std::sync::Arc;

use effects_core::diagnostic::Problem;
use lsp_server::{Request, RequestId};

use crate::loaded::Loaded;
use crate::workspace::Workspace;

pub(crate) enum Job {
    Changed(Arc<Workspace>),
    /// These files or folders have changed on disk.
    Touched(Vec<PathBuf>),
    Answer(Request),
    CancelRequest(RequestId),
    /// The author has cancelled the run with this token.
    CancelRun(String),
    Found(Findings),
    Stop,
}

/// What a run in the background has found so far.
pub(crate) struct Findings {
    pub(crate) token: String,
    pub(crate) loaded: Arc<Loaded>,
    /// Of its tests.
    pub(crate) failures: Vec<Problem>,
}
