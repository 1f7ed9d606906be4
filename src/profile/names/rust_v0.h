/* The demangler for Rust's v0 symbols. */
#ifndef CGDELTA_PROFILE_NAMES_RUST_V0_H
#define CGDELTA_PROFILE_NAMES_RUST_V0_H

#include "base/buf.h"

/* Appends the name as Valgrind spells it. On false, what it has appended is of no use. */
bool rust_v0_demangle(struct str symbol, struct buf *out);

/* Appends an identifier that v0 has encoded for being outside ASCII. The same holds on false. */
bool punycode_decode(struct str text, struct buf *out);

#endif
