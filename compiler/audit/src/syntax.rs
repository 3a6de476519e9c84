//! What keeps the engine from reading a file at all.

use crate::files::Files;
use crate::findings::Findings;

pub(crate) fn check(files: &Files, findings: &mut Findings) {
    for (_, document) in files.documents() {
        for problem in document.log.problems.iter().cloned() {
            if problem.is_error { findings.refuse(problem) } else { findings.warn(problem) }
        }
    }
}
