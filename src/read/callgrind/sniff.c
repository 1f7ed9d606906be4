/* Tells a raw profile from a listing or other text, by its first lines. */
#include "../format.h"
#include "../listing/labels.h"

bool callgrind_sniff(struct text *text)
{
	static const char *const sure_starts[] = {
	        "# callgrind format", "creator: callgrind-",   "creator: xdebug",
	        "desc: I1 cache:",    "desc: Files compared:", NULL};
	static const char *const body_starts[] = {"fn=", "fl=", "ob=", "summary:", "totals:", NULL};
	struct str preview = buf_str(&text->preview);
	bool has_command = false;
	bool has_events = false;
	while (preview.len > 0) {
		struct str line = str_trim(str_next_field(&preview, '\n'));
		if (str_starts_any(line, sure_starts) ||
		    (has_events && str_starts_any(line, body_starts)))
			return true;
		if (labels_reveal_listing(line))
			return false;
		has_command = has_command || str_starts(line, "cmd: ");
		has_events = has_events || str_starts(line, "events:");
		/* A command can be long enough to fill the preview. */
		if (has_command && preview.len == 0 && (has_events || line.len > 4096))
			return true;
	}
	return false;
}
