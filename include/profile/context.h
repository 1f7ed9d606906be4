/* Internal. Callgrind writes the calling context into a name: function'depth'caller'caller. */
#ifndef CGDELTA_PROFILE_CONTEXT_H
#define CGDELTA_PROFILE_CONTEXT_H

#include "base/str.h"

struct context {
	struct str function;
	struct str depth;   /* with its apostrophe; empty for the outermost activation */
	struct str callers; /* likewise */
};

/* Three views of the name. Without a context, all of it is the function. */
struct context context_split(struct str name);

#endif
