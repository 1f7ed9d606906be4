/*
 * Internal. Normalised names and paths: what is left of them without the hashes, clone numbers and
 * versions that change from build to build. What tells two things apart is kept.
 */
#ifndef CGDELTA_PROFILE_NORMALISE_H
#define CGDELTA_PROFILE_NORMALISE_H

#include "base/buf.h"

/*
 * Normalises a function's name; doing so twice changes nothing more. The result is a view of the
 * same text or of `store`. Returns the name's variant, a bit for each kind of suffix that marked a
 * clone or a piece of the function. So f and f.cold are different variants, and different rows of a
 * listing, while f.part.0 and f.part.1 are one variant, and may be one row renumbered.
 */
uint32_t normalise_name(struct str *name, struct buf *store, struct buf *spare);

/* The same, but first demangles a Rust v0 symbol. One that is malformed only loses its hashes. */
uint32_t normalise_name_demangled(struct str *name, struct buf *store, struct buf *spare);

enum {
	VARIANT_NESTED = 1 << 0, /* for the caller to set: an inner call of a recursive function */
	VARIANT_COLD = 1 << 1,
	VARIANT_WARM = 1 << 2
};

/* Whether the profiler wrote an address, or nothing, for want of a symbol. */
bool symbol_is_unnamed(struct str name);

/* Sets `out` to the normalised path of a source file or an object. */
void normalise_path(struct str path, bool keep_versions, struct buf *out);

#endif
