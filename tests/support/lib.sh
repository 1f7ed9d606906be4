# What the scripts in tests/cli/ share. Each runs in a scratch directory, with cgdelta on the PATH.
# shellcheck shell=sh

root=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
ln -s "$CGDELTA" "$work/bin/cgdelta"
ln -s "$root/testdata" "$work/testdata"
PATH=$work/bin:$PATH
LC_ALL=C
export LC_ALL
unset NO_COLOR COLUMNS
cd "$work" || exit 1

# Reports on the command that ran just before.
verdict() { # NAME
	if [ $? -eq 0 ]; then
		printf 'ok %s\n' "$1"
	else
		printf 'not ok %s\n' "$1"
		for file in out err; do [ ! -f $file ] || head -n 30 $file | sed 's/^/# /'; done
	fi
}

needs() { # NAME PROGRAM...
	name=$1
	shift
	for program; do
		command -v "$program" >/dev/null && continue
		echo "skip $name: no $program"
		return 1
	done
}

# Leaves the output in out and err, and the exit status in $status.
run() { # ARGUMENT...
	cgdelta "$@" >out 2>err
	status=$?
}

exits() { # STATUS ARGUMENT...
	wanted=$1
	shift
	run "$@"
	[ "$status" -eq "$wanted" ]
	verdict "status $wanted: $*"
}

prints() { # TEXT ARGUMENT...
	text=$1
	shift
	run "$@"
	[ "$status" -le 1 ] && grep -qF -e "$text" out
	verdict "prints '$text': $*"
}

# Status 2, no report, and one line that holds the text.
refuses() { # TEXT ARGUMENT...
	text=$1
	shift
	run "$@"
	[ "$status" -eq 2 ] && [ ! -s out ] && [ "$(wc -l <err)" -eq 1 ] && grep -qF -e "$text" err
	verdict "refuses with '$text': $*"
}

warns() { # CODE ARGUMENT...
	code=$1
	shift
	run --format json "$@"
	[ "$status" -le 1 ] && grep -q "\"code\": \"$code\"" out && grep -q '^cgdelta: warning: ' err
	verdict "warns $code: $*"
}

# The changed rows, as "name=delta" in their order.
changes() { # ROWS ARGUMENT...
	rows=$1
	shift
	run --format csv "$@"
	got=$(awk -F, 'NR > 1 { printf "%s%s%s=%s", (NR > 2 ? " " : ""), $1, ($2 == "" ? "" : "@" $2), $(NF - 3) }' out)
	[ "$status" -le 1 ] && [ "$got" = "$rows" ]
	verdict "changes are '$rows': $*"
}

golden() { # NAME ARGUMENT...
	file=$root/testdata/golden/$1
	shift
	run "$@"
	{ cat out && sed 's/^/stderr: /' err && echo "exit: $status"; } >got
	[ -z "${BLESS-}" ] || cp got "$file"
	diff -u "$file" got >out
	verdict "golden ${file##*/}"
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
