/* The one list of the labels in a listing's header, and the ways to look for them in a line. */
#include "labels.h"

const struct label labels[] = {
        {"Profile data file", FIELD_DATA_FILE, SCRIPT_CALLGRIND, .is_first = true,
         .is_telltale = true},
        {"Profiled target:", FIELD_COMMAND, SCRIPT_CALLGRIND},
        {"Invocation:", FIELD_INVOCATION, SCRIPT_PYTHON, .is_first = true},
        {"Data file:", FIELD_FILE, SCRIPT_PERL_CACHEGRIND, .is_first = true},
        {"Files compared:", FIELD_FILES_COMPARED, .is_first = true},
        {"Command:", FIELD_COMMAND},
        {"Command 1:", FIELD_COMMAND},
        {"Command 2:", FIELD_SECOND_COMMAND},
        {"Command 3:", FIELD_NONE},
        {"I1 cache:", FIELD_I1_CACHE},
        {"D1 cache:", FIELD_D1_CACHE},
        {"LL cache:", FIELD_LL_CACHE},
        {"Timerange:", FIELD_NONE},
        {"Trigger:", FIELD_TRIGGER},
        {"Events recorded:", FIELD_RECORDED, .stem = "Events recorded:"},
        {"Events shown:", FIELD_SHOWN, .stem = "Events shown:", .is_telltale = true},
        {"Event sort order:", FIELD_SORT_ORDER, .stem = "sort order:"},
        {"Thresholds:", FIELD_THRESHOLDS, .stem = "Threshold"},
        {"Threshold:", FIELD_THRESHOLDS, SCRIPT_PYTHON},
        {"Include dirs:", FIELD_NONE, .stem = "Include dirs:"},
        {"User annotated:", FIELD_NONE, .stem = "User annotated:"},
        {"Auto-annotation:", FIELD_NONE},
        {"Annotation:", FIELD_NONE},
        {NULL},
};

bool labels_start_listing(struct str line)
{
	line = str_trim(line);
	if (!is_upper(str_at(line, 0)))
		return false;
	for (const struct label *label = labels; label->phrase != NULL; label++)
		if (label->is_first && str_starts(line, label->phrase))
			return true;
	return false;
}

bool labels_start_profile(struct str line)
{
	static const char *const starts[] = {"# callgrind format", "version:", "desc:",   "cmd:",
	                                     "positions:",         "event:",   "events:", NULL};
	return str_starts_any(line, starts);
}

bool labels_reveal_listing(struct str line)
{
	for (const struct label *label = labels; label->phrase != NULL; label++)
		if (label->is_telltale && str_has(line, label->phrase))
			return true;
	return str_has(line, " file:function");
}

size_t labels_count(struct str line)
{
	size_t count = 0;
	for (const struct label *label = labels; label->phrase != NULL; label++)
		count += label->stem != NULL && str_has(line, label->stem);
	return count;
}
