/* Runs the steps of recording. */
#include "record.h"

bool record_make(const struct record_options *options, struct diag *diag,
                 struct recordings *recordings)
{
	(void)options;
	*recordings = (struct recordings){0};
	return fail(diag, "this build cannot record");
}

void record_discard(const struct recordings *recordings)
{
	(void)recordings;
}
