/*
 * Finds renames among the symbols that only one side has. A rule takes some unstable part out of
 * each name, which leaves its stem, and two names are paired if they alone have that stem. What the
 * rules leave is paired by its place in the call graph. A false pair hides a regression, so each
 * test is narrow.
 */
#include "matcher.h"
#include "profile/symbol.h"

/* Demanglers differ on "> >". */
bool stem_without_spaces(struct str name, struct buf *stem)
{
	for (struct str word; (word = str_next_word(&name)).len > 0;)
		buf_add(stem, word);
	return true;
}

/* The length of "_0_17_8_" at the start of the text, if a name goes on after it; or 0. */
static size_t version_length(struct str text)
{
	size_t at = str_starts(text, "_v") ? 2 : 1;
	for (int group = 0; group < 3; group++) {
		size_t digits = str_span(str_skip(text, at), is_digit);
		if (digits == 0 || str_at(text, at + digits) != '_')
			return 0;
		at += digits + 1;
	}
	while (str_at(text, at) == '_')
		at++;
	return is_alpha(str_at(text, at)) ? at : 0;
}

static size_t find_version(struct str name)
{
	for (size_t at = 1; is_identifier(str_at(name, at)); at++)
		if (name.ptr[at] == '_' && is_alnum(name.ptr[at - 1]) &&
		    version_length(str_skip(name, at)) > 0)
			return at;
	return NOT_FOUND;
}

static bool without_version(struct str name, struct buf *stem)
{
	size_t at = find_version(name);
	if (at == NOT_FOUND)
		return false;
	buf_add(stem, str_head(name, at + 1));
	buf_add_byte(stem, ' ');
	buf_add(stem, str_skip(name, at + version_length(str_skip(name, at))));
	return true;
}

static int64_t major_version(struct str name)
{
	struct str version = str_skip(name, find_version(name) + 1);
	str_eat(&version, "v");
	int64_t major = 0;
	count_parse(str_next_field(&version, '_'), &major);
	return major;
}

/* conv_3_3_1_fast and conv_5_5_1_fast are two kernels, not two releases. */
static bool versions_are_near(const struct names *names, struct str a, struct str b)
{
	(void)names;
	return count_abs(major_version(a) - major_version(b)) <= 1;
}

/* The C library picks one of these for the processor that it finds itself on. */
static bool without_processor(struct str name, struct buf *stem)
{
	static const char *const variants[] = {
	        "sse2",   "ssse3",  "sse4",    "sse41",   "sse42",   "avx",  "avx2",
	        "avx512", "evex",   "evex512", "erms",    "generic", "fma",  "fma4",
	        "simd",   "asimd",  "sve",     "mops",    "a64fx",   "neon", "mte",
	        "power7", "power8", "power9",  "power10", NULL};
	if (!str_eat(&name, "__") || !str_all(name, is_identifier))
		return false;
	for (struct str rest = name; rest.len > 0;) {
		struct str function = str_head(name, name.len - rest.len);
		if (str_is_any(str_next_field(&rest, '_'), variants) && function.len > 0) {
			/* One piece of code has both names, and either may be the one reported. */
			buf_add(stem, str_is(function, "memmove_") ? STR("memcpy_") : function);
			return true;
		}
	}
	return false;
}

/* A lower-case segment is a module, unless what follows shows it to be a function. */
static size_t module_length(struct str text)
{
	static const char anonymous[] = "(anonymous namespace)::";
	if (str_starts(text, anonymous))
		return strlen(anonymous);
	/* Rust's own types are in lower case too, and nothing moves into the standard library. */
	static const char *const kept[] = {"u8",  "u16", "u32", "u64",  "u128",  "usize",
	                                   "i8",  "i16", "i32", "i64",  "i128",  "isize",
	                                   "f32", "f64", "std", "core", "alloc", NULL};
	size_t size = str_span(text, is_identifier);
	struct str rest = str_skip(text, size);
	if (size == 0 || is_upper(text.ptr[0]) || !str_eat(&rest, "::") ||
	    str_is_any(str_head(text, size), kept))
		return 0;
	return is_identifier(str_at(rest, 0)) || str_starts(rest, "<impl ") ||
	                       str_starts(rest, anonymous) || str_starts(rest, "~")
	               ? size + 2
	               : 0;
}

