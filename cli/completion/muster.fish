function __muster_complete
    set -l words (commandline -opc)
    set -l begun (commandline -ct)
    $words[1] __complete $words[2..] "$begun" 2>/dev/null
end
complete -c muster -n 'count (__muster_complete) >/dev/null' -f -a '(__muster_complete)'
