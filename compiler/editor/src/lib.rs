//! Answers an editor's questions about a ruleset. It knows nothing of the protocol.
