# What the scripts in tests/cli/ and tests/recording/ share. Each runs in a scratch directory, with
# cgdelta on the PATH. Either command runs one of them, and the second shows every check:
#
#	make test ONLY=gate
#	CGDELTA=$PWD/cgdelta BUILD=$PWD/build sh tests/cli/gate.sh
#
# A check prints "ok SCRIPT: NAME" or "not ok ...", and the script ends with status 1 if any
# failed. Most checks are one line: exits, prints, warns, inconclusive, doubts, changes, refuses or
# golden. Any other is a command, best begun with `reports`, and then `verdict NAME`. Every check
# must fail when the program says nothing, which tests/stubs.sh verifies.
# shellcheck shell=sh

root=$(pwd)
work=$(mktemp -d)

# A script that broke off keeps its own status.
finish() {
	script_status=$?
	[ $script_status -ne 0 ] || [ ! -e "$work/.failed" ] || script_status=1
	rm -rf "$work"
	exit $script_status
}
trap finish EXIT

mkdir "$work/bin"
ln -s "$CGDELTA" "$work/bin/cgdelta"
ln -s "$root/testdata" "$work/testdata"
PATH=$work/bin:$PATH
LC_ALL=C
export LC_ALL
unset NO_COLOR COLUMNS
# The flags that built cgdelta are not for the programs that a test builds.
unset CC CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MFLAGS
XDG_CACHE_HOME=$work/cache
export XDG_CACHE_HOME
wanted_status=0
cd "$work" || exit 2

# Reports on the command that ran just before.
verdict() { # NAME
	if [ $? -eq 0 ]; then
		printf 'ok %s: %s\n' "$0" "$1"
	else
		printf 'not ok %s: %s\n' "$0" "$1"
		# A file, as a check in a pipeline cannot set the script's variables.
		: >"$work/.failed"
		for shown in out err; do
			[ ! -f $shown ] || head -n 30 $shown | cut -c 1-300 | sed "s/^/# $shown: /"
		done
	fi
}

# The same for a check that by design passes whatever the program does, such as one of a manual.
static_verdict() { # NAME
	verdict "[static] $1"
}

needs() { # NAME PROGRAM...
	needed_for=$1
	shift
	for program; do
		command -v "$program" >/dev/null && continue
		echo "skip $needed_for: no $program"
		return 1
	done
}

# Leaves the output in out and err, the lines of progress in steps, and the exit status in $status.
run() { # ARGUMENT...
	run_in . "$@"
}

run_in() { # DIRECTORY ARGUMENT...
	(cd "$1" && shift && exec cgdelta "$@") >out 2>steps
	status=$?
	sed '/^cgdelta: [.][.][.] /d' steps >err
}