static bool without_modules(struct str name, struct buf *stem)
{
	while (name.len > 0) {
		/* Once a path has reached a type or a function, the rest of it belongs to that. */
		bool may_begin_path = is_identifier(name.ptr[0]) || name.ptr[0] == '(';
		size_t module =
		        may_begin_path && !str_ends(buf_str(stem), "::") ? module_length(name) : 0;
		size_t kept = module > 0 ? 0 : str_span(name, is_identifier);
		kept += module == 0 && kept == 0;
		buf_add(stem, str_head(name, kept));
		name = str_skip(name, module + kept);
	}
	return true;
}

/* The path before the function's own name, and the last segment of that. */
struct parent {
	struct str path, last;
};

static struct parent parent_of(struct str name)
{
	struct str path = str_head(name, str_find_last_byte(name, '('));
	path.len -= str_span_back(path, is_identifier);
	str_chop(&path, "~");
	if (!str_chop(&path, "::"))
		path.len = 0;
	return (struct parent){path, str_tail(path, str_span_back(path, is_identifier))};
}

static bool lies_within(struct str inner, struct str outer)
{
	return str_has_prefix(inner, outer) && !is_identifier(str_at(inner, outer.len));
}

/* Whether the segments in which two names differ are modules: lower case does not prove it. */
static bool parents_are_modules(const struct names *names, struct str a, struct str b)
{
	struct parent x = parent_of(a);
	struct parent y = parent_of(b);
	if (str_all(a, is_identifier) || str_all(b, is_identifier))
		return false; /* a C function is in none */
	if (str_equal(x.last, y.last) || x.last.len == 0 || y.last.len == 0)
		return true;
	/* In C++ it may be a class, so a namespace may only be added or taken away. */
	if (str_has(a, "(") && !str_starts(a, "<"))
		return lies_within(x.path, y.path) || lies_within(y.path, x.path);
	/* In Rust it may be a function, round a nested one. */
	return names_find(names, x.path) == NONE && names_find(names, y.path) == NONE;
}

static struct str after_qualifiers(struct str text)
{
	while (str_eat(&text, " const") || str_eat(&text, " volatile") ||
	       str_eat(&text, " restrict") || str_eat(&text, " &&") || str_eat(&text, " &"))
		continue;
	return text;
}

/*
 * A C++ name without its return type, parameters and qualifiers; and for a lambda or a local class,
 * without those of the function round it. Template arguments stay.
 */
static bool without_parameters(struct str name, struct buf *stem)
{
	if (str_find_byte(name, '(') == NOT_FOUND)
		return false;
	bool is_cxx;
	size_t start = symbol_path_start(name, &is_cxx);
	/* What comes before a thunk's name is no return type. */
	struct str rest =
	        str_has(str_head(name, start), " thunk to ") ? name : str_skip(name, start);
	bool ends_in_parameters = false;
	while (is_cxx && rest.len > 0) {
		bool opens = symbol_bracket(name, name.len - rest.len) == BRACKET_OPEN;
		struct str piece = str_head(rest, opens ? symbol_group_length(rest) : 1);
		rest = str_skip(rest, piece.len);
		ends_in_parameters = piece.ptr[0] == '(' && str_last(piece) == ')' &&
		                     stem->len > 0 && !is_one_of(str_last(buf_str(stem)), " :.");
		if (ends_in_parameters)
			rest = after_qualifiers(rest);
		else
			buf_add(stem, piece);
	}
	return ends_in_parameters;
}

static const struct rename_rule {
	/* Writes the name's stem, or returns false if the rule has nothing to say about it. */
	bool (*stem)(struct str name, struct buf *stem);
	bool (*agree)(const struct names *names, struct str a, struct str b); /* optional */
	bool is_spelling; /* only the spelling differs, so a threshold does not matter */
	bool changes_processor;
} rules[] = {
        {.stem = stem_without_spaces, .is_spelling = true},
        {.stem = without_version, .agree = versions_are_near},
        {.stem = without_processor, .changes_processor = true},
        {.stem = without_modules, .agree = parents_are_modules},
        {.stem = without_parameters},
};

