# shellcheck shell=bash
_muster() { mapfile -t COMPREPLY < <("$1" __complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2" 2>/dev/null); }
complete -o default -F _muster muster
