#!/bin/sh
# Comparing the profiles that --measure records: costs are per call of the measured function.
. tests/support/lib.sh

# A recording of f, called from main at each LINE:CALLS:COST-PER-CALL.
recording() { # FILE PLACE...
	file=$1
	shift
	printf '%s\n' "$@" | awk -F: 'BEGIN {
			print "creator: callgrind-3.19.0\ndesc: Measured function: f\ndesc: Measured symbol: f"
			print "events: Ir\nfl=a.c\nfn=main"
		}
		{ printf "cfn=f\ncalls=%d 1\n%d %d\n", $2, $1, $2 * $3; all += $2 * $3 }
		END { printf "fn=f\n1 %d\ntotals: %d\n", all, all }' >"$file"
}
recording base 10:3000:50
recording cand 10:1000:60
changes f=10000 base cand
changes a.c:1=10000 base cand --by line
changes f=-10000 cand base
prints 'Ir: 50 -> 60 per call  +10 (+20.00%)' base cand
prints 'are for 1,000 calls; the base made 3,000 and the candidate 1,000' base cand
prints '"region": {"function": "f", "calls": {"base": 3000, "cand": 1000}}' base cand -f json
exits 1 base cand --fail-above 19%
exits 0 base cand --fail-above 20%
recording few 10:500:50
prints '"runs": {"base": [25000, 25000], "cand": [30000]}' base few --vs cand -f json
reports base cand -f json && ! grep '"status"' out | grep -q '"calls"'
verdict 'a row has no count of calls, which would take in those outside the function'
failing prints 'Cgdelta-Accept: cand 20.5%' base cand --fail-above 2% --accept /dev/null
recording free 10:1000:0
reports free cand && grep -qxF 'Ir: 0 -> 60 per call  +60' out
verdict 'a change from nothing is per call too'
raw whole f=100
refuses 'base measures only f, but whole the whole program' base whole

# The dear calls were inlined, or a harness made fewer of them: neither is a gain.
recording mixed 10:1000:500 20:1000:50
doubts uneven-calls 'a different mix' mixed base --fail-above 2%
recording shifted 10:800:500 20:1200:50
warns uneven-calls mixed shifted
# But the same mix may be longer, or dearer at one place; and even calls may come from anywhere.
recording longer 11:3000:500 21:3000:600
exits 0 mixed longer --strict
recording even 10:1000:50 20:700:50
exits 0 even base --strict --fail-above 0
