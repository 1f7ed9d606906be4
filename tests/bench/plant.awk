# Prints a program of planted/ as plain source: the base for plant 0, and otherwise a candidate with
# that regression and with every decoy. A decoy is an edit to a hot line that changes no code.
# usage: awk -v plant=NUMBER -v places=FILE -f plant.awk SOURCE
#
# The markers, each of which stands in a comment where the language needs that:
#   #if PLANT == 3 || PLANT == 9   up to #else or #endif, the lines that those plants have
#   #else                          up to #endif, the lines that they replace
#   planted 3 label: f g           names plant 3, and the functions that it edits
#   decoy                          ends an assignment or a return, whose value gets parentheses
#
# FILE gets the number of each line that the plant added, or of the line after a deletion.

function in_parentheses(statement) {
	if (!match(statement, /= |return /) || statement !~ /;$/) {
		print FILENAME ":" FNR ": a decoy must be an assignment or a return" | "cat >&2"
		exit 2
	}
	return substr(statement, 1, RSTART + RLENGTH - 1) "(" \
		substr(statement, RSTART + RLENGTH, length(statement) - RSTART - RLENGTH) ");"
}

/#if PLANT/ {
	chosen = ($0 " ") ~ ("PLANT == " plant " ")
	skipping = !chosen
	in_block = 1
	before = printed
	next
}

in_block && /#else/ {
	skipping = chosen
	next
}

in_block && /#endif/ {
	if (chosen && printed == before)
		print printed + 1 >places
	in_block = chosen = skipping = 0
	next
}

!skipping {
	if (sub(/ +(\/\/ decoy|\/\* decoy \*\/)$/, "") && plant != 0)
		$0 = in_parentheses($0)
	print
	printed++
	if (chosen)
		print printed >places
}
