/* Splitting a listing's row into file, function and object, all of which may hold colons. */
#ifndef CGDELTA_READ_LISTING_LOCATION_H
#define CGDELTA_READ_LISTING_LOCATION_H

#include "base/str.h"

struct location {
	struct str file, function, object;
};

/* "FILE:FUNCTION [OBJECT]", as the Perl scripts write it. False if it has no "FILE:". */
bool location_file_first(struct str text, struct location *location);

/* "FUNCTION:FILE", or "FUNCTION:" before a list of files, as the Python script writes it. */
bool location_function_first(struct str text, struct location *location);

bool location_ends_with_object(struct str text);

/*
 * In collapsed text, prose can follow the last name. Drops the words that no name could go on with.
 */
struct str location_without_prose(struct str function);

/* Without a last part such as "(hot)", "+33%" or "<< here", or an object that was cut short. */
struct str location_without_remark(struct str text);

#endif
