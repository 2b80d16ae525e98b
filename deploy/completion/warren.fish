function __warren_next
    set -l begun (commandline -ct)
    warren complete -- (commandline -opc)[2..] "$begun" | string match -er .
end
complete -c warren -n '__warren_next >/dev/null' -f -a '(__warren_next)'