static void rename_bucket(struct matcher *matcher, const struct rename_rule *rule, uint32_t id,
                          bool *has_warned)
{
	const struct bucket *bucket = &matcher->buckets.at[id];
	if (!bucket_is_one_to_one(bucket))
		return;
	struct str old = symbol_name(matcher, bucket->member[BASE]);
	struct str new = symbol_name(matcher, bucket->member[CAND]);
	if (rule->changes_processor && !*has_warned) {
		*has_warned = true;
		warning_add(
		        matcher->diag, WARN_PROCESSOR_DIFFERS,
		        "the sides seem to have run on different processors (%.*s against %.*s), "
		        "so their totals are hardly comparable; record both sides on one machine",
		        STR_ARG(old), STR_ARG(new));
	}
	if ((rule->is_spelling ||
	     (symbol_is_above_threshold(matcher, bucket->member[BASE], BASE) &&
	      symbol_is_above_threshold(matcher, bucket->member[CAND], CAND))) &&
	    (rule->agree == NULL || rule->agree(matcher->pair->names, old, new)))
		bucket_merge(matcher, id, NULL);
}

void rename_by_stem(struct matcher *matcher)
{
	bool has_warned = false;
	struct buf *stem = &matcher->key;
	for (const struct rename_rule *rule = rules; rule < rules + LENGTH(rules); rule++) {
		step_begin(matcher);
		for (size_t i = 0; i < matcher->unmatched.len; i++) {
			uint32_t id = matcher->unmatched.at[i];
			stem->len = 0;
			if (matcher->symbols.at[id].only_side == NO_SIDE ||
			    !rule->stem(symbol_name(matcher, id), stem))
				continue;
			/* In a precomputed diff, only names whose changes cancel may pair. */
			int64_t size = count_abs(matcher->symbols.at[id].net);
			buf_add(stem, (struct str){(const char *)&size, sizeof size});
			bucket_add(matcher, buf_str(stem), id);
		}
		for (uint32_t i = 0; i < matcher->buckets.len; i++)
			rename_bucket(matcher, rule, i, &has_warned);
	}
}

/* A function's place in the call graph. A rename changes none of it. */
struct signature {
	uint64_t callers; /* a hash of who calls it how often, in any order */
	uint64_t callee_calls, callee_cost;
	int64_t cost;
};

static void add_to_signatures(const struct matcher *matcher, enum side side,
                              struct signature *signatures)
{
	const struct profile *profile = &matcher->pair->profiles[side];
	const struct entry_facts *facts = matcher->facts[side];
	const int64_t *costs = matcher->metric->events[side]->call_costs;
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		uint32_t caller = facts[call->caller].symbol;
		uint32_t callee = facts[call->callee].symbol;
		if (caller != callee)
			signatures[callee].callers +=
			        (hash_mix(1, caller + 2U) | 1) * (uint64_t)call->count;
		signatures[caller].callee_calls += (uint64_t)call->count;
		signatures[caller].callee_cost += (uint64_t)costs[i];
	}
}

static bool rename_by_signature(struct matcher *matcher)
{
	step_begin(matcher);
	symbols_follow_merges(matcher);
	struct signature *signatures =
	        NEW(&matcher->scratch, struct signature, matcher->symbols.len);
	add_to_signatures(matcher, BASE, signatures);
	add_to_signatures(matcher, CAND, signatures);
	for (size_t i = 0; i < matcher->unmatched.len; i++) {
		uint32_t id = matcher->unmatched.at[i];
		const struct symbol *symbol = &matcher->symbols.at[id];
		struct signature *signature = &signatures[id];
		signature->cost =
		        symbol->only_side != NO_SIDE ? symbol->cost[symbol->only_side] : 0;
		if (signature->callers != 0 && signature->cost != 0)
			bucket_add(matcher,
			           (struct str){(const char *)signature, sizeof *signature}, id);
	}
	bool renamed = false;
	for (uint32_t i = 0; i < matcher->buckets.len; i++) {
		if (bucket_is_one_to_one(&matcher->buckets.at[i])) {
			bucket_merge(matcher, i, NULL);
			renamed = true;
		}
	}
	return renamed;
}

void rename_by_graph(struct matcher *matcher)
{
	/* Once a caller is known by its new name, its renamed callees can be. */
	enum {
		MAX_ROUNDS = 16
	};
	const struct profile *profiles = matcher->pair->profiles;
	/*
	 * Equal samples are chance: one of pprof's is always 10 ms, or 512 kB. Samplers name their
	 * events as they like, so we believe only a profiler that counts instructions.
	 */
	if (!profiles[BASE].has_call_counts || !profiles[CAND].has_call_counts ||
	    profiles[CAND].events.at[0].subject != SUBJECT_INSTRUCTIONS ||
	    matcher->metric->events[CAND]->kind != EVENT_COUNTED)
		return;
	for (size_t round = 0; round < MAX_ROUNDS && rename_by_signature(matcher);)
		round++;
}
