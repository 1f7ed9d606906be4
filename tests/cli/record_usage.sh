#!/bin/sh
# Mistakes in the options for recording, which are refused before anything is built or run.
. tests/support/lib.sh

refuses 'give --run twice' --run true
refuses 'give --run twice' --run true --run true --run true
refuses 'does not go with --against' --record r --against HEAD --run true
refuses 'does not go with --record' --record r --keep k --run true
refuses 'quotation is not closed' --run "true '" --run true
refuses 'expected a command' --run ' ' --run true
refuses 'cannot name a file' --record r --name ../up --run true
refuses 'give each its own --name' --record r --run 'x a/b' --run 'x A_b'
refuses 'cannot be recorded at once' --run true --run true -e totB --fail-above Ir=1%

refuses 'needs --against' --commits --run true --run true
refuses '--last alone shows' --last --verify
refuses 'is for --commits and --verify' --against main --run true --max-builds 4
refuses 'expected 2 or more' --against main --run true --commits --max-builds 1
refuses 'takes no --run' --last --run true
refuses 'needs a --run' --measure f base cand
