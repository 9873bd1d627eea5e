#compdef muster
local -a found
found=(${(f)"$($words[1] __complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
compadd -a found || _files
