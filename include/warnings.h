/*
 * Internal. The code of each warning, as scripts see it. cgdelta(1) explains them, and gate/ says
 * which of them mean a broken run.
 */
#ifndef CGDELTA_WARNINGS_H
#define CGDELTA_WARNINGS_H

#define WARN_VALGRIND_DIFFERS "valgrind-differs"
#define WARN_CACHES_DIFFER "caches-differ"
#define WARN_PROCESSOR_DIFFERS "processor-differs"
#define WARN_PATHS_DIFFER "paths-differ"
#define WARN_SAME_PROGRAM "same-program"
#define WARN_RAN_FROM_ELSEWHERE "ran-from-elsewhere"
#define WARN_BUILT_OUTSIDE "built-outside"
#define WARN_PROCESS_CRASHED "process-crashed"
#define WARN_UNMARKED_PROCESS "unmarked-process"
#define WARN_SHELL_SYNTAX "shell-syntax"
#define WARN_COMPILER_MEASURED "compiler-measured"
#define WARN_SELF_TIMED "self-timed"
#define WARN_UNEVEN_CALLS "uneven-calls"
#define WARN_REGION_PARTIAL "region-partial"
#define WARN_BASE_MOVED "base-moved"
#define WARN_LAST_OUTDATED "last-outdated"
#define WARN_HEAP_INHERITED "heap-inherited"
#define WARN_LISTING_CUT_SHORT "listing-cut-short"
#define WARN_MAYBE_CUT_SHORT "maybe-cut-short"
#define WARN_EMPTY_DIFF "empty-diff"
#define WARN_CANNOT_TELL "cannot-tell"
#define WARN_FUNCTION_GONE "function-gone"
#define WARN_UNUSED_LIMIT "unused-limit"
#define WARN_UNUSED_ACCEPT "unused-accept"
#define WARN_STACKS_ESTIMATED "stacks-estimated"
#define WARN_TOO_NOISY "too-noisy"
#define WARN_COMPRESSED_SKIPPED "compressed-skipped"
#define WARN_CANDIDATE_TINY "candidate-tiny"
#define WARN_NOTHING_MEASURED "nothing-measured"
#define WARN_PERCENT_MISMATCH "percent-mismatch"
#define WARN_PARTIAL_RUN "partial-run"
#define WARN_NO_SUMMARY "no-summary"
#define WARN_SEVERAL_RUNS "several-runs"
#define WARN_BENCHMARK_REMOVED "benchmark-removed"
#define WARN_BENCHMARK_SKIPPED "benchmark-skipped"
#define WARN_PATCH_MISMATCH "patch-mismatch"
#define WARN_LINES_SHIFTED "lines-shifted"
#define WARN_NO_DEBUG_INFO "no-debug-info"
#define WARN_ZEROED_RUN "zeroed-run"
#define WARN_SUMMARY_MISMATCH "summary-mismatch"

#endif
