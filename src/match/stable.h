/* Dropping what changes from build to build, while keeping what tells two things apart. */
#ifndef CGDELTA_MATCH_STABLE_H
#define CGDELTA_MATCH_STABLE_H

#include "buf.h"

/*
 * Rewrites a function's name in place; doing so twice changes nothing more. Returns a set of bits
 * that tells which part of the function the name stood for: f and f.cold are different rows of a
 * listing, but f.part.0 and f.part.1 may be one row renumbered.
 */
uint32_t stable_name(struct buf *name, bool is_nested, struct buf *spare);

/* Whether those bits stand for a stretch that was split off, and whose first file says little. */
bool is_fragment(uint32_t parts);

/* Whether the profiler wrote an address, or nothing, for want of a symbol. */
bool is_unnamed(struct str name);

void stable_path(struct str path, bool keep_versions, struct buf *out);

/* Appends the readable form of a legacy Rust symbol. False if it is not one. */
bool rust_demangle(struct str name, struct buf *out);

/* Appends a path whose punctuation is still spelt $LT$, $u20$ and so on. */
void rust_unescape(struct str text, struct buf *out);

#endif
