/*
 * Holds the benchmarks' sections until their order is known. A suite's JSON can be far larger than
 * any one pair, so past a few megabytes it goes to a temporary file.
 */
#include "suite/spool.h"

#include <errno.h>
#include <sys/types.h>

enum {
	MEMORY_BYTES = 2 << 20
};

static bool spool_failed(struct diag *diag)
{
	return fail(diag, "cannot keep the report in a temporary file: %s", strerror(errno));
}

bool spool_add(struct spool *spool, struct str text, struct diag *diag)
{
	spool->size += text.len;
	if (spool->size <= MEMORY_BYTES) {
		buf_add(&spool->memory, text);
		return true;
	}
	if (spool->file == NULL && (spool->file = tmpfile()) == NULL)
		return spool_failed(diag);
	return (fwrite(text.ptr, 1, text.len, spool->file) == text.len &&
	        fflush(spool->file) == 0) ||
	       spool_failed(diag);
}

bool spool_read(struct spool *spool, uint64_t at, size_t size, struct buf *out, struct diag *diag)
{
	if (at + size <= spool->memory.len) {
		buf_add(out, str_slice(buf_str(&spool->memory), (size_t)at, (size_t)at + size));
		return true;
	}
	if (fseeko(spool->file, (off_t)(at - spool->memory.len), SEEK_SET) != 0 ||
	    fread(buf_reserve(out, size), 1, size, spool->file) != size)
		return spool_failed(diag);
	out->len += size;
	return true;
}

void spool_close(struct spool *spool)
{
	if (spool->file != NULL)
		fclose(spool->file);
}
