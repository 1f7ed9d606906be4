/* Appends to the file that GitHub Actions shows on a job's page. */
#include <errno.h>
#include <stdio.h>

#include "cli.h"

bool step_summary_write(const struct style *style, const struct report *report,
                        const struct suite *suite, struct diag *diag)
{
	const char *path = style->step_summary;
	if (path == NULL)
		return true;
	struct buf text = {.arena = diag->arena};
	if (report != NULL)
		format_markdown.pair(&text, report, style);
	else
		github_suite_summary(&text, suite, style);
	FILE *file = fopen(path, "a");
	bool is_written = file != NULL && fwrite(buf_str(&text).ptr, 1, text.len, file) == text.len;
	is_written = file != NULL && fclose(file) == 0 && is_written;
	return is_written ||
	       fail(diag, "%s, which GITHUB_STEP_SUMMARY names: %s", path, strerror(errno));
}
