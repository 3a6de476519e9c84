#!/bin/sh
# Stands in for rustdoc, and skips each crate that is not among WANTED_CRATES.
set -eu
case " $WANTED_CRATES " in
  *" ${CARGO_CRATE_NAME-} "*) ;;
  *) [ -z "${CARGO_CRATE_NAME-}" ] || exit 0 ;;
esac
# This lets a stable toolchain write JSON. If Cargo saw it, it would build the dependencies again.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"
