# Copies a test script, with "check_line=N" before each check, as not every shell has $LINENO.
# usage: awk -f number_checks.awk lib.sh SCRIPT
#
# A check is a call of `verdict`, of `failing`, or of a function whose body calls a check. Calls
# within a function get no number, so a failure names the line that called the outermost one. A
# function must begin and end at the left margin. The assignment is a prefix of the call, and not a
# command before it, so that `verdict` still sees the status of the command before.
BEGIN { checks = "verdict|failing" }

/^[a-z_]+[(][)] [{]/ {
	inside = substr($0, 1, index($0, "(") - 1)
	is_check = 0
}

inside != "" && $0 ~ "(^|[\t ])(" checks ") " && $1 !~ /^#/ { is_check = 1 }

inside == "" && $1 !~ /^#/ && match($0, "(^[\t ]*|([|]|&&|; do|; then) )(" checks ")( |$)") {
	call = substr($0, RSTART, RLENGTH)
	sub(/[a-z_]+ ?$/, "check_line=" FNR " &", call)
	$0 = substr($0, 1, RSTART - 1) call substr($0, RSTART + RLENGTH)
}

inside != "" && (/^[}]/ || /^[a-z_]+[(][)] [{].*; [}]$/) {
	if (is_check) checks = checks "|" inside
	inside = ""
}

FNR != NR { print /^[.] tests\/support\/lib[.]sh/ ? "" : $0 }