# Whether the file has the header and the total of a report, in any format. CSV has no total, and a
# suite, or a report of no change, has a sentence instead.
is_report() { # FILE
	awk '
		NR == 1 && /^(benchmark,)?name,owner,was,status,base,cand,delta,/ { csv = 1 }
		NR == 2 && /^  "schema": / { json = 1 }
		/"total": [{]"base": / { json_total = 1 }
		/^(### )?[^ ].*: .*([0-9]|unknown)/ { header = 1 }
		/  (\033[[][0-9;]*m)*(total|sum of the listed rows)|[|] [*][*]total[*][*]/ { total = 1 }
		/[0-9] benchmarks?|^No (listed )?[a-z]+ (can be shown to have )?changed/ { total = 1 }
		{ last = $0 }
		END { exit !(csv || (json ? json_total && last == "}" : header && total)) }' "$1"
}

# Whether two files are equal, and not for both being empty.
same() { # FILE FILE
	[ -s "$1" ] && cmp -s "$1" "$2"
}

# Runs the program, and tells whether it wrote a report and ended with status 0.
reports() { # ARGUMENT...
	run "$@"
	[ "$status" -eq "$wanted_status" ] && is_report out
}

# Put before reports, prints, warns or changes where a limit is exceeded: the status must be 1.
failing() { # HELPER ARGUMENT...
	wanted_status=1
	"$@"
	set -- $?
	wanted_status=0
	return "$1"
}

# A report, with no verdict but the one that the status stands for.
exits() { # 0|1 ARGUMENT...
	exit_status=$1 says_fail=0
	shift
	run "$@"
	! grep -qE '^(### )?FAIL|^  "verdict": "fail"' out err || says_fail=1
	[ "$status" -eq "$exit_status" ] && is_report out && [ $says_fail -eq "$exit_status" ]
	verdict "exits $exit_status: $*"
}

prints() { # TEXT ARGUMENT...
	text=$1
	shift
	reports "$@" && [ -n "$text" ] && grep -qF -e "$text" out
	verdict "prints '$text': $*"
}

# Status 2, no report, and one line that holds the text.
refuses() { # TEXT ARGUMENT...
	text=$1
	shift
	run "$@"
	[ "$status" -eq 2 ] && [ ! -s out ] && [ "$(wc -l <err)" -eq 1 ] && [ -n "$text" ] &&
		grep -qF -e "$text" err
	verdict "refuses with '$text': $*"
}

# Whether the last run ended with status 2, a whole report in text, and these codes to waive.
is_inconclusive() { # CODE[,CODE...]
	[ "$status" -eq 2 ] && is_report out && grep -q '^INCONCLUSIVE: ' out &&
		grep -q -e "--allow-incomplete=$1\$" err
}

inconclusive() { # CODE[,CODE...] ARGUMENT...
	codes=$1
	shift
	run "$@"
	is_inconclusive "$codes"
	verdict "inconclusive for $codes: $*"
}

# The same, and the report holds the text.
doubts() { # CODE[,CODE...] TEXT ARGUMENT...
	codes=$1 text=$2
	shift 2
	run "$@"
	is_inconclusive "$codes" && [ -n "$text" ] && grep -qF -e "$text" out
	verdict "inconclusive for $codes, with '$text': $*"
}

warns() { # CODE ARGUMENT...
	code=$1
	shift
	reports --format json "$@" && grep -q "\"code\": \"$code\"" out && grep -q '^cgdelta: warning: ' err
	verdict "warns $code: $*"
}

# The changed rows, as "name=delta" or "name@owner=delta" in their order. If there are none, the
# program runs again, to show that it did read a total and some rows.
changes() { # ROWS ARGUMENT...
	rows=$1
	shift
	reports --format csv "$@" && [ "$rows" = "$(awk -F, 'NR > 1 {
		# The name and the owner come before eight other fields, and a quoted name may hold commas.
		name = $1
		for (i = 2; i < NF - 8; i++) name = name "," $i
		printf "%s%s%s=%s", (NR > 2 ? " " : ""), name, ($i == "" ? "" : "@" $i), $(NF - 3)
	}' out)" ] && {
		[ -n "$rows" ] || { reports --format json --all "$@" && grep -q '"status": ' out; }
	}
	verdict "changes are '$rows': $*"
}

has_documented_fields() { # JSON...
	cat "$@" | tr ',{' '[\n*]' | sed -n 's/^ *"\([a-z_]*\)":.*/\1/p' | sort -u >fields
	grep -E '^\.(It )?Li ' "$root/man/cgdelta-formats.5" | tr ' ' '\n' >documented
	[ -s fields ] && ! grep -vxF -f documented fields >err
}

# The report, the messages and the status, against a file in testdata/golden.
golden() { # NAME ARGUMENT...
	file=$root/testdata/golden/$1
	shift
	run "$@"
	{ cat out && sed 's/^/stderr: /' err && echo "exit: $status"; } >got
	is_report out && { [ -z "${BLESS-}" ] || cp got "$file"; } && diff -u "$file" got >out
	verdict "golden ${file##*/}"
}

write() { # FILE LINE...
	file=$1
	shift
	printf '%s\n' "$@" >"$file"
}

raw() { # FILE NAME=COST...    in the Callgrind format
	file=$1
	shift
	{
		echo 'events: Ir'
		for row; do printf 'fn=%s\n1 %s\n' "${row%=*}" "${row##*=}"; done
	} >"$file"
}

listing() { # FILE TOTAL THRESHOLD ROW=COST...    as callgrind_annotate prints it with no percentages
	file=$1 total=$2 threshold=$3
	shift 3
	rule=--------------------------------------------------------------------------------
	{
		printf '%s\n' $rule "Profile data file 'x' (creator: callgrind-3.19.0)" $rule \
			'Profiled target:  ./app (PID 7, part 1)' 'Events recorded:  Ir' 'Events shown:     Ir' \
			'Event sort order: Ir' "Thresholds:       $threshold" '' $rule Ir $rule \
			"$total  PROGRAM TOTALS" '' $rule 'Ir  file:function' $rule
		for row; do printf '%s  %s\n' "${row##*=}" "${row%=*}"; done
		echo
	} >"$file"
}
