#compdef cgdelta
# tests/cli/docs.sh keeps this in step with the option table.

_arguments -s -S \
	'(-e --event)'{-e+,--event=}'[event to compare]:event:(Ir CEst Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim)' \
	'--by=[what a row is]:row:(function location file object line package)' \
	'--patch=[name the edits of this diff that ran in each cause]:patch:_files' \
	'(-n --top)'{-n+,--top=}'[rows to show]:rows:' \
	'(-a --all)'{-a,--all}'[every row, unchanged ones too]' \
	'--sort=[order of the rows]:order:(magnitude increase decrease)' \
	'--min-delta=[fold smaller changes into one line]:limit:' \
	'*--only=[set all other functions aside]:regex:' \
	'*--ignore=[set these functions aside]:regex:' \
	'*--mod-funcname=[rewrite function names first]:s/RE/TEXT/:' \
	'*--mod-filename=[rewrite paths first]:s/RE/TEXT/:' \
	'--exact-names[match names only as they are written]' \
	'--no-renames[infer no renames]' \
	'--inclusive[rank by cost with callees]' \
	'--explain=[split a change by caller and by callee]:function:' \
	'*--fail-above=[exit 1 if the total grows by more]:limit:' \
	'*--fail-function-above=[exit 1 if a function grows by more]:limit:' \
	'--base-total=[the base that a cg_diff lacks]:count:' \
	'--strict[make each warning an error]' \
	'--allow-incomplete=-[give a verdict despite doubts]::warning codes:' \
	'(-f --format)'{-f+,--format=}'[output format]:format:(table markdown json csv github folded svg)' \
	'--color=[when to use colour]:when:(auto always never)' \
	'--width=[fit names to this many columns]:columns:' \
	'*--run=[a program to measure under Valgrind]:value:' \
	'--against=[compare the working tree with this revision]:value:' \
	'--build=[build each side first]:value:' \
	'--runs=[repeat each run]:value:' \
	'*--bench=[measure each benchmark of a harness]:value:' \
	'*--measure=[count only this function, per call]:function:' \
	'--commits[find each commit that moved the total]' \
	'--verify[measure each edit by building without it]' \
	'--max-builds=[the most builds for a search]:count:' \
	'--last[report again on the last comparison]' \
	'--incremental[keep the trees, and trust the build]' \
	'--timeout=[end a build or run after this many seconds]:seconds:' \
	'*--name=[name the next run]:value:' \
	'--record=[only record, into this directory]:path:_files' \
	'--keep=[keep the recordings in this directory]:path:_files' \
	'*--with=[give both sides a copy of this file or directory]:path:_files' \
	'*--env=[give the program a variable]:value:' \
	'*--valgrind-option=[give Valgrind an option]:value:' \
	'--jobs=[measurements at once]:value:' \
	'--vs[between the runs of the two sides]' \
	'--limits=[limits by benchmark]:path:_files' \
	'--accept=[text that accepts regressions]:path:_files' \
	'--baseline=[name of the earlier results]:value:' \
	'--link=[URL that makes places into links]:value:' \
	'(- *)'{-h,--help}'[show the help]' \
	'(- *)--version[show the version]' \
	'*:profile:_files'
