/* Formats errors and warnings into the arena, for cli/ to print. */
#include "base/diag.h"

#include <inttypes.h>

static bool record_error(struct diag *diag, struct buf *message)
{
	if (!diag->failed)
		diag->error = buf_str(message);
	diag->failed = true;
	return false;
}

bool fail(struct diag *diag, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	return record_error(diag, &message);
}

bool fail_at(struct diag *diag, const char *path, uint64_t line, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	buf_printf(&message, "%s:%" PRIu64 ": ", path, line);
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	return record_error(diag, &message);
}

void warning_add(struct diag *diag, const char *code, const char *format, ...)
{
	struct buf message = {.arena = diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&message, format, arguments);
	va_end(arguments);
	/* Drop repeats: a file may be given as both sides, or be compared with several runs. */
	enum {
		RECENT = 16
	};
	for (size_t i = diag->warnings.len; i-- > 0 && i + RECENT >= diag->warnings.len;)
		if (str_equal(diag->warnings.at[i].message, buf_str(&message)))
			return;
	VEC_PUSH(diag->arena, diag->warnings,
	         (struct warning){.code = code, .message = buf_str(&message)});
}

void diag_assign_warnings(struct diag *diag, size_t first, struct str benchmark)
{
	for (size_t i = first; i < diag->warnings.len; i++)
		diag->warnings.at[i].benchmark = benchmark;
}

void diag_append(struct diag *diag, const struct diag *other, struct str prefix)
{
	if (other->failed && !diag->failed)
		diag->quoted_lines = other->quoted_lines;
	if (other->failed)
		fail(diag, "%.*s%.*s", STR_ARG(prefix), (int)other->error.len, other->error.ptr);
	for (size_t i = 0; i < other->warnings.len; i++) {
		const struct warning *warning = &other->warnings.at[i];
		size_t before = diag->warnings.len;
		warning_add(diag, warning->code, "%.*s%.*s", STR_ARG(prefix),
		            (int)warning->message.len, warning->message.ptr);
		if (diag->warnings.len > before && warning->benchmark.len > 0)
			diag->warnings.at[before].benchmark =
			        arena_copy(diag->arena, warning->benchmark);
	}
}
