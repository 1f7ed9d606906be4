/* What a frame's text says, without the parts that change from run to run. */
#ifndef CGDELTA_READ_FOLDED_LABELS_H
#define CGDELTA_READ_FOLDED_LABELS_H

#include "base/buf.h"

/* Each is empty if it is not known. */
struct frame_label {
	struct str function, file, object;
};

/* Room for a name that is rewritten, perhaps twice. */
struct label_stores {
	struct buf first, second;
};

/* The result points into the text or the stores. Only a stack's root can name a thread. */
struct frame_label frame_label(struct str text, bool is_root, struct label_stores *stores);

/* Austin follows "work (app.py)" with a frame such as "L12". */
bool frame_is_line_number(struct str text);

#endif
