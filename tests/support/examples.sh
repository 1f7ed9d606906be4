# Takes the examples out of the README and the manual, so that the tests run them as they are printed.
# An example is a block of code. One that needs more than testdata/ has a line "recipe: NAME" above it.
# In one that shows output, the command follows "$ ", and a line of "..." stands for any lines.
# shellcheck shell=sh disable=SC2034,SC2154 # it shares variables with lib.sh and the test

# Each becomes a file in examples/, under its name, or else under its page and line as unnamed-*.
mkdir "$work/examples"
awk -v into="$work/examples/" '
	file != "" && /^(```|\.Ed)$/ { close(file); file = name = ""; next }
	file != "" { sub(/^\\&/, ""); if (page != "README.md") gsub(/\\e/, "\\"); print >file; next }
	/ recipe: / { name = $3 }
	/^(```|\.Bd -literal)/ {
		page = FILENAME
		sub(/.*\//, "", page)
		file = into (name != "" ? name : "unnamed-" page "-" FNR)
	}' "$root/README.md" "$root"/man/*

recipe() { cat "$work/examples/$1"; }
example_command() { recipe "$1" | sed '1s/^\$ //' | sed '/\\$/!q'; }

# Whether standard input is the output that the example shows, after both pass through the filter.
shows() { # NAME [SED-SCRIPT]
	recipe "$1" | awk 'is_output; !/\\$/ { is_output = 1 }' | sed -E "${2-}" >"$work/shown"
	sed -E "${2-}" | awk '
		function fits(s, g) {
			if (s > shown_count) return g > got_count
			if (shown[s] == "...") return fits(s + 1, g) || (g <= got_count && fits(s, g + 1))
			return g <= got_count && shown[s] == got[g] && fits(s + 1, g + 1)
		}
		{ sub(/[ \r]+$/, "") }
		NR == FNR { shown[++shown_count] = $0; next }
		{ got[++got_count] = $0 }
		END { exit !(got_count > 0 && fits(1, 1)) }' "$work/shown" -
}

# Runs an example that records. Its figures and commit ids depend on the machine, and so are masked.
records_as_shown() { # NAME DIRECTORY
	(cd "$2" && sh -c "$(example_command "$1")") >out 2>err
	status=$?
	shows "$1" 's/ [0-9a-f]{7} / ID /; s/[0-9][0-9,.]*/N/g; s/ +/ /g; s/^ //' <out
}
